import pytest

from mootbox._scenario.load import load_scenario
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
