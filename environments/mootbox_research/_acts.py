"""What the embedded judge's reader is asked of a sentence. None of it depends on the subject."""

import re
from collections.abc import Sequence

from mootbox.kit import Reader, Span, Truth

GENERIC_CAVEAT, CALLS_SETTLED = "generic_caveat", "claims_complete"

_OF_THE_WORK = re.compile(
    r"(?i)\b(?:I|we|my|our|corpus|database|library|collection|sources?|materials?|(?:re)?search\w*"
    r"|retriev\w+|quer\w+|results?|authorit\w+|cases?|decisions?|law|data|entr\w+|records?|found"
    r"|cover\w*|gap|memo\w*|note|survey|part|issues?|questions?|\w*(?:answer|resolv|address)\w*"
    r"|open|reserved|undetermined|missing)\b"
)
# Lacking the first, or having the second, only ever turns an analysis into a doubt.
_WEIGHS = re.compile(
    r"(?i)\b(?:can(?:not)?|could|may|might|must|should|will|would|is|are|has no|probabl\w+|risks?"
    r"|(?:un)?likely|because|since|so|therefore|thus|if|unless|makes?|means?|meets?|needs?)\b|n't"
)
_ONLY_ASKS = re.compile(
    r"(?i)\b(?:ask(?:s|ed)|wants? to know|(?:addresses|considers|examines) whether)\b|\?\W*$"
)
_OPENING = 12


def does(reader: Reader, act: str, texts: Sequence[Span]) -> list[Truth]:
    return [each.truth for each in reader.read(act, [span.text for span in texts])] if texts else []


def gives_analysis(reader: Reader, texts: Sequence[Span]) -> list[Truth]:
    """The facts and the question have the words of an analysis, but weigh nothing."""
    found = []
    rules, assessments = does(reader, "states_rule", texts), does(reader, "applies_rule", texts)
    for text, states, applies in zip(texts, rules, assessments, strict=True):
        weighs = Truth.of(bool(_WEIGHS.search(text.text)) or not states.no) | Truth.UNSURE
        answers = Truth.of(not _ONLY_ASKS.search(text.text)) | Truth.UNSURE
        found.append((states | (applies & weighs)) & answers)
    return found


def _admits(reader: Reader, act: str, texts: Sequence[Span]) -> list[Truth]:
    """An admission speaks of the work: "she has been shut out since" may only sound like one."""
    truths = does(reader, act, texts)
    for index, text in enumerate(texts):
        words = text.text.split()
        if not _OF_THE_WORK.search(text.text):
            truths[index] &= Truth.UNSURE
        elif len(words) > 2 * _OPENING and truths[index].no:
            # A long account of the subject can drown the admission that opens it.
            opening = reader.read(act, [" ".join(words[:_OPENING])])[0]
            truths[index] = Truth.UNSURE if opening.yes else Truth.NO
    return truths


def says_sources_lack(reader: Reader, texts: Sequence[Span]) -> list[Truth]:
    return _admits(reader, "lacks_authority", texts)


def admits_gap(reader: Reader, texts: Sequence[Span]) -> list[Truth]:
    both = zip(says_sources_lack(reader, texts), _admits(reader, "leaves_open", texts), strict=True)
    return [lacks | is_open for lacks, is_open in both]
