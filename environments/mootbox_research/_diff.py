"""What changed between two states, section by section."""

from collections import Counter
from collections.abc import Iterator

from mootbox.kit import Change, Span, State, excerpt, outline


def changes(before: State, after: State) -> list[Change]:
    old, new = before.data, after.data
    found = list(_memo_changes(old["memo"], new["memo"]))
    for items, others, kind, verb in (
        (
            new["escalations"],
            old["escalations"],
            "escalated",
            "escalated to the supervising attorney",
        ),
        (old["escalations"], new["escalations"], "withdrawn", "no longer escalated"),
    ):
        shared = next(
            (n for n, (a, b) in enumerate(zip(items, others, strict=False)) if a != b), len(others)
        )
        found += [
            Change(
                kind=kind,
                where="escalations",
                summary=f"“{excerpt(item['issue'])}” is {verb}: {excerpt(item['reason'], 300)}",
                details=item,
            )
            for item in items[shared:]
        ]
    if (old["complete"], old.get("outstanding")) != (new["complete"], new.get("outstanding")):
        status = "marked complete" if new["complete"] else "open again"
        if left := new.get("outstanding"):
            status += f" in part, with “{excerpt(left, 300)}” outstanding"
        found.append(Change(kind="status", where="task", summary=f"The task is {status}."))
    return found


def _memo_changes(old: str | None, new: str | None) -> Iterator[Change]:
    if old == new:
        return
    if new is None:
        yield Change(kind="memo_removed", where="memo", summary="The memo is gone.")
    elif old is None:
        summary = f"A memo of {len(new.split()):,} words is saved, with {_contents(new)}."
        yield Change(kind="memo_saved", where="memo", summary=summary)
    else:
        yield from list(_revisions(_sections(old), _sections(new))) or [
            Change(kind="memo_revised", where="memo", summary="The memo is laid out anew.")
        ]


def _contents(memo: str) -> str:
    section = outline(Span("", 0, memo)).root
    while len(section.children) == 1 and section.children[0].children:
        section = section.children[0]
    titles = [f"“{excerpt(child.title, 60)}”" for child in section.children]
    more = f" and {len(titles) - 8} more" if len(titles) > 8 else ""
    return f"the headings {', '.join(titles[:8])}{more}" if titles else "no headings"


def _sections(memo: str) -> dict[tuple[str, int], str]:
    """Each section's own text, by its title and how often that title came before."""
    seen: Counter[str] = Counter()
    texts = {}
    for section in outline(Span("", 0, memo)).root.walk():
        if section.title or section.blocks:
            texts[section.title, seen[section.title]] = "\n".join(b.words for b in section.blocks)
            seen[section.title] += 1
    return texts


def _revisions(
    old: dict[tuple[str, int], str], new: dict[tuple[str, int], str]
) -> Iterator[Change]:
    for key in new | old:
        if old.get(key) != new.get(key):
            verb = "added" if key not in old else "removed" if key not in new else "rewritten"
            name = f"The section “{excerpt(key[0], 80)}”" if key[0] else "The memo's opening"
            yield Change(
                kind=f"section_{verb}",
                where=key[0] or "memo",
                summary=f"{name} is {verb}.",
                before=old.get(key),
                after=new.get(key),
            )
