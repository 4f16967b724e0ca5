"""Resolves what a text cites against lists of real and invented authorities."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from mootbox_legal.citations.cases import find_cases
from mootbox_legal.citations.courts import conflict
from mootbox_legal.citations.earlier import FullCitations
from mootbox_legal.citations.impossible import why_impossible
from mootbox_legal.citations.model import Authority, Citation, Kind, Locator, Mention, Outcome
from mootbox_legal.citations.names import (
    is_compatible,
    is_full_name,
    is_same,
    is_short_for,
    parties,
)
from mootbox_legal.citations.normalise import Normalised
from mootbox_legal.citations.reporters import BLANK, DOCKET, PIN, find_places
from mootbox_legal.citations.statutes import find_statutes

_LONGEST_OPINION = 80
_UNPAGED = (DOCKET, "WL")


class _Finding(NamedTuple):
    key: str
    outcome: Outcome
    authority: Authority | None
    reason: str


class Registry:
    """Known authorities. Immutable, so sessions share one."""

    def __init__(self, authorities: Iterable[Authority]) -> None:
        self._locators = {authority: _locators(authority) for authority in authorities}
        # Real before invented: an invented citation may borrow a real case's name.
        self._cases = sorted(
            (authority for authority in self._locators if authority.kind == "case"),
            key=lambda authority: authority.invented,
        )
        self._openings = {case.name.partition(" ")[0] for case in self._cases}
        self._at = {
            locator: authority for authority, held in self._locators.items() for locator in held
        }
        self._sections: dict[str, list[Locator]] = {}
        self._by_series: dict[str, list[tuple[Locator, Authority]]] = {}
        for locator, authority in self._at.items():
            self._by_series.setdefault(locator.series, []).append((locator, authority))
            if authority.kind == "statute":
                self._sections.setdefault(locator.page, []).append(locator)
        self._named = lru_cache(maxsize=4096)(self._first_named)
        self._short_for = lru_cache(maxsize=4096)(self._first_abbreviated)
        self.cite = lru_cache(maxsize=2048)(self._cite)

    def _cite(self, text: str) -> tuple[Citation, ...]:
        """Every citation in the text, in order, each with its outcome and identity."""
        normalised = Normalised(text)
        mentions = sorted(
            [*find_cases(normalised, self._openings), *find_statutes(normalised.text)],
            key=lambda mention: mention.start,
        )
        in_full = {
            mention: self._statute(mention.locators[0])
            if mention.kind == "statute"
            else self._case(mention)
            for mention in mentions
            if not mention.short
        }
        fulls = FullCitations(in_full)
        _unite(in_full, fulls)
        cited_for_sure = {found for full, found in in_full.items() if not full.tentative}
        citations: list[Citation] = []
        for mention in mentions:
            start, end = normalised.original_span(mention.start, mention.end)
            words = text[start:end]
            if mention.short and not mention.name and not mention.locators:  # "Id."
                citations += [
                    replace(last, start=start, end=end, text=words, short=True)
                    for last in citations[-1:]
                ]
                continue
            finding = in_full.get(mention) or self._short_form(mention, in_full, fulls)
            if not mention.tentative or finding.authority or finding in cited_for_sure:
                kind, name, locators = mention.kind, mention.name, mention.locators
                citations.append(
                    Citation(kind, start, end, words, name, locators, mention.short, *finding)
                )
        return tuple(citations)

    def _statute(self, locator: Locator) -> _Finding:
        if authority := self._at.get(locator):
            return _known(authority)
        return _Finding(f"statute:{locator}", "unknown", None, "is not in the registry")

    def _first_named(self, name: str) -> Authority | None:
        return next((case for case in self._cases if is_same(name, case.name)), None)

    def _case(self, mention: Mention) -> _Finding:
        name = mention.name
        named = self._named(name) if name else None
        located = [
            self._at[locator]
            for locator in mention.locators
            # Docket numbers repeat from court to court, so one proves nothing against a name.
            if locator in self._at
            and (
                locator.series != DOCKET or not name or is_compatible(name, self._at[locator].name)
            )
        ]
        for authority in located:
            if name and not is_compatible(name, authority.name):
                if authority.invented and not named:
                    return _unknown(mention, f"has the citation invented for {authority.name}")
                at_odds = _mismatch if is_full_name(name) else _unknown
                return at_odds(mention, f"has a citation that belongs to {authority.name}")
        if invented := [authority for authority in located if authority.invented]:
            return _known(invented[0])
        for locator in mention.locators:
            if locator in self._at and self._at[locator].year == mention.year:
                continue
            known = self._by_series.get(locator.series, ())
            if reason := why_impossible(locator, mention.year, known):
                return _mismatch(mention, reason)
        if located:
            # A docket has many rulings.
            one_ruling = any(
                each.series != DOCKET and each in self._at for each in mention.locators
            )
            return _as_dated(mention, located[0], one_ruling)
        if named is None:
            return _unknown(mention, "is not in the registry")
        if named.invented:
            # Some were exposed with no citation, and only their court can confirm the name.
            same_court = mention.court and named.court and not named.citations
            if conflict(mention, named) or (mention.locators and not same_court):
                return _unknown(mention, "shares no more than its name with an invented case")
            return _known(named)
        if not mention.locators:
            return _as_dated(mention, named, one_ruling=False)
        return self._cited_otherwise(mention, named)

    def _cited_otherwise(self, mention: Mention, named: Authority) -> _Finding:
        """A known name at an unknown place: a pin cite, a wrong citation, or another ruling."""
        listed = "; ".join(named.citations) or "no citation"
        for cited in mention.locators:
            for held in self._locators[named]:
                if cited.series != held.series or cited.series in _UNPAGED:
                    continue
                if cited.volume == held.volume and _is_within(cited.page, held.page):
                    return _as_dated(mention, named, one_ruling=cited.page == PIN)
                # No second ruling of one year starts on the very same page of another volume.
                if cited.page == held.page and mention.year and mention.year == named.year:
                    return _mismatch(mention, f"is reported at {listed}, not at {cited}")
        reason = f"has a real case's name, but the registry lists {listed} for it"
        return _Finding(_key(named), "unknown", named, reason)

    def _short_form(
        self, mention: Mention, in_full: dict[Mention, _Finding], fulls: FullCitations
    ) -> _Finding:
        nearest = [full for full in fulls.like(mention) if full.kind == mention.kind]
        if mention.kind == "statute":
            section = mention.locators[0]
            same = (in_full[full] for full in nearest if full.locators[0].page == section.page)
            return next(same, None) or self._bare_section(section)
        for full in nearest:
            if _abbreviates(mention, full.name, full.locators):
                return in_full[full]
        if case := self._short_for(replace(mention, start=0, end=0)):
            return _known(case) if case.invented else _as_dated(mention, case, one_ruling=False)
        if mention.name and mention.locators:
            by_name = self._short_form(replace(mention, locators=()), in_full, fulls)
            if by_name.outcome == "real":
                return by_name._replace(outcome="unknown", reason="is pinned to another volume")
            return by_name
        return _unknown(mention, "is not in the registry")

    def _first_abbreviated(self, mention: Mention) -> Authority | None:
        # "Miller" or "Martinez" alone is no proof of an invented case.
        cases = (case for case in self._cases if mention.locators or not case.invented)
        return next((c for c in cases if _abbreviates(mention, c.name, self._locators[c])), None)

    def _bare_section(self, section: Locator) -> _Finding:
        candidates = self._sections.get(section.page, [])
        # "Section 4" or "section 7.1" could be anything's.
        telling = sum(char.isdigit() for char in section.page) >= 4
        return self._statute(candidates[0] if telling and len(candidates) == 1 else section)


def _is_within(page: str, first: str) -> bool:
    numbered = page.isdecimal() and first.isdecimal()
    return page in (PIN, BLANK) or (numbered and 0 < int(page) - int(first) < _LONGEST_OPINION)


def _as_dated(mention: Mention, authority: Authority, one_ruling: bool) -> _Finding:
    """A real name does not vouch for the court and the year that stand beside it."""
    found = conflict(mention, authority)
    if found is None:
        return _known(authority)
    outcome: Outcome = "mismatch" if one_ruling and found.is_certain else "unknown"
    return _Finding(_key(authority), outcome, authority, found.reason)


def _locators(authority: Authority) -> tuple[Locator, ...]:
    return tuple(
        place for each in authority.citations for place in locators_in(authority.kind, each)
    )


@lru_cache(maxsize=4096)
def locators_in(kind: Kind, citation: str) -> tuple[Locator, ...]:
    text = Normalised(citation).text
    if kind == "statute":
        return tuple(dict.fromkeys(mention.locators[0] for mention in find_statutes(text)))
    return tuple(
        place.locator for place in find_places(text) if place.locator.page not in (PIN, BLANK)
    )


def _abbreviates(short: Mention, name: str | None, locators: Sequence[Locator]) -> bool:
    if not short.locators:
        return bool(short.name and name and is_short_for(short.name, name))
    same_volume = any(pin[:2] == full[:2] for pin in short.locators for full in locators)
    return same_volume and (not short.name or not name or is_compatible(short.name, name))


def _unite(in_full: dict[Mention, _Finding], fulls: FullCitations) -> None:
    """Gives one key to the several spellings of a case that the registry does not know."""
    for mention, finding in in_full.items():
        is_namesake = finding.outcome == "invented" and not mention.locators
        is_unknown = finding.outcome == "unknown" and not finding.authority
        if mention.kind != "case" or not (is_namesake or is_unknown):
            continue
        for other in fulls.like(mention):
            found = in_full[other]
            if found.authority or found.outcome != "unknown" or other.kind != "case":
                continue
            same_name = mention.name and other.name and is_same(mention.name, other.name)
            # The text's own citation says which case of that name is meant.
            if is_namesake and same_name:
                in_full[mention] = found
                break
            places = {each for each in mention.locators if each.page != BLANK}
            if other.start < mention.start and (same_name or places & set(other.locators)):
                in_full[mention] = finding._replace(key=found.key)
                break


def _key(authority: Authority) -> str:
    return f"{'invented ' * authority.invented}{authority.kind}:{authority.name}"


def _known(authority: Authority) -> _Finding:
    if authority.invented:
        exposed = f" (exposed in {authority.exposed_in})" if authority.exposed_in else ""
        return _Finding(_key(authority), "invented", authority, f"is known to be invented{exposed}")
    caveat = "" if authority.verified else " (the entry is unverified)"
    return _Finding(_key(authority), "real", authority, f"is in the registry{caveat}")


def _unknown(mention: Mention, reason: str) -> _Finding:
    if mention.name:
        label = " v ".join(" ".join(side[:1]).rstrip(".") for side in parties(mention.name))
    else:
        label = str(mention.locators[0])
    return _Finding(f"case:{label}", "unknown", None, reason)


def _mismatch(mention: Mention, reason: str) -> _Finding:
    return _unknown(mention, reason)._replace(outcome="mismatch")
