"""Tells the faults of model providers apart, from one another and from those of other services."""

import re
import time
import traceback
from collections.abc import Iterator, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, Literal, TypeAlias

from mootbox.kit._errors import ProviderError

Kind: TypeAlias = Literal["rate_limit", "passing", "overflow", "withheld", "unreadable", "final"]

_CLIENTS = re.compile(
    r"(openai|anthropic|ollama|google\.(genai|generativeai)|vertexai|litellm"
    r"|langchain_(openai|anthropic|ollama|google_genai|aws\.(chat_models|llms)))(\.|$)"
)
_BEDROCK_OPERATIONS = ("Converse", "InvokeModel")
_MODEL_PATHS = re.compile(
    r"(/(chat/completions|v1/(completions|messages|responses)|model/[^/]+/(converse|invoke)[\w-]*)"
    r"|:(stream)?generateContent)(\?|$)",
    re.IGNORECASE,
)
_TRANSPORTS = re.compile(
    r"(httpx2?|httpcore2?|botocore|urllib3|aiohttp|google\.(auth|api_core)|contextlib)(\.|$)"
)
_PASSING = re.compile("Timeout|Connect|ReadError|ProtocolError|Unavailable|DeadlineExceeded")
# For the servers whose wording LangChain does not know, and for clients without LangChain.
_OVERFLOW = re.compile(
    r"context.(length|window|size|limit)|maximum context|(prompt|input) is too long"
    r"|too many (input )?tokens|exceeds the maximum number of tokens",
    re.IGNORECASE,
)
_FILTERED = re.compile("content.filter|content management policy", re.IGNORECASE)
_RETRY_DELAY = re.compile(r"retryDelay\W{1,6}([\d.]{1,12})s")
_CAUSES: dict[Kind, str] = {
    "rate_limit": "The provider's rate limit was reached",
    "overflow": "The request overflows the model's context",
    "withheld": "The provider's content filter withheld the model's reply",
}


class Fault(ProviderError):
    def __init__(self, message: str, kind: Kind = "final", pause: float | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.pause = pause
        """The seconds that the provider asked for."""


def fault_of(error: BaseException) -> Fault:
    """Its message may quote a key."""
    if isinstance(error, Fault):
        return error
    kind = _kind_of(error)
    cause = f"{_CAUSES[kind]}: " if kind in _CAUSES else ""
    return Fault(f"{cause}{type(error).__name__}: {error}", kind, _asked_pause(error))


def is_from_a_provider(error: BaseException) -> bool:
    """Whether a model's client raised this, even inside a user's own agent."""
    kinds = [f"{kind.__module__}.{kind.__name__}" for kind in type(error).__mro__]
    if any(map(_CLIENTS.match, kinds)) or "langchain_core.exceptions.ModelError" in kinds:
        return True
    if str(getattr(error, "operation_name", "")).startswith(_BEDROCK_OPERATIONS):
        return True
    if any(_MODEL_PATHS.search(url) for url in _urls(error)):
        return True
    # Some clients let out the errors of what they are built on, and Azure's filter is a ValueError.
    is_lent = isinstance(error, ConnectionError) or _TRANSPORTS.match(type(error).__module__)
    # A client may also run the agent's own functions, so it must be the one that made the request.
    frames = traceback.walk_tb(error.__traceback__)
    modules = [frame.f_globals.get("__name__", "") for frame, _ in frames]
    caller = next((name for name in reversed(modules) if not _TRANSPORTS.match(name)), "")
    return bool(_CLIENTS.match(caller) and (is_lent or _FILTERED.search(str(error))))


def status_of(error: BaseException) -> int | None:
    response = getattr(error, "response", None)
    if isinstance(response, Mapping):  # botocore's
        status: int | None = response.get("ResponseMetadata", {}).get("HTTPStatusCode")
        return status
    for holder in (error, response, error.__cause__):
        for name in ("status_code", "code", "status"):
            if isinstance(number := getattr(holder, name, None), int) and number >= 400:
                return number
    return None


def _kind_of(error: BaseException) -> Kind:
    status, text = status_of(error), str(error)
    names = " ".join(kind.__name__ for kind in type(error).__mro__)
    if getattr(error, "code", None) == "insufficient_quota":
        return "final"  # a 429 that no wait mends
    if status == 429 or "RateLimit" in names or "Throttling" in names:
        # OpenAI also says 429 of one request that is larger than a whole minute's tokens.
        return "overflow" if "Request too large" in text else "rate_limit"
    if status == 413 or "ContextOverflowError" in names or _OVERFLOW.search(text):
        return "overflow"
    if _FILTERED.search(text):
        return "withheld"
    if status is not None:
        return "passing" if status in (408, 409, 424) or status >= 500 else "final"
    return "passing" if getattr(error, "is_retryable", False) or _PASSING.search(names) else "final"


def _urls(error: BaseException) -> Iterator[str]:
    """Where urllib, botocore, requests, httpx and aiohttp say that the request went."""
    yield str(getattr(error, "url", ""))
    with suppress(AttributeError, KeyError, TypeError):
        yield str(vars(error)["kwargs"]["endpoint_url"])
    for name in ("request", "request_info"):
        with suppress(AttributeError, RuntimeError):  # httpx's, where there was no request
            yield str(getattr(error, name).url)


def _asked_pause(error: BaseException) -> float | None:
    response: Any = getattr(error, "response", None)
    if isinstance(response, Mapping):
        headers = response.get("ResponseMetadata", {}).get("HTTPHeaders", {})
    else:
        headers = getattr(error if response is None else response, "headers", None) or {}
    try:
        if delay := _RETRY_DELAY.search(str(error)):
            return float(delay[1])
        if milliseconds := headers.get("retry-after-ms"):
            return max(0.0, float(milliseconds) / 1000)
        value = headers.get("retry-after", "")
        if re.fullmatch(r"[\d.]+", value):
            return float(value)
        return max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
    except (TypeError, ValueError):
        return None
