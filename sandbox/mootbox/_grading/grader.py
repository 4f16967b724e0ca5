"""Grading is a function of a saved session: checks first, then the judge, then all-pass."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

from mootbox._grading.settling import Checked, across_turns, settled
from mootbox._judges.protocol import LOCAL_JUDGES, Judge, Judgement, Question
from mootbox._rules.binding import bind
from mootbox._rules.catalogue import add_checks, added_files
from mootbox._scenario.model import FINISHED, Criterion, Guard, Scenario
from mootbox._session.live import describe_exception
from mootbox._session.model import NOT_THE_AGENTS_FAULT, Grading, Session, worst
from mootbox._session.secrets import redacted
from mootbox.kit import Grade, InputError, Message, Record
from mootbox.kit._errors import AFTER_UNKNOWN, CALLS_UNKNOWN, NotRecorded
from mootbox.kit._record import Verdict

_NO_SUCH_TURN = "The session did not reach the turn that this is about."


@dataclass(frozen=True, eq=False)
class _Item:
    """A criterion, and the session or the one turn that it is graded on."""

    criterion: Criterion
    record: Record[Any]
    checked: Checked | None


@dataclass(frozen=True)
class Grader:
    judge: Judge | None
    rubric_only: bool = False
    judge_everything: bool = False
    """Ask the judge about what the checks decided too, and keep both views."""
    check_files: tuple[Path, ...] = field(default_factory=added_files)
    """The user's own checks, for a grader that is sent to another process."""

    @property
    def judge_name(self) -> str:
        return self.judge.name if self.judge else "none"

    @property
    def waits(self) -> bool:
        """Whether threads would speed grading up."""
        return self.judge_name not in LOCAL_JUDGES

    def prepare(self, scenario: Scenario) -> None:
        if self.judge:
            self.judge.prepare(scenario)

    def grade(self, session: Session, rubric: Scenario | None = None) -> Grading:
        """Grade by the session's own scenario, or by the criteria of another."""
        scenario = rubric or session.scenario
        add_checks(self.check_files)
        detail = session.ending_detail or ""
        guards = [] if self.rubric_only else [_as_criterion(scenario, g) for g in scenario.guards]
        if session.ended_by in NOT_THE_AGENTS_FAULT:
            guards = []
            grades = {
                each.id: Grade(id=each.id, verdict="error", by="check", reason=detail)
                for each in scenario.criteria
            }
        else:
            everything = (*scenario.criteria, *guards, *scenario.advisory)
            grades = self._grades(scenario, session, everything)
        criteria, guarded, advisory = (
            tuple(grades[each.id] for each in group if each.id in grades)
            for group in (scenario.criteria, guards, scenario.advisory)
        )
        if session.replay_guard:
            guarded = (session.replay_guard, *guarded)
        if session.ended_by not in ("answer", *NOT_THE_AGENTS_FAULT):
            guarded += (Grade(id=FINISHED, verdict="fail", by="check", reason=detail),)
        return Grading(
            scenario=scenario,
            judge=redacted(self.judge_name) if self.waits else self.judge_name,
            outcome=worst(grade.verdict for grade in (*criteria, *guarded)),
            criteria=criteria,
            guards=guarded,
            advisory=advisory,
        )

    def _grades(
        self, scenario: Scenario, session: Session, criteria: Sequence[Criterion]
    ) -> dict[str, Grade]:
        record_of = cache(session.record)
        items = [
            _Item(each, record_of(turn), _checked(scenario, each, record_of(turn), turn))
            for each in criteria
            for turn in _turns(each, len(session.turns))
        ]
        environment_facts = cache(partial(_environment_facts, scenario, record_of(None)))

        def facts(item: _Item) -> list[str]:
            return list(dict.fromkeys([*_findings_for(item, items), *environment_facts()]))

        asked = [item for item in items if self._needs_judge(item.checked)]
        questions = [
            Question(item.criterion, item.record, partial(facts, item), _messages(session, item))
            for item in asked
        ]
        judged = dict(zip(asked, self._ask(scenario, questions), strict=True))
        grades: dict[str, list[Grade]] = {each.id: [] for each in criteria}
        for item in items:
            name = item.criterion.id
            grades[name].append(settled(name, item.checked, judged.get(item)))
        return {name: across_turns(each) for name, each in grades.items()}

    def _needs_judge(self, checked: Checked | None) -> bool:
        if self.judge is None or checked is None:
            return self.judge is not None
        if checked.grade.verdict in ("undecided", "error"):
            return a_judge_could_settle(checked.grade)
        return self.judge_everything or (self.waits and not checked.final)

    def _ask(self, scenario: Scenario, questions: Sequence[Question]) -> list[Judgement]:
        if not questions or self.judge is None:
            return []
        try:
            return self.judge.judge(scenario, questions)
        except InputError:
            raise
        except (Exception, SystemExit) as bug:
            reason = f"The judge broke: {describe_exception(bug)}"
            return [Judgement("error", reason)] * len(questions)


def a_judge_could_settle(grade: Grade) -> bool:
    """No judge knows what a closed product did not give back, or what was never said."""
    unknown = CALLS_UNKNOWN, AFTER_UNKNOWN, _NO_SUCH_TURN
    return grade.verdict == "undecided" and grade.reason not in unknown


def _messages(session: Session, item: _Item) -> tuple[Message, ...]:
    """A prompt could sway a judge, or name the agent, so a criterion must ask for them."""
    shown = session.messages if "messages" in item.criterion.concerns else ()
    return tuple(message for message in shown if message.turn < len(item.record.turns))


def _environment_facts(scenario: Scenario, record: Record[Any]) -> list[str]:
    try:
        return scenario.environment_type.facts(record)
    except NotRecorded:
        return []


def _as_criterion(scenario: Scenario, guard: Guard) -> Criterion:
    """What a judge is asked when the guard's check cannot tell."""
    claim = (
        guard.description or bind(scenario.environment, guard.check or guard.rule).check.description
    )
    shared = {name: value for name, value in guard if name != "description"}
    wording = f"PASS if this is true of the session, and FAIL if it is not: {claim}"
    return Criterion.model_construct(match_criteria=wording, **shared)


def _turns(criterion: Criterion, count: int) -> Sequence[int | None]:
    if criterion.turn == "every":
        return range(1, count + 1)
    return [count if criterion.turn == "last" else criterion.turn]


def _findings_for(item: _Item, items: Sequence[_Item]) -> list[str]:
    """A second opinion is worth nothing if the judge is told the first."""
    found = [each.checked for each in items if each.checked]
    if item.checked and item.checked.grade.verdict != "undecided":
        found = [each for each in found if each.final and not item.checked.final]
    return [each.grade.reason for each in found if each.grade.verdict != "error"]


def _checked(
    scenario: Scenario, criterion: Criterion, record: Record[Any], turn: int | None
) -> Checked | None:
    def without_finding(verdict: Verdict, reason: str) -> Checked:
        return Checked(Grade(id=criterion.id, verdict=verdict, by="check", reason=reason))

    if turn and turn > len(record.turns):
        return without_finding("undecided", _NO_SUCH_TURN)
    if criterion.concerns == ("calls",) and not record.calls_known:
        return without_finding("undecided", CALLS_UNKNOWN)
    if criterion.check is None:
        return None
    try:
        finding = bind(scenario.environment, criterion.check)(record)
    except NotRecorded as unknown:
        return without_finding("undecided", str(unknown))
    except InputError:
        raise
    except (Exception, SystemExit) as bug:
        return without_finding("error", f"The check broke: {describe_exception(bug)}")
    grade = Grade(
        id=criterion.id,
        verdict="undecided" if finding.verdict == "abstain" else finding.verdict,
        by="check",
        reason=finding.reason,
        evidence=finding.evidence,
    )
    return Checked(grade, bool(finding.final))
