"""The tools for comments and tracked changes."""

from typing import Annotated, Literal

from mootbox.kit import ToolError, tool
from mootbox_word.editing import commenting, new_content, resolving, tracking
from mootbox_word.model import comments, revisions
from mootbox_word.tools import results
from mootbox_word.tools.base import DONE, OpenDocument, Result, Target

CommentId = Annotated[str, "As list_comments gives it. Deleting a comment renumbers later ones."]


class ReviewTools(OpenDocument):
    @tool
    def insert_comment(self, text: str, target: Target = "selection") -> Result:
        """Comment on a range."""
        with self.history.edit() as draft:
            commenting.add(draft, self.history.place(target), new_content.from_text(text))
        return DONE

    @tool
    def list_comments(self) -> Result:
        """List the comments and their replies, each with the text that it is on."""
        document = self.history.document
        return {"comments": [results.comment(document, c) for c in comments.comments(document)]}

    @tool
    def reply_to_comment(self, id: CommentId, text: str) -> Result:
        """Add a reply to a comment's thread."""
        with self.history.edit() as draft:
            commenting.reply(draft, comments.find(draft.document, id), new_content.from_text(text))
        return DONE

    @tool
    def resolve_comment(self, id: CommentId, resolved: bool = True) -> Result:
        """Mark a comment's thread as resolved, or open it again. It stays in the document."""
        with self.history.edit() as draft:
            commenting.set_resolved(draft, comments.find(draft.document, id), resolved=resolved)
        return DONE

    @tool
    def delete_comment(self, id: CommentId) -> Result:
        """Delete a comment, with its replies."""
        with self.history.edit() as draft:
            commenting.delete(draft, comments.find(draft.document, id))
        return DONE

    @tool
    def set_change_tracking(self, mode: Literal["Off", "TrackAll", "TrackMineOnly"]) -> Result:
        """Turn change tracking on or off."""
        with self.history.edit() as draft:
            tracking.set_tracking(draft, on=mode != "Off")
        return DONE

    @tool
    def list_tracked_changes(self) -> Result:
        """List the tracked changes. Other tools show the text as if all were accepted."""
        pending = revisions.revisions(self.history.document)
        return {"tracked_changes": [results.revision(each) for each in pending]}

    @tool
    def resolve_tracked_changes(
        self,
        action: Literal["accept", "reject"],
        id: Annotated[str | int | None, "As list_tracked_changes gives it."] = None,
    ) -> Result:
        """Accept or reject one tracked change, or without an id all of them, whoever made them."""
        with self.history.edit() as draft:
            if id is None:
                resolving.resolve_all(draft, accept=action == "accept")
            elif revision := revisions.find(draft.document, str(id)):
                resolving.resolve(draft, [revision], accept=action == "accept")
            else:
                raise ToolError(f"No tracked change has the id {id!r}.", code="ItemNotFound")
        return {**DONE, "pending": len(revisions.revisions(self.history.document))}
