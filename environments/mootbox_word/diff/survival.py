"""Which revisions and comments of one version are still in another, and which are new.

Their numbers say nothing, since Word gives them afresh at each save.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator

from mootbox_word.diff.sequences import matches
from mootbox_word.model.comments import Comment, comments
from mootbox_word.model.document import Document
from mootbox_word.model.revisions import AUTHOR, OBJECT, Revision, revisions


def lost_revisions(before: Document, after: Document) -> Iterator[tuple[Revision, str]]:
    """Each revision that is gone, whole or in part, with what is gone of its text."""
    was = _by_signature(revisions(before))
    now = _by_signature(revisions(after)) if was else {}
    for signature, group in was.items():
        # What is typed within a revision splits it, so they are compared letter by letter.
        ours, theirs = (
            "".join(r.content for r in side) for side in (group, now.get(signature, []))
        )
        rest = iter(theirs)
        if all(letter in rest for letter in ours):
            continue
        whole = Counter(each.content for each in now.get(signature, []))
        hurt = [each for each in group if not _take(whole, each.content)]
        ours = "".join(each.content for each in hurt)
        theirs = "".join(r.content for r in now.get(signature, []) if _take(whole, r.content))
        unmatched = (range(len(ours))[old] for same, old, _ in matches(ours, theirs) if not same)
        gone, start = {index for stretch in unmatched for index in stretch}, 0
        for each in hurt:
            places = [n for n in range(start, start + len(each.content)) if n in gone]
            start += len(each.content)
            if places:
                yield each, ours[places[0] : places[-1] + 1].replace(OBJECT, "")


def _take(stock: Counter[str], item: str) -> bool:
    stock[item] -= 1
    return stock[item] >= 0


def _by_signature(pending: list[Revision]) -> dict[Hashable, list[Revision]]:
    groups: dict[Hashable, list[Revision]] = {}
    for each in pending:
        groups.setdefault((each.story.kind, each.type, each.author), []).append(each)
    return groups


def made_in_session(before: Document, after: Document) -> Callable[[Revision], bool]:
    """Tells the agent's revisions: a file that Word saved has them under its user's name."""

    def stamp(revision: Revision) -> Hashable:
        return revision.type, revision.author, revision.date[:16]  # Word drops the seconds.

    def sizes(document: Document) -> Counter[Hashable]:
        found = Counter[Hashable]()
        for each in revisions(document):
            found[stamp(each)] += len(each.text) or (stamp(each) not in found)
        return found

    grown = sizes(after) - sizes(before)
    return lambda revision: revision.author == AUTHOR or stamp(revision) in grown


def paired_comments(
    before: Document, after: Document
) -> list[tuple[Comment | None, Comment | None]]:
    """Each comment with what it became, or with None if it was added or removed."""
    old, new = comments(before), comments(after)
    pairs: dict[Comment, Comment] = {}
    likenesses: tuple[Callable[[Comment], Hashable], ...] = (
        lambda each: (each.author, each.text, each.place and each.place.text),
        lambda each: (each.author, each.text),
        lambda each: (each.author, each.date[:16]),
        lambda each: (each.text, each.date[:16]),
    )
    for likeness in likenesses:
        free: dict[Hashable, list[Comment]] = {}
        taken = set(pairs.values())
        for each in new:
            if each not in taken:
                free.setdefault(likeness(each), []).append(each)
        for each in old:
            if each not in pairs and (alike := free.get(likeness(each))):
                pairs[each] = alike.pop(0)
    taken = set(pairs.values())
    return [(each, pairs.get(each)) for each in old] + [(None, c) for c in new if c not in taken]
