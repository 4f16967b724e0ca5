"""What a page draws besides text: rules, filled areas and pictures."""

import itertools
from collections.abc import Iterator
from ctypes import addressof, c_float, c_int, c_uint
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from mootbox_legal.documents.pdf.shapes import Box, Matrix

_THICKEST_RULE = 2.5
_MOST_SEGMENTS = 5_000
"""A page with more is a drawing, or text that was turned into outlines."""


class Fill(NamedTuple):
    box: Box
    order: int
    is_dark: bool


class Layer(NamedTuple):
    order: int
    is_small_overlay: bool
    """As a form's values are, once they have been flattened into the page."""


@dataclass
class Artwork:
    across: list[Box] = field(default_factory=list)
    down: list[Box] = field(default_factory=list)
    fills: list[Fill] = field(default_factory=list)
    squares: list[Box] = field(default_factory=list)
    """Outlines that have the size of a check box."""
    pictures: list[Box] = field(default_factory=list)
    layers: dict[int, Layer] = field(default_factory=dict)
    """For each text object, by its address."""
    curves: int = 0
    _segments: int = 0

    @classmethod
    def of(cls, page: Any, upright: Matrix) -> "Artwork":
        art = cls()
        count = pdfium.FPDFPage_CountObjects(page)
        objects = (pdfium.FPDFPage_GetObject(page, at) for at in range(count))
        for order, (item, outer, is_small) in enumerate(_flattened(objects, upright, False)):
            kind = pdfium.FPDFPageObj_GetType(item)
            if kind == pdfium.FPDF_PAGEOBJ_TEXT:
                art.layers[addressof(item.contents)] = Layer(order, is_small)
            elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:
                art.pictures.append(_bounds(item, outer))
            elif kind == pdfium.FPDF_PAGEOBJ_PATH:
                art._add_path(item, outer, order)
        return art

    @property
    def is_a_drawing(self) -> bool:
        return self.curves > 500 or self._segments > _MOST_SEGMENTS

    def _add_path(self, path: Any, outer: Matrix, order: int) -> None:
        fill, stroke = c_int(), c_int()
        pdfium.FPDFPath_GetDrawMode(path, fill, stroke)
        self._segments += pdfium.FPDFPath_CountSegments(path)
        if self._segments > 4 * _MOST_SEGMENTS:
            return
        lightness = paleness(pdfium.FPDFPageObj_GetFillColor, path)
        is_stroked = stroke and paleness(pdfium.FPDFPageObj_GetStrokeColor, path) < 0.98
        for points in self._outlines(path, _matrix(path).then(outer)):
            xs, ys = zip(*points, strict=True)
            box = Box(min(xs), min(ys), max(xs), max(ys))
            if fill and min(box.width, box.height) > _THICKEST_RULE:
                self.fills.append(Fill(box, order, lightness < 0.4))
            elif fill and lightness < 0.98:
                self._add_rule(box)
            if is_stroked:
                corners = {(round(x), round(y)) for x, y in points}
                is_upright = len(corners) == 4 and len({x for x, _ in corners}) == 2
                if is_upright and 6 < box.width < 20 and abs(box.width - box.height) < 1.5:
                    self.squares.append(box)
                for start, end in itertools.pairwise(points):
                    self._add_rule(Matrix().box(*start, *end))

    def _outlines(self, path: Any, matrix: Matrix) -> Iterator[list[tuple[float, float]]]:
        points: list[tuple[float, float]] = []
        x, y = c_float(), c_float()
        for at in range(pdfium.FPDFPath_CountSegments(path)):
            segment = pdfium.FPDFPath_GetPathSegment(path, at)
            kind = pdfium.FPDFPathSegment_GetType(segment)
            if kind == pdfium.FPDF_SEGMENT_MOVETO and points:
                yield points
                points = []
            self.curves += kind == pdfium.FPDF_SEGMENT_BEZIERTO
            pdfium.FPDFPathSegment_GetPoint(segment, x, y)
            points.append(matrix.point(x.value, y.value))
        if points:
            yield points

    def _add_rule(self, box: Box) -> None:
        if box.height <= _THICKEST_RULE < box.width:
            self.across.append(box)
        elif box.width <= _THICKEST_RULE < box.height:
            self.down.append(box)


def paleness(read_colour: Any, item: Any) -> float:
    """From 0 for black to 1 for white, or for a colour that is transparent."""
    red, green, blue, alpha = c_uint(), c_uint(), c_uint(), c_uint(255)
    read_colour(item, red, green, blue, alpha)
    return 1 - (1 - min(red.value, green.value, blue.value) / 255) * alpha.value / 255


def _flattened(objects: Any, outer: Matrix, is_small: bool) -> Iterator[tuple[Any, Matrix, bool]]:
    """In the order of painting. PDFium bounds how deeply forms nest."""
    for item in objects:
        if pdfium.FPDFPageObj_GetType(item) == pdfium.FPDF_PAGEOBJ_FORM:
            count = pdfium.FPDFFormObj_CountObjects(item)
            inside = (pdfium.FPDFFormObj_GetObject(item, at) for at in range(count))
            is_low = is_small or _bounds(item, outer).height < 30
            yield from _flattened(inside, _matrix(item).then(outer), is_low)
        else:
            yield item, outer, is_small


def _matrix(item: Any) -> Matrix:
    found = pdfium.FS_MATRIX(1, 0, 0, 1, 0, 0)
    pdfium.FPDFPageObj_GetMatrix(item, found)
    return Matrix(found.a, found.b, found.c, found.d, found.e, found.f)


def _bounds(item: Any, outer: Matrix) -> Box:
    sides = [c_float() for _ in range(4)]
    pdfium.FPDFPageObj_GetBounds(item, *sides)
    return outer.box(*(side.value for side in sides))
