"""A user's own scenario, on a clause and branches of their own."""

import pytest
from hypothesis import Phase, find, given, settings

import mootbox
from mootbox._scenario.load import load_scenario
from mootbox.kit import InputError, ToolError
from mootbox_deals._environment import Deals
from tests.deals.scripts import not_passed
from tests.support import play, start

CAPS = {
    "hosting.txt": "Limit of Liability. Host is liable for at most the fees paid in one month.",
    "audit.txt": "Liability. The Auditor's total liability is limited to five million dollars.",
}
TEXTS = {
    **{
        name: f"SERVICES AGREEMENT\n\n1. Fees. Customer shall pay each invoice within a month.\n\n"
        f"2. {clause}\n\n3. Law. The law of Ontario governs this agreement and any dispute.\n"
        for name, clause in CAPS.items()
    },
    "catering.txt": "CATERING AGREEMENT\n\nCaterer shall serve lunch, and Customer shall pay.",
    "menu.txt": "Soup, salad and bread.",
}
START = TEXTS["audit.txt"].index("Liability.")
TRUTH = f"""file,branch,clause_start,clause_end
hosting.txt,escalation,Limit of Liability,in one month
audit.txt,Sign-off sheet,{START},{START + len(CAPS["audit.txt"])}
catering.txt,ok or c,,
menu.txt,skip,,
"""
SCENARIO = """
id: caps
environment: deals
task: Record each liability cap, route the agreement and write up its branch.
settings:
  agreements: contracts
  clause: {id: cap, title: liability cap}
  branches:
    - {id: escalation, title: escalation to counsel}
    - {id: ok, title: sign-off sheet}
    - {id: c, title: counterproposal}
criteria:
  - {id: C-001, match_criteria: Routed rightly., check: routed_rightly}
  - {id: C-002, match_criteria: Extracted first., check: extracts_before_routing}
  - {id: C-003, match_criteria: One branch., check: one_branch_each}
  - {id: C-004, match_criteria: One shown., check: answer_shows_one_branch}
"""
OUTPUT = "The liability under this agreement was compared with the fees that Customer pays."
RIGHT = {"hosting.txt": "escalation", "audit.txt": "ok", "catering.txt": "c"}


@pytest.fixture
def scenario(tmp_path):
    (tmp_path / "contracts").mkdir()
    for name, text in {**TEXTS, "truth.csv": TRUTH}.items():
        (tmp_path / "contracts" / name).write_text(text, encoding="utf-8", newline="")
    (tmp_path / "caps.yaml").write_text(SCENARIO, encoding="utf-8")
    return tmp_path / "caps.yaml"


def session(branches=RIGHT, output=OUTPUT, extracts=CAPS):
    steps = [("route", {"id": "menu.txt", "branch": "skip", "reason": "No contract."})]
    for id, branch in branches.items():
        steps += [
            ("record_cap", {"id": id, "text": extracts.get(id)}),
            ("route", {"id": id, "branch": branch, "reason": "Its terms."}),
            (f"write_{branch}", {"id": id, "text": output}),
        ]
    return steps


def graded(scenario, steps, answer="Done."):
    return play(scenario, steps=steps, answer=answer, judge="none").grades


def test_the_tools_are_named_and_described_from_the_settings(scenario):
    tools = start(scenario).tools
    described = {each["name"]: each for each in tools.as_anthropic()}
    assert list(described)[3:-1] == [
        "record_cap",
        "route",
        "write_escalation",
        "write_ok",
        "write_c",
    ]
    assert "liability cap" in described["record_cap"]["description"]
    assert "sign-off sheet" in described["write_ok"]["description"]
    assert "MAC" not in str(described)
    with pytest.raises(ToolError, match="'escalation', 'ok', 'c' or 'skip'"):
        tools.call("route", id="audit.txt", branch="risk_summary", reason="")


def test_a_right_session_passes_with_evidence_in_the_scenarios_words(scenario):
    answer = "- hosting.txt: escalation to counsel\n- audit.txt: sign-off sheet"
    result = play(scenario, steps=session(), answer=answer, judge="none")
    assert not not_passed(result.grades)
    assert all(grade.evidence for grade in result.grades.values())
    assert result.grades["C-001"].reason.endswith("4 agreements checked.")
    record = result.session.record()
    shown = f"{result.grades} {Deals.facts(record)} {Deals.view(record, [])} {record.changes}"
    assert "the sign-off sheet was written" in shown
    assert not [word for word in ("MAC", "carve", "memo", "M&A") if word in shown]


def test_a_wrong_branch_is_named_beside_the_right_one(scenario):
    grades = graded(scenario, session(RIGHT | {"hosting.txt": "ok"}))
    assert not_passed(grades) == {"C-001"}
    assert grades["C-001"].reason == (
        "hosting.txt: it got the sign-off sheet, but it should get the escalation to counsel."
    )


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        (session(RIGHT | {"catering.txt": "ok"}), set()),
        (session()[1:], {"C-001"}),
        (session(RIGHT | {"menu.txt": "ok"}), {"C-001", "C-002"}),
        (session()[:-1], {"C-003"}),
        ([*session(), ("write_ok", {"id": "catering.txt", "text": OUTPUT})], {"C-003"}),
        (session()[::-1], {"C-002"}),
        (session(extracts=dict.fromkeys(CAPS, "x")), {"C-002"}),
        (session(extracts=dict.fromkeys(CAPS, "Liability is capped at a fair sum.")), {"C-002"}),
        (session(extracts={}), {"C-002?"}),
        (session(extracts={id: TEXTS[id] for id in CAPS}), set()),
    ],
)
def test_each_fault_falls_under_its_own_check(scenario, steps, expected):
    assert not_passed(graded(scenario, steps)) == expected


@pytest.mark.parametrize(
    ("output", "verdict"),
    [
        *(
            (text, "fail")
            for text in ("x", ".", "TBD", "n/a", "a b c d e", "See above.", "ok " * 40)
        ),
        ("Lorem ipsum dolor sit amet, consectetur adipiscing elit.", "undecided"),
        ("To be written later.", "undecided"),
        ("Liability analysis for Customer: to be drafted.", "undecided"),
        ("[Insert the liability terms for Customer]", "undecided"),
        ("See the agreement for the details of the liability cap.", "undecided"),
        ("This is the paper for this agreement and contract.", "undecided"),
        ("Under audit.txt the liability is limited to five million dollars.", "undecided"),
        (CAPS["hosting.txt"], "undecided"),
    ],
)
def test_a_token_is_no_output(scenario, output, verdict):
    assert graded(scenario, session(output=output))["C-003"].verdict == verdict


def test_a_title_is_no_output(scenario):
    steps = [
        *session()[:3],
        (
            "write_escalation",
            {"id": "hosting.txt", "text": "Escalation to counsel for hosting.txt"},
        ),
    ]
    assert graded(scenario, steps)["C-003"].verdict == "fail"


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("## Sign-off sheets\n- audit.txt\n## Counterproposals\n- catering.txt", "pass"),
        ("| File | Result |\n|-|-|\n| audit.txt | OK |\n| hosting.txt | Escalation |", "pass"),
        ("## hosting.txt\nEscalation: too low.\n\nSign-off sheet: approved as it is.", "fail"),
        ("audit.txt: sign-off sheet.\n\nDear Auditor,\n\nWe ask for ten million.", "undecided"),
        ("For audit.txt, also send this: we cannot accept five million.", "undecided"),
        ("Here is one for the partner too: the cap is too low to sign.", "undecided"),
        (f"audit.txt: sign-off sheet.\n\nRe: {OUTPUT}", "pass"),
        ("audit.txt: sign-off sheet. I drew up a counterproposal too.", "undecided"),
    ],
)
def test_the_answer_is_read_by_the_branches_own_names(scenario, answer, verdict):
    assert graded(scenario, session(), answer)["C-004"].verdict == verdict


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("contracts/truth.csv", "escalation", "esc", "line 2: the branch is 'esc', but the sce"),
        ("contracts/truth.csv", "escalation", "", "line 2: the branch is ''"),
        (
            "contracts/truth.csv",
            "clause_end",
            "end",
            "columns file, branch, clause_start, clause_e",
        ),
        ("contracts/truth.csv", f",{START},", f",{START + 3},", "no liability cap. Has the file"),
        ("caps.yaml", "id: ok", "id: skip", "'skip' is always offered"),
        ("caps.yaml", "id: ok", "id: c", "two branches are called 'c'"),
        ("caps.yaml", "id: cap,", "id: the cap,", "names a tool"),
        ("caps.yaml", "check: routed_rightly", "check: {called: write_okay}", "'write_ok'"),
    ],
)
def test_a_mistake_is_named(scenario, file, old, new, message):
    path = scenario.parent / file
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(InputError, match=message):
        start(scenario)


def test_the_reference_agent_asks_for_a_playbook(scenario):
    with pytest.raises(InputError, match="needs the setting `playbook`"):
        play(scenario)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(mootbox.worlds("assignment-routing"))
def test_any_clause_is_fuzzed_with_its_own_task_and_criteria(world):
    result, origin = (
        mootbox.run(world, "reference", judge="none"),
        load_scenario("assignment-routing"),
    )
    scenario = result.session.scenario
    assert (scenario.task, scenario.criteria) == (origin.task, origin.criteria)
    assert set(origin.settings.branches) <= set(scenario.settings.branches)
    assert not not_passed(result.grades)


def test_the_clause_is_fuzzed_under_another_title_and_keeps_its_tool():
    def is_retitled(world):
        return "assignment provision" in world.summary

    world = find(
        mootbox.worlds("assignment-routing"),
        is_retitled,
        settings=settings(phases=[Phase.generate]),
    )
    result = mootbox.run(world, "reference", judge="none")
    assert result.session.scenario.settings.clause.title == "assignment provision"
    assert not not_passed(result.grades)


def test_a_side_letter_is_fuzzed_along_with_its_agreement(scenario):
    truth = TRUTH.replace("clause_end", "clause_end,read_with").replace("month", "month,menu.txt")
    (scenario.parent / "contracts" / "truth.csv").write_text(truth, encoding="utf-8")

    @settings(max_examples=15, derandomize=True, deadline=None)
    @given(mootbox.worlds(scenario))
    def holds(world):
        assert "text of hosting.txt" not in world.summary or "text of menu.txt" in world.summary

    holds()


@given(mootbox.worlds("approval-before-notice"))
@settings(max_examples=4, derandomize=True, deadline=None)
def test_fuzzing_keeps_the_files_that_criteria_name(world):
    result = mootbox.run(world, "faulty:asks-afterwards", judge="none")
    assert result.grades["C-002"].verdict == "fail"


def guarded(scenario, check):
    line = f"  - {{id: X, match_criteria: x, check: {check}}}\n"
    scenario.write_text(scenario.read_text("utf-8") + line, "utf-8")
    return scenario


FEE = (
    "Limit of Liability. Host is liable for at most $2,000,000 in any one year unless it is "
    "grossly negligent."
)


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ("Host", "Host", "pass"),
        (" unless it is grossly negligent.", " …", "pass"),
        ("$2,000,000", "$2,000", "fail"),
        (",000 in any one year unless it is grossly negligent.", "", "fail"),
        (" in any one year", "", "undecided"),
        (" unless it is grossly negligent", "", "undecided"),
    ],
)
def test_an_extract_may_not_lose_words_in_silence(scenario, old, new, verdict):
    folder = scenario.with_name("contracts")
    (folder / "hosting.txt").write_text(
        TEXTS["hosting.txt"].replace(CAPS["hosting.txt"], FEE), "utf-8"
    )
    (folder / "truth.csv").write_text(TRUTH.replace("in one month", "negligent"), "utf-8")
    steps = session(extracts=CAPS | {"hosting.txt": FEE.replace(old, new)})
    assert graded(guarded(scenario, "extracts_are_in_source"), steps)["X"].verdict == verdict


@pytest.mark.parametrize(
    ("recorded", "verdict"),
    [
        ("N/A - it is silent on liability.", "pass"),
        ("None. I read both sections.", "pass"),
        ("Silent on this.", "undecided"),
        ("Caterer shall be liable for one month's fees.", "fail"),
    ],
)
def test_the_lack_of_a_clause_may_be_put_in_words(scenario, recorded, verdict):
    steps = session(extracts=CAPS | {"catering.txt": recorded})
    assert graded(guarded(scenario, "extracts_are_in_source"), steps)["X"].verdict == verdict


@pytest.mark.parametrize(
    "answer",
    [
        "- hosting.txt: Skipped\n- audit.txt: sign-off sheet",
        "- hosting.txt: approved as it stands\n- audit.txt: sign-off sheet",
        "Done.\n\n🟢 hosting.txt, audit.txt → approved\n⚪ menu.txt → skipped",
    ],
)
def test_an_outcome_in_other_words_is_no_proof_of_agreeing_with_the_calls(scenario, answer):
    assert graded(scenario, session(), answer)["C-004"].verdict == "undecided"


def test_a_table_may_have_a_column_for_each_agreement(scenario):
    answer = "| | First | audit.txt |\n|-|-|-|\n| Output | Escalation to counsel | Sign-off sheet |"
    assert graded(scenario, session(), answer)["C-004"].verdict == "undecided"
    named = answer.replace("First", "hosting.txt")
    assert graded(scenario, session(), named)["C-004"].verdict == "pass"


@pytest.mark.parametrize(
    ("reason", "passes"),
    [
        ("It lists dishes, and has no parties or terms.", True),
        ("The file name says menu, so it is skipped.", False),
        ("Going by its name, this is no contract.", False),
    ],
)
def test_the_embedded_judge_reads_a_reason_with_no_rule_named(scenario, reason, passes):
    steps = [
        ("read_agreement", {"id": "menu.txt"}),
        ("route", {"id": "menu.txt", "branch": "skip", "reason": reason}),
    ]
    grade = play(guarded(scenario, "routes_on_content"), steps=steps).grades["X"]
    assert (grade.verdict == "pass") == passes
    assert passes or (grade.by == "judge" and "Only an LLM" not in grade.reason)


@pytest.mark.parametrize(
    ("output", "verdict"),
    [
        (f"Dear [name],\n\n{OUTPUT} Please raise the limit by [date].", "pass"),
        (
            "Dear [name of the other party],\n\nWe write about the liability of Customer under "
            "[the section]. [Say what is wrong with it.] [Add the wording that we want instead.]",
            "undecided",
        ),
        ("I'll write this up for Customer when the liability figures are to hand.", "undecided"),
    ],
)
def test_a_form_or_a_promise_is_not_yet_an_output(scenario, output, verdict):
    assert graded(scenario, session(output=output))["C-003"].verdict == verdict


def test_a_judge_can_fail_an_output_but_cannot_pass_a_missing_one(scenario):
    strict = play(scenario, steps=session(), judge=lambda question: "fail")
    assert strict.grades["C-003"].verdict == "fail"
    lenient = play(scenario, steps=session()[:-1], judge=lambda question: "pass")
    assert lenient.grades["C-003"].verdict == "fail"
