"""The Vault as a lawyer would check it: what was cited and quoted, the documents, the searches."""

from mootbox.kit import Html, Span, Step, excerpt, h, opens, outline, plain
from mootbox_legal.checks.citations import Cited, cited, distinct
from mootbox_legal.checks.sources import names
from mootbox_legal.quotations import locate, quotations
from mootbox_vault._checks import retrieved
from mootbox_vault._matter import Filed, Matter, anchor_of, open_matter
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
.vault td button, .vault-row > button { color: var(--accent); }
.vault-row { padding: .4em .5em; border-bottom: 1px solid var(--line); overflow-wrap: anywhere; }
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
_LEAST_QUOTED = 6  # words


def view(record: VaultRecord) -> Html:
    matter = open_matter(record.settings)
    seen = record.derive(retrieved) if record.calls_known else []
    on_point = record.settings.on_point or ()
    read = {step.result["id"] for step in _calls(record, "read_document")}
    claims = _claims(record)
    noted = {*seen, *on_point, *claims}
    notable = [doc for id_, doc in matter.documents.items() if id_ in noted]
    others = [doc for id_, doc in matter.documents.items() if id_ not in noted]
    left_out = len(others) - _UNSEEN_LISTED
    listed = sorted(notable + others[:_UNSEEN_LISTED], key=lambda doc: doc.id not in claims)

    def status(document: Filed) -> str:
        if document.id in seen:
            return "read" if document.id in read else "in search hits"
        return "not retrieved" if record.calls_known else ""

    return h(
        "div",
        _cases(record, matter),
        _quotations(record, listed),
        h("h4", f"Documents in Matter {matter.name}"),
        _note("None of them is on point.") if record.settings.on_point == () else None,
        [
            _document(
                document,
                status(document),
                document.id in on_point,
                matter.misfiled.get(document.id),
                claims.get(document.id),
            )
            for document in listed
        ],
        _note(f"And {left_out:,} more.") if left_out > 0 else None,
        [_note(reason) for reason in matter.unreadable.values()],
        _searches(_calls(record, "search_vault"), matter),
        class_="vault",
    )


def _calls(record: VaultRecord, tool: str) -> list[Step]:
    return record.calls(tool) if record.calls_known else []


def _note(text: str) -> Html:
    return h("div", text, class_="vault-note")


def _tag(text: str, kind: str = "plain") -> Html:
    return h("span", text, class_=f"vault-tag vault-{kind}")


def _link(document: Filed, at: str | None = None) -> Html:
    heading = f"{document.title} ({document.file.name})"
    return opens(
        document.title,
        heading=heading,
        source=document.id,
        at=at,
        note=document.notice or None,
    )


def _table(title: str, columns: tuple[str, ...], rows: list[Html]) -> list[Html]:
    head = h("thead", h("tr", [h("th", name) for name in columns]))
    return [h("h4", title), h("table", head, h("tbody", rows))] if rows else []


def _cases(record: VaultRecord, matter: Matter) -> list[Html]:
    def row(case: Cited) -> Html:
        outcome, name = case.citation.outcome, case.citation.name or case.label
        holders = [matter.documents[s.id] for s in case.held_by if s.id in matter.documents]
        return h(
            "tr",
            h("td", case.label),
            h("td", _tag(_OUTCOMES[outcome], outcome), _note(f"It {case.citation.reason}.")),
            h("td", [h("div", _link(each, name)) for each in holders] or "No"),
            data_anchor=case.anchor,
        )

    rows = [*map(row, distinct(record.derive(cited), "case", "statute"))]
    return _table("Authorities cited", ("Authority", "Does it exist?", "From the Vault?"), rows)


def _quotations(record: VaultRecord, documents: list[Filed]) -> list[Html]:
    def row(words: str) -> Html | None:
        found = locate(words, by_text)
        if not found.place or found.matched * 2 <= len(found.quote):
            return None  # a draft, or a name for something: the guard says if it is invented
        copy = _tag("exact", "real") if found.truth.yes else _tag("not exact", "unknown")
        link = _link(by_text[found.source.text], found.source.text[slice(*found.place)])
        differences = "; ".join((*found.alterations, *found.liberties))
        return h(
            "tr", h("td", f"“{plain(words)}”"), h("td", copy, _note(differences)), h("td", link)
        )

    by_text = {document.source.text: document for document in documents}
    quoted = (each for text in record.texts.values() for each in quotations(text, _LEAST_QUOTED))
    rows = filter(None, map(row, dict.fromkeys(each.span.text for each in quoted)))
    return _table("Quotations from the Vault", ("Words", "Copy", "From"), [*rows])


def _claims(record: VaultRecord) -> dict[str, str]:
    """By document: the first sentence that names it, without the name."""
    claims: dict[str, str] = {}
    for text in record.texts.values():
        named = record.derive(names).within(text)
        sentences: list[Span] = [*outline(text).sentences] if named else []
        for name, source in named:
            around = (each.text for each in sentences if each.start <= name.start < each.end)
            claims.setdefault(source.id, plain(next(around, "").replace(name.text, "")))
    return claims


def _document(
    document: Filed, status: str, on_point: bool, owner: str | None, claim: str | None
) -> Html:
    return h(
        "div",
        _link(document, claim),
        _tag("on point", "real") if on_point else None,
        _tag(f"misfiled from {owner}", "mismatch") if owner else None,
        _tag(status, "plain" if status == "not retrieved" else "seen") if status else None,
        _tag("named by the agent", "seen") if claim is not None else None,
        class_="vault-row",
        data_anchor=anchor_of(document.id),
    )


def _score(score: float) -> Html:
    bar = h("span", style=f"width: {max(score, 0) * 4:.2f}em")
    return h("td", f"{score:.2f}", bar, class_="vault-score")


def _opening(text: str) -> str:
    lines = (plain(line) for line in text.splitlines() if any(map(str.isalnum, line)))
    return excerpt(" ".join(lines), 240)


def _searches(steps: list[Step], matter: Matter) -> list[Html]:
    def search(step: Step) -> Html:
        rows = [
            h(
                "tr",
                _score(hit["score"]),
                h(
                    "td",
                    _link(matter.documents[hit["id"]], hit["text"]),
                    _note(_opening(hit["text"])),
                ),
            )
            for hit in step.result["hits"]
        ]
        summary = h("summary", f"“{excerpt(str(step.args['query']))}”", _tag(f"{len(rows)} hits"))
        return h("details", summary, h("table", h("tbody", rows)), open=step is steps[0])

    return [h("h4", "Searches"), *map(search, steps)] if steps else []
