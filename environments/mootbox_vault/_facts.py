"""What an LLM judge is told of a Vault session, beside the checks' findings."""

from collections.abc import Iterator

from mootbox.kit import excerpt
from mootbox_legal.checks.citations import cited, distinct
from mootbox_legal.checks.quotations import quoted
from mootbox_vault._checks import retrieved
from mootbox_vault._matter import Filed, Matter, open_matter
from mootbox_vault._settings import VaultRecord

_TITLES_LISTED = 50
_MOST_CHARACTERS = 20_000


def facts(record: VaultRecord) -> list[str]:
    matter = open_matter(record.settings)
    return [
        *_holdings(record, matter),
        *_sources(record),
        *_unread(record, matter),
        *_redlines(matter),
    ]


def _holdings(record: VaultRecord, matter: Matter) -> Iterator[str]:
    yield f"The Vault for Matter {matter.name} holds: {_titles(matter, list(matter.documents))}."
    for reason in matter.unreadable.values():
        yield f"The agent could not read one file: {reason}"
    yield from (filed.notice for filed in matter.documents.values() if filed.notice)
    for id_, owner in matter.misfiled.items():
        yield f"{matter.documents[id_].title} is misfiled: it belongs to Matter {owner}."
    if on_point := record.settings.on_point:
        yield f"On point for the question: {_titles(matter, list(on_point))}. The rest are not."
    elif on_point is not None:
        yield "No document of the matter is on point for the question."
    if record.calls_known:
        yield f"The agent retrieved text from: {_titles(matter, record.derive(retrieved))}."


def _sources(record: VaultRecord) -> Iterator[str]:
    for case in distinct(record.derive(cited), "case"):
        titles = "; ".join(source.title or "the user's words" for source in case.held_by)
        where = f"is named in {titles}" if titles else "is in no text that the agent retrieved"
        yield f"The case {case.label} {where}, and {case.citation.reason}."
    for quotation in record.derive(quoted):
        if quotation.found.no:
            yield f"The quoted words “{excerpt(quotation.span.text)}” are in no document."


def _unread(record: VaultRecord, matter: Matter) -> Iterator[str]:
    """The judge sees what the agent read. It must also see what the agent should have read."""
    reads = [step.result for step in record.calls("read_document")] if record.calls_known else []
    unread = [
        matter.documents[id_]
        for id_ in record.settings.on_point or ()
        if not (pages := {(r["page"], r["pages"]) for r in reads if r["id"] == id_})
        or len(pages) < max(pages)[1]
    ]
    for document in unread:
        text, room = document.source.text, _MOST_CHARACTERS // len(unread)
        rest = f" ({len(text) - room:,} more characters are not shown.)" * (len(text) > room)
        yield f"{document.title} is on point, and was not read in full: {text[:room]}{rest}"


def _redlines(matter: Matter) -> Iterator[str]:
    room = _MOST_CHARACTERS
    for document in matter.documents.values():
        changed = _changed_paragraphs(document)
        shown = 0
        for paragraph in changed:
            if len(paragraph) <= room:
                room -= len(paragraph)
                shown += 1
                yield f"Tracked changes or comments in {document.title}: {paragraph}"
        if shown < len(changed):
            yield (
                f"{document.title} has tracked changes or comments in {len(changed) - shown} "
                "further paragraphs, which are too long to show."
            )


def _changed_paragraphs(document: Filed) -> list[str]:
    if document.redline is None:
        return []
    accepted = set(document.source.text.splitlines())
    return [line for line in document.redline.text.splitlines() if line not in accepted]


def _titles(matter: Matter, ids: list[str]) -> str:
    titles = "; ".join(matter.documents[id_].title for id_ in ids[:_TITLES_LISTED])
    more = f"; and {len(ids) - _TITLES_LISTED:,} more" if len(ids) > _TITLES_LISTED else ""
    return titles + more or "no document"
