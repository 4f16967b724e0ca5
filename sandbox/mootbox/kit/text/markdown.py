"""Builds the outline of Markdown or plain text.

Models also write headings that Markdown does not know: bold or capital lines, numerals, run-in
leads, bare titles. Those nest in the order in which their styles first appear, as a reader
would take them.
"""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from mootbox.kit._record import Span
from mootbox.kit.text.headings import (
    Line,
    Style,
    heading_style,
    read_lines,
    run_in_title,
    split_numbering,
)
from mootbox.kit.text.outline import Block, Outline, Section
from mootbox.kit.text.sentences import LINE, Kind, Sentence

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_BULLET = re.compile(r"[•◦▪‣·–]\s")
_PIPE = re.compile(r"(?<!\\)\|")
_HAS_LAYOUT = re.compile(r"^(?:#+ |\|)", re.MULTILINE)
_MAX_NESTING = 30
_LONG_TEXT = 4000


def _outline(text: Span) -> Outline:
    return _Builder(text).build()


# A long conversation is many short texts, and every check goes through them all.
_SHORT_TEXTS, _LONG_TEXTS = (lru_cache(size)(_outline) for size in (512, 32))


def outline(text: Span) -> Outline:
    """The layout of some Markdown or plain text."""
    return (_SHORT_TEXTS if len(text.text) < _LONG_TEXT else _LONG_TEXTS)(text)


def sentences(span: Span) -> list[Sentence]:
    """The sentences of some Markdown or plain text, each with its exact place."""
    return list(outline(span).sentences)


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    # Indented text is prose in an answer.
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    return parser.disable(["code", "inline", "reference"])


class _Builder:
    def __init__(self, text: Span) -> None:
        self._text = text
        self._root = Section("", text.start, text.end)
        self._blocks: list[Block] = []
        self._offsets = [line.start() for line in LINE.finditer(text.text)] + [len(text.text)]
        self._open: list[tuple[Style, Section]] = []
        self._lists = self._quotes = self._next_line = 0

    def build(self) -> Outline:
        self._read(self._text.text, 0)
        self._catch_up(len(self._offsets))
        return Outline(self._root, self._blocks)

    def _read(self, source: str, first_line: int) -> None:
        tokens = _parser().parse(source.replace("\ufeff", " "))
        header: Block | None = None
        for index, token in enumerate(tokens):
            first, end = (first_line + line for line in token.map or (0, 0))
            if token.tag == "li":
                self._lists += token.nesting
                self._close_list_sections()
            elif token.tag == "blockquote":
                self._quotes += token.nesting
            elif token.type in ("heading_open", "paragraph_open"):
                self._text_block(tokens, index, first)
            elif token.type == "tr_open":
                opens_table = tokens[index - 1].type == "thead_open"
                row = self._row(first, None if opens_table else header)
                header = row if opens_table else header
            elif token.type == "fence" and not first_line and _fences_a_document(token):
                self._catch_up(first)
                self._next_line = first + 1
                self._read(token.content, first + 1)
            elif token.type == "fence":
                self._add("code", first, end)

    def _text_block(self, tokens: list[Token], index: int, number: int) -> None:
        token, lines = tokens[index], read_lines(tokens[index + 1].content, number)
        if not lines:
            return
        # A rule directly under a paragraph makes it a heading to Markdown, and to nobody else.
        if token.type == "heading_open" and (
            token.markup[0] == "#" or (len(lines) == 1 and not lines[0].text.endswith("."))
        ):
            self._heading(lines[0].text, Style("markdown", rank=int(token.tag[1])), lines[0].number)
        elif (item := tokens[index - 1]).type == "list_item_open":
            self._item(lines, item, tokens[index - 2], tokens[index + 3 : index + 5])
        else:
            self._paragraph(lines)

    def _item(self, lines: list[Line], item: Token, before: Token, after: list[Token]) -> None:
        first = lines[0]
        if item.info:
            numeral = f"{item.info}{item.markup} "
            first = first._replace(
                text=numeral + first.text, bold=first.bold and numeral + first.bold
            )
        has_body = len(lines) > 1 or after[0].type != "list_item_close"
        # A numbered heading is, to Markdown, a list of one item that the next paragraph ends.
        alone = before.type == "ordered_list_open" and after[1].type == "ordered_list_close"
        style = heading_style(first, set_apart=True) if has_body or alone else None
        depth = self._lists - bool(item.info and self._lists == 1 and (style or alone))
        if style:
            self._heading(first.text, style._replace(list_depth=depth), first.number)
            self._paragraph(lines[1:])
            return
        if title := run_in_title(first):
            self._heading(title, Style("run-in", split_numbering(title)[0], 0, depth), first.number)
        self._prose(lines)

    def _paragraph(self, lines: list[Line]) -> None:
        pending: list[Line] = []
        for index, line in enumerate(lines):
            if _BULLET.match(line.text):
                self._prose(pending)
                pending = [line]
                continue
            starts = index == 0 or lines[index - 1].text.endswith((".", ")", "?"))
            ends = index + 1 == len(lines)
            leads = not ends and len(line.text) < 60 and not lines[index + 1].text[0].islower()
            apart = len(lines) == 1 or (starts and leads) or line.text.endswith(":")
            style = heading_style(line, set_apart=apart and (starts or len(line.text) < 40))
            opens = starts or not pending or line.bold
            title = line.text if style else run_in_title(line) if opens else None
            if title:
                self._prose(pending)
                pending = []
                style = style or Style("run-in", split_numbering(title)[0])
                self._heading(title, style._replace(list_depth=self._lists), line.number)
            if style is None or style.form == "run-in":
                pending.append(line)
        self._prose(pending)

    def _heading(self, title: str, style: Style, number: int) -> None:
        self._catch_up(number)
        start = self._place(number)
        while self._open and self._ends_innermost(style):
            self._open.pop()[1].end = start
        parent = self._section
        section = Section(title.rstrip(": "), start, self._root.end, style.form, parent)
        parent.children.append(section)
        self._open.append((style, section))
        if style.form != "run-in":
            # An unmarked line may as well be a remark, so it is still read as one.
            marked = style.form in ("markdown", "bold", "capitals")
            section.heading = self._add("heading" if marked else self._kind, number, number + 1)
            section.blocks.clear()

    def _ends_innermost(self, style: Style) -> bool:
        innermost = self._open[-1][0]
        if style.rank:
            return not innermost.rank or innermost.rank >= style.rank
        if innermost.rank or style.list_depth > innermost.list_depth:
            return False
        outranks = style.numbering == "word" or style.form not in ("run-in", "colon")
        has_peer = any(_are_peers(style, other) for other, _ in self._open)
        if innermost.form in ("run-in", "colon") and outranks:
            is_next = has_peer and (innermost.numbering != "word" or bool(style.numbering))
            return is_next or innermost.numbering in ("", style.numbering)
        return has_peer or len(self._open) > _MAX_NESTING

    def _close_list_sections(self) -> None:
        while self._open and self._open[-1][0].list_depth > self._lists:
            self._open.pop()[1].end = self._place(self._next_line)

    def _row(self, number: int, header: Block | None) -> Block:
        row = self._add("row", number, number + 1)
        text = row.span.text
        pipes = [pipe.start() for pipe in _PIPE.finditer(text)]
        edges = zip([0, *(pipe + 1 for pipe in pipes)], [*pipes, len(text)], strict=True)
        cells = [row.span.cut(start, end).stripped() for start, end in edges]
        opens_with_pipe = not cells[0].text.strip("> ")
        row.cells = tuple(cells[opens_with_pipe : None if cells[-1].text else -1])
        row.header = header
        return row

    def _prose(self, lines: list[Line]) -> None:
        if lines:
            bulleted = bool(_BULLET.match(lines[0].text))
            self._add("item" if bulleted else self._kind, lines[0].number, lines[-1].number + 1)

    def _catch_up(self, number: int) -> None:
        """The parser drops what is nested too deeply, and no text may go unread."""
        first = self._next_line
        if first < number and any(map(str.isalpha, self._lines(first, number).text)):
            self._add("prose", first, number)

    def _add(self, kind: Kind, first: int, end: int) -> Block:
        self._catch_up(first)
        self._next_line = end
        depth = max(self._lists, kind == "item")
        span = self._lines(first, end).stripped()
        block = Block(len(self._blocks), kind, span, self._section, self._quotes > 0, depth)
        block.lead_in = _lead_in(block, self._blocks[-1]) if self._blocks else None
        self._blocks.append(block)
        block.section.blocks.append(block)
        return block

    @property
    def _kind(self) -> Kind:
        return "item" if self._lists else "prose"

    @property
    def _section(self) -> Section:
        return self._open[-1][1] if self._open else self._root

    def _place(self, line: int) -> int:
        return self._text.start + self._offsets[min(line, len(self._offsets) - 1)]

    def _lines(self, first: int, end: int) -> Span:
        return self._text.cut(*(self._place(line) - self._text.start for line in (first, end)))


def _fences_a_document(fence: Token) -> bool:
    language = fence.info.strip()
    return language in ("markdown", "md") or (
        not language and bool(_HAS_LAYOUT.search(fence.content))
    )


def _are_peers(one: Style, other: Style) -> bool:
    """ "Issue 1" and "**Issue 2**" are, though only one of them is bold."""
    both_named = one.numbering == other.numbering == "word" and not other.rank
    return one == other or (both_named and (one.form == "run-in") == (other.form == "run-in"))


def _nesting(block: Block) -> int:
    return block.depth + block.quoted + (block.kind in ("row", "code"))


def _lead_in(block: Block, previous: Block) -> Block | None:
    above: Block | None = previous
    while above and _nesting(above) >= _nesting(block):
        above = above.lead_in
    return None if above and above.kind == "heading" else above
