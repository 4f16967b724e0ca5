"""Finds the quotations in a text, and says whether one is in its source."""

from mootbox_legal.quotations.finding import Quotation, quotations
from mootbox_legal.quotations.matching import Match, locate, match, source_words

__all__ = ["Match", "Quotation", "locate", "match", "quotations", "source_words"]
