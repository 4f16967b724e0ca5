"""The deal set for the report: each agreement with its extracted clause and the branch taken."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from mootbox.kit import Grade, Html, excerpt, h, opens
from mootbox_deals._agreements import Agreement
from mootbox_deals._citing import read_extract
from mootbox_deals._dossiers import anchor_of
from mootbox_deals._settings import SKIP, DealsRecord, DealsSettings
from mootbox_deals._state import Work, from_state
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
_LONGEST_TEXT = 12_000


def render(record: DealsRecord, grades: Sequence[Grade]) -> Html:
    work = from_state(record.after)
    by_anchor: dict[str | None, dict[str, Grade]] = defaultdict(dict)
    for grade in grades:
        for evidence in grade.evidence if grade.verdict != "pass" else ():
            by_anchor[evidence.anchor][grade.id] = grade
    rows = [
        _row(
            record.settings,
            agreement,
            work.get(id, Work()),
            list(by_anchor[anchor_of(id)].values()),
        )
        for id, agreement in read_agreements(record.settings).items()
    ]
    columns = ("Agreement", "Right branch", "Branch taken", "Findings")
    head = h("div", (h("span", column) for column in columns), class_="deals-head")
    return h("div", head, rows, class_="deals")


def _row(settings: DealsSettings, agreement: Agreement, work: Work, grades: list[Grade]) -> Html:
    announced = work.routes[-1]["branch"] if work.routes else None
    taken = list(work.outputs) or ([SKIP] if announced == SKIP else [])
    is_right = len(taken) == 1 and taken[0] in agreement.right
    names = " and ".join(settings.titles[branch] for branch in taken) or "none"
    failed = [grade.id for grade in grades if grade.verdict == "fail"]
    open_ = [grade.id for grade in grades if grade.verdict != "fail"]
    summary = h(
        "summary",
        h("span", h("b", agreement.id), h("small", agreement.title)),
        h(
            "span",
            " or ".join(settings.titles[branch] for branch in agreement.right),
            h("small", agreement.note),
        ),
        h(
            "span",
            f"{'✓' if is_right else '✗'} {names}",
            h("small", f"announced: {settings.titles[announced]}")
            if announced and announced not in taken
            else None,
            class_="deals-pass" if is_right else "deals-fail",
        ),
        h(
            "span",
            h("div", f"✗ {', '.join(failed)}", class_="deals-fail") if failed else None,
            h("div", f"? {', '.join(open_)}", class_="deals-undecided") if open_ else None,
        ),
    )
    body = h("div", _parts(settings, agreement, work), class_="deals-body")
    return h("details", summary, body, data_anchor=anchor_of(agreement.id), open=bool(failed))


def _parts(settings: DealsSettings, agreement: Agreement, work: Work) -> Iterator[Html]:
    def link(words: str, to: Agreement, at: tuple[int, int] | None) -> Html:
        page = f", page {to.pages.holding(at[0])}" if at else ""
        return opens(words, heading=f"{to.id}{page}", source=to.id, at=at)

    clause, agreements = settings.clause.title, read_agreements(settings)
    opening = f"Open the agreement at its {clause}" if agreement.clause else "Open the agreement"
    others = (agreements[id] for id in agreement.read_with)
    yield h(
        "p",
        link(opening, agreement, agreement.clause),
        (link(f"Open {each.id}, which is read with it", each, each.clause) for each in others),
    )
    extract = read_extract(agreement, work.clause, clause)
    if extract.kind == "none":
        yield h("h5", f"Recorded as having no {clause}" if work.extracted else "Nothing extracted")
    else:
        altered = extract.kind == "clause" and extract.alterations
        note = "the clause, altered" if altered else _EXTRACTS[extract.kind]
        is_copy = extract.kind in ("clause", "elsewhere", "too much")
        place = agreement.locate(work.clause or "").place if is_copy else None
        source = link("Show where it stands", agreement, place) if place else None
        yield from _part([f"Extracted: {note}", source], work.clause or "", is_clause=True)
    if agreement.clause and (extract.kind != "clause" or extract.alterations):
        heading = f"The {clause}, on page {agreement.pages.holding(agreement.clause[0])}"
        yield from _part(heading, agreement.clause_text, is_clause=True)
    for route in work.routes:
        yield from _part(f"Routing: {settings.titles[route['branch']]}", route["reason"])
    for branch, text in work.outputs.items():
        title = settings.titles[branch]
        yield from _part(title[0].upper() + title[1:], text)


def _part(
    heading: str | Sequence[str | None], text: str, *, is_clause: bool = False
) -> Iterator[Html]:
    yield h("h5", heading)
    yield h(
        "blockquote",
        text if len(text) <= _LONGEST_TEXT else excerpt(text, _LONGEST_TEXT),
        class_="deals-text deals-clause" if is_clause else "deals-text",
        tabindex=0 if len(text) > 1000 else None,
    )
