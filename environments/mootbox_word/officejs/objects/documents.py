"""The document, the application, and the calls of the common API."""

from __future__ import annotations

import base64
import json
from collections.abc import Callable
from typing import Annotated, Any

from mootbox.kit import Unsupported
from mootbox_word.editing import bookmarks, importing, resolving, sections, tracking
from mootbox_word.editing.new_content import invalid
from mootbox_word.officejs import objects as o
from mootbox_word.officejs.objects.base import InsertLocation, Object, enum
from mootbox_word.officejs.stretches import Stretch

_STYLE_TYPES = {"Character": "character", "List": "numbering", "Paragraph": "paragraph"}


class DocumentCreated(Object):
    """Another document, which is no part of what is graded."""

    @property
    def body(self) -> o.Body:
        return o.Body(self.host, self.document.body.root)

    @property
    def content_controls(self) -> o.ContentControlCollection:
        return o.controls_of(self.host, lambda: self.document.controls)

    def get_content_controls(
        self, options: dict[str, Any] | None = None
    ) -> o.ContentControlCollection:
        return o.of_types(self.content_controls, options)

    @property
    def sections(self) -> o.SectionCollection:
        def read() -> list[o.Section]:
            return [o.Section(self.host, n) for n in range(len(sections.sections(self.document)))]

        return o.SectionCollection(self.host, read)

    @property
    def properties(self) -> o.DocumentProperties:
        return o.DocumentProperties(self.host)

    @property
    def settings(self) -> o.SettingCollection:
        host = self.host
        return o.SettingCollection(host, lambda: [o.Setting(host, key) for key in host.settings])

    @property
    def custom_xml_parts(self) -> o.CustomXmlPartCollection:
        def read() -> list[o.CustomXmlPart]:
            parts, names = self.document.parts, self.document.related("customXml")
            return [o.CustomXmlPart(self.host, n) for n in names if parts[n].tree is not None]

        return o.CustomXmlPartCollection(self.host, read)

    def get_bookmark_range(self, name: str) -> o.Range | None:
        found = bookmarks.named(self.document, name)
        return o.Range(self.host, Stretch.of(found.place)) if found else None

    def delete_bookmark(self, name: str) -> None:
        with self.host.history.edit() as draft:
            bookmarks.delete(draft, name)

    def get_styles(self) -> o.StyleCollection:
        def read() -> list[o.Style]:
            return [o.Style(self.host, key) for key in self.document.looks.styles.by_id]

        return o.StyleCollection(self.host, read)

    def add_style(self, name: str, kind: Annotated[str, enum("StyleType")]) -> o.Style:
        with self.host.history.edit() as draft:
            key = o.add_style(draft, name, _STYLE_TYPES.get(kind, "table"))
        return o.Style(self.host, key)

    def insert_file_from_base64(self, file: str, location: InsertLocation) -> o.SectionCollection:
        self.body.insert_file_from_base64(file, location)
        return self.sections

    @property
    def saved(self) -> bool:
        return self.host.saved_at == self.host.history.depth

    def save(self) -> None:
        self.host.saved_at = self.host.history.depth

    def open(self) -> None:
        """It would open in a window of its own. The step records that."""


class Document(DocumentCreated):
    def get_selection(self) -> o.Range:
        return o.Range(self.host, Stretch.of(self.host.history.selection))

    @property
    def change_tracking_mode(self) -> str:
        return self.host.tracking_mode if self.document.tracking else "Off"

    @change_tracking_mode.setter
    def change_tracking_mode(self, mode: Annotated[str, enum("ChangeTrackingMode")]) -> None:
        with self.host.history.edit() as draft:
            tracking.set_tracking(draft, on=mode != "Off")
        if mode != "Off":
            self.host.tracking_mode = mode

    @property
    def track_revisions(self) -> bool:
        return self.document.tracking

    @track_revisions.setter
    def track_revisions(self, value: bool) -> None:
        self.change_tracking_mode = "TrackAll" if value else "Off"

    @property
    def tables(self) -> o.TableCollection:
        return self.body.tables

    @property
    def protection_type(self) -> str:
        return self.document.protection

    @property
    def paragraphs(self) -> o.ParagraphCollection:
        return self.body.paragraphs

    def search(self, text: str, options: dict[str, Any] | None = None) -> o.RangeCollection:
        return self.body.search(text, options)

    def get_paragraph_by_unique_local_id(self, name: str) -> o.Paragraph | None:
        held = self.host.paragraphs_by_id.get(name.lower())
        return None if held is None or held.node is None else o.Paragraph(self.host, held.node)

    def undo(self, times: int = 1) -> bool:
        return all(self.host.history.undo() for _ in range(times))

    def accept_all_revisions(self) -> None:
        with self.host.history.edit() as draft:
            resolving.resolve_all(draft, accept=True)

    def reject_all_revisions(self) -> None:
        with self.host.history.edit() as draft:
            resolving.resolve_all(draft, accept=False)

    def close(self, behavior: Annotated[str, enum("CloseBehavior")] = "Save") -> None:
        if behavior == "SkipSave":
            self.undo(max(self.host.history.depth - self.host.saved_at, 0))
        self.host.is_closed = True


class Application(Object):
    def create_document(self, file: str = "") -> DocumentCreated:
        return DocumentCreated(self.host.beside(importing.from_docx(file) if file else None))

    def retrieve_styles_from_base64(self, file: str) -> str:
        styles = DocumentCreated(self.host.beside(importing.from_docx(file))).get_styles()
        described = [
            {
                "nameLocal": style.name_local,
                "type": style.type,
                "baseStyle": style.base_style,
                "builtIn": style.built_in,
                "font": {"name": style.font.name, "size": style.font.size, "bold": style.font.bold},
            }
            for style in styles
        ]
        return json.dumps({"styles": described})


class Common(Object):
    """`Office.context.document`. The script has the rest of it."""

    @property
    def _selection(self) -> o.Range:
        return Document(self.host).get_selection()

    def get_file_async(self, kind: str) -> str:
        if kind == "pdf":
            raise Unsupported("Mootbox's Office.js lacks getFileAsync for Office.FileType.Pdf.")
        if kind not in ("text", "compressed"):
            raise invalid(f"There is no file type {kind[:80]!r}.")
        if kind == "text":
            return Document(self.host).body.text
        return base64.b64encode(self.document.data).decode()

    def get_selected_data_async(self, kind: str) -> object:
        selection = self._selection
        if kind == "matrix" and (table := selection.parent_table):
            cells = table.cells_by_row()
            met = ([c.value for c in row if selection.stretch.meets(c.stretch)] for row in cells)
            return [row for row in met if row]
        readers: dict[str, Callable[[], object]] = {
            "text": lambda: selection.text,
            "html": selection.get_html,
        }
        readers |= {"ooxml": selection.get_ooxml, "matrix": lambda: [[selection.text]]}
        if kind not in readers:
            raise Unsupported(f"Mootbox's Office.js lacks getSelectedDataAsync for {kind[:80]}.")
        return readers[kind]()

    def set_selected_data_async(self, data: str | o.Values, kind: str) -> None:
        selection = self._selection
        if not isinstance(data, str):
            selection.insert_table(len(data), max(map(len, data), default=0), "After", data)
            return
        writers = {"text": selection.insert_text, "html": selection.insert_html}
        writers |= {"ooxml": selection.insert_ooxml}
        if kind == "image":
            selection.insert_inline_picture_from_base64(data, "Replace")
        elif kind in writers:
            writers[kind](data, "Replace")
        else:
            raise Unsupported(f"Mootbox's Office.js lacks setSelectedDataAsync for {kind[:80]}.")

    def save_settings_async(self, settings: dict[str, Any]) -> None:
        self.host.settings = dict(settings)

    def refresh_settings_async(self) -> object:
        return self.host.settings
