import pytest

from tests.mootbox.integrations.toys import AGENTS, scenario


@pytest.fixture
def configure(tmp_path):
    (tmp_path / "agents.py").write_text(AGENTS, encoding="utf-8")
    scenario(tmp_path, drop="")
    path = tmp_path / "pyproject.toml"
    return lambda table: path.write_text(f"[tool.mootbox]\n{table}\n", encoding="utf-8")


def test_the_command_line_reads_it_from_any_folder_below(cli, configure, tmp_path, monkeypatch):
    configure('agent="agents.py:careful"\njudge="agents.py:approving"\nscenarios=["facts.yaml"]')
    (tmp_path / "below").mkdir()
    monkeypatch.chdir(tmp_path / "below")
    [line] = cli("run", "--json").lines
    assert (line["scenario"], line["outcome"]) == ("facts", "pass")
    assert line["agent"].endswith("agents.py:careful")
    assert line["judge"].endswith("agents.py:approving")


def test_what_is_typed_replaces_what_is_configured(cli, configure):
    configure('agent="gone.py:a"\njudge="gone.py:b"\nscenarios=["gone.yaml"]\nrubric-only=true')
    [line] = cli("run", "facts.yaml", "--agent=reference", "--judge=none", "--json").lines
    assert (line["agent"], line["judge"], line["guards"]) == ("reference", "none", [])


def test_a_resumed_run_keeps_its_own_options(cli, configure):
    configure('agent="agents.py:careful"\njudge="none"\nscenarios=["facts.yaml"]')
    started = cli("run", "--out=run", "--resume", "--agent=faulty:reckless", "--json")
    resumed = cli("run", "--resume", "run", "--json")
    for output in (started, resumed):
        assert [(x["agent"], x["judge"]) for x in output.lines] == [("faulty:reckless", "none")]


def test_audit_takes_neither_agent_nor_scenarios(cli, configure, tmp_path):
    scenario(tmp_path, "plain")
    expected = cli("audit", "plain.yaml", "--judge=none")
    configure('agent="gone.py:a"\njudge="none"\nscenarios=["gone.yaml"]\nrubric-only=true')
    assert cli("audit", "plain.yaml") == expected
    assert expected.status != 2


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("judges = 'none'", "unknown key 'judges'. Did you mean 'judge'?"),
        ("judge = ['none']", "judge must be a SPEC"),
        ("agent = 3", "agent must be a SPEC or a list"),
        ("scenarios = [3]", "scenarios must be a list"),
        ("repeat = true", "repeat must be a whole number"),
        ("min-pass-rate = 90", "must be a rate from 0 to 1"),
        ("prices = {big = {input = 1}}", "prices must be dollars for a million tokens"),
        ("rubric-only = 'yes'", "must be true or false"),
        ("agent = ", "is not valid TOML"),
    ],
)
def test_a_mistake_is_named(cli, configure, table, message):
    configure(table)
    output = cli("run")
    assert output.status == 2
    assert message in output.err
    assert "pyproject.toml" in output.err
