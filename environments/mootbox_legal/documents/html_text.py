"""The text that a browser would show for a page."""

import re
from dataclasses import dataclass, field, replace

from lxml import etree

from mootbox.kit import File, InputError, decode_text
from mootbox_legal.documents import markup
from mootbox_legal.documents.html_styles import StyleSheet, marks_in
from mootbox_legal.documents.markup import DELETED, HIDDEN, INSERTED, Cell, Contents, MarkedText
from mootbox_legal.docx.numbering import spell
from mootbox_legal.docx.tables import MOST_COLUMNS
from mootbox_legal.docx.xml import Element, integer
from mootbox_legal.symbol_fonts import as_drawn

_CHARSET = re.compile(rb"""<meta[^<>]{0,200}charset=["']?([\w-]{1,30})""", re.IGNORECASE)
_UNSEEN = frozenset({"script", "style", "template", "noscript", "svg", "title"})
_BLOCKS = frozenset(
    {"address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "div"}
    | {"dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4"}
    | {"h5", "h6", "header", "hr", "legend", "li", "main", "nav", "ol", "p", "pre", "section"}
    | {"summary", "table", "tr", "td", "th", "ul"}
)
_LIST_TYPES = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_LIST_STYLES = {
    **dict.fromkeys(("lower-alpha", "lower-latin"), "lowerLetter"),
    **dict.fromkeys(("upper-alpha", "upper-latin"), "upperLetter"),
    "lower-roman": "lowerRoman",
    "upper-roman": "upperRoman",
    "none": "none",
}


def read_page(file: File, *, show_changes: bool) -> Contents:
    named = _CHARSET.search(file.data, 0, 4096)
    html = decode_labelled(file.data, file.name, named[1].decode() if named else None)
    return read_html(html, file.name, show_changes=show_changes)


def decode_labelled(data: bytes, name: str, charset: str | None) -> str:
    """For a page or an email. As in a browser, several names of code pages mean the default."""
    is_default = re.fullmatch(r"(?i)utf-?(?:8|16|32).*|.*ascii|latin-?1|iso-?8859-1", charset or "")
    return decode_text(data, name, declared=None if is_default else charset)


def read_html(html: str, name: str, *, show_changes: bool, is_mail: bool = False) -> Contents:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, no_network=True)
    # A browser shows what follows these tags, and the parser would drop it.
    html = re.sub(r"(?i)</(?:body|html)\s{0,9}>", "", html)
    root = etree.fromstring(html.encode("utf-8", "replace"), parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise InputError(f"{name} cannot be read as HTML: its tags are nested too deeply.")
    if root is None:
        return Contents("")
    text = _Page(StyleSheet(root), show_changes, is_mail).read(root)
    return Contents(text, markup.one_line(root.findtext("head/title") or ""))


@dataclass
class _Table:
    rows: list[list[Cell]] = field(default_factory=list)
    below: dict[int, tuple[int, Cell]] = field(default_factory=dict)
    """By column: the row before which a merged cell ends, and what stands for it until then."""

    def start_row(self) -> None:
        self.below = {at: held for at, held in self.below.items() if held[0] > len(self.rows)}
        self.rows.append([])
        self._pass_merged()

    def add(self, text: str, element: Element) -> None:
        if not self.rows:
            self.start_row()
        span = min(integer(element.get("colspan"), 1) or 1, MOST_COLUMNS)
        cell = Cell(text, self._next_column(), span)
        end = len(self.rows) - 1 + integer(element.get("rowspan"), 1)
        self.rows[-1].append(cell)
        self.below[cell.column] = end, cell._replace(text="", continues=bool(text))
        self._pass_merged()

    def _next_column(self) -> int:
        return sum(self.rows[-1][-1][1:3]) if self.rows[-1] else 0

    def _pass_merged(self) -> None:
        while held := self.below.get(self._next_column()):
            self.rows[-1].append(held[1])


@dataclass(frozen=True)
class _Context:
    """What an element passes on to its content."""

    out: list[MarkedText]
    marks: frozenset[str] = frozenset()
    font: str = ""
    is_white: bool = False
    has_backdrop: bool = False
    keeps_lines: bool = False
    table: _Table | None = None


class _Page:
    """Walks without recursion, since old pages leave hundreds of tags open."""

    def __init__(self, styles: StyleSheet, show_changes: bool, is_mail: bool) -> None:
        self._styles, self._show_changes, self._is_mail = styles, show_changes, is_mail
        self._counts: dict[Element, int] = {}

    def read(self, root: Element) -> str:
        page = _Context([])
        pending: list[tuple[Element, _Context, _Context | None]] = [(root, page, None)]
        while pending:
            element, outer, inner = pending.pop()
            if inner is not None:
                self._close(element, outer, inner)
            elif not isinstance(element.tag, str):
                self._comment(element.text or "", outer)
            elif element.tag not in _UNSEEN:
                inner = self._open(element, outer)
                pending.append((element, outer, inner))
                if element.tag != "select":
                    self._write(element.text, inner)
                    pending += [(child, inner, None) for child in reversed(element)]
                continue
            self._write(element.tail, outer)
        return _text_of(page.out)

    def _open(self, element: Element, outer: _Context) -> _Context:
        tag, style = element.tag, self._styles.of(element)
        marks = outer.marks | marks_in(style)
        if tag == "del" or (tag == "ins" and self._show_changes):
            marks = outer.marks | {DELETED if tag == "del" else INSERTED}
        is_cell = tag in ("td", "th") and outer.table is not None
        is_apart = is_cell or tag == "table" or self._is_quotation(element)
        inner = replace(
            outer,
            out=[] if is_apart else outer.out,
            marks=marks,
            font=style.get("font-family", outer.font).partition(",")[0].strip("'\" "),
            is_white=style["color"] == "white" if "color" in style else outer.is_white,
            has_backdrop=outer.has_backdrop or style.get("background", "white") != "white",
            keeps_lines=outer.keeps_lines or style.get("white-space", "").startswith("pre"),
            table=_Table() if tag == "table" else None if is_cell else outer.table,
        )
        if tag == "tr" and outer.table:
            outer.table.start_row()
        elif tag == "br":
            outer.out.append(MarkedText("\n"))
        elif tag in _BLOCKS and not is_cell:
            outer.out.append(MarkedText("\n\n"))
        self._write(self._label(element, style) if tag == "li" else _value(element), inner)
        return inner

    def _close(self, element: Element, outer: _Context, inner: _Context) -> None:
        if inner.out is not outer.out:
            text = _text_of(inner.out)
            if element.tag == "table" and inner.table:
                rows = inner.table.rows
                text = markup.paragraphs([text, markup.table(rows, compact=len(rows) > 1)])
            elif element.tag == "blockquote":
                text = "\n".join(f"> {line}" for line in text.split("\n"))
            elif outer.table:
                outer.table.add(text, element)
                return
            outer.out.append(MarkedText(text))
        if element.tag in _BLOCKS:
            outer.out.append(MarkedText("\n\n"))

    def _is_quotation(self, element: Element) -> bool:
        return self._is_mail and element.tag == "blockquote"

    def _write(self, text: str | None, context: _Context) -> None:
        if not text or (DELETED in context.marks and not self._show_changes):
            return
        text = as_drawn(text, context.font).replace("\u00ad", "")
        is_unseen = context.is_white and not context.has_backdrop
        marks = context.marks | {HIDDEN} if is_unseen else context.marks
        context.out.append(
            MarkedText(text if context.keeps_lines else re.sub(r"\s+", " ", text), marks)
        )

    def _comment(self, text: str, context: _Context) -> None:
        # Office writes its own markup in conditional comments.
        is_markup = text.lstrip().startswith(("[if", "[endif", "?", "StartFragment", "EndFragment"))
        if self._show_changes and not is_markup:
            context.out.append(MarkedText(markup.comment(text)))

    def _label(self, item: Element, style: dict[str, str]) -> str:
        parent = item.getparent()
        if parent is None or parent.tag != "ol":
            return ""
        following = self._counts.get(parent, integer(parent.get("start"), 1))
        number = integer(item.get("value"), following)
        self._counts[parent] = number + 1
        named = (self._styles.of(parent) | style).get("list-style-type", "")
        kind = _LIST_STYLES.get(named) or _LIST_TYPES.get(parent.get("type", ""), "decimal")
        return "" if kind == "none" else f"{spell(number, kind)}. "


def _value(element: Element) -> str:
    """What a form's control shows."""
    if element.tag == "select":
        options = list(element.iter("option"))
        chosen = [each for each in options if each.get("selected") is not None]
        shown = chosen or options[: element.get("multiple") is None]
        return ", ".join(markup.one_line(each.text or "") for each in shown)
    if element.tag != "input":
        return ""
    kind = element.get("type", "").lower()
    if kind in ("checkbox", "radio"):
        return "☐ " if element.get("checked") is None else "☒ "
    return "" if kind in ("hidden", "password") else element.get("value", "")


def _text_of(spans: list[MarkedText]) -> str:
    text = markup.tidy("\n".join(map(markup.one_line, markup.marked(spans).splitlines())))
    # An empty cell keeps its spaces, as in the other formats.
    return re.sub(r"(?m)(?:^|(?<=\| ))(?=\| )", " ", text)
