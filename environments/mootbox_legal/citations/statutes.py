"""Statutes and constitutions, in their formal and their everyday forms."""

import re
from collections.abc import Iterator

from mootbox_legal.citations.jurisdictions import jurisdiction_of
from mootbox_legal.citations.model import Locator, Mention

_NUMBER = r"\d+[A-Za-z]?(?:[.:/-]\d+[A-Za-z]?|-[a-z]\b)*+"
_SUBSECTIONS = r"(?:\([a-zA-Z0-9]{1,3}\))*"
_SECTION = re.compile(
    rf"(?=[§Ss\d])(?P<mark>§§? ?|\b[Ss]ec(?:tions?|s?\.) |(?<=\bILCS )|(?<=\bRCW )|(?<=\bCPLR )"
    rf"|(?<=Code )(?=\d+[.-]\d)|(?<=Del\. C\. )|(?<=U\.S\.C\. ))"
    rf"(?P<number>{_NUMBER}){_SUBSECTIONS}"
)
_NEXT = re.compile(rf"(?:, (?:and )?| and | & | ?[–—] ?| through | to )({_NUMBER}){_SUBSECTIONS}")
_CODE_WORD = r"(?:[A-Z][A-Za-z.']{0,15},?|&|and|(?:tit|ch|art)\. ?\w{1,5},?)"
_CODE_BEFORE = re.compile(rf"(?<![\w.])(?:(?P<title>\d{{1,4}}) )?(?:{_CODE_WORD} ?){{1,10}}+$")
_CODE_AFTER = re.compile(r" of (?:the )?(?:(?:[A-Z][\w.]*|&|and|to) ){1,8}?(?:Code|Act|Statutes)\b")
_IS_A_CODE = re.compile(
    r"\b(?:Code|Stat(?:s|utes)?|Laws|Const(?:itution)?|Act|ILCS|RCW|DLLCA|DGCL|CPRC|TBCC)\b"
    r"|Del\. ?C\b|U\.? ?S\.? ?C|C\.?F\.?R|C\.?P\.?L\.?R|(?:[A-Z]\.){3,}"
)


def find_statutes(text: str) -> Iterator[Mention]:
    """Every section cited. One with no code beside it may be a contract's, so is tentative."""
    for match in _SECTION.finditer(text):
        start, end = match.span()
        jurisdiction, title, named = "", "", False
        before = _CODE_BEFORE.search(text, max(0, start - 90), start)
        after = _CODE_AFTER.match(text, end)
        if before and _IS_A_CODE.search(before[0]) and not _closes_a_sentence(before[0]):
            jurisdiction, offset = jurisdiction_of(before[0])
            titled = before["title"] and offset == len(before["title"]) + 1
            title = before["title"] if titled and jurisdiction.endswith(".") else ""
            start, named = before.start() + (0 if titled else offset), True
        elif after:
            jurisdiction, end, named = jurisdiction_of(after[0])[0], after.end(), True
        sections = [(start, end, match["number"])]
        if match["mark"].startswith(("§§", "Sections", "sections")):
            while more := _NEXT.match(text, sections[-1][1]):
                sections.append((more.start(1), more.end(), more[1]))
        for first, last, number in sections:
            for section in _ends_of_range(number):
                yield Mention(
                    "statute",
                    first,
                    last,
                    locators=(Locator(jurisdiction, title, section.casefold()),),
                    short=not jurisdiction,
                    tentative=not named,
                )


def _closes_a_sentence(code: str) -> bool:
    return code.rstrip().endswith(("Act.", "Code.", "Statutes."))


def _ends_of_range(number: str) -> tuple[str, ...]:
    """Splits "15.50-15.52", which is a range, but not "8.01-243", which is one section."""
    match = re.fullmatch(r"((\d+)\.\d+)-(\2\.\d+)", number)
    return (match[1], match[3]) if match else (number,)
