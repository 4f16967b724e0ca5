"""What was added on top of a page: a form's values, typed text, stamps, strokes and comments."""

from collections.abc import Iterator
from ctypes import POINTER, c_ushort, cast, create_string_buffer
from dataclasses import dataclass, field
from typing import Any

import pypdfium2.raw as pdfium

from mootbox_legal.documents import markup
from mootbox_legal.documents.pdf.shapes import Box, Glyph, Matrix

_UNSEEN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW
_BOXES = (pdfium.FPDF_FORMFIELD_CHECKBOX, pdfium.FPDF_FORMFIELD_RADIOBUTTON)
_CHOICES = (pdfium.FPDF_FORMFIELD_COMBOBOX, pdfium.FPDF_FORMFIELD_LISTBOX)
_USUAL_SIZE = 10


@dataclass
class Annotations:
    values: list[Glyph] = field(default_factory=list)
    struck: list[Box] = field(default_factory=list)
    comments: list[tuple[str, str, list[Box]]] = field(default_factory=list)
    """The text, its author and what it is about."""
    has_handwriting: bool = False

    @classmethod
    def of(cls, page: Any, upright: Matrix) -> "Annotations":
        found = cls()
        for at in range(pdfium.FPDFPage_GetAnnotCount(page.raw)):
            annotation = pdfium.FPDFPage_GetAnnot(page.raw, at)
            if annotation and not pdfium.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
                found._add(annotation, page.formenv, upright)
            pdfium.FPDFPage_CloseAnnot(annotation)
        return found

    def _add(self, annotation: Any, form: Any, upright: Matrix) -> None:
        kind, rect = pdfium.FPDFAnnot_GetSubtype(annotation), pdfium.FS_RECTF()
        pdfium.FPDFAnnot_GetRect(annotation, rect)
        box = upright.box(rect.left, rect.bottom, rect.right, rect.top)
        words = _entry(annotation, "Contents")
        if kind == pdfium.FPDF_ANNOT_WIDGET:
            self._place(_value(annotation, form), box)
        elif kind == pdfium.FPDF_ANNOT_FREETEXT:
            self._place(words or markup.unread("a note typed on the page"), box)
        elif kind == pdfium.FPDF_ANNOT_CARET:
            self._place(words and f"[{markup.INSERTED}: {words}]", box)
        elif kind == pdfium.FPDF_ANNOT_STAMP:
            name = words or _entry(annotation, "Subj") or _entry(annotation, "Name")
            self._place(f"[stamp: {name}]" if name else markup.unread("a stamp"), box)
        elif kind not in (pdfium.FPDF_ANNOT_LINK, pdfium.FPDF_ANNOT_POPUP):
            about = list(_quadrilaterals(annotation, upright))
            self.has_handwriting |= kind == pdfium.FPDF_ANNOT_INK
            if kind == pdfium.FPDF_ANNOT_STRIKEOUT:
                self.struck += about or [box]
            elif kind == pdfium.FPDF_ANNOT_LINE and box.height < 8:
                self.struck.append(box)
            if words:
                self.comments.append((words, _entry(annotation, "T"), about))

    def _place(self, value: str, box: Box) -> None:
        if text := markup.one_line(value):
            # The first line of a tall box, or the middle of a low one.
            baseline = max(box.top - 1.3 * _USUAL_SIZE, (box.top + box.bottom) / 2 - 3.5)
            right = min(box.right, box.left + len(text) * _USUAL_SIZE / 2)
            glyph = Glyph(text, box.left, right, baseline, _USUAL_SIZE, True, is_filled_in=True)
            self.values.append(glyph)


def _value(widget: Any, form: Any) -> str:
    kind = pdfium.FPDFAnnot_GetFormFieldType(form.raw, widget) if form else -1
    shown = _entry(widget, "AS")
    if kind in _BOXES or (kind < 0 and shown):
        is_on = shown != "Off" if shown else pdfium.FPDFAnnot_IsChecked(form.raw, widget)
        return "☒" if is_on else "☐"
    if kind < 0:  # merging files often loses the form, and keeps its fields
        return _entry(widget, "V")
    if kind == pdfium.FPDF_FORMFIELD_PUSHBUTTON:
        return ""
    if kind == pdfium.FPDF_FORMFIELD_SIGNATURE:
        return "[signed digitally]" if pdfium.FPDFAnnot_HasKey(widget, b"V") else ""
    count = pdfium.FPDFAnnot_GetOptionCount(form.raw, widget) if kind in _CHOICES else 0
    chosen = [
        _string(pdfium.FPDFAnnot_GetOptionLabel, form.raw, widget, at)
        for at in range(count)
        if pdfium.FPDFAnnot_IsOptionSelected(form.raw, widget, at)
    ]
    return ", ".join(chosen) or _string(pdfium.FPDFAnnot_GetFormFieldValue, form.raw, widget)


def _quadrilaterals(annotation: Any, upright: Matrix) -> Iterator[Box]:
    corners = pdfium.FS_QUADPOINTSF()
    for at in range(pdfium.FPDFAnnot_CountAttachmentPoints(annotation)):
        pdfium.FPDFAnnot_GetAttachmentPoints(annotation, at, corners)
        xs, ys = ([getattr(corners, f"{axis}{n}") for n in (1, 2, 3, 4)] for axis in "xy")
        yield upright.box(min(xs), min(ys), max(xs), max(ys))


def _entry(annotation: Any, key: str) -> str:
    return _string(pdfium.FPDFAnnot_GetStringValue, annotation, key.encode())


def _string(read: Any, *arguments: Any) -> str:
    buffer = create_string_buffer(read(*arguments, None, 0) + 2)
    read(*arguments, cast(buffer, POINTER(c_ushort)), len(buffer))
    return buffer.raw.decode("utf-16-le", "replace").replace("\0", "").strip()
