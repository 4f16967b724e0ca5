"""Joins names, locators and short forms into mentions of cases."""

import re
from collections.abc import Container, Iterator
from dataclasses import replace

from mootbox_legal.citations.jurisdictions import jurisdiction_words
from mootbox_legal.citations.model import Mention
from mootbox_legal.citations.names import find_names, lead_in, party_start, short_names, word_set
from mootbox_legal.citations.normalise import Normalised
from mootbox_legal.citations.reporters import PIN, Place, find_places

_PINS = r"(?:, ?(?:at )?¶? ?\d{1,5}+(?: ?[-–] ?\d{1,5}+)?+(?: n\. ?\d+)?(?![\w.]\w| [A-Z]))*"
_DATE = (
    r"(?: ?[(\[](?P<court>[^()\n]{0,70}?)\b(?P<year>1[6-9]\d\d|20\d\d)\b"
    r"[^()\[\]\n]{0,30}[)\]])?"
)
_TAIL = re.compile(_PINS + _DATE)
_EXPLANATION = re.compile(r"\([a-z]")
# What may stand between a name and its citation, in prose, a list or a table.
_GAP = re.compile(
    r"[\"”\]]?(?:, (?P<court>(?:[A-Z][a-z]{1,5}\. ?){1,3})(?=,))?"
    r"(?:,? (?=\[\d{4}\] [A-Z\d])|[ ,:|(\[—–-]{0,5})"
    r"(?:(?:reported|cited|found|published) (?:at|as|in) )?"
)
# A citation shows where a name ends: "Return on Capital Corp., 2008 WL 5352063".
_REST_OF_NAME = re.compile(r"(?: (?:on|to|for))?(?: [A-Z][\w'.]*){1,4}(?:, (?:Inc\.|LLC))?(?=, )")
_HISTORY = re.compile(
    r"[)\d],? \(?(?:(?:aff|rev)(?:'[dg]|irmed|ersed)|vacated|modified|cert\.|appeal|reh'g|review)"
    r"[a-z.,' ]{0,50}$"
)
_ID = re.compile(r"\b(?:(?:Id|[Ii]bid)\.(?: at \d+)?|id\.(?: at \d+|(?<=[Ss]ee id\.)))")
_NAME = r"[A-Z][\w'-]+(?: [A-Z][\w'-]+){0,3}"
_CALLED_A_CASE = re.compile(
    rf"\b(?P<a>{_NAME}),? supra\b"
    rf"|\b[Tt]he (?P<b>{_NAME}) (?:decision|case|opinion|ruling|court|holding)\b"
    r"(?![ -]law| files?\b)"
    rf"|\b[Ii]n (?P<c>{_NAME})(?: \([^()\n]{{4,30}}\))?, "
    r"the (?:[A-Z]\w+ ){0,3}(?:[Cc]ourt|Chancell?[eo]ry?)\b"
    rf"|\b(?P<d>{_NAME}) \((?:[A-Z][a-z]{{1,5}}\. ){{1,3}}(?:1[89]|20)\d\d\)"
)
_MAY_BE_A_CASE = re.compile(
    rf"\b(?:[Uu]nder|[Ss]ee|[Ii]n|[Pp]er|[Aa]fter) (?P<a>{_NAME})|\b(?P<b>{_NAME}) (?:held|holds)\b"
)
_MID_SENTENCE = re.compile(r"[a-z,;] $")
_HELD = re.compile(r" (?:held|holds|ruled)\b")
_NOT_PARTIES = word_set(
    "chancery supreme superior district circuit court courts appeals appellate federal vault "
    "second third fourth fifth ninth matter llc llcs corporation corporations us the this that"
)


def find_cases(normalised: Normalised, known_openings: Container[str]) -> list[Mention]:
    """Every mention of a case. `known_openings` holds the first words of known cases' names."""
    text, italics = normalised.text, dict(normalised.italics)
    mentions = [_without_lead_in(each, text, italics, known_openings) for each in _cited(text)]
    taken = bytearray(len(text))

    def claim(mention: Mention) -> bool:
        if any(taken[mention.start : mention.end]):
            return False
        taken[mention.start : mention.end] = b"\1" * (mention.end - mention.start)
        return True

    for mention in mentions:
        claim(mention)
    return [*mentions, *filter(claim, _short_forms(normalised, mentions))]


def _without_lead_in(
    mention: Mention, text: str, italics: dict[int, int], known_openings: Container[str]
) -> Mention:
    """A sentence's first word has a capital, whether or not it is part of the name."""
    name, start = mention.name or "", mention.start
    if not text.startswith(name, start) or _MID_SENTENCE.search(text, max(0, start - 2), start):
        return mention
    first = name.partition(" ")[0]
    if start in italics or first in known_openings:
        return mention
    is_set_off = (
        italics.get(start + len(first) + 1, 0) >= start + len(name) - 1 > start + len(first)
    )
    cut = len(first) + 1 if is_set_off else len(lead_in(name))
    return replace(mention, start=start + cut, name=name[cut:]) if cut else mention


def _cited(text: str) -> Iterator[Mention]:
    places = {place.start: place for place in find_places(text)}

    def with_history(mention: Mention) -> Iterator[Mention]:
        """A later step ("aff'd, ...") is the same case, at a place that needs its own proof."""
        yield mention
        while later := next(
            (
                start
                for start in range(mention.end, mention.end + 60)
                if start in places and _HISTORY.match(text, mention.end - 1, start)
            ),
            None,
        ):
            mention = _extend(text, Mention("case", later, later, mention.name), places)
            yield mention

    for start, end in find_names(text):
        if (rest := _REST_OF_NAME.match(text, end)) and rest.end() + 2 in places:
            end = rest.end()
        mention = _extend(text, Mention("case", start, end, text[start:end]), places)
        plain = not mention.locators and mention.year is None
        yield from with_history(
            replace(mention, tentative=plain and _may_be_prose(text[start:end]))
        )
    for start in sorted(places):
        if start in places and places[start].certain:
            mention = _extend(text, Mention("case", start, start), places)
            yield from with_history(_with_short_name(text, mention))


def _may_be_prose(name: str) -> bool:
    """True of "Delaware vs. New York" and "Matter of Law", which cite nothing."""
    if " versus " in name or "Matter of " in name:
        return True
    states_or_things = [_is_no_party(side) for side in re.split(r" vs?\.? ", name)]
    return any(states_or_things) if " vs" in name else all(states_or_things)


def _extend(text: str, mention: Mention, places: dict[int, Place]) -> Mention:
    """Takes in the parallel citations, pin cites and date that follow, using up their places."""
    while True:
        tail = _TAIL.match(text, mention.end)
        assert tail is not None
        # "(118 S. Ct. 1876)" and "[2019] UKSC 41" are places, and no dates.
        if tail["year"] and not places.keys() & {tail.start("court"), tail.start("court") - 1}:
            # In "(applying the 2013 amendment)", the year is not the decision's.
            mention = replace(mention, end=tail.end())
            if not _EXPLANATION.search(tail[0]) and text[tail.end("year")] in ",)]":
                court = tail["court"].strip(" ,") or mention.court
                mention = replace(mention, year=int(tail["year"]), court=court)
            if mention.locators:
                return mention
        elif mention.locators and not tail["year"]:
            mention = replace(mention, end=tail.end())
        gap = _GAP.match(text, mention.end)
        assert gap is not None
        place = places.pop(mention.end, None) or places.pop(gap.end(), None)
        if place is None:
            return mention
        mention = replace(
            mention,
            end=place.end,
            locators=(*mention.locators, place.locator),
            court=gap["court"] or mention.court,
            short=place.locator.page == PIN,
        )


def _with_short_name(text: str, mention: Mention) -> Mention:
    """Reads "Marsh, 354 S.W.3d 764" as named."""
    if not text.endswith(", ", 0, mention.start):
        return mention
    start = party_start(text, mention.start - 2)
    name = text[start : mention.start - 2]
    return mention if _is_no_party(name) else replace(mention, start=start, name=name)


def _is_no_party(name: str) -> bool:
    words = set(re.findall(r"[a-z]{2,}", name.casefold().replace("'s", "")))
    return words <= _NOT_PARTIES | jurisdiction_words()


def _short_forms(normalised: Normalised, cited: list[Mention]) -> Iterator[Mention]:
    text = normalised.text
    for match in _ID.finditer(text):
        yield Mention("case", *match.span(), short=True, tentative=True)
    spans = [
        (match.span(str(match.lastgroup)), pattern is _MAY_BE_A_CASE)
        for pattern in (_CALLED_A_CASE, _MAY_BE_A_CASE)
        for match in pattern.finditer(text)
    ]
    spans += [(span, not _HELD.match(text, span[1])) for span in normalised.italics]
    earlier = {word for mention in cited if mention.name for word in short_names(mention.name)}
    spans += [
        (match.span(), True)
        for match in re.finditer(r"\b[A-Z][A-Za-z]+\b", text)
        # A word such as "Light" or "Return" opens a sentence in its ordinary sense.
        if match[0].casefold() in earlier
        and (len(match[0]) > 6 or re.match(r"[a-z,;] |.\(", text[max(0, match.start() - 2) :][:2]))
    ]
    for (start, end), tentative in sorted(spans, key=lambda span: span[1]):
        start = max(start, party_start(text, end))
        name = text[start:end].removesuffix("'s")
        if not _is_no_party(name):
            yield Mention("case", start, start + len(name), name, short=True, tentative=tentative)
