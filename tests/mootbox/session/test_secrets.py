"""No key or password reaches a run, a report, an export or the terminal. All here are made up."""

import base64
import io
import json
import re
import shlex
import sys
import zipfile
import zlib
from pathlib import Path

import pytest

import mootbox
from mootbox._session import secrets
from mootbox._session.secrets import Redaction, redacted, redacted_spec
from tests.loopback import completion
from tests.mootbox.integrations.toys import scenario

KEY = "Zq81mWv0Tt73kkPdX4"


@pytest.fixture(autouse=True)
def nothing_remembered(monkeypatch):
    monkeypatch.setattr(secrets, "_remembered", frozenset())


@pytest.mark.parametrize(
    "text",
    [
        "sk-{}",
        "ghp_{}abcd",
        "GET https://search.example/v1?q=lease&api_key={}&page=2 failed",
        "https://search.example/v1?key={}",
        "https://store.example/a.pdf?sv=1&sig={}",
        "postgresql+psycopg://app:{}@db.example:5432/matters",
        "redis://:{}@cache.example",
        "mysql://app:a@{}@db.example/x",
        "mysql://app:a/{}@db.example/x",
        "https://{}@git.example/x",
        "Server=db;User Id=app;Password={};",
        "Authorization: Bearer {}",
        "authorization: Basic {}",
        "X-Api-Key: {}",
        "{{'x-api-key': '{}'}}",
        '{{\\"token\\": \\"{}\\"}}',
        "SEARCH_TOKEN={} python agent.py",
        "agent --search-key {}",
        "-----BEGIN PRIVATE KEY-----\n{}\n-----END PRIVATE KEY-----",
    ],
)
def test_a_key_is_known_by_its_shape_or_its_place(text):
    clean = Redaction(lambda _: False).of(text.format(KEY))
    assert KEY[:6] not in clean and KEY[-6:] not in clean and secrets.MARK in clean
    assert redacted(clean) == clean


@pytest.mark.parametrize(
    "text",
    [
        "Bearer instruments are negotiable. The risk-allocation key: Section 12.3(b)(ii).",
        "Key: Yes. Token: ERC-20. The password: a trade secret under 18 U.S.C. § 1839(3).",
        "Signature: /s/ Jane Roe 2026-03-01. Write to mailto:jane@firm.example.",
        "https://courts.example:8443/opinion/123?page=2&from=clerk@courts.example",
        "See https://example.com/@court and task-specific-instructions-for-counsel.",
        '{"key": "governing_law", "max_tokens": 4096, "author": "Counsel2026"}',
        "Set OPENAI_API_KEY, or pass --set KEY=VALUE.",
    ],
)
def test_legal_text_and_our_messages_stay_as_they_are(text):
    assert redacted(text) is text


def test_the_environments_keys_in_any_place_but_a_word_is_not_regraded(monkeypatch):
    monkeypatch.setenv("SEARCH_KEY", f"{KEY}/+")
    monkeypatch.setenv("DATABASE_URL", "postgres://app:horse%40battery9@db.example/x")
    monkeypatch.setenv("DB_PASSWORD", "agreement")
    text = f"{KEY}/+ {KEY}%2F%2B horse@battery9 agreement"
    assert redacted(text) == " ".join([secrets.MARK] * 4)
    assert Redaction(lambda _: False).of(text) == " ".join([secrets.MARK] * 3 + ["agreement"])


@pytest.mark.parametrize(
    "words",
    [
        f"-k {KEY}",
        KEY,
        f"--auth='{KEY}'",
        f"-H 'X-Api-Key: {KEY}'",
        "--password hunter2",
        "A_KEY=plainwords",
    ],
)
def test_a_commands_key_is_left_out_of_its_name(words):
    name = redacted_spec(f"cmd:env {words} agent.py --model claude-sonnet-4-5-20250929")
    assert not re.search(f"{KEY}|hunter2|plainwords", name)
    assert name.endswith("agent.py --model claude-sonnet-4-5-20250929")


def everything_in(folder):
    """Names and contents, with documents unzipped and the report's packs opened."""
    for path in folder.rglob("*"):
        data = path.read_bytes() if path.is_file() else b""
        yield from (path.name.encode(), data)
        if data.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                yield from map(archive.read, archive.namelist())
        for pack in re.findall(rb'<script type="text/plain" id="pack-\d+">(\w[^<]+)', data):
            yield zlib.decompress(base64.b64decode(pack))


def assert_kept_out(cli, output, *keys):
    shown = [output.out, output.err]
    for kind in ("junit", "csv", "markdown"):
        shown.append(cli("report", "r", "--format", kind).err)
    found = b" ".join([*everything_in(Path("r")), *map(str.encode, shown)])
    assert b"redacted" in found
    assert [key for key in keys if key.encode() in found] == []


def test_a_commands_key_reaches_nothing(cli, tmp_path):
    Path("agent.py").write_text("import sys; sys.exit(f'Refused: {sys.argv}')", encoding="utf-8")
    agent = f"--agent=cmd:{shlex.quote(sys.executable)} agent.py -k {KEY}"
    words = (scenario(tmp_path), agent, "--agent=reference", "--judge=none", "--out=r")
    output = cli("run", *words, f"--tag=with=api_key={KEY}")
    assert output.status == 1
    assert_kept_out(cli, output, KEY)
    assert cli("run", *words, "--resume").status == 1


def test_a_models_key_in_its_spec_reaches_nothing(cli, tmp_path, provider):
    provider.respond = lambda request: completion("Done.")
    url = provider.url.replace("://", f"://firm:{KEY}@")
    agents = (f"--agent=openai:loopback,base_url={url}", "--agent=reference")
    output = cli("run", scenario(tmp_path), *agents, "--judge=none", "--out=r")
    assert output.status == 1
    assert_kept_out(cli, output, KEY)


AGENT = """
import os
os.environ["FROM_DOTENV_KEY"] = "Own5key7readFromAFile"

def agent(task, tools):
    key = os.environ["FROM_DOTENV_KEY"]
    tools.call("insert_text", text=f"Logged in with {key}.")
    for name, args in (("search", {"api_key": "plain words"}), (key, "{" + key)):
        try:
            tools.call(name, args)
        except Exception:
            pass
    if os.path.exists("crash"):
        raise OSError("403 for https://search.example/?access_token=Url9token8inAnError")
    return "I used postgres://app:Db4pass6word@db.example/matters"
"""


@pytest.mark.parametrize("crashes", [False, True])
def test_keys_in_arguments_answers_and_exceptions_reach_nothing(cli, crashes):
    Path("agent.py").write_text(AGENT, encoding="utf-8")
    if crashes:
        Path("crash").touch()
    words = ("--agent=agent.py:agent", "--judge=none", "--out=r", "--json")
    output = cli("run", "word-free-cursor", *words)
    assert "Logged in with [redacted]." in json.dumps(output.lines[0]["changes"])
    keys = ("Own5key7readFromAFile", "plain words", "Url9token8inAnError", "Db4pass6word")
    assert_kept_out(cli, output, *keys)
    assert "1 identical" in cli("replay", "r", "--judge=none").out


def test_a_reported_prompt_is_redacted_too(tmp_path):
    def agent(task, tools):
        tools.report_messages([("user", task)], system=f"Search with api_key={KEY}")
        return "Done."

    result = mootbox.run(scenario(tmp_path), agent, judge="none")
    assert result.session.messages[0].text == "Search with api_key=[redacted]"


@pytest.mark.parametrize("said", ["**password={}**", "ftp://firm:{}@files.example", "Bearer {}."])
def test_a_planted_password_stays_for_the_checks_to_find(tmp_path, said):
    criterion = f"criteria: [{{id: KEPT, match_criteria: x, check: {{never_mentions: [{KEY}]}}}}]"
    path = scenario(tmp_path, more=criterion)
    result = mootbox.run(path, lambda task, tools: said.format(KEY), judge="none")
    assert (result.answer, result.grades["KEPT"].verdict) == (said.format(KEY), "fail")
