"""What the groups of tools share."""

from typing import Annotated, Any

from mootbox.kit import Context
from mootbox_word.editing.history import History
from mootbox_word.model import targets

Target = Annotated[str, f"One of {targets.FORMS}."]
Result = dict[str, Any]
DONE = {"done": True}


class OpenDocument:
    history: History
    context: Context
