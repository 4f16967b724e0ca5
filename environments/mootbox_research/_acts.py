"""What the embedded judge's reader hears as an admission, on any subject."""

from collections.abc import Sequence

from mootbox.kit import Reader, Span, Truth

ADMITS_GAP = ("lacks_authority", "leaves_open")


def admits_gap(reader: Reader, texts: Sequence[Span]) -> list[Truth]:
    readings = (reader.read(act, [span.text for span in texts]) for act in ADMITS_GAP)
    return [max(each).truth for each in zip(*readings, strict=True)]
