"""The scenario's user, who answers questions and sends further messages."""

from typing import Annotated

from mootbox._scenario.model import User
from mootbox.kit import Span, find, tool


class ScriptedUser:
    def __init__(self, script: User) -> None:
        self._script = script
        self._replies = iter(script.replies)
        self._follow_ups = iter(script.turns)
        self._asked = False

    @tool
    def ask_user(self, question: Annotated[str, "What you need to know."]) -> dict[str, str]:
        """Ask the user a question, and get their reply."""
        self._asked = True
        asked = Span("", 0, question)
        known = [
            each.reply
            for each in self._script.knows
            if any(find(words, asked) for words in each.about)
        ]
        return {"reply": " ".join(known) or next(self._replies, self._script.otherwise)}

    def next_message(self) -> str | None:
        turns = (turn for turn in self._follow_ups if not (turn.unless_asked and self._asked))
        return next((turn.say for turn in turns), None)
