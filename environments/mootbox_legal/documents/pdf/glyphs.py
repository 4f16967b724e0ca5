"""A page's characters: where each stands, and whether it can be seen."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterator
from ctypes import addressof, c_double, c_int, create_string_buffer
from functools import cached_property
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from mootbox_legal.documents.markup import HIDDEN
from mootbox_legal.documents.pdf.artwork import Artwork, Layer, paleness
from mootbox_legal.documents.pdf.shapes import Box, Glyph, Matrix
from mootbox_legal.symbol_fonts import UNKNOWN, as_drawn

_TURNS = {0: Matrix(), 90: Matrix(0, -1, 1, 0), 180: Matrix(-1, 0, 0, -1), 270: Matrix(0, 1, -1, 0)}
_HYPHENS = (0x2, 0xAD, 0xFFFE)
_WINGDINGS_BY_PLACE = {0x84: "■", 0x86: "☐"}
"""With no map, PDFium gives a sign's place in the font. Bankruptcy forms use these two."""
_TOO_SMALL_TO_READ = 2
_MOST_PIXELS = 2_000
_LEAST_CONTRAST = 12
_MOST_CHECK_BOXES = 300
_TICKS = frozenset("xX×✓✔✕✖✗✘")


class _Look(NamedTuple):
    """What the characters of one text object share."""

    address: int
    angle: int
    size: float
    font: str
    is_pale: bool
    is_unpainted: bool


class Characters:
    def __init__(self, page: Any) -> None:
        self._page, self._text = page, page.get_textpage()
        self._found = list(self._characters())
        angles = Counter(look.angle for _, _, look in self._found if look)
        self._angle = max(_TURNS, key=angles.__getitem__)
        self.upright = _TURNS[self._angle]
        """Turns the page so that most of its text runs to the right."""
        self.art = Artwork.of(page.raw, self.upright)

    def aslant(self) -> str:
        """Text that runs another way: a watermark, or a stamp up the margin."""
        text, last = "", None
        for _, character, look in self._found:
            if look is None:
                text += " " * (last not in (None, self._angle))
                continue
            if look.angle != self._angle:
                text += character if look.angle == last else "\n" + character
            last = look.angle
        return text

    def glyphs(self) -> Iterator[Glyph]:
        text, upright = self._text.raw, self.upright
        box, x, y = pdfium.FS_RECTF(), c_double(), c_double()
        starts_word, was_hidden = False, False
        for at, character, look in self._found:
            if look is None or character.isspace():
                starts_word = starts_word or character not in "\r\n"
            elif look.angle == self._angle:
                pdfium.FPDFText_GetLooseCharBox(text, at, box)
                pdfium.FPDFText_GetCharOrigin(text, at, x, y)
                left, _, right, _ = upright.box(box.left, box.bottom, box.right, box.top)
                baseline = upright.point(x.value, y.value)[1]
                glyph = Glyph(character, left, right, baseline, look.size, starts_word)
                layer = self.art.layers.get(look.address, Layer(0, False))
                glyph.is_filled_in = layer.is_small_overlay
                glyph.is_recognised = self._is_recognised(glyph, look)
                # A comma is too small to be looked for.
                if character.isalnum() or starts_word:
                    was_hidden = self._is_hidden(glyph, look, layer) and (
                        character.isalnum() or was_hidden
                    )
                if was_hidden:
                    glyph.marks = frozenset({HIDDEN})
                starts_word = False
                yield glyph

    def check_boxes(self, others: list[Glyph]) -> Iterator[Glyph]:
        """Those that are drawn beside text, as Word's are. A field may stand on one instead."""
        squares = {tuple(map(round, box)): box for box in self.art.squares[:_MOST_CHECK_BOXES]}
        for box in squares.values():
            level = [each for each in others if box.bottom <= each.centre[1] <= box.top]
            inside = [each for each in level if box.left - 2 < each.centre[0] < box.right + 2]
            is_labelled = any(abs(each.left - box.right) < 3 * box.width for each in level)
            if is_labelled and all(each.text in _TICKS for each in inside):
                inset = box.width / 4
                middle = Box(
                    box.left + inset, box.bottom + inset, box.right - inset, box.top - inset
                )
                sign = "☒" if inside or self._has_ink(middle) else "☐"
                baseline = box.bottom + box.height / 5
                yield Glyph(sign, box.left, box.right, baseline, box.height, is_filled_in=True)

    def _characters(self) -> Iterator[tuple[int, str, _Look | None]]:
        """White space that PDFium supplies has no look."""
        text = self._text.raw
        looks: dict[int, _Look] = {}
        for at in range(pdfium.FPDFText_CountChars(text)):
            code = pdfium.FPDFText_GetUnicode(text, at)
            item = code not in (10, 13, 32) and pdfium.FPDFText_GetTextObject(text, at)
            if not item:
                yield at, chr(code) if code in (10, 13) else " ", None
                continue
            address = addressof(item.contents)
            if address not in looks:
                looks[address] = _look(text, at, item)
            yield at, _character(text, at, code, looks[address].font), looks[address]

    def _is_recognised(self, glyph: Glyph, look: _Look) -> bool:
        return look.is_unpainted and any(box.holds(*glyph.centre) for box in self.art.pictures)

    def _is_hidden(self, glyph: Glyph, look: _Look, layer: Layer) -> bool:
        """White on white, or under a patch or a redaction's bar. The painted page decides."""
        if glyph.is_recognised:
            return False
        if look.size < _TOO_SMALL_TO_READ:
            return True
        x, y = glyph.centre
        # Among very many fills, looking at the page is quicker than searching them.
        may_be = (
            look.is_pale
            or len(self.art.fills) > 500
            or any(
                (fill.is_dark or fill.order > layer.order) and fill.box.holds(x, y)
                for fill in self.art.fills
            )
        )
        return may_be and self._is_blank(glyph)

    def _is_blank(self, glyph: Glyph) -> bool:
        inset = (glyph.right - glyph.left) * 0.2
        low, high = (glyph.baseline + glyph.size * share for share in (0.1, 0.45))
        return not self._has_ink(Box(glyph.left + inset, low, glyph.right - inset, high))

    def _has_ink(self, area: Box) -> bool:
        pixels, to_pixels = self._painted
        left, top, right, bottom = (max(0, round(side)) for side in to_pixels.box(*area))
        patch = pixels[top : bottom + 1, left : right + 1]
        return bool(patch.size) and int(patch.max()) - int(patch.min()) >= _LEAST_CONTRAST

    @cached_property
    def _painted(self) -> tuple[Any, Matrix]:
        page = self._page
        scale = min(2.0, _MOST_PIXELS / max(*page.get_size(), 1))
        rotation = -page.get_rotation() % 360
        bitmap = page.render(
            scale=scale, rotation=rotation, grayscale=True, draw_annots=False, may_draw_forms=False
        )
        left, _, _, top = page.get_bbox()
        back = _TURNS[-self._angle % 360]
        to_pixels = back.then(Matrix(scale, 0, 0, -scale, -left * scale, top * scale))
        return bitmap.to_numpy().copy(), to_pixels


def _look(text: Any, at: int, item: Any) -> _Look:
    matrix, name = pdfium.FS_MATRIX(), create_string_buffer(128)
    pdfium.FPDFText_GetMatrix(text, at, matrix)
    pdfium.FPDFText_GetFontInfo(text, at, name, len(name), c_int())
    size = pdfium.FPDFText_GetFontSize(text, at)
    # Scans are a few degrees askew, and a negative size turns the text over.
    angle = round(math.degrees(math.atan2(matrix.b * size, matrix.a * size)) / 15) * 15 % 360
    is_unpainted = (
        pdfium.FPDFTextObj_GetTextRenderMode(item) == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE
    )
    return _Look(
        addressof(item.contents),
        angle,
        abs(size) * math.hypot(matrix.c, matrix.d),
        name.value.decode("latin-1"),
        is_unpainted or paleness(pdfium.FPDFPageObj_GetFillColor, item) > 0.9,
        is_unpainted,
    )


def _character(text: Any, at: int, code: int, font: str) -> str:
    if code in _HYPHENS:
        return "-"
    character = chr(min(code, 0x10FFFF))
    if "wingdings" in font.lower() and 0x80 <= code < 0x9F:
        return _WINGDINGS_BY_PLACE.get(code, UNKNOWN)
    # PDFium knows the Symbol font's own codes, but not the private ones that Word gives it.
    if 0xF000 <= code <= 0xF0FF or "dings" in font.lower():
        character = as_drawn(character, font)
    elif code > 0x20 and pdfium.FPDFText_HasUnicodeMapError(text, at) == 1 and code > 0x7E:
        return UNKNOWN
    if 0xFB00 <= code <= 0xFB06:
        return unicodedata.normalize("NFKC", character)
    return character if character.isprintable() or character.isspace() else UNKNOWN
