"""The agent's tools. Their names, insert locations and error codes follow Office.js."""

from mootbox_word.tools.formatting import FormattingTools
from mootbox_word.tools.review import ReviewTools
from mootbox_word.tools.text import TextTools


class WordTools(FormattingTools, ReviewTools, TextTools):
    """An agent is offered those of the last base class first."""

    document_tools = frozenset(
        name
        for group in (FormattingTools, ReviewTools, TextTools)
        for name in vars(group)
        if not name.startswith("_")
    )
