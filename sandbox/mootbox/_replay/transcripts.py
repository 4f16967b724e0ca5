"""Turns a conversation that was recorded elsewhere into moves."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from mootbox._replay.formats.messages import Conversation, Message
from mootbox._replay.formats.stray_calls import written_like_a_call
from mootbox._replay.moves import Answered, Ended, Move
from mootbox._replay.name_map import NameMap
from mootbox._session.arguments import read_arguments
from mootbox._session.names import FINISH
from mootbox.kit import InputError, excerpt
from mootbox.kit._tools import Tool


@dataclass
class Transcript:
    moves: list[Move] = field(default_factory=list)
    worked: list[bool] = field(default_factory=list)
    """For each call: the transcript shows no refusal of it."""
    doubt: str = ""
    """Why there may have been other calls."""


def read_transcript(
    conversation: Conversation, names: NameMap, tools: Mapping[str, Tool]
) -> Transcript:
    messages, where = conversation.messages, conversation.where
    if not (conversation.failure or any(message.role == "assistant" for message in messages)):
        raise InputError(f"{where}: the transcript has no message from the assistant.")
    _require_every_call(messages, where)
    # What is said before the user's first message is a greeting, and answers nothing.
    first = next((n for n, each in enumerate(messages) if each.role == "user" or each.calls), 0)
    if any(message.role == "assistant" for message in messages[first:]):
        messages = messages[first:]
    transcript = Transcript(doubt=conversation.doubt or _doubt(messages, [*tools, *names.targets]))
    said: list[str] = []  # since the last call: the answer, unless another call follows
    for number, message in enumerate(messages):
        if message.role == "user" and said:
            transcript.moves.append(_answer(said))
            said = []
        elif message.role == "assistant":
            said = _take(message, said, transcript, _results_of(messages, number), names, tools)
    if conversation.failure:
        # A log does not say whose fault an error was.
        detail = f"The recording ends in an error: {excerpt(conversation.failure, 300)}"
        transcript.moves.append(Ended("harness_error", detail))
    elif said:
        transcript.moves.append(_answer(said))
    else:
        transcript.moves.append(Ended("abandoned", "The transcript ends without an answer."))
    return transcript


def _doubt(messages: list[Message], tools: list[str]) -> str:
    called = {_without_server(call.name) for message in messages for call in message.calls}
    text = "\n".join(message.text for message in messages if message.role == "assistant")
    name = written_like_a_call(text, [tool for tool in tools if tool not in called])
    return f"The assistant's text has what may be a call to {name}." if name else ""


def _without_server(name: str) -> str:
    """Claude and others call an MCP server's tool `mcp__SERVER__TOOL`."""
    return name.rpartition("__")[2] if name.startswith("mcp__") else name


def _answer(said: list[str]) -> Answered:
    return Answered("\n\n".join(dict.fromkeys(filter(None, said))))


def _require_every_call(messages: list[Message], where: str) -> None:
    """A log that was cut, as to fit a context window, hides what the agent did."""
    made: set[str | None] = set()
    for number, message in enumerate(messages, 1):
        made.update(call.id for call in message.calls)
        unknown = None not in made and message.results.keys() - made
        if unknown or (message.role == "tool" and not made):
            raise InputError(
                f"{where}, message {number}: this is the result of a call that the transcript "
                "does not hold. Give the conversation from its start."
            )


def _results_of(messages: list[Message], number: int) -> dict[str, bool]:
    """Up to the next call with one of its ids, since some servers use ids again."""
    wanted = {call.id for call in messages[number].calls}
    results: dict[str, bool] = {}
    for later in range(number, len(messages)):
        reused = later > number and any(call.id in wanted for call in messages[later].calls)
        if reused or wanted <= results.keys():
            break
        results |= messages[later].results
    return results


def _take(
    message: Message,
    said: list[str],
    transcript: Transcript,
    results: dict[str, bool],
    names: NameMap,
    tools: Mapping[str, Tool],
) -> list[str]:
    said = [*said, message.text]
    for theirs in message.calls:
        name = theirs.name if theirs.name in names.targets else _without_server(theirs.name)
        call = names.translate(name, theirs.args, tools)
        if call is None:
            continue
        if call.tool == FINISH and FINISH not in tools:
            said = [str(read_arguments(call.args).data.get("answer") or "")]
            continue
        said = [message.text] if message.answered and message.text else []
        transcript.moves.append(call)
        transcript.worked.append(results.get(theirs.id or "", True))
    return said
