"""Content controls."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Annotated, Any

from lxml import etree

from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import SDT, VAL, W14, W15, Element, W
from mootbox_word.editing import colors, control_updates, new_content, new_controls, operations
from mootbox_word.editing.anchors import Extent
from mootbox_word.editing.control_updates import ControlUpdates
from mootbox_word.editing.draft import Draft
from mootbox_word.editing.new_content import Content, invalid
from mootbox_word.editing.operations import Location
from mootbox_word.model import data_binding, protection, revisions, targets
from mootbox_word.model.control import Control, set_setting, setting
from mootbox_word.model.story import Point
from mootbox_word.officejs.objects.base import Collection, Node, enum, gone
from mootbox_word.officejs.objects.text import Text
from mootbox_word.officejs.stretches import Stretch

if TYPE_CHECKING:
    from mootbox_word.officejs.host import Host

_SUBTYPES = {"run": "Inline", "block": "Paragraphs", "row": "TableRow", "cell": "TableCell"}


class OfControl(Node):
    @property
    def control(self) -> Control:
        if (found := self.document.controls.get(self.held.pin.node)) is None:
            raise gone("content control")
        return found

    @property
    def target(self) -> str:
        return f"control:{self.control.id}"

    def show(self, text: str, change: Callable[[Element], object]) -> None:
        """Change the control's state, and the text that stands for it."""
        control = self.control
        protection.require_writable(self.document, targets.whole(control.story, control.node))
        with self.host.history.edit() as draft:
            updates = ControlUpdates(draft, [control])
            change(draft.twin(control.story.part, control.node))
            updates.show(control, text)
            updates.finish()


class ContentControl(OfControl, Text):
    always_loaded = ("id",)
    block_locations = ("Start", "End", "Before", "After")

    @property
    def stretch(self) -> Stretch:
        control = self.control
        return Stretch.of(targets.whole(control.story, control.node))

    @property
    def whole(self) -> Stretch:
        inside = self.stretch
        if self.control.level != "run":
            return Stretch.of(inside, mark=True)
        number = inside.start.paragraph
        start, end = Point(number, inside.start.slot - 1), Point(number, inside.end.slot + 1)
        return Stretch(inside.story, start, end)

    def beside(self, *, after: bool) -> Stretch:
        return Stretch.of(targets.beside(self.control, after=after))

    def break_point(self, location: Location) -> Stretch:
        if location in ("Before", "After"):
            return self.beside(after=location == "After")
        return super().break_point(location)

    def put(self, draft: Draft, location: Location, content: Content) -> Extent | None:
        return operations.insert_in_control(draft, self.control, location, content)

    def put_blocks(self, draft: Draft, location: Location, content: Content) -> Extent | None:
        assert location != "Replace"
        return operations.paragraph_in_control(draft, self.control, location, content)

    def delete(self, keep_content: bool = False) -> None:
        with self.host.history.edit() as draft:
            operations.delete_control(draft, self.control, keep_content=keep_content)

    @property
    def parent_content_control(self) -> ContentControl | None:
        around = self.stretch.controls_around()
        return ContentControl(self.host, around[1]) if around[1:] else None

    @property
    def id(self) -> int:
        return self.host.number_of(self.control)

    @property
    def text(self) -> str:
        return data_binding.override(self.document, self.control) or super().text

    @property
    def type(self) -> str:
        return self.control.type

    @property
    def subtype(self) -> str:
        control = self.control
        if control.type == "RichText":
            return "RichText" + (
                "Table" if control.holds_only_a_table else _SUBTYPES[control.level]
            )
        if control.type == "PlainText":
            return "PlainTextInline" if control.level == "run" else "PlainTextParagraph"
        return control.type

    def _state(self, tag: str, value: str | None, key: str = VAL) -> None:
        new_content.from_text(value or "")
        with self.host.history.edit() as draft:
            twin = new_controls.writable(draft, self.control)
            if value is None:
                xml.discard(setting(twin, tag))
            elif tag.startswith(W):
                set_setting(twin, tag).set(key, value)
            else:
                xml.discard(setting(twin, tag))
                etree.SubElement(xml.ensure(twin, xml.SDT_PR), tag, {key: value})

    @property
    def tag(self) -> str:
        return self.control.tag

    @tag.setter
    def tag(self, value: str) -> None:
        self._state(W + "tag", value or None)

    @property
    def title(self) -> str:
        return self.control.title

    @title.setter
    def title(self, value: str) -> None:
        self._state(W + "alias", value or None)

    @property
    def appearance(self) -> str:
        found = setting(self.control.node, W15 + "appearance")
        name = "boundingBox" if found is None else found.get(W15 + "val") or "boundingBox"
        return name[0].upper() + name[1:]

    @appearance.setter
    def appearance(self, value: Annotated[str, enum("ContentControlAppearance")]) -> None:
        stored = None if value == "BoundingBox" else value.lower()
        self._state(W15 + "appearance", stored, W15 + "val")

    @property
    def color(self) -> str:
        found = setting(self.control.node, W15 + "color")
        return "#" + ("000000" if found is None else found.get(VAL, "000000"))

    @color.setter
    def color(self, value: str) -> None:
        self._state(W15 + "color", colors.required(value))

    @property
    def remove_when_edited(self) -> bool:
        return self.control.temporary

    @remove_when_edited.setter
    def remove_when_edited(self, value: bool) -> None:
        if value and self.control.cannot_delete:
            raise invalid("A control that cannot be deleted cannot be removed when edited.")
        self._state(W + "temporary", "1" if value else None)

    def _lock(self, cannot_edit: bool, cannot_delete: bool) -> None:
        with self.host.history.edit() as draft:
            control = self.control
            operations.set_lock(
                draft, control, cannot_edit=cannot_edit, cannot_delete=cannot_delete
            )

    @property
    def cannot_edit(self) -> bool:
        return self.control.cannot_edit

    @cannot_edit.setter
    def cannot_edit(self, value: bool) -> None:
        self._lock(value, self.cannot_delete)

    @property
    def cannot_delete(self) -> bool:
        return self.control.cannot_delete

    @cannot_delete.setter
    def cannot_delete(self, value: bool) -> None:
        self._lock(self.cannot_edit, value)

    @property
    def placeholder_text(self) -> str:
        if self.control.showing_placeholder:
            return self.control.text
        return control_updates.prompt_of(self.document, self.control.node)

    @placeholder_text.setter
    def placeholder_text(self, text: str) -> None:
        prompt = " ".join(new_content.from_text(text).lines)
        with self.host.history.edit() as draft:
            new_controls.set_prompt(draft, self.control, prompt)
        if (control := self.control).showing_placeholder:
            with self.host.history.edit() as draft:
                ControlUpdates(draft, [control]).show(control, "")

    def tracking_state(self) -> str:
        control = self.control
        marks = [
            *revisions.marks_on(control.node),
            *control.story.ancestors(control.node, *xml.REVISIONS),
        ]
        states = {revisions.type_of(mark) for mark in marks}
        return next((state for state in ("Deleted", "Added") if state in states), "Normal")

    @property
    def checkbox_content_control(self) -> CheckboxContentControl | None:
        return CheckboxContentControl(self.host, self.node) if self.type == "CheckBox" else None

    @property
    def drop_down_list_content_control(self) -> DropDownListContentControl | None:
        is_one = self.type == "DropDownList"
        return DropDownListContentControl(self.host, self.node) if is_one else None

    @property
    def combo_box_content_control(self) -> ComboBoxContentControl | None:
        return ComboBoxContentControl(self.host, self.node) if self.type == "ComboBox" else None


class ContentControlCollection(Collection[ContentControl]):
    def where(self, test: Callable[[ContentControl], bool]) -> ContentControlCollection:
        return ContentControlCollection(self.host, lambda: filter(test, self))

    def get_by_id(self, number: int) -> ContentControl | None:
        return self.where(lambda each: each.id == number).get_first()

    def get_item(self, index: Any) -> ContentControl | None:
        """Word documents this as an id, and takes an index too."""
        return self.get_by_id(index) or super().get_item(index)

    def get_by_tag(self, tag: str) -> ContentControlCollection:
        return self.where(lambda each: each.tag == tag)

    def get_by_title(self, title: str) -> ContentControlCollection:
        return self.where(lambda each: each.title == title)

    def get_by_types(
        self, types: list[Annotated[str, enum("ContentControlType")]]
    ) -> ContentControlCollection:
        return self.where(lambda each: each.type in types or each.subtype in types)

    def get_by_change_tracking_states(
        self, states: list[Annotated[str, enum("ChangeTrackingState")]]
    ) -> ContentControlCollection:
        return self.where(lambda each: each.tracking_state() in states)


def controls_of(host: Host, read: Callable[[], Iterable[Element]]) -> ContentControlCollection:
    return ContentControlCollection(host, lambda: [ContentControl(host, node) for node in read()])


def of_types(
    found: ContentControlCollection, options: dict[str, Any] | None
) -> ContentControlCollection:
    types = (options or {}).get("types")
    return found.get_by_types(types) if isinstance(types, list) and types else found


class CheckboxContentControl(OfControl):
    @property
    def is_checked(self) -> bool:
        found = xml.child(setting(self.node, W14 + "checkbox"), W14 + "checked")
        return found is not None and found.get(W14 + "val") in ("1", "true")

    @is_checked.setter
    def is_checked(self, value: bool) -> None:
        def change(twin: Element) -> None:
            box = setting(twin, W14 + "checkbox")
            assert box is not None
            xml.discard(xml.child(box, W14 + "checked"))
            box.insert(0, box.makeelement(W14 + "checked", {W14 + "val": str(int(value))}))

        self.show("☒" if value else "☐", change)


class DropDownListContentControl(OfControl):
    @property
    def list_items(self) -> ContentControlListItemCollection:
        def read() -> list[ContentControlListItem]:
            items = self.node.iterfind(f"{xml.SDT_PR}/*/{W}listItem")
            return [ContentControlListItem(self.host, node) for node in items]

        return ContentControlListItemCollection(self.host, read)

    def _choices(self, draft: Draft) -> Element:
        twin = new_controls.writable(draft, self.control)
        return next(twin[0].iterchildren(W + "dropDownList", W + "comboBox"))

    def add_list_item(self, text: str, value: str = "", index: int = -1) -> ContentControlListItem:
        new_content.from_text(text + value)
        if not text or text in self.control.choices:
            raise invalid("A list item needs a text that no other has.")
        with self.host.history.edit() as draft:
            choices, item = (
                self._choices(draft),
                xml.make("listItem", displayText=text, value=value or text),
            )
            choices.insert(len(choices) if index < 0 else index, item)
        return ContentControlListItem(self.host, item)

    def delete_all_list_items(self) -> None:
        with self.host.history.edit() as draft:
            self._choices(draft)[:] = []


class ComboBoxContentControl(DropDownListContentControl):
    pass


class ContentControlListItem(Node):
    @property
    def _owner(self) -> OfControl:
        return OfControl(self.host, next(self.node.iterancestors(SDT)))

    @property
    def display_text(self) -> str:
        return self.node.get(W + "displayText", self.value)

    @property
    def value(self) -> str:
        return self.node.get(W + "value", "")

    @property
    def index(self) -> int:
        return xml.parent_of(self.node).index(self.node)

    def select(self) -> None:
        self._owner.show(self.display_text, lambda _: None)

    def delete(self) -> None:
        with self.host.history.edit() as draft:
            new_controls.writable(draft, self._owner.control)
            xml.discard(draft.twin(self.story.part, self.node))


class ContentControlListItemCollection(Collection[ContentControlListItem]):
    pass
