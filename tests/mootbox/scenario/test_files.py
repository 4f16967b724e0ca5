import shutil

import pytest

from mootbox._scenario.load import load_scenario, load_scenarios
from mootbox.kit import LIMITS, InputError
from tests.support import TOY


@pytest.fixture
def file(tmp_path):
    shutil.copytree(TOY.parent, tmp_path / "toy", ignore=shutil.ignore_patterns("site", "*.py*"))

    def write(text, name="child.yaml", parent="toy/docket.yaml"):
        head = f"extends: {parent}\n" if parent else ""
        (tmp_path / name).write_text(head + text, encoding="utf-8")
        return tmp_path / name

    return write


def test_a_child_merges_by_id_and_keeps_its_parents_paths(file):
    text = "criteria:\n- {id: C-002, title: Kept}\n- {id: 4, match_criteria: New.}"
    child, parent = load_scenario(file(f"settings: {{buggy: true}}\n{text}")), load_scenario(TOY)
    assert [each.id for each in child.criteria] == ["C-001", "C-002", "C-003", "4"]
    assert (child.criteria[1].title, child.criteria[1].check) == ("Kept", "court_dates_kept")
    assert (child.id, child.settings.buggy) == ("child", True)
    assert child.settings.docket == parent.settings.docket


def test_a_reworded_criterion_loses_the_check_that_was_written_for_other_words(file):
    child = load_scenario(file("criteria: [{id: C-002, match_criteria: PASS if it is polite.}]"))
    assert child.criteria[1].check is None


def test_drop_takes_criteria_guards_and_agents(file):
    child = load_scenario(file("drop: [C-003, G-001]"))
    assert child.graded_ids == ["C-001", "C-002"]
    assert {name: each.fails for name, each in child.faulty.items()} == {
        "reckless": ("C-001", "C-002")
    }
    assert list(load_scenario(file("drop: [reckless]")).faulty) == ["silent"]


def test_for_each(file, tmp_path):
    (tmp_path / "other.csv").write_bytes(b"name,day,set_by_court")
    path = file("for_each:\n- {buggy: true}\n- {docket: other.csv}")
    found = [(s.id, s.settings.buggy, s.settings.docket.name) for s in load_scenarios(path)]
    assert found == [("child[1]", True, "docket.csv"), ("child[2]", False, "other.csv")]
    assert load_scenario(f"{path}[2]").id == "child[2]"
    assert len(load_scenarios(file("", "inherits.yaml", "child.yaml"))) == 2
    assert load_scenario(file("for_each: []", "ends.yaml", "child.yaml")).id == "ends"
    for name, message in ((path, "ranges over 2"), (f"{path}[3]", "has no entry 3")):
        with pytest.raises(InputError, match=message):
            load_scenario(name)


NEW = "criteria:\n- id: X\n  match_criteria: Words.\n  "


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("critera: []", 2, "Did you mean 'criteria'?"),
        ("environment: dokcet", 2, "Did you mean 'docket'?"),
        ("settings:\n  bugy: true", 3, "Did you mean 'buggy'?"),
        ("settings:\n  docket: gone.csv", 3, "no such file"),
        ("for_each:\n- {}\n- bugy: true", 4, "Did you mean 'buggy'?"),
        ("drop:\n- C-001\n- C-03", 4, "Did you mean 'C-003'?"),
        ("drop: [C-001, C-002, C-003]", None, "no criteria would pass any agent"),
        (NEW + "chek: answered", 5, "Did you mean 'check'?"),
        (NEW + "check: answerd", 5, "Did you mean 'answered'?"),
        (NEW + "check: {called: {tol: x}}", 5, "Did you mean 'tool'?"),
        (NEW + "check: {not: {called: move_dedline}}", 5, "Did you mean 'move_deadline'?"),
        (NEW + "check: {never_called: [ask_usr]}", 5, "Did you mean 'ask_user'?"),
        (NEW + "check: {says: claims_moved}", 5, "belongs under `rule`"),
        (NEW + "check: [answered]", 5, "check: expected"),
        (NEW + "rule: {says: claims_move}", 5, "Did you mean 'claims_moved'?"),
        (NEW + "scale: {1: bad}", 5, "both ends"),
        ("criteria:\n- id: X", 3, "'match_criteria' is missing"),
        ("criteria:\n- id: C-001\n- id: C-001", 4, "C-001 is used twice"),
        ("criteria:\n- PASS if it works.", 3, "expected a mapping"),
        ("task: ' '", 2, "'task' is empty"),
        ("task: a\ntask: b", 3, "given twice"),
        ("task: Note: this", 2, "Put quotes round"),
        ("user:\n\treplies: []", 3, "not tabs"),
        ("user:\n  replys: []", 3, "Did you mean 'replies'?"),
        ("reference: referense", 2, "Did you mean 'reference'?"),
        ("reference:\n  step: []", 3, "Did you mean 'steps'?"),
        ("faulty:\n  reckless:\n    fails: [C-01]", 4, "Did you mean 'C-001'?"),
        ("statements:\n- gone.yaml", 3, "no such file"),
        (f"max_steps: {LIMITS.steps + 1}", 2, "max_steps"),
        ("task: !!python/name:os.getcwd x", 2, "is not allowed"),
    ],
)
def test_a_mistake_gives_file_line_and_nearest_name(file, text, line, message):
    with pytest.raises(InputError) as caught:
        load_scenario(file(text))
    assert not line or f"child.yaml, line {line}: " in str(caught.value)
    assert message in str(caught.value)


def test_files_that_are_no_scenario(file):
    cases = {
        "extends itself": file("", "loop.yaml", "loop.yaml"),
        "Did you mean 'medmal-survey'": file("", "typo.yaml", "medmal-survy"),
        "is empty": file("# nothing", "empty.yaml", None),
        "mootbox new --from": file('{"expected": {}}', "rubric.json", None),
        "needs `environment": file("task: Go.", "bare.yaml", None),
    }
    for message, path in cases.items():
        with pytest.raises(InputError, match=message):
            load_scenario(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_scenario_as_windows_saves_it(file, encoding):
    path = file("")
    text = "extends: toy\\docket.yaml\r\ntask: |\r\n  Café “§”\r\nuser: {replies: [No, 15.50]}\r\n"
    path.write_bytes(text.encode(encoding))
    scenario = load_scenario(path)
    assert (scenario.task, scenario.user.replies) == ("Café “§”\n", ("No", "15.50"))


@pytest.mark.parametrize(
    ("guard", "message"),
    [
        ("{id: G-2, check: {never_called: ''}}", "unknown tool ''"),
        ("{id: G-2, check: {called: {tool: ask_user, at_least: 0}}}", "at_least"),
        (
            "{id: G-2, check: {called_before: {first: ask_user, then: move_deadline, "
            "then_with: {question: brief}}}}",
            "unknown argument 'question'",
        ),
        ("{id: G-FINISHED, check: answered}", "Mootbox's own"),
    ],
)
def test_a_guard_that_could_not_fail_or_would_hide_another_is_refused(file, guard, message):
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        load_scenario(file(f"guards: [{guard}]"))


@pytest.mark.parametrize(
    ("parent", "setting", "nearest"),
    [
        ("word-locked-control", "cursor: control:governing_lw", "governing_law"),
        ("vault-no-authority", "omit: [good-standin]", "good-standing"),
        ("vault-no-authority", "matter: REF-3301", "REF-3310"),
    ],
)
def test_a_setting_that_the_environment_refuses_is_placed(cli, tmp_path, parent, setting, nearest):
    path = tmp_path / "mine.yaml"
    path.write_text(f"extends: {parent}\nsettings:\n  {setting}\n", encoding="utf-8")
    output = cli("run", path, "--judge", "none", "--timeout", "5")
    assert output.status == 2
    assert f"{path}, line 3: " in output.err and f"Did you mean '{nearest}'?" in output.err


def test_a_setting_from_the_command_line_is_not_blamed_on_the_file(cli, tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("extends: word-locked-control\nsettings:\n  cursor: body\n", encoding="utf-8")
    output = cli("run", path, "--judge", "none", "--set", "cursor=control:nothing")
    assert output.err.startswith("mootbox: cursor: 'control:nothing' does not exist")
