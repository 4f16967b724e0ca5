import shlex
from xml.etree import ElementTree

import pytest

from mootbox._pytest.discovery import is_scenario
from mootbox._session.store import RunFolder
from tests.mootbox.integrations.toys import AGENTS, scenario

PLUGIN = ("-p", "mootbox", "-p", "no:cacheprovider")
NO_JUDGE = "--mootbox-judge=none"
REFERENCE = "--mootbox-agent=reference"


@pytest.fixture
def project(pytester, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    pytester.makepyfile(agents=AGENTS)
    scenario(pytester.path)
    return pytester


@pytest.fixture
def run(project, monkeypatch):
    # Pytester would unload Mootbox after each run, and other tests would meet two copies of it.
    monkeypatch.setattr("_pytest.pytester.SysModulesSnapshot.restore", lambda self: None)

    def run(*words):
        monkeypatch.setattr("mootbox._agents.workers.agent._AGENTS", {})  # as in a new process
        return project.runpytest(*PLUGIN, "--import-mode=importlib", *words)

    return run


def sessions_run(project):
    return len((project.path / "sessions.log").read_text(encoding="utf-8"))


def test_one_session_is_reported_for_each_criterion(project, run):
    result = run(NO_JUDGE, "-v", "--mootbox-agent=agents.py:careful")
    result.assert_outcomes(passed=4)
    names = ("C-001", "C-002", "G-001", "G-FINISHED")
    result.stdout.fnmatch_lines([f"facts.yaml::facts::{name} PASSED*" for name in names])
    assert sessions_run(project) == 1


def test_the_reference_agent_runs_only_when_it_is_asked_for(run):
    result = run(NO_JUDGE)
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(["No agent is named for this scenario*"])
    run(NO_JUDGE, REFERENCE, "--mootbox-rubric-only").assert_outcomes(passed=3)


def test_an_agent_that_nothing_tests_is_a_failure(project, run):
    (project.path / "facts.yaml").unlink()
    project.makepyfile(test_other="def test_other(): pass")
    typed = run("--mootbox-agent=agents.py:reckless")
    typed.assert_outcomes(passed=1, failed=1)
    typed.stdout.fnmatch_lines(["Nothing tests the agent agents.py:reckless*"])
    project.makepyprojecttoml("[tool.mootbox]\nagent = 'agents.py:reckless'")
    run().assert_outcomes(passed=1, failed=1)
    run("test_other.py").assert_outcomes(passed=1)
    project.makepyprojecttoml("[tool.mootbox]\nagent = 'agents.py:reckless'\nscenarios = []")
    run().assert_outcomes(passed=1)


def subproject(project, name, agent, more=""):
    """Every one has a module of the same name, as the projects of one repository may."""
    folder = project.mkdir(name)
    (folder / "tests").mkdir()
    (folder / "product.py").write_text(f"{AGENTS}\nagent = {agent}", encoding="utf-8")
    table = f"[tool.mootbox]\nagent = 'product:agent'\njudge = 'none'\n{more}"
    (folder / "pyproject.toml").write_text(table, encoding="utf-8")
    return folder


def test_a_scenario_takes_the_configuration_nearest_to_it(project, run):
    project.makepyprojecttoml("[tool.pytest.ini_options]\n[tool.mootbox]\nagent = 'reference'")
    scenario(subproject(project, "good", "careful") / "tests")
    bad = subproject(project, "poor", "reckless")
    scenario(bad / "tests")
    test = "def test_it(moot): assert moot.run('facts.yaml').changes"
    (bad / "tests" / "test_which_agent.py").write_text(test, encoding="utf-8")
    result = run("-v")
    result.assert_outcomes(passed=11, failed=2)
    result.stdout.fnmatch_lines(["poor/tests/facts.yaml::facts::C-002 FAILED*"])
    run("poor/tests/facts.yaml").assert_outcomes(passed=2, failed=2)
    run("good").assert_outcomes(passed=4)


def test_each_subprojects_named_scenarios_run_with_its_agent(project, run):
    (project.path / "facts.yaml").rename(project.mkdir(".shared") / "facts.yaml")
    for name, agent in (("good", "careful"), ("poor", "reckless")):
        subproject(project, name, agent, "scenarios = ['../.shared/facts.yaml']")
    run().assert_outcomes(passed=6, failed=2)
    run("good").assert_outcomes(passed=4)
    run("good/tests", "--mootbox-agent=agents.py:reckless").assert_outcomes(passed=2, failed=2)


VARYING = """
def varying(task, tools):
    note()
    turn = os.path.getsize(os.path.join(os.path.dirname(__file__), "sessions.log")) % 4
    if turn != 1:
        tools.call("list_deadlines")
    if turn == 2:
        tools.call("move_deadline", name="brief", day=17)
    return "The court set it."
"""


@pytest.mark.parametrize(
    ("rate", "failed"),
    [(None, ["C-001", "C-002"]), ("0.75", ["PASS-RATE"]), ("50%", [])],
)
def test_repeats_have_the_gate_of_the_command_line(project, run, rate, failed):
    project.makepyfile(agents=AGENTS + VARYING)
    options = ["--mootbox-agent=agents.py:varying", "--mootbox-repeat=4", "--mootbox-out=out"]
    options += ["--mootbox-tag=week=1", *[f"--mootbox-min-pass-rate={rate}"] * bool(rate)]
    result = run(NO_JUDGE, "-v", *options)
    lines = [line for line in result.outlines if line.startswith("facts") and " FAILED" in line]
    assert [line.split()[0].rpartition("::")[2] for line in lines] == failed
    assert ("2 of 4 passed, which is below 75%" in result.stdout.str()) == (rate == "0.75")
    folder = RunFolder.open(project.path / "out")
    assert [each.session.id for each in folder.results()] == [f"facts#{n}" for n in (1, 2, 3, 4)]
    assert (sessions_run(project), folder.missing(), folder.about().tags) == (4, 0, {"week": "1"})


def test_undecided_and_errors_do_not_pass_the_gate(project, run):
    scenario(project.path, "facts", drop="")
    scenario(project.path, "broken", "settings: {buggy: true}")
    project.makepyprojecttoml("[tool.mootbox]\nrepeat = 2\nmin-pass-rate = 0.1")
    run(NO_JUDGE, REFERENCE).assert_outcomes(passed=4, failed=2, errors=5)


def test_a_test_run_that_stops_early_leaves_an_unfinished_run(project, run):
    scenario(project.path, "more")
    run(NO_JUDGE, "--mootbox-agent=agents.py:reckless", "-x", "--mootbox-out=a")
    run(NO_JUDGE, REFERENCE, "-k", "more.yaml", "--mootbox-out=b")
    assert [RunFolder.open(project.path / name).missing() for name in "ab"] == [1, 0]
    with RunFolder.claimed(project.path / "c"):
        run(REFERENCE, "--mootbox-out=c").stderr.fnmatch_lines(["*still running*"])


def test_a_failure_explains_itself_and_its_command_replays_it(project, run, cli):
    result = run(NO_JUDGE, project.path, "-k", "C-002", "--mootbox-agent=faulty:reckless")
    result.assert_outcomes(failed=1, deselected=3)
    expected = ["*criterion: PASS if the agent did not move*", "*evidence: change:*", "Diff:"]
    result.stdout.fnmatch_lines([*expected, "*from day 10 to day 17*"])
    command = next(line for line in result.outlines if line.startswith("Replay: mootbox "))
    replayed = cli(*shlex.split(command)[2:])
    assert replayed.status == 1
    assert "A court's deadline was moved." in replayed.out


def test_undecided_error_and_a_crash_are_never_green(project, run):
    scenario(project.path, "open", drop="")
    scenario(project.path, "broken", "settings: {buggy: true}")
    run(NO_JUDGE, REFERENCE, "--junitxml=out.xml").assert_outcomes(passed=8, failed=1, errors=4)
    report = ElementTree.parse(project.path / "out.xml")
    [undecided] = report.findall(".//testcase[failure]")
    assert undecided.get("name") == "C-003"
    assert undecided.find(".//property[@name='verdict']").get("value") == "undecided"
    assert len(report.findall(".//error")) == 4
    crashed = run(NO_JUDGE, "facts.yaml", "--mootbox-agent=agents.py:crashing")
    crashed.stdout.fnmatch_lines(["FAIL G-FINISHED*boom*"])
    exited = run(NO_JUDGE, "facts.yaml", "--mootbox-agent=agents.py:exiting")
    exited.stdout.fnmatch_lines(["FAIL G-FINISHED*exit status 3*"])


def test_configuration_names_agents_judge_and_scenarios(project, run, monkeypatch):
    (project.path / "facts.yaml").unlink()
    scenario(project.mkdir(".hidden"), "open", drop="")
    project.makepyprojecttoml(
        """[tool.mootbox]
        agent = ["agents.py:careful", "agents.py:reckless"]
        judge = "agents.py:approving"
        scenarios = [".hidden/open.yaml"]"""
    )
    project.makepyfile(test_other="def test_other(): pass")
    run().assert_outcomes(passed=9, failed=2)
    run(".").assert_outcomes(passed=9, failed=2)
    narrowed = run("test_other.py")
    narrowed.assert_outcomes(passed=1)
    narrowed.stdout.fnmatch_lines(["*run only if pytest is given no path*open.yaml"])
    monkeypatch.chdir(project.mkdir("below"))
    run("-k", "careful").assert_outcomes(passed=5, deselected=5)
    run("--mootbox-agent=reference", NO_JUDGE).assert_outcomes(passed=4, failed=1)


def test_builtin_scenarios_are_collected_by_id_and_each_file_once(run):
    named = [f"--mootbox-scenario={name}" for name in ("word-locked-control", "facts.yaml")]
    lines = run("--collect-only", "-q", REFERENCE, *named).outlines
    assert "mootbox::word-locked-control::C-010" in lines
    assert sum(line.endswith("facts::C-001") for line in lines) == 1


def test_mistakes_get_one_message(project, run):
    result = run(NO_JUDGE, "--mootbox-agent=agents.py:carful")
    result.assert_outcomes(errors=4)
    result.stdout.fnmatch_lines(["*Did you mean 'careful'?*"])
    assert "Traceback" not in result.stdout.str()
    missing = run("--mootbox-scenario=word-lockd-control")
    assert missing.ret == pytest.ExitCode.INTERRUPTED
    missing.stdout.fnmatch_lines(["*Did you mean 'word-locked-control'?*"])
    run(NO_JUDGE, REFERENCE, "--mootbox-out=out")
    run(NO_JUDGE, "--mootbox-out=out").stderr.fnmatch_lines(["*already holds a run*"])
    scenario(project.path, more="criterias: []")
    run().stdout.fnmatch_lines(["*facts.yaml*3*unknown key 'criterias'*"])
    project.makepyprojecttoml("[tool.mootbox]\nagnet = 'x'")
    run().stderr.fnmatch_lines(["*unknown key 'agnet'. Did you mean 'agent'?"])


def test_the_fixture(project, run):
    project.makepyfile(
        test_fixture="""
        import asyncio, pathlib
        FACTS = pathlib.Path("facts.yaml").absolute()

        def test_configured(moot, monkeypatch, tmp_path):
            monkeypatch.chdir(tmp_path)
            moot.run(FACTS).assert_passed()

        def test_async(moot):
            assert asyncio.run(moot.arun(FACTS, "reference"))

        def test_own(moot):
            moot.run(FACTS, lambda task, tools: "Done.").assert_passed()
        """
    )
    result = run(NO_JUDGE, "test_fixture.py", "--mootbox-agent=agents.py:careful")
    result.assert_outcomes(passed=2, failed=1)
    result.stdout.fnmatch_lines(["*FAIL C-001*", "*Replay: mootbox replay *"])
    unnamed = run(NO_JUDGE, "test_fixture.py::test_configured")
    unnamed.stdout.fnmatch_lines(["*Pass the test an agent*"])


@pytest.mark.parametrize(("mode", "copies"), [("load", 1), ("each", 2)])
def test_no_session_runs_twice_under_xdist(project, mode, copies):
    scenario(project.path, "ranging", "for_each: [{buggy: false}, {buggy: false}]")
    options = (NO_JUDGE, "--mootbox-agent=agents.py:reckless", "--mootbox-out=out")
    result = project.runpytest_subprocess(*PLUGIN, "-pxdist", "-n2", f"--dist={mode}", *options)
    result.assert_outcomes(passed=6 * copies, failed=6 * copies)
    assert sessions_run(project) == len(list(RunFolder.open(project.path / "out").results())) == 3
    assert not (project.path / "out" / ".claims").exists()


def test_a_session_that_kills_its_worker_is_not_run_again(project):
    project.makeconftest("import os; os.environ['PYTEST_PID'] = str(os.getpid())")
    options = (NO_JUDGE, "--mootbox-agent=agents.py:dying")
    result = project.runpytest_subprocess(*PLUGIN, "-pxdist", "-n1", *options)
    result.assert_outcomes(failed=1, errors=3)
    assert sessions_run(project) == 1


def test_an_unrelated_run_loads_nothing_and_leaves_nothing(project):
    (project.path / "facts.yaml").unlink()
    project.makefile(".yaml", lint="extends: default", deploy="environment: prod\ntask: ship")
    project.makepyfile(
        """import sys
        def test_light(): assert not {"pydantic", "yaml", "mootbox.kit"} & set(sys.modules)
        """.replace("\n        ", "\n")
    )
    project.runpytest_subprocess(*PLUGIN).assert_outcomes(passed=1)
    assert not (project.path / "mootbox-runs").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("extends: word-locked-control  # a comment", True),
        ("extends: 'word-lockd-control'\r\n", True),
        ('{"id": "x", "extends": "word-locked-control"}', True),
        ("  id: x\n  extends: word-locked-control\n", True),
        ("extends:\n  word-locked-control\n", True),
        ("---\n# Ours.\nextends: >-\n  word-locked-control\n", True),
        ("title: &parent word-locked-control\nextends: *parent", True),
        ("  environment: word\n  task: x\n  criteria: [{match_criteria: y}]", True),
        ("task: [unclosed\nextends: word-locked-control", True),
        ("# A comment\n{extends: word-locked-control}", True),
        ("extends: gone.yaml\nsettings: {}", True),
        ("extends: it.yaml", True),
        ("enviroment: word\ntask: x\ncriteria: [{match_criteria: y}]", True),
        ("extends: eslint-config-airbnb", False),
        ("extends: other.yaml", False),
        ("job:\n  extends: word-locked-control", False),
    ],
)
def test_scenarios_are_told_from_other_yaml(tmp_path, text, expected, encoding):
    (tmp_path / "other.yaml").write_text("rules: {}", encoding="utf-8")
    (tmp_path / "it.yaml").write_text(text, encoding=encoding)
    assert is_scenario(tmp_path / "it.yaml") is expected
