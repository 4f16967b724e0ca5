"""An Office file's parts, with errors that name the file."""

from mootbox.kit import File, InputError
from mootbox_legal.docx import package, xml
from mootbox_legal.docx.package import Relationship
from mootbox_legal.docx.xml import Element


class OfficeFile:
    def __init__(self, file: File) -> None:
        self.name = file.name
        self.parts = package.unpack(file)

    def root(self, part: str) -> Element:
        try:
            return self.parts[part].root
        except xml.XmlError as error:
            raise InputError(
                f"{self.name} is damaged: {part} is not valid XML, or has a DTD ({error})."
            ) from None

    def links(self, source: str) -> dict[str, Relationship]:
        """What a part points to inside the file, by id. The file's own have the source ""."""
        found = package.relationships(self.parts, source)
        return {id_: link for id_, link in found.items() if link.target in self.parts}

    def related(self, source: str, kind: str) -> list[str]:
        return [link.target for link in self.links(source).values() if link.kind == kind]

    def main(self, usual: str, tag: str, what: str) -> str:
        for part in (*self.related("", "officeDocument"), usual):
            if part in self.parts and xml.local(self.root(part).tag) == tag:
                return part
        raise InputError(f"{self.name} is a zip file, but holds no {what}.")

    @property
    def title(self) -> str:
        if "docProps/core.xml" not in self.parts:
            return ""
        return (self.root("docProps/core.xml").findtext("{*}title") or "").strip()
