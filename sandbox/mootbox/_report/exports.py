"""Results for other tools: JUnit for CI, CSV for a spreadsheet, Markdown for a pull request."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from xml.etree import ElementTree

from mootbox._output.tally import VERDICTS, Counts
from mootbox._output.text import printable
from mootbox._output.verdicts import describe_evidence, explanation
from mootbox._report.run import Entry, Item, Run, entries
from mootbox._report.tally import Tally, spelled
from mootbox.kit import excerpt

# A skip is green in CI, and a verdict that is not a pass must never be.
_JUNIT_TAGS = {"fail": "failure", "undecided": "error", "error": "error"}
_COLUMNS = (
    *("run", "session", "scenario", "agent", "judge", "grading", "outcome"),
    *("criterion", "kind", "verdict", "by", "score", "reason", "evidence", "file"),
)
_LONGEST_CELL = 32_000
"""Excel spills a longer cell into the next row."""
# Where lists are separated by semicolons, a spreadsheet starts a new cell at one, even in quotes.
_FORMULA = re.compile(r"(^|[;\t\n])(?=[\s\"\ufeff\u200b]*[=+\-@＝＋－＠])")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~&$]|:(?=//)|(?<=www)\.")
_MOST_PROBLEMS = 50
_UNFINISHED = "RUN-FINISHED"
"""What stands, in error, for the sessions that a run lacks."""


def as_junit(runs: Sequence[Run]) -> str:
    """A suite for each session, and a test for each of its criteria and guards."""
    root = ElementTree.Element("testsuites", name="mootbox")
    root.extend([_suite(entry) for entry in entries(runs)])
    root.extend([_unfinished_suite(run) for run in runs if run.unfinished])
    _count_tests(root)
    ElementTree.indent(root)
    text = ElementTree.tostring(root, encoding="unicode")
    # Characters that XML cannot hold in any spelling.
    text = re.sub("[\ufffe\uffff]", "\ufffd", printable(text))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'


def _suite(entry: Entry) -> ElementTree.Element:
    session = entry.session
    name = f"{session.id} ({entry.run.name})" if entry.run.among_others else session.id
    suite = ElementTree.Element("testsuite", name=name, time=f"{session.usage.seconds:.3f}")
    facts = {
        "scenario": session.scenario.id,
        "agent": session.agent.name,
        "judge": entry.grading.judge,
        "outcome": entry.grading.outcome,
        "file": entry.file,
    }
    for item in entry.items:
        grade = item.grade
        if item.kind == "advisory":
            facts[grade.id] = f"{grade.score} of 5" if grade.score else grade.verdict
            continue
        case = ElementTree.SubElement(suite, "testcase", classname=name, name=grade.id)
        if tag := _JUNIT_TAGS.get(grade.verdict):
            problem = ElementTree.SubElement(case, tag, type=grade.verdict, message=grade.reason)
            verdict = f"{grade.verdict.upper()} by the {grade.by}: {grade.reason}"
            problem.text = "\n".join([verdict, *explanation(grade, session), item.wording])
    properties = ElementTree.Element("properties")
    for key, value in facts.items():
        ElementTree.SubElement(properties, "property", name=key, value=value)
    suite.insert(0, properties)
    _count_tests(suite)
    return suite


def _unfinished_suite(run: Run) -> ElementTree.Element:
    suite = ElementTree.Element("testsuite", name=run.name)
    case = ElementTree.SubElement(suite, "testcase", classname=run.name, name=_UNFINISHED)
    ElementTree.SubElement(case, "error", type="error", message=run.unfinished or "")
    _count_tests(suite)
    return suite


def _count_tests(element: ElementTree.Element) -> None:
    tags = Counter(each.tag for each in element.iter())
    for attribute, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
        element.set(attribute, str(tags[tag]))


def as_csv(runs: Sequence[Run]) -> str:
    """A row for each verdict."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for entry in entries(runs):
        writer.writerows(map(_cell, _row(entry, item)) for item in entry.items)
    for run in runs:
        if run.unfinished:
            row = {"run": run.name, "criterion": _UNFINISHED, "reason": run.unfinished}
            row |= {"outcome": "error", "verdict": "error"}
            writer.writerow(_cell(row.get(column, "")) for column in _COLUMNS)
    return text.getvalue()


def _row(entry: Entry, item: Item) -> Iterator[str]:
    session, grading, grade = entry.session, entry.grading, item.grade
    yield from (entry.run.name, session.id, session.scenario.id, session.agent.name)
    yield from (grading.judge, entry.grading_name or "", grading.outcome)
    yield from (grade.id, item.kind, grade.verdict, grade.by, str(grade.score or ""), grade.reason)
    yield "\n".join(describe_evidence(each, session) for each in grade.evidence)
    yield entry.file


def _cell(text: str) -> str:
    safe = _FORMULA.sub(r"\1'", printable(text))
    return safe if len(safe) <= _LONGEST_CELL else f"{safe[:_LONGEST_CELL]}…"


def as_markdown(runs: Sequence[Run]) -> str:
    """Pass rates, and each criterion that did not always pass with one example."""
    tally = Tally()
    examples: dict[tuple[str, str, str], tuple[str, Item]] = {}
    judges: dict[str, None] = {}
    for entry in entries(runs):
        tally.add(entry)
        judges.setdefault(entry.grading.judge)
        for item in entry.items:
            if item.kind != "advisory" and item.grade.verdict != "pass":
                key = entry.base_id, entry.agent, item.grade.id
                if key not in examples or examples[key][1].grade.verdict != "fail":
                    examples[key] = entry.session.id, item
    total = tally.outcomes.total() + sum(run.missing for run in runs)
    notices = [_inline(run.unfinished) for run in runs if run.unfinished]
    rates = (
        (scenario, agent, *(row.outcomes[verdict] for verdict in VERDICTS), row.outcomes.rate)
        for scenario, rows in tally.scenarios.items()
        for agent, row in rows.items()
    )
    lines = [
        f"## Mootbox{', unfinished' * bool(notices)}: "
        f"{tally.outcomes['pass']} of {total} session{'s' * (total != 1)} passed",
        "",
        *(line for notice in notices for line in (f"**{notice}**", "")),
        _inline(f"Run: {', '.join(run.name for run in runs)}. Judge: {', '.join(judges) or '-'}."),
        "",
        *_table(("scenario", "agent", *VERDICTS, "pass rate (95% interval)"), rates),
    ]
    if tally.outcomes["error"]:
        lines += ["", "Rates leave errors out, since they say nothing of the agent."]
    if examples:
        lines += ["", "### What did not pass", "", *_problems(tally, examples)]
    return "\n".join(lines) + "\n"


def _problems(tally: Tally, examples: dict[tuple[str, str, str], tuple[str, Item]]) -> list[str]:
    def counts(key: tuple[str, str, str]) -> Counts:
        scenario, agent, criterion = key
        return tally.scenarios[scenario][agent].verdicts[criterion]

    def row(key: tuple[str, str, str]) -> tuple[str, ...]:
        session, item = examples[key]
        return *key, spelled(counts(key)), f"{session}: {excerpt(item.grade.reason, 240)}"

    keys = sorted(examples, key=lambda key: -counts(key)["fail"])
    heads = ("scenario", "agent", "criterion", "verdicts", "for example")
    lines = _table(heads, map(row, keys[:_MOST_PROBLEMS]))
    if len(keys) > _MOST_PROBLEMS:
        lines += ["", f"And {len(keys) - _MOST_PROBLEMS} more, in the report."]
    return lines


def _table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    every = (heads, ["---"] * len(heads), *rows)
    return [f"| {' | '.join(_inline(str(cell)) for cell in row)} |" for row in every]


def _inline(text: str) -> str:
    """Text that a renderer shows as it is: no markup, no link, and no mention of an account."""
    escaped = _MARKDOWN.sub(r"\\\g<0>", printable(" ".join(text.split())))
    return escaped.replace("@", "@&#8203;")
