import os
import signal
import sys

import pytest

from tests.support import ROOT, TOY

SHARED = ROOT.parent / "shared"
_OF_PROVIDERS = (
    *("OPENAI_", "AZURE_", "ANTHROPIC_", "AWS_"),
    *("GOOGLE_", "GEMINI_", "OLLAMA_", "LANGSMITH_"),
)

# Its scenario is there for tests to run, and names no agent.
collect_ignore = ["toy"]

# With a test process on every core, BLAS threads only wait for one another.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# A background job ignores Ctrl-C, and so would the processes that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Installs the toy environment through its entry point, here and in every child process.
sys.path.append(str(TOY.parent / "site"))
os.environ["PYTHONPATH"] = os.pathsep.join([str(ROOT), str(TOY.parent / "site")])


@pytest.fixture(scope="session")
def shared():
    """Other people's files, which lie beside the checkout and are never committed."""
    if not SHARED.is_dir():
        pytest.skip("../shared is absent")
    return SHARED


@pytest.fixture(autouse=True)
def no_provider(monkeypatch):
    """No test may reach a real model with the developer's own key."""
    for name in list(os.environ):
        if name.startswith(_OF_PROVIDERS):
            monkeypatch.delenv(name)
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    for name in ("AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE"):
        monkeypatch.setenv(name, os.devnull)


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs a command in this process, in an empty folder."""
    from mootbox._cli.main import main
    from tests.support import Output

    monkeypatch.chdir(tmp_path)

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return Output(status, *capsys.readouterr())

    return run


@pytest.fixture
def provider(monkeypatch):
    """Points `openai:MODEL` at a loopback server. Set its `respond`; read its `requests`."""
    from tests.loopback import failure, serving

    with serving(lambda request: failure(400, "The test set no reply.")) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("OPENAI_API_KEY", "loopback-key-0123456789")
        yield server
