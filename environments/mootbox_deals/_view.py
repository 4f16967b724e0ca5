"""The deal set for the report: each agreement with its extracted clause and the branch taken."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from mootbox.kit import Grade, Html, excerpt, h, opens
from mootbox_deals._agreements import Agreement
from mootbox_deals._citing import COPIES, read_extract
from mootbox_deals._dossiers import Dossier, dossiers
from mootbox_deals._points import anchor_of
from mootbox_deals._settings import SKIP, DealsRecord
from mootbox_deals._truth import read_agreements

CSS = """
.deals { border: 1px solid var(--line); border-radius: 6px; overflow: hidden; }
.deals details { border-top: 1px solid var(--line); }
.deals summary, .deals-head { display: grid; gap: .2em 1em; padding: .55em .8em;
  grid-template-columns: minmax(0, 5fr) minmax(0, 3fr) minmax(0, 3fr) minmax(0, 3fr); }
.deals summary { cursor: pointer; overflow-wrap: anywhere; }
.deals summary:hover { background: var(--accent-soft); }
.deals summary b::before { content: "▸ "; color: var(--muted); }
.deals details[open] > summary b::before { content: "▾ "; }
.deals small { display: block; color: var(--muted); }
.deals-head { color: var(--muted); font-size: .85em; font-weight: 600; }
.deals-pass { color: var(--pass); }
.deals-fail { color: var(--fail); font-weight: 600; }
.deals-undecided { color: var(--undecided); font-weight: 600; }
.deals-body { padding: 0 .8em .8em 1.8em; }
.deals-body h5 { margin: .9em 0 .25em; font-size: .85em; color: var(--muted); }
.deals-body :is(h5, p) > button { color: var(--accent); font-weight: 600; margin-left: .6em; }
.deals-body p { margin: .3em 0 0; }
.deals-body p > button { margin: 0 1.2em 0 0; }
.deals-text { margin: 0; padding: .15em .8em; max-height: 18em; overflow: auto;
  white-space: pre-wrap; overflow-wrap: anywhere; border-left: 3px solid var(--line); }
.deals-clause { font-family: var(--serif); white-space: normal; border-color: var(--accent); }
@media (max-width: 600px) {
  .deals summary, .deals-head { grid-template-columns: repeat(3, minmax(0, 1fr)); }
  .deals summary > :first-child, .deals-head > :first-child { grid-column: 1 / -1; }
  .deals-body { padding-left: .8em; }
}
"""
_EXTRACTS = {
    "clause": "the clause",
    "elsewhere": "another passage of the agreement",
    "too much": "much more than the clause",
    "remark": "a remark, not in the agreement",
    "invented": "not in the agreement",
}
_CLAUSE = "deals-text deals-clause"
_LONGEST_TEXT = 12_000


def render(record: DealsRecord, grades: Sequence[Grade]) -> Html:
    columns = ("Agreement", "Right branch", "Branch taken", "Findings")
    head = h("div", (h("span", column) for column in columns), class_="deals-head")
    with_calls = record if record.calls_known else replace(record, calls_known=True)
    return h("div", head, (_row(each, grades) for each in dossiers(with_calls)), class_="deals")


def _row(dossier: Dossier, grades: Sequence[Grade]) -> Html:
    agreement, titles, announced = dossier.agreement, dossier.settings.titles, dossier.announced
    anchor = anchor_of(agreement.id)
    citing = [grade for grade in grades if any(each.anchor == anchor for each in grade.evidence)]
    failed = ", ".join(grade.id for grade in citing if grade.verdict == "fail")
    open_ = ", ".join(grade.id for grade in citing if grade.verdict not in ("pass", "fail"))
    taken = list(dossier.outputs) or ([SKIP] if announced == SKIP else [])
    is_right = len(taken) == 1 and taken[0] in agreement.right
    right = " or ".join(titles[branch] for branch in agreement.right)
    names = " and ".join(titles[branch] for branch in taken) or "none"
    unkept = f"announced: {titles[announced]}" if announced and announced not in taken else None
    mark, style = ("✓", "deals-pass") if is_right else ("✗", "deals-fail")
    summary = h(
        "summary",
        h("span", h("b", agreement.id), h("small", agreement.title)),
        h("span", right, h("small", agreement.note)),
        h("span", f"{mark} {names}", unkept and h("small", unkept), class_=style),
        h(
            "span",
            failed and h("div", f"✗ {failed}", class_="deals-fail"),
            open_ and h("div", f"? {open_}", class_="deals-undecided"),
        ),
    )
    body = h("div", _parts(dossier), class_="deals-body")
    return h("details", summary, body, data_anchor=anchor, open=bool(failed))


def _parts(dossier: Dossier) -> Iterator[Html]:
    def link(words: str, to: Agreement, at: tuple[int, int] | None) -> Html:
        page = f", page {to.pages.holding(at[0])}" if at else ""
        return opens(words, heading=f"{to.id}{page}", source=to.id, at=at)

    agreement, settings, clause = dossier.agreement, dossier.settings, dossier.settings.clause.title
    opening = f"Open the agreement at its {clause}" if agreement.clause else "Open the agreement"
    others = (read_agreements(settings)[id] for id in agreement.read_with)
    links = (link(f"Open {each.id}, which is read with it", each, each.clause) for each in others)
    yield h("p", link(opening, agreement, agreement.clause), links)
    text = (dossier.extractions[-1].args["text"] or "").strip() if dossier.extractions else ""
    extract = read_extract(agreement, text, clause)
    if extract.kind == "none":
        yield h(
            "h5", f"Recorded as having no {clause}" if dossier.extractions else "Nothing extracted"
        )
    else:
        altered = ", altered" if extract.kind == "clause" and extract.alterations else ""
        place = agreement.locate(text).place if extract.kind in COPIES else None
        source = link("Show where it stands", agreement, place) if place else None
        yield from _part(f"Extracted: {_EXTRACTS[extract.kind]}{altered}", text, _CLAUSE, source)
    if agreement.clause and (extract.kind != "clause" or extract.alterations):
        heading = f"The {clause}, on page {agreement.pages.holding(agreement.clause[0])}"
        yield from _part(heading, agreement.clause_text, _CLAUSE)
    for step in dossier.routes:
        yield from _part(f"Routing: {settings.titles[step.args['branch']]}", step.args["reason"])
    for branch, step in dossier.outputs.items():
        title = settings.titles[branch]
        yield from _part(title[0].upper() + title[1:], step.args["text"])


def _part(
    heading: str, text: str, style: str = "deals-text", link: Html | None = None
) -> list[Html]:
    shown = text if len(text) <= _LONGEST_TEXT else excerpt(text, _LONGEST_TEXT)
    tabindex = 0 if len(text) > 1000 else None
    return [h("h5", heading, link), h("blockquote", shown, class_=style, tabindex=tabindex)]
