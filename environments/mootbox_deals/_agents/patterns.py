"""What the reference agent's readers share. Grading uses none of them: it goes by truth.csv."""

import re

LABEL = r"\((?:[a-zA-Z]{1,2}|[ivxIVX]{1,5}|\d{1,2})\)"
BUYER = r"(?:parent|buyer|purchaser|acquir[eo]r|bidder|offeror|merger sub)"
SENTENCE_END = re.compile(r"(?<=[a-z)”\"]{2})\.\s+(?=[A-Z“\"])|(?<=[A-Z]{3})\.\s+(?=[A-Z])")

_NUMBER = r"(?:Page\s)?-?[ ]?(?:[A-Z]-)?\d{1,3}[ ]?-?"
_FURNITURE = re.compile(
    r"(?=[-_<\dA-Z])(?<!\S)(?:_{3,}|-{5,}|<PAGE>[ \t]*\d*"
    rf"|(?<=\n){_NUMBER}(?=[ \t\r]*\n)|{_NUMBER}(?=[ \t\r]*\n\s*(?:\n|___|<PAGE>)))"
)


def pattern(source: str) -> re.Pattern[str]:
    """Compile a pattern in which case does not count and a space stands for any white space."""
    return re.compile(source.replace(" ", r"\s+"), re.IGNORECASE)


def blank(unwanted: re.Pattern[str], text: str) -> str:
    """The text with spaces in place of each match, so that offsets still hold."""
    return unwanted.sub(lambda found: " " * len(found[0]), text)


def without_furniture(text: str) -> str:
    """Blank the page numbers and rules that may fall between any two words."""
    return blank(_FURNITURE, text)


def on_one_line(text: str) -> str:
    return " ".join(without_furniture(text).split())
