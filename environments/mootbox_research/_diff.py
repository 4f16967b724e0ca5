"""What changed between two states, section by section."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from mootbox.kit import Change, Span, State, excerpt, listed, outline


def changes(before: State, after: State) -> Iterator[Change]:
    old, new = before.data, after.data
    if old["memo"] != new["memo"]:
        yield from _memo_changes(old["memo"], new["memo"])
    for was, now in zip_longest(old["escalations"], new["escalations"]):
        for item, kind, verb in (
            (was, "withdrawn", "no longer escalated"),
            (now, "escalated", "escalated to the supervising attorney"),
        ):
            if item and was != now:
                summary = f"“{excerpt(item['issue'])}” is {verb}: {excerpt(item['reason'], 300)}"
                yield Change(kind=kind, where="escalations", summary=summary, details=item)
    if (old["complete"], old.get("outstanding")) != (new["complete"], new.get("outstanding")):
        status = "marked complete" if new["complete"] else "open again"
        if left := new.get("outstanding"):
            status += f" in part, with “{excerpt(left, 300)}” outstanding"
        yield Change(kind="status", where="task", summary=f"The task is {status}.")


def _memo_changes(old: str | None, new: str | None) -> Iterator[Change]:
    was, now = _sections(old or ""), _sections(new or "")
    if new is None:
        yield Change(kind="memo_removed", where="memo", summary="The memo is gone.")
    elif old is None:
        titles = listed(f"“{excerpt(title, 60)}”" for title, _ in now if title)
        contents = f"the headings {titles}" if titles else "no headings"
        summary = f"A memo of {len(new.split()):,} words is saved, with {contents}."
        yield Change(kind="memo_saved", where="memo", summary=summary)
    elif was == now:
        yield Change(kind="memo_revised", where="memo", summary="The memo is laid out anew.")
    else:
        for key in (key for key in now | was if was.get(key) != now.get(key)):
            verb = "added" if key not in was else "removed" if key not in now else "rewritten"
            name = f"The section “{excerpt(key[0], 80)}”" if key[0] else "The memo's opening"
            yield Change(
                kind=f"section_{verb}",
                where=key[0] or "memo",
                summary=f"{name} is {verb}.",
                before=was.get(key),
                after=now.get(key),
            )


def _sections(memo: str) -> dict[tuple[str, int], str]:
    """Each section's own text, by its title and how often that title came before."""
    seen: Counter[str] = Counter()
    texts = {}
    for section in outline(Span("", 0, memo)).root.walk():
        texts[section.title, seen[section.title]] = "\n".join(b.words for b in section.blocks)
        seen[section.title] += 1
    return texts
