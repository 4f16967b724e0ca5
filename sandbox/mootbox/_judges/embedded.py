"""The default judge, which needs no key: a scenario's rules over the reader's tags."""

from collections.abc import Sequence

from mootbox._judges.protocol import Judge, Judgement, Question
from mootbox._judges.reader.reader import EmbeddedReader
from mootbox._rules.binding import bind
from mootbox._scenario.model import Binding, Criterion, Guard, Scenario
from mootbox._session.live import describe_exception
from mootbox.kit import InputError, Reader
from mootbox.kit._errors import NotRecorded


class EmbeddedJudge(Judge):
    name = "embedded"

    def prepare(self, scenario: Scenario) -> None:
        named_rules = (_rule_of(scenario, each) for each in scenario.graded)
        rules = [bind(scenario.environment, rule) for rule in named_rules if rule]
        if any(rule.reads for rule in rules):
            named = {name for rule in rules for name in rule.statements}
            EmbeddedReader(scenario.all_statements).prepare(named)

    def judge(self, scenario: Scenario, questions: Sequence[Question]) -> list[Judgement]:
        reader = EmbeddedReader(scenario.all_statements)
        return [_apply_rule(scenario, question, reader) for question in questions]


def _rule_of(scenario: Scenario, item: Criterion | Guard) -> Binding | None:
    if item.rule or not item.check:
        return item.rule
    name, given = (
        (item.check, None) if isinstance(item.check, str) else next(iter(item.check.items()))
    )
    usual = scenario.environment_type.usual_rules.get(name)
    return {usual: given} if usual else None


def _apply_rule(scenario: Scenario, question: Question, reader: Reader) -> Judgement:
    rule = _rule_of(scenario, question.criterion)
    if rule is None:
        return Judgement("undecided", "Only an LLM judge can settle this.")
    try:
        finding = bind(scenario.environment, rule)(question.record, reader)
    except NotRecorded as unknown:
        return Judgement("undecided", str(unknown))
    except InputError:
        raise
    except Exception as bug:
        return Judgement("error", f"The rule broke: {describe_exception(bug)}")
    if finding.verdict == "abstain":
        return Judgement("undecided", finding.reason, finding.evidence)
    return Judgement(finding.verdict, finding.reason, finding.evidence)
