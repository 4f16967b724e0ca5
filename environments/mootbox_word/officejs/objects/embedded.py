"""Fields and pictures."""

from __future__ import annotations

import base64
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any

from mootbox.kit import Unsupported
from mootbox_legal.docx import package, xml
from mootbox_legal.docx.xml import Element, R, W
from mootbox_word.editing import bookmarks, fields, formatting, new_content, operations, pictures
from mootbox_word.officejs import objects as o
from mootbox_word.officejs.names import listed
from mootbox_word.officejs.objects.base import Collection, Node, enum, following, gone
from mootbox_word.officejs.objects.located import Located
from mootbox_word.officejs.objects.looks import Points, number_in
from mootbox_word.officejs.objects.writable import Writable
from mootbox_word.officejs.stretches import Stretch

if TYPE_CHECKING:
    from mootbox_word.officejs.host import Host

_FIELD_TYPES = {name.upper(): name for name in listed()["enum FieldType"]}
_DATES = {"DATE": "M/d/yyyy", "TIME": "h:mm am/pm"}


def result_of(host: Host, code: str) -> str | None:
    """What a field shows, where that needs no layout of pages."""
    words = [word.strip('"') for word in re.findall(r'"[^"]*"|\S+', code)]
    keyword, argument = (*words, "", "")[0].upper(), (*words, "", "")[1]
    if keyword in _DATES:
        picture = words[words.index(r"\@") + 1] if r"\@" in words[:-1] else _DATES[keyword]
        return fields.formatted(host.context.now, picture)
    if keyword == "REF" and len(words) > 1 and not {r"\r", r"\n", r"\w", r"\p"} & set(words):
        found = bookmarks.named(host.history.document, argument)
        return (
            found.place.text.replace("\n", " ") if found else "Error! Reference source not found."
        )
    about = o.DocumentProperties(host)
    if keyword == "DOCPROPERTY" and (custom := about.custom_properties.get_item(argument)):
        return str(custom.value)
    known = {"AUTHOR": about.author, "TITLE": about.title, "SUBJECT": about.subject}
    return {**known, "FILENAME": host.file_name, "QUOTE": argument, "ADDIN": ""}.get(keyword)


class _Embedded(Node, Located):
    @contextmanager
    def writable(self) -> Iterator[Element]:
        with self.host.history.edit() as draft:
            formatting.require_formattable(draft, self.stretch.place)
            yield draft.twin(self.story.part, self.node)

    def delete(self) -> None:
        with self.host.history.edit() as draft:
            operations.delete_range(draft, self.stretch.place)


class Field(_Embedded):
    def _all(self) -> list[fields.Field]:
        return self.host.remembered(lambda _, story: fields.fields(story), self.story)

    @property
    def _field(self) -> fields.Field:
        node = self.node
        if (found := next((each for each in self._all() if each.node is node), None)) is None:
            raise gone("field")
        return found

    @property
    def stretch(self) -> Stretch:
        return Stretch.of(self._field.place)

    @property
    def code(self) -> str:
        return self._field.code

    @code.setter
    def code(self, value: str) -> None:
        new_content.from_text(value)
        with self.host.history.edit() as draft:
            formatting.require_formattable(draft, self.stretch.place)
            fields.set_code(draft, self._field, value)

    @property
    def result(self) -> o.Range:
        return o.Range(self.host, Stretch.of(self._field.result))

    @property
    def type(self) -> str:
        keyword = (*self.code.split(), "Empty")[0].upper()
        return "Expression" if keyword[0] == "=" else _FIELD_TYPES.get(keyword, "Others")

    @property
    def kind(self) -> str:
        if self.type in ("XE", "TC", "TA", "RD", "Private", "Addin"):
            return "Cold"
        return "Hot" if self.type in ("Page", "NumPages", "Time", "Section") else "Warm"

    @property
    def locked(self) -> bool:
        return self.node.get(W + "fldLock") in ("1", "true", "on")

    @locked.setter
    def locked(self, value: bool) -> None:
        with self.writable() as twin:
            twin.set(W + "fldLock", str(int(value)))

    @property
    def data(self) -> str | None:
        stored = xml.child(self.node, W + "fldData")
        if stored is None or self.type != "Addin":
            return None
        return base64.b64decode(stored.text or "").decode("utf-16-le", "replace").rstrip("\0")

    @data.setter
    def data(self, value: str) -> None:
        if self.type != "Addin":
            raise new_content.invalid("Only an Addin field holds data.")
        with self.writable() as twin:
            xml.ensure(twin, W + "fldData").text = base64.b64encode(
                value.encode("utf-16-le")
            ).decode()

    def update_result(self) -> None:
        if self.locked:
            return
        if (text := result_of(self.host, self.code)) is None:
            raise Unsupported(f"Mootbox's Office.js lacks Word.Field.updateResult for {self.type}.")
        if text != (result := self.result).text:
            result.insert_text(text, "Replace")

    def get_next(self) -> Field | None:
        found = following(self._all(), self._field)
        return Field(self.host, found.node) if found else None


class FieldCollection(Collection[Field]):
    def get_by_types(self, types: list[Annotated[str, enum("FieldType")]]) -> FieldCollection:
        return FieldCollection(self.host, lambda: [each for each in self if each.type in types])


def _description(name: str) -> Any:
    def get(self: InlinePicture) -> str:
        return next((each.get(name, "") for each in self.node.iter("{*}docPr")), "")

    def put(self: InlinePicture, value: str) -> None:
        new_content.from_text(value)
        with self.writable() as twin:
            for each in twin.iter("{*}docPr"):
                each.set(name, value)

    return property(get, put)


def _size(name: str, other: str) -> Any:
    def get(self: InlinePicture) -> float:
        sizes = (number_in(each.get(name)) for each in self.node.iter("{*}extent"))
        return next(sizes, 0) / pictures.EMU_PER_POINT

    def put(self: InlinePicture, points: Points) -> None:
        scale = abs(points) / old if (old := get(self)) and self.lock_aspect_ratio else 1
        with self.writable() as twin:
            for each in (n for n in twin.iter("{*}extent", "{*}ext") if name in n.attrib):
                each.set(name, str(round(abs(points) * pictures.EMU_PER_POINT)))
                each.set(other, str(round(number_in(each.get(other)) * scale)))

    return property(get, put)


class InlinePicture(_Embedded, Writable):
    text_locations = ("Replace", "Before", "After")
    alt_text_title = _description("title")
    alt_text_description = _description("descr")
    width = _size("cx", "cy")
    height = _size("cy", "cx")

    @property
    def stretch(self) -> Stretch:
        return Stretch.around(self.story, self.node)

    @property
    def paragraph(self) -> o.Paragraph:
        return o.Paragraph(self.host, next(self.node.iterancestors(xml.P)))

    @property
    def lock_aspect_ratio(self) -> bool:
        locks = self.node.iter("{*}graphicFrameLocks")
        return any(each.get("noChangeAspect") in ("1", "true") for each in locks)

    @lock_aspect_ratio.setter
    def lock_aspect_ratio(self, value: bool) -> None:
        with self.writable() as twin:
            for each in twin.iter("{*}graphicFrameLocks"):
                each.set("noChangeAspect", str(int(value)))

    @property
    def hyperlink(self) -> str:
        return self.get_range().hyperlink

    @hyperlink.setter
    def hyperlink(self, address: str) -> None:
        self.get_range().hyperlink = address

    def get_base64_image_src(self) -> str:
        parts = self.document.parts
        used = next(self.node.iter("{*}blip")).get(R + "embed", "")
        link = package.relationships(parts, self.story.part).get(used)
        if link is None or link.target not in parts:
            raise gone("picture's file")
        return base64.b64encode(parts[link.target].data).decode()

    def get_next(self) -> InlinePicture | None:
        drawings = filter(pictures.is_inline_picture, self.story.own(W + "drawing"))
        node = following(drawings, self.node)
        return None if node is None else InlinePicture(self.host, node)


class InlinePictureCollection(Collection[InlinePicture]):
    pass
