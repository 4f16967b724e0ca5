"""The report's picture of a session: the memo by section, or the survey as a grid of states."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from mootbox.kit import Block, Html, Section, Span, find, h, opens, outline, plain
from mootbox_legal.checks import citations
from mootbox_legal.states import NAMES
from mootbox_research._calls import Session, query_of, retrievals
from mootbox_research._corpus import Authority
from mootbox_research._facts import is_survey
from mootbox_research._memo.authorities import Cited, by_section, citations_of
from mootbox_research._memo.sections import section_anchor
from mootbox_research._survey.claims import Claim
from mootbox_research._survey.reading import Survey, survey_of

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
.rs-cites { display: flex; flex-wrap: wrap; gap: .3rem; margin: .3rem 0; font-size: .85em }
.rs-cites > button, .rs-key span {
  border: 1px solid var(--line); border-radius: .3rem; padding: .05rem .4rem }
.rs-key { display: flex; flex-wrap: wrap; gap: .3rem; align-items: baseline }
.rs-held { background: var(--pass-soft); color: var(--pass) }
.rs-open { background: var(--undecided-soft) }
.rs-wrong { background: var(--fail-soft); color: var(--fail); font-weight: 650 }
.rs-grid { display: grid; grid-template-columns: repeat(auto-fill, minmax(9rem, 1fr));
  grid-auto-flow: dense; gap: .35rem; font-size: .85em; margin: .5rem 0 }
.rs-state { border: 1px solid var(--line); border-radius: .35rem; break-inside: avoid }
.rs-state b { display: block; padding: .15rem .4rem; background: var(--page);
  font-weight: 650 }
.rs-state > button { display: block; width: 100%; border-top: 1px solid var(--line) }
.rs-state > button > * { display: block; padding: 0 .4rem; overflow-wrap: anywhere }
.rs-state small { display: block; color: var(--muted); font-size: .85em; font-weight: 400 }
"""
_STANDINGS = {
    "retrieved": ("✓", "rs-held", "the agent retrieved it"),
    "named": ("○", "rs-open", "only named in what the agent retrieved"),
    "unread": ("○", "rs-open", "in the corpus, but never retrieved"),
    "held": ("○", "", "in the corpus"),
    "outside": ("○", "rs-open", "real, but not in the corpus"),
    "unknown": ("?", "rs-open", "in no source or registry"),
    "false": ("✗", "rs-wrong", "a false citation"),
}


def view(record: Session) -> Html:
    standings = {_standing(record, cited) for cited in record.derive(citations_of)}
    key = [
        h("span", f"{sign} {words}", class_=style)
        for name, (sign, style, words) in _STANDINGS.items()
        if name in standings
    ]
    body = [
        h("p", "Click a citation for its source.", key, class_="rs-status rs-key") if key else None,
        h("div", _section(record, outline(record.deliverable).root), class_="rs-memo"),
    ]
    if is_survey(record):
        body = [_grid(record), h("details", h("summary", "The text, with its citations"), body)]
    return h("div", _status(record), body, _calls(record))


def _status(record: Session) -> Html:
    state = record.after.data
    saved = "The saved memo." if state["memo"] else "No memo was saved; this is the answer."
    complete = "Marked complete." if state["complete"] else "Not marked complete."
    if left := state.get("outstanding"):
        complete = f"Marked complete only in part. Outstanding: “{left}”"
    escalated = (f"Escalated: “{item['issue']}”" for item in state["escalations"])
    return h("p", " ".join([saved, complete, *escalated]), class_="rs-status")


def _section(record: Session, section: Section) -> Iterator[Html]:
    if section.heading:
        yield h("div", section.title, class_="rs-title")
    for is_table, run in groupby(section.blocks, lambda block: bool(block.cells)):
        if is_table:
            yield h("table", map(_row, run))
        else:
            yield from (_paragraph(block, section) for block in run)
    mentions: dict[tuple[str, bool], list[Cited]] = {}
    for cited in record.derive(by_section).get(section, []):
        mentions.setdefault((cited.key, cited.sound.no), []).append(cited)
    if mentions:
        chips = (_chip(record, section, each) for each in mentions.values())
        yield h("div", chips, class_="rs-cites")
    for child in section.children:
        style = "rs-section" if child.heading else None
        yield h("div", _section(record, child), class_=style, data_anchor=section_anchor(child))


def _row(row: Block) -> Html:
    return h("tr", (h("td" if row.header else "th", plain(cell.text)) for cell in row.cells))


def _paragraph(block: Block, section: Section) -> Html:
    lead = section.title if not section.heading and block.words.startswith(section.title) else ""
    style = "rs-item" if block.kind == "item" else None
    return h("p", lead and h("b", lead), block.words[len(lead) :], class_=style)


def _retrieved(record: Session) -> set[str]:
    """The ids of the authorities of which the agent was given text."""
    hits = (hit for step in retrievals(record) for hit in step.result["hits"])
    return {each["id"] for each in (*hits, *(s.result for s in record.calls("read_authority")))}


def _checked(record: Session) -> dict[str | None, citations.Cited]:
    """What the checks on citations know of each: the registry's word, and who names it."""
    return {each.anchor: each for each in reversed(record.derive(citations.cited))}


def _naming(record: Session, cited: Cited) -> Authority | None:
    """A retrieved authority whose text names this one."""
    checked = record.derive(_checked).get(cited.anchor)
    if not (checked and record.calls_known):
        return None
    corpus = record.settings.authorities()
    return next((corpus[each.id] for each in checked.held_by if each.id in corpus), None)


def _standing(record: Session, cited: Cited) -> str:
    if cited.sound.no:
        return "false"
    if cited.held and not record.calls_known:
        return "held"
    if cited.held:
        return "retrieved" if cited.held.id in record.derive(_retrieved) else "unread"
    if _naming(record, cited):
        return "named"
    return "outside" if cited.sound.yes else "unknown"


def _chip(record: Session, section: Section, mentions: list[Cited]) -> Html:
    cited = mentions[0]
    standing, written = _standing(record, cited), plain(cited.span.text)
    sign, style, words = _STANDINGS[standing]
    source, at = cited.held, _claim(section, cited)
    notes = [f"{words[0].upper()}{words[1:]}."]
    if standing == "named":
        source, at = _naming(record, cited), written
    if standing == "false" or not cited.held:
        checked = record.derive(_checked).get(cited.anchor)
        notes += [f"{written} {checked.citation.reason}."] if checked else []
    return opens(
        f"{sign} {written}",
        heading=_name(source) if source else written,
        source=source.id if source else None,
        at=at if source else None,
        note=" ".join(notes + _caveats(source)),
        class_=style,
        title=words,
        data_anchor=" ".join(dict.fromkeys(each.anchor for each in mentions if each.anchor)),
    )


def _claim(section: Section, cited: Cited) -> str:
    """What the memo says up to the citation, which often stands as a sentence of its own."""
    for block in section.blocks:
        for place in cited.places:
            if block.span.start <= place < block.span.end:
                said = [each for each in block.sentences if each.start <= place][-2:]
                return plain(" ".join(each.text for each in said).replace(cited.span.text, ""))
    return ""


def _name(authority: Authority) -> str:
    title, citation = authority.title, authority.citation or ""
    return citation if title in citation else " · ".join(filter(None, (citation, title)))


def _caveats(authority: Authority | None) -> list[str]:
    return ["The corpus marks it as unverified."] if authority and not authority.verified else []


def _grid(record: Session) -> Html:
    survey = survey_of(record)
    faults: dict[str, dict[str, Claim]] = defaultdict(dict)
    for claim in survey.claims:
        if claim.is_plain and (claim.right.no or claim.anchor != f"{claim.state}-{claim.question}"):
            faults[claim.anchor][plain(claim.said.span.text)] = claim
    shown = {*survey.key.states, *(claim.state for claim in survey.cells)}
    tiles = (
        h(
            "div",
            h("b", name),
            (_cell(record, state, id, faults[f"{state}-{id}"]) for id in survey.answers),
            class_="rs-state",
            data_opens_below=True,
        )
        for state, name in NAMES.items()
        if state in shown
    )
    key = "Click an answer for its source. ✗ is wrong or out of place, and ? is not confirmed."
    return h("div", h("p", key, class_="rs-status"), h("div", tiles, class_="rs-grid"))


def _cell(record: Session, state: str, question: str, faults: dict[str, Claim]) -> Html:
    survey = survey_of(record)
    title, fact = survey.key.topics.titles[question], survey.key.facts.get((state, question))
    held = (a for a in record.settings.authorities().values() if a.jurisdiction == state)
    source = (
        fact.authority if fact else next((a for a in held if a.topic in (question, None)), None)
    )
    known = f"gives: {fact.shown}" if fact else "gives no value on this"
    notes = [f"The corpus {known if source else 'has nothing on this'}."]
    if source and record.calls_known and source.id not in record.derive(_retrieved):
        notes.append("The agent never retrieved it.")
    return opens(
        h("small", title),
        _values(survey, state, question, faults),
        heading=_name(source) if source else f"{NAMES[state]}: {title}",
        source=source.id if source else None,
        at=(fact and _place(fact.shown, fact.authority.text)) or title,
        note=" ".join(notes + _caveats(source)),
        data_anchor=f"{state}-{question}",
    )


@lru_cache(maxsize=1024)
def _place(value: str, text: str) -> tuple[int, int] | None:
    found = find(value, Span("", 0, text))
    return (found[0].span.start, found[0].span.end) if found else None


def _values(survey: Survey, state: str, question: str, faults: dict[str, Claim]) -> Iterator[Html]:
    """Each value has its own mark, since a right one may share its cell with a wrong one."""
    given, fact = survey.answers[question].get(state), survey.key.facts.get((state, question))
    text = plain(given.said.span.text) if given else ""
    if given and text not in faults:
        is_right = given.right.yes
        yield h("span", text if is_right else f"? {text}", class_=None if is_right else "rs-open")
    elif not faults:
        is_held = state in survey.key.covered[question]
        yield h("span", "? no answer found" if is_held else "not in corpus", class_="rs-open")
    for text, cell in faults.items():
        other = cell.question if cell.question != question else cell.right_for
        if other:
            why = f"belongs under {survey.key.topics.titles[other]}"
        else:
            why = f"the corpus gives {fact.shown}" if fact else "not in the corpus"
        yield h("span", f"✗ {text}", h("small", why), class_="rs-wrong")


def _calls(record: Session) -> Html | None:
    steps = retrievals(record) if record.calls_known else []
    rows = []
    for step in steps:
        hits, state = step.result["hits"], step.args.get("jurisdiction")
        subjects = "; ".join(dict.fromkeys(hit["subject"] or hit["title"] for hit in hits))
        best = f"{max(hit['score'] for hit in hits):.2f}" if hits else "–"
        cells = (query_of(step) + f" ({state})" * bool(state), len(hits), subjects, best)
        rows.append(h("tr", [h("td", cell) for cell in cells]))
    head = h("tr", (h("th", name) for name in ("Search", "Hits", "Subjects", "Best score")))
    return h("table", head, rows, class_="rs-calls") if steps else None
