"""What Word, Excel and PowerPoint draw alike: shapes, tables, charts, diagrams and pictures."""

import re
from collections.abc import Iterator

from mootbox_legal.documents import markup
from mootbox_legal.documents.markup import Cell, MarkedText
from mootbox_legal.documents.office import OfficeFile
from mootbox_legal.docx import marks, xml
from mootbox_legal.docx.numbering import spell
from mootbox_legal.docx.tables import MOST_COLUMNS
from mootbox_legal.docx.xml import Element
from mootbox_legal.symbol_fonts import as_drawn

_SQUARE_INCH = 914_400**2
_LARGEST_ORNAMENT = 9 * _SQUARE_INCH
"""A smaller picture is a logo or a signature, and a larger one may be a page."""
_NUMBERING = re.compile(r"(alphaLc|alphaUc|romanLc|romanUc|)\w*?(ParenBoth|ParenR|Period|)$")
_FORMATS = {
    "alphaLc": "lowerLetter",
    "alphaUc": "upperLetter",
    "romanLc": "lowerRoman",
    "romanUc": "upperRoman",
}
_LABELS = {"ParenBoth": "({})", "ParenR": "{})", "Period": "{}."}


class Drawings:
    def __init__(self, file: OfficeFile) -> None:
        self._file = file
        self.gaps: list[str] = []
        self.place = ""
        """Where the reader is, for a gap's wording: " on slide 3", say."""

    def text(self, element: Element, part: str) -> str:
        name = xml.local(element.tag)
        if name == "txBody" or (name == "t" and len(element)):
            return "\n".join(filter(None, _paragraphs(element)))
        if name == "tbl":
            return _table(element)
        if name in ("chart", "relIds"):
            target = self._file.target(part, element, "id" if name == "chart" else "dm")
            if target is None:
                return ""
            root = self._file.root(target)
            if name == "relIds":
                return markup.section("Diagram", markup.tidy("\n".join(_paragraphs(root))))
            return markup.section("Chart", _chart(root)) or self._unread("a chart")
        if name in ("oleObj", "OLEObject"):
            return self._unread("an embedded object")
        if name == "pic":
            return self._picture(element)
        if element.tag == xml.ALTERNATE:
            return next(filter(None, (self.text(branch, part) for branch in element)), "")
        return markup.paragraphs(self.text(child, part) for child in element)

    def _picture(self, picture: Element) -> str:
        size = picture.find(".//{*}xfrm/{*}ext")
        if size is not None:
            width, height = (xml.integer(size.get(side), -1, 12) for side in ("cx", "cy"))
            if min(width, height) >= 0 and width * height < _LARGEST_ORNAMENT:
                return ""
        return self._unread("a picture")

    def _unread(self, what: str) -> str:
        self.gaps.append(f"{what}{self.place} is not read")
        return markup.unread(what)


def _paragraphs(body: Element) -> Iterator[str]:
    counts: dict[int, int] = {}
    for paragraph in body.iter("{*}p"):
        text = markup.marked(map(_span, paragraph)).strip()
        if not text:
            continue
        settings = paragraph.find("{*}pPr")
        level = xml.integer(None if settings is None else settings.get("lvl"), 0)
        numbered = paragraph.find("{*}pPr/{*}buAutoNum")
        counts = {at: count for at, count in counts.items() if at < level + (numbered is not None)}
        if numbered is not None and (form := _NUMBERING.match(numbered.get("type", ""))):
            counts[level] = counts.get(level, xml.integer(numbered.get("startAt"), 1) - 1) + 1
            number = spell(counts[level], _FORMATS.get(form[1], "decimal"))
            text = f"{_LABELS.get(form[2], '{}').format(number)} {text}"
        yield text


def _span(run: Element) -> MarkedText:
    name = xml.local(run.tag)
    if name == "br":
        return MarkedText("\n")
    if name == "m":
        return MarkedText(marks.equation(run))
    text, look = run.findtext("{*}t") or "", run.find("{*}rPr")
    if look is None:
        return MarkedText(text)
    fonts = {xml.local(each.tag): each.get("typeface", "") for each in look}
    text = re.sub("[\uf000-\uf0ff]", lambda sign: as_drawn(sign[0], fonts.get("sym", "")), text)
    baseline = look.get("baseline", "0")
    return MarkedText(
        as_drawn(text, fonts.get("latin", "")),
        markup.marks_of(
            struck=look.get("strike", "noStrike") != "noStrike",
            rise=-1 if baseline.startswith("-") else bool(baseline.strip("0%")),
        ),
    )


def _table(table: Element) -> str:
    def cells(row: Element) -> Iterator[Cell]:
        for column, cell in enumerate(row.iterfind("{*}tc")):
            if not xml.is_true(cell, "hMerge"):
                continues = xml.is_true(cell, "vMerge")
                text = "" if continues else "\n".join(_paragraphs(cell))
                span = min(xml.integer(cell.get("gridSpan"), 1), MOST_COLUMNS)
                yield Cell(text, column, span, continues)

    return markup.table([list(cells(row)) for row in table.iterfind("{*}tr")])


def _chart(root: Element) -> str:
    """Its titles, and the figures that it plots as a row for each series."""

    def points(series: Element, *names: str) -> dict[int, str]:
        found = (point for name in names for point in series.iterfind(f"{{*}}{name}//{{*}}pt"))
        values: dict[int, str] = {}
        for point in found:
            values.setdefault(xml.integer(point.get("idx"), 0), point.findtext("{*}v") or "")
        return values

    rows: list[list[Cell]] = []
    labels: dict[int, str] = {}
    for series in root.iter("{*}ser"):
        if (own := points(series, "cat", "xVal")) != labels:
            labels = own
            rows.append([Cell("", 0), *(Cell(text, at + 1) for at, text in labels.items())])
        values = points(series, "val", "yVal")
        name = series.findtext("{*}tx//{*}v") or ""
        rows.append([Cell(name, 0), *(Cell(text, at + 1) for at, text in values.items())])
    return "\n".join(filter(None, [*_paragraphs(root), markup.table(rows)]))
