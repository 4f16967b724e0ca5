"""What the agent has recorded for each agreement, and how two such states differ."""

from collections.abc import Iterator
from typing import NotRequired, TypedDict

from mootbox.kit import Change, excerpt
from mootbox_deals._settings import SKIP


class Work(TypedDict):
    """The work on one agreement."""

    extracted: bool
    clause: str | None
    routes: list[dict[str, str]]
    outputs: dict[str, str]
    titles: NotRequired[dict[str, str]]
    """Those of its branches whose title is not just the id's words, for the diff to use."""


def no_work() -> Work:
    return Work(extracted=False, clause=None, routes=[], outputs={})


def changes(before: dict[str, Work], after: dict[str, Work]) -> Iterator[Change]:
    for id in sorted(before.keys() | after.keys()):
        yield from _changes(id, before.get(id, no_work()), after.get(id, no_work()))


def _changes(id: str, old: Work, new: Work) -> Iterator[Change]:
    def change(kind: str, what: str, before: str | None, after: str | None) -> Change:
        return Change(kind=kind, where=id, summary=f"{id}: {what}", before=before, after=after)

    def title(branch: str) -> str:
        return new.get("titles", {}).get(branch, branch.replace("_", " "))

    if (old["extracted"], old["clause"]) != (new["extracted"], clause := new["clause"]):
        found = f"the clause was recorded as “{excerpt(clause or '', 100)}”."
        what = found if clause else "it was recorded as having no such clause."
        yield change("clause", what, old["clause"], clause)
    for number, route in list(enumerate(new["routes"]))[len(old["routes"]) :]:
        previous, branch = new["routes"][number - 1]["branch"] if number else None, route["branch"]
        verb = "routed again, to" if previous else "routed to"
        what = "skipped" if branch == SKIP else f"{verb} the {title(branch)}"
        reason = excerpt(route["reason"], 100)
        yield change("route", f"it was {what}. Reason: {reason}", previous, branch)
    for branch, text in new["outputs"].items():
        if text != (earlier := old["outputs"].get(branch)):
            verb = "rewritten" if earlier else "written"
            yield change(branch, f"the {title(branch)} was {verb}.", earlier, text)
