"""Each mention of a branch: which agreements it is about, and whether it is a label or a sentence.

It is about the agreements beside it and the one that it stands under, or else those that are listed
under it. No word here decides a verdict: each only keeps a name from being taken at face value.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from mootbox.kit import Block, Span, clauses, figures, outline, value_of
from mootbox_deals._answer.names import Name, Names
from mootbox_deals._answer.pieces import NO_WORD, Piece, piece_of, pieces

Form = Literal["label", "sentence", "general", "aside", "unclear"]
"""A label is a name that stands by itself. A general sentence speaks of all the branch's outputs,
or of "one or the other". An aside follows a title's list or a sentence, and may not belong to it.
What is unclear would mislead the embedded judge."""

_HEDGE = re.compile(
    r"(?i)\b(?:no|not|none|neither|never|n/a|without|instead|skip\w*|omit\w*|reject\w*|other|if"
    r"|would|un(?:used|need\w*|necessary)|alternative|consider\w*|initial\w*|previous\w*)\b|n't"
)
_CONTRAST = re.compile(
    r"(?i)\b(?:but|despite|though|although|rather|could|might|nothing|in lieu|bypass\w*)\b"
)
_SEPARATOR = re.compile(r"[:;,.|=()\[\]→⇒—–<>]|\s-+\s")
_NOTHING = re.compile(
    r"(?i)\W*?(?:no|none|null|false|n/?a|not (?:applicable|required|needed)|[✗✘❌]|(?<=:) [—–-])"
    r"(?: \([^()]*\))?\W*?(?:,.*)?"
)
_COUNT = re.compile(r"\W*\d+\W*")
_DENIAL = re.compile(r"(?i)\W*(?:not|none|n/a|skipped|omitted)\b")
_BESIDES = re.compile(r"(?i)\b(?:too|also|as well|add(?:ed|ition\w*)|extra|alongside)\b")
_OR = re.compile(r"\W* or (?:an? |the )?\W*")
_REACH = 300  # characters on either side of a name in which it is read


class Mention(NamedTuple):
    branch: str
    agreements: tuple[str, ...]
    """Those that it is about; none if that is not known."""
    is_placed: bool
    """Whether the layout ties it to them, where prose only suggests them."""
    form: Form
    piece: Piece

    def is_tally(self, totals: Mapping[str, int]) -> bool:
        """Whether it rightly says how many took the branch. Under an agreement, one number may be
        there by chance, so it takes those of two branches."""
        numbers = [each.value for each in figures(Span("", 0, self.piece.text))]
        counted = {each for each in self.piece.branches if value_of(str(totals[each])) in numbers}
        is_of_none = self.form == "sentence" and not self.piece.agreements
        return is_of_none and self.branch in counted and len(counted) > self.is_placed

    @property
    def is_set_aside(self) -> bool:
        """Whether a word of the sentence may keep the branch from the agreement beside it."""
        at = next(each.span.start for each in self.piece.names if each.id == self.branch)
        own = next(each for each in clauses(Span("", 0, self.piece.text)) if at < each.end)
        return bool(_HEDGE.search(own.text) or _CONTRAST.search(self.piece.text))


def mentions(text: Span, names: Names) -> Iterator[Mention]:
    """Goes down the text, keeping the agreement and the title that each piece stands under."""
    found = [piece for block in outline(text).blocks for piece in pieces(block, names)]
    entries = {piece.block: piece for piece in reversed(found) if piece.is_entry}
    above_entries = {frame for block in entries for frame in block.frames()}
    subject: Piece | None = None
    title, first, lead = None, None, None
    for piece, after in zip(found, [*found[1:], None], strict=False):
        block, frames = piece.block, set(piece.block.frames())
        subject = subject if subject and _reaches(subject, piece) else None
        if block.header and any(each.is_agreement for each in names.within(block.header.words)):
            subject = piece if piece.agreements else None  # each column is another's
        elif block.cells:
            subject = entries.get(block, subject)
        elif piece.is_entry or (piece.agreements and not (subject and subject.is_entry)):
            subject = piece
        if piece.is_title and frames.isdisjoint(entries):
            leads = after and after.is_entry and (after.block.depth or after.block is block)
            # "Notices" may be a branch's, though "Notes" may be any.
            is_noun = re.fullmatch(r"\w+s:?", piece.text) and names.within(piece.text)
            if (len(piece.branches) == 1 or is_noun) and (leads or block in above_entries):
                subject, title, first = None, piece, None
                continue
            title = title if title and title.block in frames else None
        yield from _said_in(piece, piece if piece.is_bare and piece.agreements else subject, after)
        if title and piece is subject and (piece.is_entry or block.depth):
            first = first or block
            yield from _listed_under(title, piece, first, names)
        elif piece.branches:
            lead = piece if len(piece.branches) == 1 and subject is None else None
        elif lead and lead.block is block and piece.agreements:
            # After "Six got a memo", the rest of the paragraph may say which.
            yield Mention(min(lead.branches), _ids(piece.agreements), False, "aside", piece)


def _reaches(subject: Piece, piece: Piece) -> bool:
    """An item or a row covers what is nested in it, and a heading all up to one on another matter.
    A paragraph covers the labels after it, but any other words may be on an unknown agreement."""
    above, block = subject.block, piece.block
    if above is block or above in block.frames():
        return True
    if above.kind in ("item", "row"):
        return above.span.text[0].isdigit() and block.span.text[0] in "-*•" and bool(block.depth)
    is_label = bool(piece.branches and NO_WORD.fullmatch(piece.gaps[0]))
    if piece.is_heading:
        return bool(piece.branches) and block.section.form != "markdown"
    return is_label or subject.is_heading or (len(above.sentences) == 1 and not subject.branches)


def _listed_under(title: Piece, entry: Piece, first: Block, names: Names) -> Iterator[Mention]:
    """Read as "title: agreement". That is sure only of a plain entry, set out like the first."""
    block, section = entry.block, entry.block.section
    shapes = {(b.kind, b.depth, b is title.block, next(b.frames(), None)) for b in (first, block)}
    if len(shapes) > 1 and title.block not in block.frames():
        return
    is_apart = len(shapes) > 1 and section.form != "markdown"
    has_own = any(each.kind == "title" for each in names.within(block.words))
    is_hedged = _is_hedged(entry.text[entry.subjects[-1].span.end :], words=2)
    is_plain = len(shapes) == 1 and entry.is_entry and entry.is_list and not (has_own or is_hedged)
    is_aside = (is_apart or has_own) and not _BESIDES.search(f"{title.text} {section.title}")
    text = f"{title.text.rstrip(':.')}: {', '.join(_ids(entry.subjects))}"
    piece = piece_of(entry.span, block, names, text, is_of_branches=True)
    for each in _said_in(piece, piece, None):
        form: Form = each.form if is_plain else "unclear"
        yield each._replace(form="aside" if is_aside or not title.branches else form)


def _said_in(piece: Piece, subject: Piece | None, after: Piece | None) -> Iterator[Mention]:
    gaps = [gap[:_REACH] + gap[_REACH:][-_REACH:] for gap in piece.gaps]
    if after and piece.is_bare and not (piece.names[1:] or piece.block.cells or after.is_entry):
        gaps[1] = f": {after.text[:_REACH]}"  # what follows a bare name is its value
    for name, left, right in zip(piece.names, gaps, gaps[1:], strict=False):
        if name.is_agreement or not (form := _form(piece, name, left, right)):
            continue
        about, is_placed = _about(piece, subject, is_label=form == "label")
        is_placed &= piece is subject or not (name.is_plural or _COUNT.fullmatch(right))
        if form != "label" and _BESIDES.search(piece.text) and not _HEDGE.search(piece.text):
            form = "sentence" if is_placed and form != "unclear" else "unclear"
        yield Mention(name.id, about, is_placed, form, piece)


def _form(piece: Piece, name: Name, left: str, right: str) -> Form | None:
    """None for a label with nothing under it, as in "Risk summary: n/a"."""
    stands_alone = NO_WORD.fullmatch(_SEPARATOR.split(left)[-1] + _SEPARATOR.split(right)[0])
    if stands_alone and _NOTHING.fullmatch(right):
        return None
    if (
        stands_alone
        and not _DENIAL.match(right)
        and (piece.agreements or not _COUNT.fullmatch(right))
    ):
        is_caption = name.kind == "noun" and right[:1] == ":" and not piece.block.cells
        is_hedged = _HEDGE.search(f"{piece.gaps[0]} {left}") or _is_hedged(right)
        return "unclear" if name.kind == "allusion" or is_caption or is_hedged else "label"
    # As in "the memos", "every memo and summary" or "a memo or a summary".
    determiners = "each|every|the|all|these|those" if name.is_plural else "each|every"
    is_one_phrase = len(piece.names) == 1 or " and " in (left, right)
    is_of_all = is_one_phrase and re.search(rf"(?i)\b(?:{determiners}) $", piece.gaps[0])
    is_choice = len(piece.branches) > 1 and (_OR.fullmatch(left) or _OR.fullmatch(right))
    return "general" if (is_of_all or is_choice) and not piece.agreements else "sentence"


def _about(piece: Piece, subject: Piece | None, *, is_label: bool) -> tuple[tuple[str, ...], bool]:
    """A label is on an entry's subjects alone, and a sentence on every agreement that it names."""
    if subject is None:
        return (), False
    own = _ids(subject.subjects)
    others = [] if is_label and piece is subject and piece.is_entry else piece.agreements
    about = _ids([*(subject.subjects if subject.is_entry else subject.agreements), *others])
    is_set_out = subject.is_entry or subject is piece
    return about, is_set_out and about == own and (subject.is_list if is_label else len(own) == 1)


def _ids(names: list[Name]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.id for each in names))


def _is_hedged(text: str, words: int = 6) -> bool:
    return bool(_HEDGE.search(" ".join(re.findall(r"[\w/']+", text[:_REACH])[:words])))
