"""What a document stores beside its text: properties, settings and custom XML."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import TYPE_CHECKING, Any

from lxml import etree

from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import Element
from mootbox_word.editing import new_content, stored_data
from mootbox_word.editing.new_content import invalid
from mootbox_word.editing.stored_data import APP, CORE, CUSTOM, DC, TERMS, VALUES, Store
from mootbox_word.officejs.objects.base import Collection, Object, gone
from mootbox_word.officejs.objects.looks import number_in
from mootbox_word.officejs.objects.review import date_in

if TYPE_CHECKING:
    from mootbox_word.officejs.host import Host

_LONGEST_VALUE = 255
_RESTRICTED = 8


def _stored(store: Store, name: str, prefix: str = "", *, is_date: bool = False) -> Any:
    tag = (prefix or store.prefix) + name

    def get(self: DocumentProperties) -> str | datetime | None:
        found = xml.child(stored_data.root_of(self.document, store), tag)
        text = "" if found is None else found.text or ""
        return date_in(text) if is_date else text

    def put(self: DocumentProperties, value: str) -> None:
        new_content.from_text(value)
        with self.host.history.edit() as draft:
            root = stored_data.writable(draft, store)
            xml.discard(xml.child(root, tag))
            etree.SubElement(root, tag).text = value

    return property(get, put)


class DocumentProperties(Object):
    author = _stored(CORE, "creator", DC)
    title = _stored(CORE, "title", DC)
    subject = _stored(CORE, "subject", DC)
    comments = _stored(CORE, "description", DC)
    category = _stored(CORE, "category")
    keywords = _stored(CORE, "keywords")
    last_author = _stored(CORE, "lastModifiedBy")
    revision_number = _stored(CORE, "revision")
    creation_date = _stored(CORE, "created", TERMS, is_date=True)
    last_save_time = _stored(CORE, "modified", TERMS, is_date=True)
    last_print_date = _stored(CORE, "lastPrinted", is_date=True)
    application_name = _stored(APP, "Application")
    company = _stored(APP, "Company")
    manager = _stored(APP, "Manager")
    template = _stored(APP, "Template")
    format = _stored(APP, "PresentationFormat")

    @property
    def security(self) -> int:
        return 0 if self.document.protection == "NoProtection" else _RESTRICTED

    @property
    def custom_properties(self) -> CustomPropertyCollection:
        def read() -> list[CustomProperty]:
            root = stored_data.root_of(self.document, CUSTOM)
            return [
                CustomProperty(self.host, n.get("name", "")) for n in ([] if root is None else root)
            ]

        return CustomPropertyCollection(self.host, read)


class _Keyed(Object):
    always_loaded = ("key",)

    def __init__(self, host: Host, key: str) -> None:
        super().__init__(host)
        self._key = key

    @property
    def key(self) -> str:
        return self._key


class CustomProperty(_Keyed):
    def _entry(self, root: Element | None) -> Element | None:
        entries = () if root is None else root
        return next((each for each in entries if each.get("name") == self.key and len(each)), None)

    @property
    def _value(self) -> Element:
        if (entry := self._entry(stored_data.root_of(self.document, CUSTOM))) is None:
            raise gone("property")
        return entry[0]

    @property
    def type(self) -> str:
        name = xml.local(self._value.tag)
        is_number = name.rstrip("1248") in ("i", "ui", "r", "int")
        return (
            "Number" if is_number else {"bool": "Boolean", "filetime": "Date"}.get(name, "String")
        )

    @property
    def value(self) -> object:
        text = self._value.text or ""
        read = {"Number": number_in(text), "Boolean": text in ("true", "1"), "Date": date_in(text)}
        return read.get(self.type, text)

    @value.setter
    def value(self, value: Any) -> None:
        if isinstance(value, datetime):
            kind, text = "filetime", f"{value:%Y-%m-%dT%H:%M:%SZ}"
        elif isinstance(value, bool):
            kind, text = "bool", str(value).lower()
        elif isinstance(value, int | float):
            kind, text = "i4" if isinstance(value, int) and abs(value) < 2**31 else "r8", str(value)
        else:
            kind, text = "lpwstr", str(value)[:_LONGEST_VALUE]
        new_content.from_text(self.key + text)
        with self.host.history.edit() as draft:
            root = stored_data.writable(draft, CUSTOM)
            xml.discard(self._entry(root))
            number = max((xml.integer(each.get("pid"), 1) for each in root), default=1) + 1
            about = {"fmtid": stored_data.USER_DEFINED, "pid": str(number), "name": self.key}
            entry = etree.SubElement(root, CUSTOM.prefix + "property", about)
            etree.SubElement(entry, VALUES + kind).text = text

    def delete(self) -> None:
        with self.host.history.edit() as draft:
            xml.discard(self._entry(stored_data.writable(draft, CUSTOM)))


class CustomPropertyCollection(Collection[CustomProperty]):
    def get_item(self, key: Any) -> CustomProperty | None:
        return next((each for each in self if each.key.lower() == str(key).lower()), None)

    def add(self, key: str, value: Any) -> CustomProperty:
        made = self.get_item(key) or CustomProperty(self.host, key[:_LONGEST_VALUE])
        made.value = value
        return made

    def delete_all(self) -> None:
        for each in list(self):
            each.delete()


class Setting(_Keyed):
    @property
    def value(self) -> object:
        if self.key not in self.host.settings:
            raise gone("setting")
        return self.host.settings[self.key]

    @value.setter
    def value(self, value: Any) -> None:
        self.host.settings[self.key] = value

    def delete(self) -> None:
        self.host.settings.pop(self.key, None)


class SettingCollection(Collection[Setting]):
    def get_item(self, key: Any) -> Setting | None:
        return Setting(self.host, str(key)) if str(key) in self.host.settings else None

    def add(self, key: str, value: Any) -> Setting:
        self.host.settings[key] = value
        return Setting(self.host, key)

    def delete_all(self) -> None:
        self.host.settings.clear()


def _parsed(text: str) -> Element:
    try:
        return xml.parse(
            text.partition("?>")[2].encode() if text.startswith("<?") else text.encode()
        )
    except xml.XmlError as error:
        raise invalid(f"The XML cannot be read, as {error}.") from None


def _matches(root: Element, path: str, prefixes: dict[str, str]) -> list[Any]:
    try:
        found = root.getroottree().xpath(path, namespaces={k: v for k, v in prefixes.items() if k})
    except (etree.XPathError, ValueError) as error:
        raise invalid(f"The XPath cannot be used: {error}.") from None
    return found if isinstance(found, list) else [found]


class CustomXmlPart(_Keyed):
    """Its key is the part's name."""

    always_loaded = ("id",)

    @property
    def _root(self) -> Element:
        part = self.document.parts.get(self.key)
        if part is None or part.tree is None:
            raise gone("custom XML part")
        return part.tree

    @property
    def id(self) -> str:
        return stored_data.item_id(self.document, self.key)

    @property
    def namespace_uri(self) -> str:
        return etree.QName(self._root).namespace or ""

    def get_xml(self) -> str:
        return etree.tostring(self._root, encoding="unicode")

    def set_xml(self, text: str) -> None:
        self._replace(_parsed(text))

    def _replace(self, root: Element) -> None:
        with self.host.history.edit() as draft:
            stored_data.replace_item(draft, self.key, root)

    def delete(self) -> None:
        with self.host.history.edit() as draft:
            stored_data.remove_item(draft, self.key)

    def query(self, path: str, prefixes: dict[str, str] | None = None) -> list[str]:
        return [
            etree.tostring(n, encoding="unicode", with_tail=False) if etree.iselement(n) else str(n)
            for n in _matches(self._root, path, prefixes or {})
        ]

    @contextmanager
    def _element(self, path: str, prefixes: dict[str, str]) -> Iterator[Element]:
        found = _matches(root := copy.deepcopy(self._root), path, prefixes)
        if len(found) != 1 or not etree.iselement(found[0]):
            raise invalid("The XPath must find exactly one element.")
        try:
            yield found[0]
        except ValueError as error:
            raise invalid(f"{error}.") from None
        self._replace(root)

    def insert_attribute(self, path: str, prefixes: dict[str, str], name: str, value: str) -> None:
        with self._element(path, prefixes) as element:
            element.set(name, value)

    update_attribute = insert_attribute

    def delete_attribute(self, path: str, prefixes: dict[str, str], name: str) -> None:
        with self._element(path, prefixes) as element:
            element.attrib.pop(name, "")

    def insert_element(
        self, path: str, text: str, prefixes: dict[str, str], index: int = -1
    ) -> None:
        with self._element(path, prefixes) as element:
            element.insert(len(element) if index < 0 else index, _parsed(text))

    def update_element(self, path: str, text: str, prefixes: dict[str, str]) -> None:
        with self._element(path, prefixes) as element:
            new, tail = _parsed(text), element.tail
            element.clear()
            element.tag, element.text, element.tail, element[:] = new.tag, new.text, tail, list(new)
            element.attrib.update({str(name): str(value) for name, value in new.items()})

    def delete_element(self, path: str, prefixes: dict[str, str]) -> None:
        with self._element(path, prefixes) as element:
            if element.getparent() is None:
                raise invalid("The root element cannot be deleted.")
            xml.discard(element)


class CustomXmlPartScopedCollection(Collection[CustomXmlPart]):
    def get_item(self, key: Any) -> CustomXmlPart | None:
        return next((each for each in self if each.id.upper() == str(key).upper()), None)

    def get_only_item(self) -> CustomXmlPart | None:
        return self.get_first() if self.get_count() == 1 else None


class CustomXmlPartCollection(CustomXmlPartScopedCollection):
    def add(self, text: str) -> CustomXmlPart:
        with self.host.history.edit() as draft:
            name = stored_data.add_item(draft, _parsed(text), f"{{{self.host.new_guid()}}}")
        return CustomXmlPart(self.host, name)

    def get_by_namespace(self, uri: str) -> CustomXmlPartScopedCollection:
        return CustomXmlPartScopedCollection(
            self.host, lambda: [each for each in self if each.namespace_uri == uri]
        )
