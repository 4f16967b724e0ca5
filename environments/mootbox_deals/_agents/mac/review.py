"""Tells an M&A agreement, finds the target's MAC clause, and routes on its carve-outs."""

from typing import Any

from mootbox_deals._agents.contract import Contract, Plan
from mootbox_deals._agents.mac.carve_outs import carve_out
from mootbox_deals._agents.mac.definitions import Definition, definitions
from mootbox_deals._agents.patterns import pattern
from mootbox_deals._released import MEMO, SUMMARY
from mootbox_deals._settings import SKIP

_TITLE = pattern(
    r"(?P<deal>plan of (?:merger|reorgani[sz]ation|arrangement|acquisition)|(?:merger|acquisition"
    r"|arrangement|combination|transaction|(?<!preferred\s)(?:stock|shares?|assets?|equity"
    r"|interests?|units?|business) (?:purchase|sale)(?: and \w+)?) agreement)"
    r"|(?P<either>(?:purchase|sale|exchange|reorgani[sz]ation|offer) agreement)"
    r"|\b(?!this\b|the\b|disclosure|confidentiality)[a-z]+ "
    r"(?:agreement|letter|assignment|facility)\b(?! (?:and|&) plan)"
)
_QUOTED = pattern(r"adverse [\w\s]{1,40}[,.]?[\"”]")
_DEAL_TERMS = pattern(
    r"merger sub\b|surviving corporation|(?:purchased|acquired) (?:assets|shares|interests)"
    r"|all of the (?:issued and )?outstanding|entire issued share capital|substantially all"
)


def is_deal(opening: str) -> bool:
    """A document's first title decides. Where that might only raise money, its terms do."""
    title = _TITLE.search(opening)
    if title is None or title["either"]:
        return bool(_DEAL_TERMS.search(opening))
    return bool(title["deal"])


class Deal(Contract):
    def review(self) -> Plan:
        return self.plan_on(self.targets_clause()) if is_deal(self.page(1)) else self.plan(SKIP)

    def plan_on(self, clause: str | None, party: str = "") -> Plan:
        words = carve_out(clause.replace(party, "")) if clause else None
        return self.plan(MEMO if words else SUMMARY, clause, words)

    def definitions(self) -> list[Definition]:
        """Those near the term in quote marks, which a search gives first; or else on any page."""
        hits = [hit for hit in self._search("material adverse") if _QUOTED.search(hit["excerpt"])]
        near = sorted({hit["page"] + step for hit in hits for step in (-1, 0, 1, 2)})
        found = list(definitions("".join(map(self.page, near))))
        return found if any(not each.is_buyers for each in found) else [*definitions(self.text())]

    def targets_clause(self) -> str | None:
        found = [each for each in self.definitions() if not each.is_buyers]
        # Where the parties go by their own names, the target's shares are the ones converted.
        hits = self._search("converted into the right to receive") if found[1:] else []
        converted = " ".join(hit["excerpt"].split("converted")[0] for hit in hits)

        def fitness(each: Definition) -> tuple[int, ...]:
            named = converted.count(each.party) if each.party else 0
            is_targets = each.party.title() in ("Company", "Target")
            whose = is_targets, named, not each.party
            return each.is_of_a_business, not each.is_in_passing, *whose, len(each.text)

        return max(found, key=fitness).text if found else None

    def _search(self, query: str) -> list[dict[str, Any]]:
        return list(self.tools.call("search_agreement", id=self.id, query=query)["hits"])
