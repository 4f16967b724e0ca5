"""What all of the API's objects share."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, TypeVar

from pydantic import BeforeValidator

from mootbox.kit import ToolError
from mootbox_legal.docx.xml import Element
from mootbox_word.editing.operations import Location
from mootbox_word.model.document import Document
from mootbox_word.model.story import Story
from mootbox_word.officejs.names import enum_value, one_of

if TYPE_CHECKING:
    from mootbox_word.officejs.host import Host


def among(*values: str) -> BeforeValidator:
    return BeforeValidator(lambda given: one_of(str(given), *values))


def enum(name: str) -> BeforeValidator:
    return BeforeValidator(lambda given: enum_value(name, str(given)))


InsertLocation = Annotated[Location, enum("InsertLocation")]
Beside = Annotated[Location, among("Before", "After")]
Edge = Annotated[Location, among("Start", "End")]


def gone(what: str = "object") -> ToolError:
    return ToolError(f"The {what} is no longer in the document.", code="ItemNotFound")


class Object:
    always_loaded: ClassVar[tuple[str, ...]] = ()

    def __init__(self, host: Host) -> None:
        self.host = host

    @property
    def document(self) -> Document:
        return self.host.history.document

    @property
    def target(self) -> str | None:
        """Where it is, as the tools would name the place."""
        return None


class Node(Object):
    """An object that stands for one element."""

    def __init__(self, host: Host, node: Element) -> None:
        super().__init__(host)
        self.held = host.history.hold_node(node)

    @property
    def node(self) -> Element:
        if (node := self.held.node) is None:
            raise gone(type(self).__name__)
        return node

    @property
    def story(self) -> Story:
        node = self.node
        stories = {story.root: story for story in self.document.stories.values()}
        return next(stories[each] for each in (node, *node.iterancestors()) if each in stories)


Item = TypeVar("Item", bound=Object)


class Collection(Object, Generic[Item]):
    """It is read afresh for each use. Its class names its items: `RangeCollection`."""

    def __init__(self, host: Host, read: Callable[[], Iterable[Item]]) -> None:
        super().__init__(host)
        self._read = read

    @classmethod
    def item_type(cls) -> str:
        return cls.__name__.removesuffix("Collection").removesuffix("Scoped")

    def __iter__(self) -> Iterator[Item]:
        return iter(self._read())

    def get_first(self) -> Item | None:
        return next(iter(self), None)

    def get_last(self) -> Item | None:
        return next(iter(deque(self, maxlen=1)), None)

    def get_count(self) -> int:
        return sum(1 for _ in self)

    def get_item(self, index: Any) -> Item | None:
        is_index = isinstance(index, int) and index >= 0
        return next(islice(self, index, None), None) if is_index else None


T = TypeVar("T")


def following(items: Iterable[T], item: T) -> T | None:
    rest = iter(items)
    return next(rest, None) if item in rest else None


def uniform(values: Iterable[T], mixed: T) -> T:
    """The value that all share. Word gives a stand-in where they differ."""
    found = set(values)
    return found.pop() if len(found) == 1 else mixed
