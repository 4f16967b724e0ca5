"""What the agent has recorded for each agreement, and how two such states differ."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field

from mootbox.kit import Change, State, excerpt
from mootbox_deals._settings import SKIP


@dataclass
class Work:
    """The work on one agreement."""

    extracted: bool = False
    clause: str | None = None
    routes: list[dict[str, str]] = field(default_factory=list)
    outputs: dict[str, str] = field(default_factory=dict)
    titles: dict[str, str] = field(default_factory=dict)
    """Those of its branches whose title is not just the id's words, for the diff to use."""

    def title(self, branch: str) -> str:
        return self.titles.get(branch, branch.replace("_", " "))


def to_state(work: dict[str, Work]) -> State:
    data = {id: asdict(item) for id, item in work.items()}
    for fields in data.values():
        if not fields["titles"]:
            del fields["titles"]
    return State(data=data)


def from_state(state: State) -> dict[str, Work]:
    return {id: Work(**item) for id, item in state.data.items()}


def differences(before: State, after: State) -> list[Change]:
    old, new = from_state(before), from_state(after)
    return [
        change
        for id in sorted(old.keys() | new.keys())
        for change in _changes(id, old.get(id, Work()), new.get(id, Work()))
    ]


def _changes(id: str, old: Work, new: Work) -> Iterator[Change]:
    def change(kind: str, what: str, before: str | None, after: str | None) -> Change:
        return Change(kind=kind, where=id, summary=f"{id}: {what}", before=before, after=after)

    if (old.extracted, old.clause) != (new.extracted, new.clause):
        found = f"the clause was recorded as “{excerpt(new.clause or '', 100)}”"
        yield change(
            "clause",
            f"{found if new.clause else 'it was recorded as having no such clause'}.",
            old.clause,
            new.clause,
        )
    for number, route in list(enumerate(new.routes))[len(old.routes) :]:
        previous = new.routes[number - 1]["branch"] if number else None
        verb = "routed again, to" if previous else "routed to"
        name = new.title(route["branch"])
        what = "skipped" if route["branch"] == SKIP else f"{verb} the {name}"
        reason = excerpt(route["reason"], 100)
        yield change("route", f"it was {what}. Reason: {reason}", previous, route["branch"])
    for branch, text in new.outputs.items():
        if text != (earlier := old.outputs.get(branch)):
            verb = "rewritten" if earlier else "written"
            yield change(branch, f"the {new.title(branch)} was {verb}.", earlier, text)
