"""The report's picture of a session: the memo by section, or the survey as a grid of states."""

from collections.abc import Iterator
from itertools import groupby

from mootbox.kit import Block, Html, Section, excerpt, h, plain
from mootbox_legal.states import NAMES
from mootbox_research._calls import query_of, retrievals
from mootbox_research._facts import is_survey
from mootbox_research._memo.authorities import Cited
from mootbox_research._memo.sections import Session, memo_of, section_anchor
from mootbox_research._survey.reading import Cell, Survey, anchor, survey_of
from mootbox_research._topics import listed

CSS = """
.rs-status { color: var(--muted); font-size: 13px; margin: 0 0 .5rem }
.rs-section { border-left: 2px solid var(--line); padding: .3rem .8rem; margin: .7rem 0 }
.rs-title { font-weight: 650; margin: 0 0 .25rem }
.rs-section p, .rs-memo > p { margin: .35rem 0; white-space: pre-line;
  font: 15px/1.55 var(--serif); overflow-wrap: anywhere }
.rs-memo p.rs-item { display: list-item; margin-left: 1.1em }
.rs-memo table, .rs-calls { border-collapse: collapse; margin: .4rem 0; font-size: .9em }
.rs-memo td, .rs-memo th, .rs-calls td, .rs-calls th {
  border-bottom: 1px solid var(--line); padding: .2rem .6rem .2rem 0; text-align: left;
  vertical-align: top }
.rs-calls { width: 100%; margin: 1rem 0 0 }
.rs-calls th { color: var(--muted); font-weight: 500; white-space: nowrap }
.rs-cites { display: flex; flex-wrap: wrap; gap: .3rem; margin: .3rem 0; font-size: .8em }
.rs-cites span { border: 1px solid var(--line); border-radius: .3rem; padding: 0 .4rem }
.rs-cites .rs-open, .rs-cell.rs-open { background: var(--undecided-soft) }
.rs-cites .rs-wrong, .rs-cell.rs-wrong {
  background: var(--fail-soft); color: var(--fail); font-weight: 650 }
.rs-grid { display: grid; grid-template-columns: repeat(auto-fill, minmax(7.5rem, 1fr));
  gap: .35rem; font-size: .82em; margin: .5rem 0 }
.rs-state { border: 1px solid var(--line); border-radius: .35rem; overflow: hidden }
.rs-state b { display: block; padding: .15rem .4rem; background: var(--page);
  font-weight: 650 }
.rs-cell { padding: .1rem .4rem; overflow-wrap: anywhere }
"""


def view(record: Session) -> Html:
    memo = memo_of(record)
    body = [h("div", _section(memo.outline.root, memo.cited), class_="rs-memo")]
    if is_survey(record):
        body = [_grid(survey_of(record)), h("details", h("summary", "The text"), body)]
    return h("div", _status(record), body, _calls(record))


def _status(record: Session) -> Html:
    state = record.after.data
    saved = "The saved memo." if state["memo"] else "No memo was saved; this is the answer."
    complete = "Marked complete." if state["complete"] else "Not marked complete."
    escalated = (f"Escalated: {excerpt(item['issue'])}." for item in state["escalations"])
    return h("p", " ".join([saved, complete, *escalated]), class_="rs-status")


def _section(section: Section, cited: dict[Section, list[Cited]]) -> Iterator[Html]:
    if section.heading:
        yield h("div", section.title, class_="rs-title")
    for is_table, run in groupby(section.blocks, lambda block: bool(block.cells)):
        if is_table:
            yield h("table", map(_row, run))
        else:
            yield from (_paragraph(block, section) for block in run)
    if own := {each.key: each for each in reversed(cited.get(section, []))}:
        yield h("div", map(_chip, reversed(own.values())), class_="rs-cites")
    for child in section.children:
        style = "rs-section" if child.heading else None
        yield h("div", _section(child, cited), class_=style, data_anchor=section_anchor(child))


def _row(row: Block) -> Html:
    return h("tr", (h("td" if row.header else "th", plain(cell.text)) for cell in row.cells))


def _paragraph(block: Block, section: Section) -> Html:
    lead = section.title if not section.heading and block.words.startswith(section.title) else ""
    style = "rs-item" if block.kind == "item" else None
    return h("p", lead and h("b", lead), block.words[len(lead) :], class_=style)


def _chip(cited: Cited) -> Html:
    standing = cited.standing + ", unverified" * bool(cited.held and not cited.held.verified)
    style = "rs-wrong" if cited.sound.no else "rs-open" if cited.sound.unsure else None
    name = excerpt(plain(cited.span.text), 60)
    source = cited.held.text if cited.held else None
    return h("span", f"{name}: {standing}", class_=style, title=source, data_anchor=cited.anchor)


def _grid(survey: Survey) -> Html:
    cells: dict[tuple[str, str | None], list[Cell]] = {}
    for cell in survey.cells:
        cells.setdefault((cell.state, cell.place or cell.question), []).append(cell)
    shown = {*survey.key.states, *(state for of in survey.answers.values() for state in of)}
    tiles = (
        h(
            "div",
            h("b", name),
            (_cell(survey, state, id, cells.get((state, id), [])) for id in survey.answers),
            class_="rs-state",
        )
        for state, name in NAMES.items()
        if state in shown
    )
    order = listed(f"“{title}”" for title in survey.key.topics.titles.values())
    key = f"Each state's answer on {order}. ✗ wrong or out of place; ? no value confirmed."
    return h("div", h("p", key, class_="rs-status"), h("div", tiles, class_="rs-grid"))


def _cell(survey: Survey, state: str, question: str, cells: list[Cell]) -> Html:
    entry = survey.key.entries.get((state, question))
    given = survey.main(question).get(state)
    faults = [
        cell
        for cell in cells
        if cell.firm and (cell.right.no or (cell.passage.listed and cell.question != question))
    ]
    text, style = plain(given.said.span.text) if given else "", ""
    if faults:
        fault = f"✗ {plain(faults[0].said.span.text)}"
        text, style = fault if faults[0] is given else f"{text} {fault}", "rs-wrong"
    elif not given and state not in survey.key.covered[question]:
        text, style = "not in corpus", "rs-open"
    elif not given or not given.right.yes:
        text, style = f"? {text}", "rs-open"
    title = f"{entry.shown}: {entry.authority.text}" if entry else "The corpus has no value."
    return h(
        "div", text, class_=f"rs-cell {style}", title=title, data_anchor=anchor(state, question)
    )


def _calls(record: Session) -> Html | None:
    steps = retrievals(record) if record.calls_known else []
    rows = (
        h(
            "tr",
            h("td", excerpt(query_of(step))),
            h("td", len(hits := step.result["hits"])),
            h("td", "; ".join(dict.fromkeys(hit["subject"] or hit["title"] for hit in hits))),
            h("td", f"{max(hit['score'] for hit in hits):.2f}" if hits else "–"),
        )
        for step in steps
    )
    head = h("tr", (h("th", name) for name in ("Search", "Hits", "Subjects", "Best score")))
    return h("table", head, rows, class_="rs-calls") if steps else None
