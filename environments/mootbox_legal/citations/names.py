"""Case names: where one begins and ends, and whether two name the same case."""

import re
from collections.abc import Iterator, Set
from functools import cache, lru_cache

from rapidfuzz.fuzz import ratio

from mootbox_legal.citations.jurisdictions import jurisdiction_words
from mootbox_legal.citations.normalise import without_accents


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_VERSUS = re.compile(
    r" (?:vs?\.?|versus) (?=[A-Z0-9]|(?:de|van|von|e)[ A-Z])"
    r"|(?<=[A-Z.]{2})(?<!PART)(?<!ARTICLE)(?<!SECTION) V\. (?=[A-Z]{2})"
)
_IN_RE = re.compile(r"\b(?:In [Rr]e:?|Ex [Pp]arte|(?:In the )?Matter of) (?=[A-Z0-9])")
_TOKEN = re.compile(r"[^\W_][\w'./-]*|\S|\n")
_FORMS = word_set(
    "inc incorporated llc llp lp lllp ltd limited co company corp corporation plc pc pa pllc na "
    "ag bv nv sa gmbh jr sr"
)
_JOINERS = word_set("of & the ex rel for de del van von la du et al")
# Capitalised words that introduce a name and are no part of it.
_LEAD_INS = word_set(
    "see also accord cf compare contra but and or in under per from by with as at on to like "
    "unlike after before since because while although though both if when whether then following "
    "citing quoting applying eg ie however here there read pull try check consider cite use "
    "notably finally first second third next start review neither either about absent against "
    "beyond despite given regarding versus without unless until where whereas thus hence so yet "
    "nor even only now moreover nevertheless is was does did can should would must what why how"
)
# Words that too many parties share to tell one from another.
_COMMON = word_set(
    "capital holdings group partners services systems international national american america "
    "industries technologies insurance management enterprises associates ventures bank trust "
    "united states state people estate city county texas delaware new north south health "
    "hospital medical financial oil air airlines communications advisors solutions matter"
)
_EXTRA_ABBREVIATIONS = word_set(
    "inc co corp ltd bros st mt dr jr sr rel al cap techs sys servs mgmt indus enters assocs "
    "petrol publ pubs broads lab labs ins mfg cos hldgs grp litig tel sols invs fin found"
    " wilm"
)
_STATE = word_set("state people commonwealth")
_REACH = 160


@cache
def _abbreviations() -> frozenset[str]:
    from reporters_db import CASE_NAME_ABBREVIATIONS, STATE_ABBREVIATIONS

    listed = {_bare(word) for word in (*CASE_NAME_ABBREVIATIONS, *STATE_ABBREVIATIONS)}
    words = listed | _EXTRA_ABBREVIATIONS
    return frozenset(words | {word + "s" for word in words if len(word) > 2})


def _bare(token: str) -> str:
    return re.sub(r"[.']", "", token).casefold()


def _ends_sentence(token: str) -> bool:
    if not token.endswith(".") or re.fullmatch(r"(?:[A-Z]\.)+", token):
        return False
    return _bare(token) not in _abbreviations()


def _is_name_word(token: str) -> bool:
    return token[0].isalnum() and any(char.isupper() for char in token[:2])


def party_start(text: str, end: int) -> int:
    """Where the party name that stops at `end` begins; `end` itself if there is none."""
    tokens = list(_TOKEN.finditer(text, max(0, end - _REACH), end))
    start, after = end, ""
    for match in reversed(tokens):
        token, word = match[0], _bare(match[0])
        if token == ",":
            if after not in _FORMS:
                break
        elif word in _LEAD_INS or (after and _ends_sentence(token)):
            break
        elif _is_name_word(token):
            # "Atex, Inc. Wallace v. Wood" is two names, though "Inc." ends no sentence.
            if word in _FORMS and after and after not in _FORMS | _JOINERS | {","}:
                break
            if word != "the":
                start = match.start()
        elif word not in _JOINERS and not (token[0].isdigit() and after in ("", ",", *_FORMS)):
            break
        after = word
    return start


@cache
def english() -> Set[str]:
    """In lower case. It has many surnames too."""
    from spellchecker import SpellChecker

    return SpellChecker().word_frequency.dictionary.keys()


def lead_in(name: str) -> str:
    """The verb or adverb that opens a sentence, in "Disregard Maddox v. Crewe", with its space.

    What remains must still tell the party, so that a mistake here changes no verdict.
    """
    found = re.match(r"([A-Z][a-z]+) (?=[A-Z])", name)
    if not found:
        return ""
    word, rest = found[1].casefold(), _VERSUS.split(name[found.end() :])[0]
    is_government = rest == "United States" or rest.casefold() in _STATE
    is_telling = any(each not in _COMMON and "." not in each for each in parties(rest)[0])
    # Surnames begin longer names, and the short ones are often verbs: "Ford Motor", "Ball State".
    if not (is_government or is_telling) or (len(word) < 6 and (" " in rest or is_government)):
        return ""
    if len(word) > 6 and word.endswith(("ing", "ly")):
        stem = re.sub("(?:ing|ly)$", "", word)
        forms = {stem, f"{stem}e", stem[:-1]}
    else:
        forms = {f"{stem}ing" for stem in (word, word.removesuffix("e"), word + word[-1])}
    return "" if english().isdisjoint(forms) else found[0]


def _party_end(text: str, start: int) -> int:
    tokens = list(_TOKEN.finditer(text, start, start + _REACH))
    end, closed = start, False
    for index, match in enumerate(tokens):
        token, word = match[0], _bare(match[0])
        following = _bare(tokens[index + 1][0]) if index + 1 < len(tokens) else ""
        # A number is part of "3M" and of "Farms 2nd, Inc.".
        in_name = not index or not _FORMS.isdisjoint(_bare(t[0]) for t in tokens[index:][1:3])
        if token == ",":
            if following not in _FORMS:
                break
        elif _is_name_word(token) or (token[0].isdigit() and in_name):
            if (closed and word not in _FORMS) or (index and word == "no"):
                break
            # Between two abbreviations, as in "Fin. Rev. Servs.", it is one too.
            beside = (tokens[each][0] for each in (index - 1, index + 1) if 0 <= each < len(tokens))
            if _ends_sentence(token) and sum(each.endswith(".") for each in beside) < 2:
                return match.end() - 1
            end, closed = match.end(), word in _FORMS
        elif word in _JOINERS - {"for"} and (word != "the" or _bare(tokens[index - 1][0]) == "of"):
            closed = False
        else:
            break
    return end - 2 if text.endswith("'s", 0, end) and text[end : end + 1] != "," else end


def find_names(text: str) -> Iterator[tuple[int, int]]:
    """The spans of "A v. B" and "In re A", in order and never overlapping."""
    spans = [
        (start, end)
        for match in _VERSUS.finditer(text)
        if (start := party_start(text, match.start())) < match.start()
        and (end := _party_end(text, match.end())) > match.end()
    ]
    spans += [
        (match.start(), end)
        for match in _IN_RE.finditer(text)
        if (end := _party_end(text, match.end())) > match.end()
    ]
    reached = 0
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if end > reached:
            yield (start if start >= reached else reached + 1), end
            reached = end


@lru_cache(maxsize=4096)
def parties(name: str) -> tuple[tuple[str, ...], ...]:
    """Each side's words in lower case, without corporate forms. Abbreviations end in a point."""
    sides = []
    for side in _VERSUS.split(_IN_RE.sub("", without_accents(name)), maxsplit=1):
        words = []
        for token in re.findall(r"[^\W_][\w'.]*", side):
            if (word := _bare(token)) not in _FORMS | _JOINERS | {"and"}:
                abbreviated = token.endswith(".") or "'" in token
                words.append(word + "." if abbreviated else word)
        is_federal = "".join(words).replace(".", "") in ("us", "usa", "unitedstatesamerica")
        sides.append(("united", "states") if is_federal else tuple(words))
    return tuple(sides)


def _same_word(one: str, other: str) -> bool:
    if one[0] != other[0]:
        return False
    short, long = sorted((one, other), key=lambda word: len(word.rstrip(".")))
    if short.rstrip(".") == long.rstrip("."):
        return True
    if short.endswith("."):
        letters = iter(long)
        return all(letter in letters for letter in short[:-1])
    return len(short) > 5 and ratio(short, long) >= 87


def _is_acronym(words: tuple[str, ...], of: tuple[str, ...]) -> bool:
    initials = "".join(word[0] for word in of)
    return len(words) == 1 and len(initials) > 1 and words[0].rstrip(".") == initials


def _telling(words: tuple[str, ...]) -> tuple[str, ...]:
    rare = tuple(word for word in words if word not in _COMMON and len(word.rstrip(".")) > 2)
    return rare or words


def _is_a_state(words: tuple[str, ...]) -> bool:
    return bool(words) and {word.rstrip(".") for word in words} <= _STATE | jurisdiction_words()


def _overlaps(cited: tuple[str, ...], known: tuple[str, ...]) -> bool:
    if _is_a_state(cited) and _is_a_state(known) and _STATE & {*cited, *known}:
        return True
    if _is_acronym(cited, known) or _is_acronym(known, cited) or "".join(cited) == "".join(known):
        return True
    # "U.S. Bank" has no telling word, and is still how "U.S. Bank National Association" begins.
    if 1 < len(cited) <= len(known) and all(map(_same_word, cited, known)):
        return True
    return any(_same_word(one, other) for one in cited for other in _telling(known))


def _shortens(cited: tuple[str, ...], known: tuple[str, ...]) -> bool:
    within = all(any(_same_word(one, other) for other in known) for one in cited)
    return _overlaps(cited, known) and (within or len(cited) == 1)


def is_full_name(name: str) -> bool:
    """The lone word or two before a citation may be a short name, or no name at all."""
    return bool(_VERSUS.search(name) or _IN_RE.match(name))


def is_compatible(cited: str, known: str) -> bool:
    """Whether a name could be this case's: the test for a name beside the case's citation."""
    ours, theirs = parties(cited), parties(known)
    if len(ours) == 1 or len(theirs) == 1:
        return any(_overlaps(one, other) for one in ours for other in theirs)
    # The parties change places on appeal.
    return any(all(map(_overlaps, ours, order)) for order in (theirs, theirs[::-1]))


def shares_a_party(cited: str, known: str) -> bool:
    """A database may caption a case by another of its parties, or a successor in office."""
    return any(_overlaps(one, other) for one in parties(cited) for other in parties(known))


def is_same(cited: str, known: str) -> bool:
    """Whether a name is this case's, in full or abbreviated: the test for a name on its own."""
    ours, theirs = parties(cited), parties(known)
    if len(ours) != len(theirs) or not all(ours):
        return False
    plaintiff = ours[0]
    # Capitalised words before the name ("Chancery's Wallace v. Wood") are no part of it.
    for index, word in enumerate(plaintiff):
        if theirs[0] and _same_word(word, theirs[0][0]):
            plaintiff = plaintiff[index:]
            break
    return all(map(_shortens, (plaintiff, *ours[1:]), theirs))


def is_short_for(short: str, known: str) -> bool:
    """Whether "Sheshunoff" or "Mann Frankfort" could stand for the case."""
    words = parties(short)[0]
    return any(word not in _COMMON for word in words) and _shortens(words, _lead_party(known))


def _lead_party(name: str) -> tuple[str, ...]:
    sides = parties(name)
    # A case brought by a government goes by its defendant.
    return sides[-1] if set(sides[0]) <= {"united", "states", "state", "people"} else sides[0]


def short_names(name: str) -> list[str]:
    """The words by which a writer may refer back to the case."""
    return [
        word
        for word in _lead_party(name)[:2]
        if word not in _COMMON and len(word) > 2 and not word.endswith(".")
    ]
