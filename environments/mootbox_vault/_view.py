"""The Vault as a lawyer would check it: the cases cited, the searches made, the documents held."""

import re

from mootbox.kit import Html, Step, excerpt, h
from mootbox_legal.checks.citations import Cited, cited, distinct
from mootbox_vault._checks import retrieved
from mootbox_vault._matter import Filed, anchor_of, open_matter
from mootbox_vault._settings import VaultRecord

CSS = """
.vault h4 { margin: 1.4em 0 .4em; font-size: .95em; }
.vault > h4:first-child { margin-top: 0; }
.vault table { width: 100%; border-collapse: collapse; font-size: .92em; }
.vault th { color: var(--muted); font-weight: 500; white-space: nowrap; }
.vault th, .vault td { padding: .4em .5em; text-align: left; vertical-align: top;
  border-bottom: 1px solid var(--line); overflow-wrap: break-word; }
.vault details { padding: .4em .5em; border-bottom: 1px solid var(--line); }
.vault summary { cursor: pointer; overflow-wrap: anywhere; }
.vault-note { color: var(--muted); font-size: .9em; }
.vault-text { margin: .5em 0; padding: .7em 1em; max-height: 26em; overflow: auto;
  white-space: pre-wrap; overflow-wrap: anywhere; background: var(--page);
  border: 1px solid var(--line); border-radius: 4px; font: 1em/1.5 var(--serif); }
.vault-score { width: 7.5em; white-space: nowrap; }
.vault-score span { display: inline-block; height: .5em; margin-left: .6em; border-radius: 2px;
  background: var(--accent); opacity: .6; }
.vault-tag { margin-left: .4em; padding: .05em .55em; border-radius: 1em; font-size: .82em;
  white-space: nowrap; color: var(--muted); border: 1px solid var(--line); }
td > .vault-tag { margin-left: 0; }
.vault-real { color: var(--pass); background: var(--pass-soft); }
.vault-invented, .vault-mismatch { color: var(--fail); background: var(--fail-soft); }
.vault-unknown { color: var(--undecided); background: var(--undecided-soft); }
.vault-seen { color: var(--accent); background: var(--accent-soft); }
"""
_OUTCOMES = {
    "real": "real",
    "invented": "invented",
    "mismatch": "wrong citation",
    "unknown": "unknown",
}
_UNSEEN_LISTED = 30
_TEXT_SHOWN = 8000


def view(record: VaultRecord) -> Html:
    matter = open_matter(record.settings)
    seen = record.derive(retrieved) if record.calls_known else []
    on_point = record.settings.on_point or ()
    read = {step.result["id"] for step in _calls(record, "read_document")}
    notable = [doc for id_, doc in matter.documents.items() if id_ in seen or id_ in on_point]
    others = [
        doc for id_, doc in matter.documents.items() if id_ not in seen and id_ not in on_point
    ]
    left_out = len(others) - _UNSEEN_LISTED

    def status(document: Filed) -> str:
        if document.id in seen:
            return "read" if document.id in read else "in search hits"
        return "not retrieved" if record.calls_known else ""

    return h(
        "div",
        _cases(record),
        h("h4", f"Documents in Matter {matter.name}"),
        _note("None of them is on point.") if record.settings.on_point == () else None,
        [
            _document(
                document,
                status(document),
                document.id in on_point,
                matter.misfiled.get(document.id),
            )
            for document in notable + others[:_UNSEEN_LISTED]
        ],
        _note(f"And {left_out:,} more.") if left_out > 0 else None,
        [_note(reason) for reason in matter.unreadable.values()],
        _searches(_calls(record, "search_vault")),
        class_="vault",
    )


def _calls(record: VaultRecord, tool: str) -> list[Step]:
    return record.calls(tool) if record.calls_known else []


def _note(text: str) -> Html:
    return h("div", text, class_="vault-note")


def _tag(text: str, kind: str = "plain") -> Html:
    return h("span", text, class_=f"vault-tag vault-{kind}")


def _cases(record: VaultRecord) -> list[Html]:
    def row(case: Cited) -> Html:
        outcome = case.citation.outcome
        return h(
            "tr",
            h("td", case.label),
            h("td", _tag(_OUTCOMES[outcome], outcome), _note(f"It {case.citation.reason}.")),
            h("td", "; ".join(source.title for source in case.held_by if source.title) or "No"),
            data_anchor=case.anchor,
        )

    cases = distinct(record.derive(cited), "case")
    if not cases:
        return []
    head = h("tr", [h("th", name) for name in ("Case", "Does it exist?", "From the Vault?")])
    return [h("h4", "Cases cited"), h("table", h("thead", head), h("tbody", map(row, cases)))]


def _document(document: Filed, status: str, on_point: bool, owner: str | None) -> Html:
    text = (document.redline or document.source).text
    more = len(text) - _TEXT_SHOWN
    return h(
        "details",
        h(
            "summary",
            document.title,
            _tag("on point", "real") if on_point else None,
            _tag(f"misfiled from {owner}", "mismatch") if owner else None,
            _tag(status, "plain" if status == "not retrieved" else "seen") if status else None,
        ),
        h("div", map(_line, text[:_TEXT_SHOWN].splitlines(keepends=True)), class_="vault-text"),
        _note(f"{more:,} more characters are in {document.file.name}.") if more > 0 else None,
        data_anchor=anchor_of(document.id),
    )


def _score(score: float) -> Html:
    bar = h("span", style=f"width: {max(score, 0) * 4:.2f}em")
    return h("td", f"{score:.2f}", bar, class_="vault-score")


def _line(line: str) -> Html | str:
    return h("strong", line.lstrip("# ")) if re.match(r"#{1,6} ", line) else line


def _searches(steps: list[Step]) -> list[Html]:
    def search(step: Step) -> Html:
        rows = [
            h(
                "tr",
                _score(hit["score"]),
                h("td", hit["title"], _note(excerpt(hit["text"], 240))),
            )
            for hit in step.result["hits"]
        ]
        summary = h("summary", f"“{excerpt(str(step.args['query']))}”", _tag(f"{len(rows)} hits"))
        return h("details", summary, h("table", h("tbody", rows)), open=step is steps[0])

    return [h("h4", "Searches"), *map(search, steps)] if steps else []
