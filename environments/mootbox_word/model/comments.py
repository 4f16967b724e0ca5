"""Comments: what each is on, which one it answers, and whether its thread is resolved."""

from __future__ import annotations

from dataclasses import dataclass

from mootbox import ToolError
from mootbox_legal.docx.xml import ID, W14, W15, Element, W
from mootbox_word.model import targets
from mootbox_word.model.document import Document
from mootbox_word.model.story import Story
from mootbox_word.model.targets import Place

PARAGRAPH_ID = W14 + "paraId"
THREADS_BASE = "http://schemas.microsoft.com/office/2011/relationships"
THREADS = "commentsExtended"
"""The part that says which comments are replies, and which are resolved."""
START, END, REFERENCE = W + "commentRangeStart", W + "commentRangeEnd", W + "commentReference"


@dataclass(eq=False)
class Comment:
    story: Story
    """Its own text."""
    anchors: list[tuple[Story, Element]]
    """Its marks in the text that it is on."""
    parent: Comment | None = None
    is_done: bool = False

    @property
    def id(self) -> str:
        return self.story.name

    @property
    def author(self) -> str:
        return self.story.root.get(W + "author", "")

    @property
    def date(self) -> str:
        return self.story.root.get(W + "date", "")

    @property
    def text(self) -> str:
        return targets.whole(self.story, self.story.root).text

    @property
    def place(self) -> Place | None:
        if not self.anchors:
            return None
        story = self.anchors[0][0]
        points = [story.extent(node)[0] for each, node in self.anchors if each is story]
        return Place(story, points[0], points[-1])

    @property
    def resolved(self) -> bool:
        return (self.parent or self).is_done

    @property
    def key(self) -> str | None:
        """What other parts call it: the id of its last paragraph."""
        return self.story.paragraphs[-1].get(PARAGRAPH_ID) if self.story.paragraphs else None


def comments(document: Document) -> list[Comment]:
    """All of them in the file's order, replies too."""
    stories = document.stories.values()
    found = [Comment(story, []) for story in stories if story.root.tag == W + "comment"]
    by_number = {comment.story.root.get(ID): comment for comment in found}
    for story in stories if found else ():
        for node in story.own(START, END, REFERENCE):
            if comment := by_number.get(node.get(ID)):
                comment.anchors.append((story, node))
    by_key = {comment.key: comment for comment in found if comment.key}
    roots = (document.parts[name].tree for name in document.related(THREADS))
    for entry in (entry for root in roots if root is not None for entry in root):
        if comment := by_key.get(entry.get(W15 + "paraId", "")):
            comment.is_done = entry.get(W15 + "done") in ("1", "true", "on")
            parent = by_key.get(entry.get(W15 + "paraIdParent", ""))
            comment.parent = None if parent is comment else parent
    return found


def find(document: Document, name: str) -> Comment:
    found = next((each for each in comments(document) if each.id == name), None)
    if found is None:
        raise ToolError(f"No comment has the id {name!r}.", code="ItemNotFound")
    return found


def replies(document: Document, comment: Comment) -> list[Comment]:
    return [each for each in comments(document) if each.parent and each.parent.id == comment.id]
