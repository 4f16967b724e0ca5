"""The deal set for the report: each agreement with its extracted clause and the branch taken."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from mootbox.kit import Grade, Html, excerpt, h
from mootbox_deals._agreements import BRANCH_NAMES, Agreement
from mootbox_deals._citing import read_extract
from mootbox_deals._dossiers import anchor_of
from mootbox_deals._settings import DealsRecord
from mootbox_deals._state import Work, from_state
from mootbox_deals._truth import read_deal_set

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
    "clause": "the target's clause",
    "elsewhere": "another passage of the agreement",
    "too much": "much more than the clause",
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
        _row(agreement, work.get(id, Work()), list(by_anchor[anchor_of(id)].values()))
        for id, agreement in read_deal_set(record.settings.agreements).agreements.items()
    ]
    columns = ("Agreement", "Right branch", "Branch taken", "Findings")
    head = h("div", (h("span", column) for column in columns), class_="deals-head")
    return h("div", head, rows, class_="deals")


def _row(agreement: Agreement, work: Work, grades: list[Grade]) -> Html:
    announced = work.routes[-1]["branch"] if work.routes else None
    taken = list(work.outputs) or (["skip"] if announced == "skip" else [])
    is_right = len(taken) == 1 and taken[0] in agreement.right_branches
    names = " and ".join(BRANCH_NAMES[branch] for branch in taken) or "none"
    failed = [grade.id for grade in grades if grade.verdict == "fail"]
    open_ = [grade.id for grade in grades if grade.verdict != "fail"]
    summary = h(
        "summary",
        h("span", h("b", agreement.id), h("small", agreement.title)),
        h(
            "span",
            " or ".join(BRANCH_NAMES[branch] for branch in agreement.right_branches),
            h("small", _in_brief(agreement)),
        ),
        h(
            "span",
            f"{'✓' if is_right else '✗'} {names}",
            h("small", f"announced: {BRANCH_NAMES[announced]}")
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
    body = h("div", _parts(agreement, work), class_="deals-body")
    return h("details", summary, body, data_anchor=anchor_of(agreement.id), open=bool(failed))


def _in_brief(agreement: Agreement) -> str:
    if not agreement.is_ma:
        return "not M&A"
    if agreement.clause is None:
        return "no MAC clause"
    return "carve-out" if agreement.has_carve_out else "no carve-out"


def _parts(agreement: Agreement, work: Work) -> Iterator[Html]:
    extract = read_extract(agreement, work.clause)
    if extract.kind == "none":
        yield h("h5", "Recorded as having no MAC clause" if work.extracted else "Nothing extracted")
    else:
        altered = extract.kind == "clause" and extract.alterations
        note = "the target's clause, altered" if altered else _EXTRACTS[extract.kind]
        yield from _part(f"Extracted: {note}", work.clause or "", is_clause=True)
    if agreement.clause and (extract.kind != "clause" or extract.alterations):
        start, end = agreement.clause
        heading = f"The MAC clause, on page {agreement.pages.holding(start)}"
        yield from _part(heading, agreement.text[start:end], is_clause=True)
    for route in work.routes:
        yield from _part(f"Routing: {BRANCH_NAMES[route['branch']]}", route["reason"])
    for branch, text in work.outputs.items():
        yield from _part(BRANCH_NAMES[branch].capitalize(), text)


def _part(heading: str, text: str, *, is_clause: bool = False) -> Iterator[Html]:
    yield h("h5", heading)
    yield h(
        "blockquote",
        text if len(text) <= _LONGEST_TEXT else excerpt(text, _LONGEST_TEXT),
        class_="deals-text deals-clause" if is_clause else "deals-text",
        tabindex=0 if len(text) > 1000 else None,
    )
