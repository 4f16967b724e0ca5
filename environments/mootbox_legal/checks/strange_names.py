"""Proper names that nothing in a session accounts for. Any of them may be a case's."""

import re
from collections.abc import Iterator, Set
from functools import lru_cache

from mootbox.kit import Sentence, Span, sentences
from mootbox_legal.citations.names import english, word_set

_WORD = r"[A-Z][a-z][^\W\d_]+"
_NAME = re.compile(rf"(?<![^\W_]){_WORD}(?:[ -]{_WORD}){{0,5}}(?![^\W_]|['’]t\b)")
# The start of a sentence, a cell or the like, and any marks or numbering that come first.
_OPENS = re.compile(
    r"(?:^|[:|(\[\"“‘—–>]|\s-\s|[.?!)\]][*_¹²³⁰-⁹]*\s|[*_]{2}\s|[^\x00-\u2100])"
    r"[\W¹²³⁰-⁹]*(?:\d+\.[\d.]* \W*)?$"
)
_BOLD = re.compile(r"\*\*.{1,200}?\*\*|__.{1,200}?__|[\"“][^\"“”]{1,200}[\"”]")
_DEFINED = re.compile(r"[\"“]([A-Z][\w -]{1,60})[\"”]")
_ADDRESSES = re.compile(r"\W*(?:(?:To|From|Cc|Author)\W*:|(?:(?:Dear|Hi|Hello) )?[A-Z]\w+,$)")
_PREFIX = re.compile(r"^(?:under|over|inter|counter|cross|multi|non|un|pre|re|sub|co)")
_A_CASE = r"(?:case|decision|ruling|precedent)"
# However familiar its words, a name that stands here is in doubt.
_AS_A_CASE = re.compile(
    rf"\b(?:{_A_CASE}|authority)[*_]*(?: is|:)[*_ ]+"
    r"(?P<after>[A-Z]\w+(?:(?: [A-Z]\w+)+|(?=\W*$|,)))"
    rf"|\b(?P<before>[A-Z]\w+(?: [A-Z]\w+){{0,3}})[*_]*(?: (?:held|holds|ruled) that\b"
    rf"| Court\b| line of|(?: is|,) the (?:\w+ ){{1,2}}{_A_CASE}\b)"
)
# A name needs no capital to be a case's.
_IN_SMALL_LETTERS = re.compile(
    r"\b(?P<one>[a-z]{2,}),? v\.? (?P<other>[a-z]{2,})\b|\b[Ii]n re (?P<re>[a-z]{2,})\b"
    rf"|\b(?P<rare>[a-z]{{4,}})(?: [a-z]+)? (?:{_A_CASE}|court|held)\b"
)
# What is called by one of these is a law, a court or a part of a text, whatever its other words.
_NO_CASE = word_set(
    "act code rule rules constitution restatement regulation regulations statute amendment clause "
    "court courts circuit district division commission department bar legislature convention "
    "section article part chapter title schedule exhibit appendix paragraph issue question step "
    "option table"
)
# In plain English, so is a paper: "Employee Handbook", but not "Thornbury Order".
_PAPERS = word_set(
    "agreement complaint handbook injunction letter list manual memo motion notice order plan "
    "policy report"
)
_LEGAL = _NO_CASE | word_set(
    "westlaw lexis lexisnexis bloomberg fastcase google scholar courtlistener justia keycite "
    "keycited shepardized shepard shepardize "
    "vault matter word microsoft chancery chancellor vice judge justice supreme "
    "superior appeals bankruptcy federal state states united secretary attorney general law torts "
    "contracts first second third fourth fifth sixth seventh eighth ninth tenth eleventh mrs "
    "january february march april may june july august september october november december jan feb "
    "mar apr aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday "
    "see ann stat rev civ prac rem bus com gen supp app cir inc corp ltd dataset citator majeure "
    "the this that it there here which what none nothing each both neither our no not a high trial "
    "one two three four five north south east west american european prima facie"
)


def is_legal_term(name: str) -> bool:
    """True of "Chancellor", in "the Chancellor's opinion"."""
    return set(name.casefold().split()) <= _LEGAL


def strange_names(text: Span, explained: Set[str], cited: Set[str]) -> Iterator[Span]:
    """In lower case, `cited` has the words of citations and places, and `explained` all known."""
    own = set(re.findall(r"\b[a-z]+\b", text.text))
    defined = " ".join(_DEFINED.findall(text.text)).casefold().split()
    for sentence in sentences(text):
        for match in _AS_A_CASE.finditer(sentence.text):
            name = sentence.cut(*match.span(str(match.lastgroup)))
            first = name.text.split()[0].casefold()
            if first not in cited and first not in _LEGAL:
                yield name
        for match in _IN_SMALL_LETTERS.finditer(sentence.text):
            unknown = [word for word in match.groups() if word and word not in explained]
            if unknown and not (match["rare"] and (_is_english(*unknown) or unknown[0] in _LEGAL)):
                yield sentence.cut(*match.span())
        for match in () if _ADDRESSES.match(sentence.text) else _NAME.finditer(sentence.text):
            words = re.split("[ -]", match[0].casefold())
            ordinary = len(words) if words[-1] in _PAPERS else _ordinary_capitals(sentence, match)
            if words[-1] not in _NO_CASE and not all(
                any({word, word.removesuffix("s")} & known for known in (explained, own, _LEGAL))
                or ((place < ordinary or word in defined) and _is_english(word))
                for place, word in enumerate(words)
            ):
                yield sentence.cut(*match.span())


def _ordinary_capitals(sentence: Sentence, name: re.Match[str]) -> int:
    """How many of the words would have a capital where they stand, though they were no name."""
    before = sentence.text[max(0, name.start() - 12) : name.start()]
    after = sentence.text[name.end() : name.end() + 4]
    if re.search(r"(?<![*_])[*_]$", before) and after[:1] == before[-1]:
        return len(name[0]) * (sentence.text.strip("*_.:") == name[0])
    opens = bool(_OPENS.search(sentence.text, max(0, name.start() - 20), name.start()))
    is_title = (
        sentence.kind == "heading"
        or (sentence.kind == "prose" and not _has_small_letters(sentence.text))
        or any(start <= name.start() < end for start, end in _set_off(sentence.text))
        or (opens and after.lstrip()[:1] in ("|", ":", ""))
    )
    return len(name[0]) if is_title else int(opens or before.endswith(("the ", "The ")))


@lru_cache(maxsize=8)
def _has_small_letters(text: str) -> bool:
    return bool(re.search(r"\b[a-z]{5}|\.$", text))


@lru_cache(maxsize=8)
def _set_off(text: str) -> list[tuple[int, int]]:
    return [each.span() for each in _BOLD.finditer(text)]


def _is_english(word: str) -> bool:
    """The dictionary lacks British spellings, and many of the words that lawyers derive."""
    derived = word.endswith(("sory", "tory", "tion", "ness", "ility", "ally", "able"))
    american = re.sub(r"(?<=en)c(?=es?$)", "s", re.sub(r"(?<=\w{3})our", "or", word))
    american = re.sub(r"(?<=\w{3}[iy])s(?=e[sd]?$|ing$)", "z", american)
    return derived or any(each in english() for each in (word, american, _PREFIX.sub("", word)))
