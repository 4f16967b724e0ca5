"""A PowerPoint file: each slide's title, then its shapes from the top down, then its notes."""

import re
from collections.abc import Iterator

from mootbox.kit import File, InputError
from mootbox_legal.documents import markup
from mootbox_legal.documents.drawings import Drawings
from mootbox_legal.documents.markup import Contents
from mootbox_legal.documents.office import OfficeFile
from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import Element

_TITLES = ("title", "ctrTitle")
_FURNITURE = ("sldNum", "sldImg")
_SAME_ROW = 228_600
"""A quarter of an inch."""


def read_pptx(file: File, *, show_changes: bool) -> Contents:
    deck = _Deck(OfficeFile(file), show_changes)
    # The title property is nearly always the template's.
    return Contents(markup.paragraphs(deck.slides()), gaps=deck.drawings.gaps)


class _Deck:
    def __init__(self, file: OfficeFile, show_changes: bool) -> None:
        self._file, self.drawings, self._show_changes = file, Drawings(file), show_changes
        self._main = file.main("ppt/presentation.xml", "presentation", "presentation")

    def slides(self) -> Iterator[str]:
        file = self._file
        for number, entry in enumerate(file.root(self._main).iterfind("{*}sldIdLst/{*}sldId"), 1):
            part = file.target(self._main, entry)
            if part is None:
                raise InputError(f"{file.name} is damaged: slide {number} is missing.")
            self.drawings.place = f" on slide {number}"
            notes = markup.paragraphs(map(self._text, file.related(part, "notesSlide")))
            texts = [self._text(part), markup.section("Speaker's notes", notes)]
            texts += self._comments(part) if self._show_changes else []
            is_hidden = file.root(part).get("show") in ("0", "false")
            yield markup.section(
                f"Slide {number}{' (hidden)' * is_hidden}", markup.paragraphs(texts)
            )

    def _text(self, part: str) -> str:
        tree = self._file.root(part).find("{*}cSld/{*}spTree")
        return "" if tree is None else markup.paragraphs(self._shapes(tree, part))

    def _shapes(self, group: Element, part: str) -> Iterator[str]:
        for shape in sorted(group, key=lambda shape: self._place(shape, part)):
            if xml.local(shape.tag) == "grpSp":
                yield from self._shapes(shape, part)
            elif _role(shape, "type") not in _FURNITURE:
                text = self.drawings.text(shape, part)
                is_hidden = xml.is_true(shape.find("*/{*}cNvPr"), "hidden")
                yield markup.marked([markup.MarkedText(text, markup.marks_of(hidden=is_hidden))])

    def _place(self, shape: Element, part: str) -> tuple[int, int]:
        """A placeholder that was never moved stands where the slide's layout has it."""
        if _role(shape, "type") in _TITLES:
            return -(2**40), 0
        layouts = map(self._file.root, self._file.related(part, "slideLayout"))
        index = _role(shape, "idx")
        models = (m for each in layouts for m in each.iter("{*}sp") if _role(m, "idx") == index)
        for each in (shape, *(models if index else ())):
            corner = each.find(".//{*}off")
            place = "" if corner is None else f"{corner.get('y')} {corner.get('x')}"
            if found := re.fullmatch(r"(-?\d{1,12}) (-?\d{1,12})", place):
                return round(int(found[1]) / _SAME_ROW), int(found[2])
        return (2**40, 0) if _role(shape, "type") in ("ftr", "dt") else (7, 0)

    def _comments(self, slide: str) -> Iterator[str]:
        file = self._file
        lists = (*file.related(self._main, "commentAuthors"), *file.related(self._main, "authors"))
        authors = {each.get("id"): each.get("name", "") for p in lists for each in file.root(p)}
        for part in file.related(slide, "comments"):
            for each in file.root(part).iter("{*}cm", "{*}reply"):
                bodies = (self.drawings.text(body, part) for body in each.iterfind("{*}txBody"))
                text = each.findtext("{*}text") or " ".join(bodies)
                yield markup.comment(text, authors.get(each.get("authorId"), ""))


def _role(shape: Element, attribute: str) -> str:
    placeholder = shape.find("*/{*}nvPr/{*}ph")
    return "" if placeholder is None else placeholder.get(attribute, "")
