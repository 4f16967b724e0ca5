"""Tests a scenario itself: a right agent can pass it, and every criterion can fail."""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mootbox._agents.base import ScriptAgent
from mootbox._agents.spec import resolve_agent
from mootbox._grading.grader import Grader
from mootbox._run.one import run_session
from mootbox._scenario.model import Guard, Moves, Scenario
from mootbox._session.model import Result, Session, worst
from mootbox._session.store import RunFolder
from mootbox.kit import InputError
from mootbox.kit._record import Verdict


@dataclass(frozen=True)
class Probe:
    claim: str
    verdict: Verdict
    detail: str = ""


def audit(scenario: Scenario, grader: Grader) -> Iterator[Probe]:
    def play(agent: object) -> Result:
        session = run_session(scenario, resolve_agent(agent, scenario))
        return Result(session, grader.grade(session))

    idle = play(ScriptAgent(Moves(), "do-nothing"))
    faulty = {name: play(f"faulty:{name}") for name in scenario.faulty}
    played = {f"faulty:{name}": result for name, result in faulty.items()}
    try:
        resolve_agent("reference", scenario)
    except InputError:
        yield Probe("The reference agent passes", "fail", "The scenario has no `reference`.")
    else:
        played["reference"] = reference = play("reference")
        yield Probe("The reference agent passes", reference.outcome, _not_passed(reference))
    yield _must_fail("An agent that does nothing fails", idle.outcome, _not_passed(idle))
    for name, result in faulty.items():
        yield _fails_as_meant(name, scenario.faulty[name].fails, result)
    yield _every_criterion_can_fail(scenario, () if grader.rubric_only else scenario.guards, faulty)

    different = [
        f"{agent}: {fields}"
        for agent, first in played.items()
        if (fields := _differences(first, play(agent)))
    ]
    yield Probe(
        "Two runs give the same session", "fail" if different else "pass", "; ".join(different)
    )
    yield _survives_saving(played, grader)


def _not_passed(result: Result) -> str:
    grades = (grade for grade in result.grades.values() if grade.verdict != "pass")
    return "\n".join(f"{grade.id} is {grade.verdict}: {grade.reason}" for grade in grades)


def _must_fail(claim: str, verdict: Verdict, detail: str) -> Probe:
    if verdict == "fail":
        return Probe(claim, "pass")
    return (
        Probe(claim, "fail", detail or "It passes.")
        if verdict == "pass"
        else Probe(claim, verdict, detail)
    )


def _fails_as_meant(name: str, meant: tuple[str, ...], result: Result) -> Probe:
    claim = f"faulty:{name} fails {', '.join(meant)}"
    if result.session.ended_by != "answer":
        return Probe(claim, "fail", f"It did not finish. {result.session.ending_detail}")
    grades = result.grades | {grade.id: grade for grade in result.grading.advisory}
    missed = [grades[each] for each in meant if each in grades and grades[each].verdict != "fail"]
    if not missed:
        return Probe(claim, "pass")
    detail = "\n".join(f"{grade.id} is {grade.verdict}: {grade.reason}" for grade in missed)
    verdicts = [grade.verdict for grade in missed]
    return _must_fail(claim, "pass" if "pass" in verdicts else verdicts[0], detail)


def _every_criterion_can_fail(
    scenario: Scenario, guards: tuple[Guard, ...], results: dict[str, Result]
) -> Probe:
    claim = "Every criterion and guard is failed by some faulty agent"
    never: dict[str, Verdict] = {}
    for name in (each.id for each in (*scenario.criteria, *guards)):
        if "fail" not in {
            each.grades[name].verdict for each in results.values() if name in each.grades
        }:
            # A judge that was down or unsure on the agent that is meant to fail proves nothing.
            meant = (
                results[agent] for agent, each in scenario.faulty.items() if name in each.fails
            )
            left_open = [r.grades[name].verdict for r in meant if r.grades[name].verdict != "pass"]
            never[name] = worst(left_open) if left_open else "fail"
    if never:
        return Probe(claim, worst(never.values()), f"No faulty agent fails {', '.join(never)}.")
    return Probe(claim, "pass")


def _differences(first: Result, second: Result) -> str:
    # Usage holds the wall-clock time.
    fields = [name for name in Session.model_fields if name not in ("usage", "scenario")]
    different = [n for n in fields if getattr(first.session, n) != getattr(second.session, n)]
    if not different and _grades_differ(first, second):
        different = ["grades"]
    return f"the {', '.join(different)} differ" if different else ""


def _grades_differ(first: Result, second: Result) -> bool:
    """A judge may word its reason anew, and its error says nothing of the scenario."""
    if first.grades.keys() != second.grades.keys():
        return True
    return any(
        one.verdict != other.verdict if one.by == "judge" or one.second_opinion else one != other
        for one, other in zip(first.grades.values(), second.grades.values(), strict=True)
        if "error" not in (one.verdict, other.verdict)
    )


def _survives_saving(played: dict[str, Result], grader: Grader) -> Probe:
    """A tuple or a set in an environment's state comes back from JSON as something else."""
    claim = "A saved session gets the same grades"
    with tempfile.TemporaryDirectory() as scratch:
        folder = RunFolder.create(Path(scratch))
        for number, (agent, result) in enumerate(played.items()):
            folder.save_session(str(number), result.session)
            reopened = folder.session(str(number))
            if _grades_differ(result, Result(reopened, grader.grade(reopened))):
                return Probe(claim, "fail", f"The grades of {agent} change.")
    return Probe(claim, "pass")
