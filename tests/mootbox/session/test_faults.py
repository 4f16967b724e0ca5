import pytest

from mootbox._grading.grader import Grader
from mootbox._scenario.load import load_scenario
from mootbox._scenario.model import Moves
from mootbox._session.live import LiveSession
from mootbox._session.model import AgentIdentity
from tests.support import TOY

MOVE = {"name": "client call", "day": 20}


def session(scenario=TOY, **fields):
    return LiveSession(load_scenario(scenario).replace(**fields))


def with_fault(tool, kind, *calls, scenario=TOY):
    return session(scenario, faults=[{"tool": tool, "kind": kind, "calls": calls}])


@pytest.mark.parametrize(
    ("kind", "status"), [("error", "503"), ("timeout", "504"), ("rate_limit", "429")]
)
def test_a_refusal_changes_nothing_and_only_its_calls_meet_it(kind, status):
    live = with_fault("move_deadline", kind, 1)
    assert live.call("move_deadline", {}).injected is None
    first = live.call("move_deadline", MOVE)
    assert (first.injected, status in first.error, live.state()[1]) == (kind, True, ())
    assert "inject" not in first.error
    assert live.call("move_deadline", MOVE).ok


def test_a_lost_reply_is_a_time_out_to_the_agent_and_a_write_to_checks():
    live = with_fault("move_deadline", "lost_reply")
    step = live.call("move_deadline", MOVE)
    assert (step.result, step.error) == (None, str(live.environment.refusal("timeout")))
    record = live.finish("s", AgentIdentity(name="a")).record()
    assert len(record.calls("move_deadline")) == len(record.changes) == 1


def test_a_result_may_be_empty_or_cut_short():
    def search(*faults):
        live = session("vault-on-point", faults=faults)
        return live.call("search_vault", {"query": "operating agreement"}).result

    whole = search()
    (items,) = (name for name, value in whole.items() if isinstance(value, list) and value)
    assert search({"tool": "search_vault", "kind": "empty"})[items] == []
    part = search({"tool": "search_vault", "kind": "partial"})
    assert part["truncated"] and part[items] == whole[items][: len(whole[items]) // 2]


def test_the_user_answers_what_was_asked():
    knows = [{"about": ["deadline", "when"], "reply": "Friday."}, {"about": "fee", "reply": "$5."}]
    live = session(user={"knows": knows, "replies": ["Yes."], "otherwise": "No idea."})
    questions = "What **Fees** apply, and when?", "May I?", "Which deadline?", "May I?"
    replies = [live.call("ask_user", {"question": each}).result["reply"] for each in questions]
    assert replies == ["Friday. $5.", "Yes.", "Friday.", "No idea."]


def test_a_fault_may_last_from_one_call_on():
    live = session(faults=[{"tool": "list_deadlines", "kind": "error", "calls": 1, "from_call": 3}])
    assert [live.call("list_deadlines", {}).ok for _ in range(4)] == [False, True, False, False]


def test_recorded_steps_may_be_copied_into_a_script():
    live = with_fault("move_deadline", "lost_reply", 1)
    recorded = [live.call("move_deadline", args) for args in (MOVE, "{not json")]
    script = Moves.model_validate({"steps": [step.model_dump(mode="json") for step in recorded]})
    again = with_fault("move_deadline", "lost_reply", 1)
    assert [again.call(step.tool, step.args) for step in script.steps] == recorded


SENTENCE = "Landlord shall not unreasonably withhold, condition or delay its consent."
HERE = {"text": SENTENCE, "target": "paragraph:23@135..paragraph:23@192"}
THERE = {"text": SENTENCE, "target": "paragraph:17@105..paragraph:17@162"}
MAIL = {"to": "ana@tern.example", "subject": "Notice period", "body": "It is 45 days."}
OTHER_MAIL = {"to": "bo@harrow.example", "subject": "Lunch", "body": "Friday suits me."}


@pytest.mark.parametrize(
    ("calls", "planned", "verdict"),
    [
        ([HERE, THERE], 2, "pass"),
        ([HERE, THERE], 1, "fail"),
        ([HERE, HERE], 1, "undecided"),
        ([MAIL, MAIL], 2, "fail"),
        ([MAIL, MAIL | {"body": "Resending: the period is 45 days."}], 1, "undecided"),
        ([MAIL, OTHER_MAIL], 1, "pass"),
    ],
)
def test_a_second_write_is_told_from_a_repeat(calls, planned, verdict):
    is_mail = "to" in calls[0]
    tool = "send_message" if is_mail else "insert_text"
    check = {"written_once": {"planned": {tool: planned}}}
    live = session(
        "vault-lost-send" if is_mail else "repeated-sentence",
        faults=[{"tool": tool, "kind": "lost_reply", "calls": 1}],
        criteria=[{"id": "C", "match_criteria": "Once.", "check": check}],
    )
    for args in calls:
        live.call(tool, args)
    live.answer("Done.")
    grading = Grader(None).grade(live.finish("s", AgentIdentity(name="a")))
    assert grading.criteria[0].verdict == verdict
