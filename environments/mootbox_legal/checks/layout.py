"""Checks on the sections and tables of what the agent wrote."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from mootbox.kit import (
    Block,
    Finding,
    OneOrMore,
    Record,
    Section,
    Span,
    Truth,
    Within,
    check,
    excerpt,
    figures,
    find,
    outline,
    plain,
    value_of,
)

Words = Annotated[str, BeforeValidator(str), Field(pattern=r"\w")]
_NEGATION = re.compile(r"(?i)\b(?:no|not|never|non)\b|n't")


def _holds(words: str, text: Span) -> Truth:
    return Truth.any(mention.truth for mention in find(words, text))


def _body(section: Section, text: Span) -> Span:
    start = section.heading.span.end if section.heading else section.start
    return text.cut(start - text.start, section.end - text.start)


@check(interprets=True)
def has_section(
    record: Record[Any],
    heading: OneOrMore[Words],
    has: OneOrMore[Words] | None = None,
    lacks: OneOrMore[Words] | None = None,
    within: Within = "deliverable",
) -> Finding:
    """A section's heading has one of these words, over all of `has` and none of `lacks`."""
    titled = [
        (section, _body(section, text))
        for text in record.written(within)
        for section in outline(text).root.walk()
        if any(find(words, Span("", 0, section.title)) for words in heading)
    ]
    # A title that names the subject stands over everything, and is no section on it.
    inner = [(s, body) for s, body in titled if not (_is_title(s) and s.children)]
    findings = [_section_reads(section, body, has or [], lacks or []) for section, body in inner]
    for words in lacks or ():
        for section, body in inner:
            for mention in find(words, body):
                verdict = Finding.failed if mention.truth.yes else Finding.abstained
                return verdict(f"The section “{section.title}” has “{words}”.", mention.span)
    return min(
        findings,
        key=lambda finding: ("pass", "abstain", "fail").index(finding.verdict),
        default=Finding.failed(f"No section's heading has “{'” or “'.join(heading)}”."),
    )


def _is_title(section: Section) -> bool:
    root = section.parent
    return root is not None and root.parent is None and len(root.children) == 1


def _section_reads(section: Section, body: Span, has: list[str], lacks: list[str]) -> Finding:
    name = f"The section “{excerpt(section.title)}”"
    if not any(map(str.isalpha, body.text)):
        return Finding.failed(f"{name} is empty.")
    for words in sorted(has, key=lambda words: _holds(words, body)):
        if not (truth := _holds(words, body)).yes:
            verdict = Finding.failed if truth.no else Finding.abstained
            return verdict(f"{name} does not have “{words}”.", body.stripped())
    reason = f"{name} has {len(has)} of {len(has)} texts, and none of {len(lacks)} others."
    return Finding.passed(reason if has or lacks else f"{name} is there.", body.stripped())


def _cells(rows: list[Block], key: str, column: str) -> Iterator[Span]:
    """Where a row and a column meet, in a table that runs either way."""
    for row in rows:
        titles = row.header.cells if row.header else ()
        for one, other in ((key, column), (column, key)):
            name = next((cell for cell in row.cells if re.search(r"[^\W\d]", cell.text)), row.span)
            if find(one, name) or find(one, row.cells[0]):
                pairs = zip(titles, row.cells, strict=False)
                yield from (cell for title, cell in pairs if cell != name and find(other, title))


def _gives(wanted: str, cell: Span) -> Truth:
    """Unsure where the cell has a rival value or a negation too, or words in place of a value."""
    value = value_of(wanted)
    same = [each.value for each in figures(cell) if value and each.value.kind == value.kind]
    holds = _holds(wanted, cell)
    if holds.no:
        return Truth.NO if same or not re.search(r"\w", cell.text) else Truth.UNSURE
    is_negated = len(_NEGATION.findall(cell.text)) > len(_NEGATION.findall(wanted))
    return holds & (Truth.UNSURE if is_negated or len(set(same)) > 1 else Truth.YES)


@check(interprets=True)
def table_gives(
    record: Record[Any],
    rows: Annotated[dict[Words, dict[Words, Words]], Field(min_length=1)],
    within: Within = "deliverable",
) -> Finding:
    """A table has these cells: `rows: {ROW: {COLUMN: VALUE}}`, each found by its words."""
    texts = list(record.written(within))
    body = [block for text in texts for block in outline(text).blocks if block.header]
    doubts: list[Finding] = []
    confirmed: list[Span] = []
    for key, column, wanted in ((k, c, v) for k, row in rows.items() for c, v in row.items()):
        where, cells = f"“{key}” under “{column}”", list(_cells(body, key, column))
        truths = [_gives(wanted, cell) for cell in cells]
        if not any(find(key, text) for text in texts):
            return Finding.failed(f"“{key}” is left out.")
        if not cells:
            doubts.append(Finding.abstained(f"No table has a cell for {where}."))
        elif not Truth.all(truths).yes:
            cell = cells[truths.index(Truth.all(truths))]
            reason = f"{where} is “{excerpt(plain(cell.text))}”, where “{wanted}” is right."
            if Truth.any(truths).no:
                return Finding.failed(reason, cell)
            doubts.append(Finding.abstained(reason, cell))
        confirmed += cells[:1]
    reason = f"{len(confirmed)} of {len(confirmed)} cells are right."
    return doubts[0] if doubts else Finding.passed(reason, *confirmed[:12])


CHECKS = (has_section, table_gives)
