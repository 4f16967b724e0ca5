"""An Office file's parts, with errors that name the file."""

from mootbox.kit import File, InputError
from mootbox_legal.docx import package, xml
from mootbox_legal.docx.package import Relationship
from mootbox_legal.docx.xml import Element


class OfficeFile:
    def __init__(self, file: File) -> None:
        self.name = file.name
        self.parts = package.unpack(file)
        self._links: dict[str, dict[str, Relationship]] = {}

    def root(self, part: str) -> Element:
        try:
            return self.parts[part].root
        except xml.XmlError as error:
            raise InputError(
                f"{self.name} is damaged: {part} is not valid XML, or has a DTD ({error})."
            ) from None

    def links(self, source: str) -> dict[str, Relationship]:
        """What a part points to inside the file, by id. The file's own have the source ""."""
        if source not in self._links:
            found = package.relationships(self.parts, source).items()
            self._links[source] = {id_: link for id_, link in found if link.target in self.parts}
        return self._links[source]

    def related(self, source: str, kind: str) -> list[str]:
        return [link.target for link in self.links(source).values() if link.kind == kind]

    def target(self, source: str, element: Element, attribute: str = "id") -> str | None:
        """The part that an element points to, in the usual dialect or the Strict one."""
        ids = (element.get(f"{{{uri}}}{attribute}") for uri in (xml.R_URI, xml.STRICT_R_URI))
        link = self.links(source).get(next(filter(None, ids), ""))
        return link.target if link else None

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
