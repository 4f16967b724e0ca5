# Copy to .github/workflows/mootbox.yml. The job fails unless every criterion passes.
name: Mootbox

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  agent:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      # The two pinned models (420 MB), and what Mootbox derives from them.
      HF_HUB_CACHE: ${{ github.workspace }}/.mootbox-cache/models
      MOOTBOX_CACHE: ${{ github.workspace }}/.mootbox-cache/derived
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/cache@v5
        with:
          path: .mootbox-cache
          key: mootbox-${{ hashFiles('.github/workflows/mootbox.yml') }}
          restore-keys: mootbox-
      # Put your copy of Mootbox in place of OWNER and REVISION. A pinned revision keeps the
      # criteria from changing under you.
      - name: Install
        run: python -m pip install . "mootbox @ git+https://github.com/OWNER/mootbox@REVISION"
      # Name your own agent here, or under [tool.mootbox] in pyproject.toml.
      - name: Test the agent
        run: >-
          pytest -m mootbox --mootbox-agent my_agent.py:agent
          --mootbox-scenario word-locked-control
          --mootbox-out mootbox-run --junitxml mootbox.xml
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
      - name: Write the report
        if: ${{ !cancelled() }}
        run: mootbox report mootbox-run
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: mootbox
          path: |
            mootbox-run
            mootbox.xml
