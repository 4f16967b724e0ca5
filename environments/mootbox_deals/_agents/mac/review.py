"""Finds the target's MAC clause through the tools, and routes on its carve-outs."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from mootbox_deals._agents.contract import Contract, Review
from mootbox_deals._agents.mac.carve_outs import carve_out
from mootbox_deals._agents.mac.definitions import Definition, definitions, names_term
from mootbox_deals._agents.mac.titles import is_deal
from mootbox_deals._released import MEMO, SUMMARY
from mootbox_deals._settings import SKIP


def on_clause(clause: str | None, party: str = "") -> Review:
    words = carve_out(clause.replace(party, "", 1)) if clause else None
    return Review(MEMO if words else SUMMARY, clause, words)


class Deal(Contract):
    def review(self) -> Review:
        return on_clause(self.targets_clause()) if is_deal(self.page(1)) else Review(SKIP)

    def definitions(self) -> list[Definition]:
        """The MAC definitions that a search finds; short of a plain one, those of every page."""
        found = self._definitions_on(self._pages_naming_term())
        if any(
            item.is_explicit and item.stands_alone and (item.is_targets or not item.party)
            for item in found
        ):
            return found
        return self._definitions_on(range(1, self.last_page + 1))

    def targets_clause(self) -> str | None:
        found = [item for item in self.definitions() if not item.is_buyers]
        conversions = ""
        if len({item.party for item in found}) > 1 and not any(item.is_targets for item in found):
            # Where the parties go by their own names, the target's shares are the ones converted.
            hits = next(self._search("converted into the right to receive"), [])
            conversions = " ".join(hit["excerpt"].split("converted")[0] for hit in hits)

        def fitness(item: Definition) -> tuple[int, ...]:
            named = conversions.count(item.party) if item.party else 0
            whose = item.is_targets, named, not item.party
            return item.stands_alone, item.is_explicit, *whose, len(item.text)

        return max(found, key=fitness).text if found else None

    def _definitions_on(self, pages: Iterable[int]) -> list[Definition]:
        # A definition may begin on the page before its term, and run on for two more.
        found: list[Definition] = []
        wanted = sorted({page + step for page in pages for step in (-1, 0, 1, 2)})
        for _, run in groupby(enumerate(wanted), key=lambda pair: pair[1] - pair[0]):
            found += definitions("".join(self.page(page) for _, page in run))
        return found

    def _pages_naming_term(self) -> set[int]:
        pages: set[int] = set()
        for hits in self._search("material adverse"):
            pages.update(hit["page"] for hit in hits if names_term(hit["excerpt"]))
            # Defined terms come first, so the rest are mere uses.
            if not names_term(hits[-1]["excerpt"]):
                break
        return pages

    def _search(self, query: str) -> Iterator[list[dict[str, Any]]]:
        start = 0
        while start is not None:
            result = self.tools.call("search_agreement", id=self.id, query=query, start=start)
            if result["hits"]:
                yield result["hits"]
            start = result["next"]
