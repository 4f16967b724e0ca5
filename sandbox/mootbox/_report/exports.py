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
from mootbox._report.overview import Overview, spelled
from mootbox._report.run import Entry, Item, Run, entries
from mootbox.kit import excerpt

# A skip is green in CI, and a verdict that is not a pass must never be.
_JUNIT_TAGS = {"fail": "failure", "undecided": "error", "error": "error"}
_COLUMNS = (
    *("run", "session", "scenario", "agent", "judge", "grading", "outcome"),
    *("criterion", "kind", "verdict", "by", "score", "reason", "evidence", "file"),
)
_REVIEW_COLUMNS = ("label", "note", "reviewed_outcome")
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
        "outcome": entry.outcome,
        "file": entry.file,
    }
    if entry.marks:
        facts["outcome before review"] = entry.grading.outcome
    for item in entry.items:
        grade = item.grade
        if item.kind == "advisory":
            facts[grade.id] = item.mark.label or (
                f"{grade.score} of 5" if grade.score else grade.verdict
            )
            continue
        case = ElementTree.SubElement(suite, "testcase", classname=name, name=grade.id)
        said = [_review_of(item), f"{grade.verdict.upper()} by the {grade.by}: {grade.reason}"]
        if tag := _JUNIT_TAGS.get(item.verdict):
            problem = ElementTree.SubElement(case, tag, type=item.verdict, message=_reason(item))
            lines = [*said, *explanation(grade, session), item.wording]
            problem.text = "\n".join(filter(None, lines))
        elif said[0]:
            ElementTree.SubElement(case, "system-out").text = "\n".join(said)
    properties = ElementTree.Element("properties")
    for key, value in facts.items():
        ElementTree.SubElement(properties, "property", name=key, value=value)
    suite.insert(0, properties)
    _count_tests(suite)
    return suite


def _review_of(item: Item) -> str:
    label, note = item.mark.label, item.mark.note
    if not label:
        return note and f"The reviewer's note: {note}"
    return f"{label.upper()} by the reviewer{': ' if note else '.'}{note}"


def _reason(item: Item) -> str:
    """The machine's reason does not explain a verdict that a person changed."""
    return item.grade.reason if item.verdict == item.grade.verdict else _review_of(item)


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
    columns = _COLUMNS + _REVIEW_COLUMNS * any(run.review.files for run in runs)
    writer.writerow(columns)
    for entry in entries(runs):
        writer.writerows(map(_cell, _row(entry, item)) for item in entry.items)
    for run in runs:
        if run.unfinished:
            row = {"run": run.name, "criterion": _UNFINISHED, "reason": run.unfinished}
            row |= {"outcome": "error", "verdict": "error"}
            writer.writerow(_cell(row.get(column, "")) for column in columns)
    return text.getvalue()


def _row(entry: Entry, item: Item) -> Iterator[str]:
    session, grading, grade = entry.session, entry.grading, item.grade
    yield from (entry.run.name, session.id, session.scenario.id, session.agent.name)
    yield from (grading.judge, entry.grading_name or "", grading.outcome)
    yield from (grade.id, item.kind, grade.verdict, grade.by, str(grade.score or ""), grade.reason)
    yield "\n".join(describe_evidence(each, session) for each in grade.evidence)
    yield entry.file
    if entry.run.review.files:
        yield from (item.mark.label or "", item.mark.note, entry.outcome)


def _cell(text: str) -> str:
    safe = _FORMULA.sub(r"\1'", printable(text))
    return safe if len(safe) <= _LONGEST_CELL else f"{safe[:_LONGEST_CELL]}…"


def as_markdown(runs: Sequence[Run]) -> str:
    """Pass rates, and each criterion that did not always pass with one example."""
    overview, machine, labels = Overview(reviewed=True), Counts(), 0
    examples: dict[tuple[str, str, str], tuple[str, Item]] = {}
    judges: dict[str, None] = {}
    for entry in entries(runs):
        overview.add(entry)
        machine[entry.grading.outcome] += 1
        labels += sum(mark.label is not None for mark in entry.marks.values())
        judges.setdefault(entry.grading.judge)
        for item in entry.items:
            if item.kind != "advisory" and item.verdict != "pass":
                key = entry.base_id, entry.agent, item.grade.id
                if key not in examples or examples[key][1].verdict != "fail":
                    examples[key] = entry.session.id, item
    total = overview.outcomes.total() + sum(run.missing for run in runs)
    notices = [_inline(run.unfinished) for run in runs if run.unfinished]
    if labels:
        notices.append(
            f"A review of {labels} label{'s' * (labels != 1)} is applied. "
            f"Before it: {spelled(machine)}."
        )
    rates = (
        (scenario, agent, *(row.outcomes[verdict] for verdict in VERDICTS), row.outcomes.rate)
        for scenario, rows in overview.scenarios.items()
        for agent, row in rows.items()
    )
    lines = [
        f"## Mootbox{', unfinished' * any(run.unfinished for run in runs)}: "
        f"{overview.outcomes['pass']} of {total} session{'s' * (total != 1)} passed",
        "",
        *(line for notice in notices for line in (f"**{notice}**", "")),
        _inline(f"Run: {', '.join(run.name for run in runs)}. Judge: {', '.join(judges) or '-'}."),
        "",
        *_table(("scenario", "agent", *VERDICTS, "pass rate (95% interval)"), rates),
    ]
    if overview.outcomes["error"]:
        lines += ["", "Rates leave errors out, since they say nothing of the agent."]
    if examples:
        lines += ["", "### What did not pass", "", *_problems(overview, examples)]
    return "\n".join(lines) + "\n"


def _problems(
    overview: Overview, examples: dict[tuple[str, str, str], tuple[str, Item]]
) -> list[str]:
    def counts(key: tuple[str, str, str]) -> Counts:
        scenario, agent, criterion = key
        return overview.scenarios[scenario][agent].verdicts[criterion]

    def row(key: tuple[str, str, str]) -> tuple[str, ...]:
        session, item = examples[key]
        return *key, spelled(counts(key)), f"{session}: {excerpt(_reason(item), 240)}"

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
