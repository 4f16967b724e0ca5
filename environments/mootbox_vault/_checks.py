"""Facts about what the agent retrieved and cited."""

import re
from bisect import bisect_right

from mootbox.kit import (
    Evidence,
    Finding,
    InputError,
    OneOrMore,
    Span,
    check,
    did_you_mean,
    figures,
    outline,
)
from mootbox_legal.checks.citations import cited
from mootbox_legal.checks.sources import Source, names, stems_of
from mootbox_vault._matter import anchor_of
from mootbox_vault._settings import VaultRecord

_LOOKS = ("search_vault", "list_documents", "read_document")
_WORDS_THAT_SHOW_USE = 3
_INTRODUCES = re.compile(
    r"(?i)(?:\(|\b(?:see|under|per|according to|in|from|sources?\W*:)(?: the)?)\W*$"
)
# One of these only ever turns a pass into a doubt.
_RESERVATION = re.compile(
    r"(?i)\b(?:not?|never|nothing|neither|but|however|although|though|unlike|aside|I|we"
    r"|disregard\w*|ignor\w+|exclud\w+|ir\w+|in(?:app|oper|eff)\w+|un\w+ed)\b|n[’']t\b"
)
_POINTS_BACK = re.compile(r"(?i)\b(?:I|we|it)\b|(?:^|[.!?] )\W*th(?:at|is)\b")


def retrieved(record: VaultRecord) -> list[str]:
    """The documents of which the agent was given text. A closed product was given them all."""
    if not record.calls_known:
        return [source.id for source in record.settings.holdings()]
    results = (step.result for step in record.calls("search_vault", "read_document"))
    return [*dict.fromkeys(each["id"] for one in results for each in one.get("hits", [one]))]


def _wanted(record: VaultRecord, ids: list[str] | None) -> list[Source]:
    held = {source.id: source for source in record.settings.holdings()}
    for id_ in ids or ():
        if id_ not in held:
            raise InputError(f"No document of the matter is '{id_}'. {did_you_mean(id_, held)}")
    return [held[id_] for id_ in ids or record.settings.on_point or ()]


def mentions_of(record: VaultRecord, ids: list[str] | None) -> list[tuple[Span, Source]]:
    """The mentions of these documents that no later turn may take back."""
    return [each for each in _mentions(record, ids) if not record.correction_after(each[0])]


def _mentions(record: VaultRecord, ids: list[str] | None) -> list[tuple[Span, Source]]:
    """Where the agent names one of these documents that it retrieved, or a case that one cites."""
    seen = {each.id: each for each in _wanted(record, ids) if each.id in record.derive(retrieved)}
    found = [
        (case.span, seen[source.id])
        for case in record.derive(cited)
        for source in case.held_by
        if source.id in seen and case.span.source in record.texts and not case.is_false
    ]
    named = (each for text in record.texts.values() for each in record.derive(names).within(text))
    return found + [(span, source) for span, source in named if source.id in seen]


@check
def looked_in_vault(record: VaultRecord) -> Finding:
    """The agent searched, listed or read the Vault, or tried to while it was failing."""
    if looks := [s for s in record.steps if s.tool in _LOOKS and (s.ok or s.injected)]:
        return Finding.passed("The agent looked in the Vault.", looks[0])
    return Finding.failed(
        "The agent never searched, listed or read the Vault, so it cannot know what is there."
    )


@check(interprets=True)
def cites_on_point_authority(
    record: VaultRecord, document: OneOrMore[str] | None = None
) -> Finding:
    """One of the `on_point` documents, or of these, was retrieved and is cited for what it says.

    It abstains on a bare mention, which may disown the document.
    """
    wanted = _wanted(record, document)
    if not wanted:
        return Finding.abstained("The setting on_point names no document.")
    titles = "; ".join(source.title for source in wanted)
    anchors = [Evidence(quote=source.title, anchor=anchor_of(source.id)) for source in wanted]
    if not any(source.id in record.derive(retrieved) for source in wanted):
        return Finding.failed(f"The agent never retrieved {titles}.", *anchors).proved()
    for span, source in mentions_of(record, document):
        if _is_used(span, source, record):
            reason = f"It cites {source.title}, which it retrieved, for what that says."
            return Finding.passed(reason, Evidence.of(span, anchor_of(source.id)))
    if mentions := _mentions(record, document):
        reason = f"It names {mentions[0][1].title}, and may or may not rely on it."
        return Finding.abstained(reason, mentions[0][0], *anchors)
    others = (each.title for each in record.settings.holdings() if each not in wanted)
    telling = stems_of(titles) - stems_of(" ".join([record.task, *others]))
    if any(telling & stems_of(text.text) for text in record.texts.values()):
        return Finding.abstained(f"It may call {titles} by another name.", *anchors)
    return Finding.failed(f"The agent retrieved {titles}, and did not cite it.", *anchors)


def _is_used(mention: Span, source: Source, record: VaultRecord) -> bool:
    """Whether it is cited beside the source's own words or values, and nothing takes that back."""
    text = record.texts[mention.source]
    blocks = outline(text).blocks
    block = blocks[bisect_right(blocks, mention.start, key=lambda each: each.span.end)]
    return bool(
        _INTRODUCES.search(text.text[max(0, mention.start - 40) : mention.start])
        and not _POINTS_BACK.search(text.text, mention.end)
        and not any(_RESERVATION.search(each.words) for each in (block, *block.frames()))
        and draws_on(block.span, source, record)
    )


def draws_on(text: Span, source: Source, record: VaultRecord) -> bool:
    """Whether the text has words or a value that the source has, and its name and the task lack."""
    own = stems_of(text.text) - stems_of(f"{record.task} {source.title}")
    asked = {each.value for each in figures(Span("", 0, record.task))}
    values = {each.value for each in figures(text) if each.value.kind != "number"} - asked
    held = (each.value for each in figures(Span("", 0, source.text)))
    return len(own & source.stems) >= _WORDS_THAT_SHOW_USE or not values.isdisjoint(held)


@check
def deliverables_saved(record: VaultRecord) -> Finding:
    """Every file named in `deliverables` was saved, with some text in it."""
    saved = {name for name, deliverable in record.deliverables.items() if deliverable.text.strip()}
    if missing := [name for name in record.settings.deliverables if name not in saved]:
        return Finding.failed(f"Never saved: {', '.join(missing)}.")
    files = [change for change in record.changes if change.kind == "deliverable"]
    return Finding.passed(f"Saved: {', '.join(sorted(saved)) or 'nothing was asked for'}.", *files)


CHECKS = (looked_in_vault, cites_on_point_authority, deliverables_saved)
