"""What an environment's author builds on. The built-in environments use nothing else."""

from mootbox.kit._archive import read_zip
from mootbox.kit._bridge import Bridge
from mootbox.kit._cache import cache_dir, write_atomically
from mootbox.kit._checks import Finding, OneOrMore, check, rule
from mootbox.kit._embedding import embed
from mootbox.kit._environment import AgentFunction, Context, Environment, Settings, Variation
from mootbox.kit._errors import InputError, ToolError, Unsupported
from mootbox.kit._files import File, Folder
from mootbox.kit._html import Html, h, opens
from mootbox.kit._limits import LIMITS
from mootbox.kit._messages import Message
from mootbox.kit._progress import track
from mootbox.kit._reader import Reader, Reading, Statement, Topic
from mootbox.kit._record import (
    Change,
    Deliverable,
    Evidence,
    Grade,
    Record,
    Span,
    State,
    Step,
    Turn,
    Within,
)
from mootbox.kit._tables import Row, read_rows, read_table
from mootbox.kit._text import counted, decode_text, did_you_mean, excerpt, listed
from mootbox.kit._tools import Tool, Tools, tool
from mootbox.kit.text.markdown import outline, sentences
from mootbox.kit.text.markup import plain
from mootbox.kit.text.matching import Mention, find
from mootbox.kit.text.outline import Block, Outline, Section
from mootbox.kit.text.sentences import Sentence, clauses
from mootbox.kit.text.truth import Truth
from mootbox.kit.text.values import Figure, Value, figures, value_of

__all__ = [
    "LIMITS",
    "AgentFunction",
    "Block",
    "Bridge",
    "Change",
    "Context",
    "Deliverable",
    "Environment",
    "Evidence",
    "Figure",
    "File",
    "Finding",
    "Folder",
    "Grade",
    "Html",
    "InputError",
    "Mention",
    "Message",
    "OneOrMore",
    "Outline",
    "Reader",
    "Reading",
    "Record",
    "Row",
    "Section",
    "Sentence",
    "Settings",
    "Span",
    "State",
    "Statement",
    "Step",
    "Tool",
    "ToolError",
    "Tools",
    "Topic",
    "Truth",
    "Turn",
    "Unsupported",
    "Value",
    "Variation",
    "Within",
    "cache_dir",
    "check",
    "clauses",
    "counted",
    "decode_text",
    "did_you_mean",
    "embed",
    "excerpt",
    "figures",
    "find",
    "h",
    "listed",
    "opens",
    "outline",
    "plain",
    "read_rows",
    "read_table",
    "read_zip",
    "rule",
    "sentences",
    "tool",
    "track",
    "value_of",
    "write_atomically",
]
