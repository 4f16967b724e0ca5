"""What Word does to a control after an edit: placeholders, temporary controls and bound data."""

from __future__ import annotations

from mootbox_legal.docx import slots, xml
from mootbox_legal.docx.xml import RPR, RUN, SDT_CONTENT, Element, P, W
from mootbox_word.editing import deletion, insertion
from mootbox_word.editing.draft import Draft
from mootbox_word.model import data_binding
from mootbox_word.model.control import PLACEHOLDER_SHOWN, Control, set_setting, setting
from mootbox_word.model.document import Document

DEFAULT_PROMPT = "Click or tap here to enter text."


class ControlUpdates:
    """Made before an edit, from the controls whose own text it touches; `finish` follows it."""

    def __init__(self, draft: Draft, controls: list[Control]) -> None:
        self._draft = draft
        self._controls = controls
        self._linked = {each: data_binding.linked(draft.document, each) for each in controls}
        everyone = [*controls, *(other for group in self._linked.values() for other in group)]
        self._twins = {each: draft.twin(each.story.part, each.node) for each in everyone}

    def finish(self) -> None:
        for control in self._controls:
            twin = self._twins[control]
            row = [atom for holder in _holders(control, twin) for atom in slots.atoms(holder)]
            text = slots.text_between(row)
            self._store(control, text)
            if control.temporary:
                deletion.unwrap(self._draft, twin)
            elif any(atom.kind != "marker" for atom in row):
                xml.discard(setting(twin, PLACEHOLDER_SHOWN))
            else:
                self.show(control, "")

    def _store(self, control: Control, text: str) -> None:
        source = data_binding.bound(self._draft.document, control)
        if source is None:
            return
        stored = control.choices.get(text, text).replace("\v", "\n")
        node = self._draft.twin(source.part, source.node)
        if source.attribute:
            node.set(source.attribute, stored)
        else:
            node.text = stored
        for other in self._linked[control]:
            self.show(other, text)

    def show(self, control: Control, text: str) -> None:
        """Replace a control's text without tracking. With none, it shows its placeholder."""
        twin = self._twins[control]
        holders = _holders(control, twin)
        if not holders or control.level == "row":
            return
        holder = holders[0]
        formatting = insertion.inheritable(next(holder.iterfind(f".//{RUN}/{RPR}"), None))
        if text:
            xml.discard(setting(twin, PLACEHOLDER_SHOWN))
        else:
            text, formatting = prompt_of(self._draft.document, twin), xml.make("rPr")
            formatting.append(xml.make("rStyle", val=insertion.PLACEHOLDER_STYLE))
            set_setting(twin, PLACEHOLDER_SHOWN)
        paragraph, slot = holder, 0
        if control.level == "run":
            paragraph = next(twin.iterancestors(P))
            slot = next(a.slot for a in slots.atoms(paragraph) if a.node is twin) + 1
        self._draft.shift(paragraph, slot, -slots.length(slots.atoms(holder)))
        kept = [node for node in holder if next(node.iter(RUN), None) is None]
        holder[:] = [*kept, *insertion.paragraph_of(text, formatting)]
        self._draft.shift(paragraph, slot, len(text))


def _holders(control: Control, twin: Element) -> list[Element]:
    """The elements whose children are the control's runs."""
    return list(twin.iterchildren(SDT_CONTENT) if control.level == "run" else twin.iter(P))


def prompt_of(document: Document, control: Element) -> str:
    name = xml.value(setting(control, W + "placeholder"), W + "docPart")
    for part in document.related("glossaryDocument"):
        root = document.parts[part].tree
        for entry in [] if root is None else root.iterfind(f"{W}docParts/{W}docPart"):
            if xml.value(xml.child(entry, W + "docPartPr"), W + "name") == name:
                return "".join(node.text or "" for node in entry.iter(xml.TEXT)) or DEFAULT_PROMPT
    return DEFAULT_PROMPT
