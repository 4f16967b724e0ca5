"""Whose fault something is decides the verdict, so each party has its own exception."""

from typing import Any

OVER = "The session is over."


class InputError(Exception):
    """The user's file, setting or option is wrong. The message names the cause."""


class ToolError(Exception):
    """A tool refused a call. The agent sees this, and the session goes on."""

    def __init__(self, message: str, *, code: str | None = None, details: Any = None) -> None:
        super().__init__(f"{code}: {message}" if code else message)
        self.message = message
        self.code = code
        self.details = details
        """JSON data, such as how far a batch got. It is recorded as the step's result."""


class Unsupported(Exception):
    """The real product can do this, and its environment cannot. The session ends as an error."""


class ProviderError(Exception):
    """A model's provider, or other plumbing, failed. That is never the agent's failure."""


class SessionEnded(BaseException):
    """Raised into an agent whose session is over; `except Exception` must not swallow it."""

    def __init__(self, why: str = OVER) -> None:
        super().__init__(why)


class NotRecorded(Exception):
    """A check asked for what a closed product did not give back: its calls, or its document."""


CALLS_UNKNOWN = "This depends on the agent's calls, which were not recorded."
AFTER_UNKNOWN = "This depends on the document that the agent left, which was not given (--after)."
