"""One immutable version of a .docx: its stories, controls and settings."""

from __future__ import annotations

import threading
import zlib
from collections import Counter, OrderedDict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache, cached_property

from mootbox.kit import File, InputError
from mootbox_legal.documents.docx_wording import Wording, is_deleted_row
from mootbox_legal.docx import package, xml
from mootbox_legal.docx.numbering import Numbers
from mootbox_legal.docx.package import Part, Relationship
from mootbox_legal.docx.xml import Element, W
from mootbox_word.model.control import Control, setting_value
from mootbox_word.model.index import Index
from mootbox_word.model.looks import Looks
from mootbox_word.model.story import Story

PAGE_CHARACTERS = 24_000
_NOTES = ("footnotes", "endnotes", "comments")
STORY_KINDS = ("header", "footer", *_NOTES)
_SHOWN_IN_STORIES = (
    *("styles", "numbering", "theme", "image", "hdphoto", "chart", "diagram"),
    *("oleObject", "package", "control", "aFChunk", "video", "audio"),
)
_PROTECTIONS = {
    "readOnly": "AllowOnlyReading",
    "comments": "AllowOnlyComments",
    "trackedChanges": "AllowOnlyRevisions",
    "forms": "AllowOnlyFormFields",
}


class Document:
    def __init__(self, parts: Mapping[str, Part], main: str, data: bytes | None = None) -> None:
        self.parts = parts
        self.main = main
        self._indexes: dict[Element, Index] = {}
        self._labels: dict[str, dict[int, str]] = {}
        if data is not None:
            self.data = data

    def next(
        self, parts: Mapping[str, Part], indexes: dict[Element, Index], longer: Collection[str]
    ) -> Document:
        """Another version, which is spared reading again what has not changed.

        The `longer` parts have had blocks added at their end, and no other change.
        """
        document = Document(parts, self.main)
        document._indexes = indexes
        listing = package.relationships_name(self.main)
        if parts.get(listing) is self.parts.get(listing):
            document.relationships = self.relationships
            sheets = (*self.related("styles"), *self.related("numbering"))
            if "looks" in vars(self) and all(parts.get(n) is self.parts[n] for n in sheets):
                document.looks = self.looks
            document._inherit_stories(self, longer)
        return document

    def _inherit_stories(self, earlier: Document, longer: Collection[str]) -> None:
        """An edit of the body, or a new comment, leaves what may be hundreds of stories alone."""
        if "stories" not in vars(earlier):
            return
        body, last = earlier.body, next(reversed(earlier.stories.values()))
        grown = last.part if last.kind == "comment" and last.part in longer else None
        others = [name for name in earlier.story_parts()[1:] if name != grown]
        has_boxes = "textbox1" in earlier.stories or body.index.text_boxes
        is_spliced = body.root.getparent() is self.parts[self.main].root
        are_kept = all(self.parts.get(name) is earlier.parts[name] for name in others)
        if has_boxes or not (is_spliced and are_kept):
            return
        new = [Story("body", self.main, body.root, body.index)]
        for root in last.root.itersiblings(last.root.tag) if grown else ():
            name = f"comment{int(last.name.removeprefix('comment')) + len(new)}"
            new.append(Story(name, last.part, root, self._indexes.setdefault(root, Index(root))))
        if "highest_comment_id" in vars(earlier):
            added = (story.root for story in new[1:])
            self.highest_comment_id = _highest_id(added, earlier.highest_comment_id)
        if not any(story.index.text_boxes for story in new):
            self.stories = earlier.stories | {story.name: story for story in new}

    @cached_property
    def data(self) -> bytes:
        return package.pack(self.parts)

    @cached_property
    def relationships(self) -> dict[str, Relationship]:
        return package.relationships(self.parts, self.main)

    def related(self, kind: str) -> list[str]:
        """The main part's related parts of one kind, with header10 after header9."""
        names = {each.target for each in self.relationships.values() if each.kind == kind}
        return sorted(names & self.parts.keys(), key=lambda name: (len(name), name))

    def story_parts(self) -> list[str]:
        return [self.main, *(name for kind in STORY_KINDS for name in self.related(kind))]

    @cached_property
    def drawn_on(self) -> set[str]:
        """The parts that show only through the stories: styles, lists, pictures, charts."""
        found: set[str] = set()
        sources = self.story_parts()
        for source in sources:  # The list grows.
            for link in package.relationships(self.parts, source).values():
                is_apart = source == self.main and not link.kind.startswith(_SHOWN_IN_STORIES)
                if link.target in self.parts and link.target not in sources and not is_apart:
                    found.add(link.target)
                    sources.append(link.target)
        return found

    @cached_property
    def stories(self) -> dict[str, Story]:
        body = xml.child(self.parts[self.main].root, W + "body")
        assert body is not None
        stories: list[Story] = []
        counts: Counter[str] = Counter()

        def add(kind: str, part: str, root: Element) -> None:
            counts[kind] += 1
            if root not in self._indexes:
                self._indexes[root] = Index(root)
            name = kind if root is body else f"{kind}{counts[kind]}"
            stories.append(Story(name, part, root, self._indexes[root]))

        add("body", self.main, body)
        for kind, part, root in self._other_roots():
            add(kind, part, root)
        for story in stories:  # The list grows, so a text box within a text box is reached.
            for box in story.index.text_boxes:
                add("textbox", story.part, box)
        return {story.name: story for story in stories}

    def _other_roots(self) -> Iterator[tuple[str, str, Element]]:
        for kind in STORY_KINDS:
            for name in self.related(kind):
                root = self.parts[name].root
                if kind not in _NOTES:
                    yield kind, name, root
                    continue
                for note in root.iterchildren(W + kind[:-1]):
                    if note.get(W + "type", "normal") == "normal":
                        yield kind[:-1], name, note

    @property
    def body(self) -> Story:
        return self.stories["body"]

    @cached_property
    def section_breaks(self) -> list[Element]:
        """Each section's properties, but not the former ones that a tracked change keeps."""
        every = self.body.own(xml.SECTION)
        return [each for each in every if xml.parent_of(each).tag != W + "sectPrChange"]

    @cached_property
    def pages(self) -> list[list[tuple[Story, int]]]:
        """The paragraphs of every story, in portions that fit a model's context."""
        pages: list[list[tuple[Story, int]]] = [[]]
        size = 0
        for story in self.stories.values():
            for number in range(len(story.paragraphs)):
                cost = story.end_of(number).slot + 40  # A blank paragraph has a target too.
                if size and size + cost > PAGE_CHARACTERS:
                    pages.append([])
                    size = 0
                pages[-1].append((story, number))
                size += cost
        return pages

    @cached_property
    def controls(self) -> dict[Element, Control]:
        """Every control by its element, story by story in reading order."""
        found = {}
        uses: Counter[str] = Counter()
        for story in self.stories.values():
            for node in story.index.controls:
                stated = setting_value(node, xml.ID) or _made_up_id(node)
                uses[stated] += 1
                name = stated if uses[stated] == 1 else f"{stated}-{uses[stated]}"
                found[node] = Control(node, story, name)
        return found

    def control(self, name: str) -> Control | None:
        """The control with this id, or else the first with this tag."""
        return self._controls_by_id.get(name) or self._controls_by_tag.get(name)

    @cached_property
    def _controls_by_id(self) -> dict[str, Control]:
        return {each.id: each for each in reversed(self.controls.values())}

    @cached_property
    def _controls_by_tag(self) -> dict[str, Control]:
        return {each.tag: each for each in reversed(self.controls.values()) if each.tag}

    @cached_property
    def highest_comment_id(self) -> int:
        listed = self.related_root("comments")
        return _highest_id(() if listed is None else listed, -1)

    def related_root(self, kind: str) -> Element | None:
        return next((self.parts[name].tree for name in self.related(kind)), None)

    @cached_property
    def looks(self) -> Looks:
        return Looks(self.related_root("styles"), self.related_root("numbering"))

    @cached_property
    def wording(self) -> Callable[[Element], str]:
        """Gives a paragraph as the Vault reads it: with note marks, and hidden text marked."""
        return cache(Wording(self.parts[self.main].root, self.related_root("styles")).text)

    def list_labels(self, story: Story) -> dict[int, str]:
        """The automatic numbers of a story's paragraphs, as if every change were accepted."""
        if story.name not in self._labels:
            numbers = Numbers(self.related_root("numbering"), self.related_root("styles"))
            labels = {
                index: numbers.next_label(paragraph)
                for index, paragraph in enumerate(story.paragraphs)
                if not _is_deleted(paragraph)
            }
            self._labels[story.name] = {index: label for index, label in labels.items() if label}
        return self._labels[story.name]

    @cached_property
    def settings(self) -> Element | None:
        return next((self.parts[name].root for name in self.related("settings")), None)

    @cached_property
    def protection(self) -> str:
        """The protection that is enforced, by its name in Office.js."""
        found = xml.child(self.settings, W + "documentProtection")
        # Word enforces protection that does not say whether it is enforced.
        if found is None or found.get(W + "enforcement") in ("0", "false", "off"):
            return "NoProtection"
        return _PROTECTIONS.get(found.get(W + "edit", ""), "NoProtection")

    @property
    def tracks_by_choice(self) -> bool:
        return xml.is_on(xml.child(self.settings, W + "trackRevisions"))

    @property
    def tracking(self) -> bool:
        return self.tracks_by_choice or self.protection == "AllowOnlyRevisions"


def _highest_id(elements: Iterable[Element], least: int) -> int:
    ids = (each.get(xml.ID, "") for each in elements)
    return max([least, *(int(each) for each in ids if each.isdecimal())])


def _is_deleted(paragraph: Element) -> bool:
    mark = xml.child(xml.child(paragraph, xml.PPR), xml.RPR)
    if mark is not None and any(each.tag in xml.REMOVALS for each in mark):
        return True
    return any(map(is_deleted_row, paragraph.iterancestors(xml.ROW)))


def _made_up_id(control: Element) -> str:
    """From its names rather than its position, so that it outlasts the removal of another."""
    names = setting_value(control, W + "tag") + setting_value(control, W + "alias")
    return f"auto{zlib.crc32(names.encode()) % 10_000}"


_MOST_KEPT, _FEWEST_KEPT = 8, 2
# A tree takes several times the memory of its XML.
_KEPT_XML_BYTES = 16 * 2**20
_recent: OrderedDict[bytes, Document] = OrderedDict()
_recent_lock = threading.Lock()


def load(file: File) -> Document:
    """Open a .docx. The same bytes give the same parse, which nothing ever modifies."""
    with _recent_lock:
        known = _recent.get(file.data)
    return remember(known or _open(file))


def remember(document: Document) -> Document:
    """Spare the checks a second parse of a version that is in memory already."""
    data = document.data
    with _recent_lock:
        _recent[data] = document
        _recent.move_to_end(data)
        while len(_recent) > _FEWEST_KEPT and _holds_too_much():
            _recent.popitem(last=False)
    return document


def _holds_too_much() -> bool:
    sizes = [len(each.parts[each.main].data) for each in _recent.values()]
    return len(sizes) > _MOST_KEPT or sum(sizes) > _KEPT_XML_BYTES


def _open(file: File) -> Document:
    name, parts = file.name, package.unpack(file)
    targets = package.relationships(parts, "").values()
    main = next((each.target for each in targets if each.kind == "officeDocument"), None)
    if main not in parts or package.CONTENT_TYPES not in parts:
        raise InputError(f"{name} is a zip file, but not a Word document: it has no main part.")
    document = Document(parts, main, file.data)
    needed = [package.CONTENT_TYPES, package.relationships_name(main)]
    for part in (*needed, *document.story_parts(), *document.related("settings")):
        try:
            if part in parts:
                _ = parts[part].root
        except xml.XmlError as error:
            raise InputError(f"{name} is damaged: {part} cannot be read, as {error}.") from None
    if xml.child(parts[main].root, W + "body") is None:
        raise InputError(f"{name} is not a Word document: {main} has no document body.")
    return document
