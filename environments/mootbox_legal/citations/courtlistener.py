"""Asks CourtListener about citations that the registry does not know. It is sent nothing else."""

import hashlib
import json
import os
import threading
import time
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel, TypeAdapter, ValidationError

from mootbox.kit import InputError, cache_dir, write_atomically
from mootbox_legal.citations.model import Citation, Locator
from mootbox_legal.citations.names import is_compatible, is_full_name, shares_a_party
from mootbox_legal.citations.reporters import BLANK, DOCKET, PIN

if TYPE_CHECKING:
    import httpx
    from tenacity import RetryCallState

_URL = "https://www.courtlistener.com/api/rest/v4/citation-lookup/"
_BATCH = 250
_ATTEMPTS = 3
_LONGEST_WAIT = 90.0
# The database grows, so a citation that it lacked is asked about again in time.
_ABSENCE_KEPT_FOR = 30 * 24 * 3600
_ANSWERED = (200, 300, 400, 404)
_SEPARATOR = "; "
_THROTTLED = "its rate limit was reached"
_one_at_a_time = threading.Lock()
_throttled_until: dict[str, float] = {}


class _Decision(BaseModel, defer_build=True):
    case_name: str = ""
    case_name_full: str = ""


class _Item(BaseModel, defer_build=True):
    start_index: int
    status: int
    clusters: list[_Decision] = []


class _UnavailableError(Exception):
    """The service gave no answer. That is never cached, and proves nothing."""


def require_token() -> str:
    token = os.environ.get("COURTLISTENER_TOKEN", "").strip()
    if not token or not (token.isascii() and token.isprintable()):
        raise InputError("The CourtListener lookup needs an API token in COURTLISTENER_TOKEN.")
    return token


def look_up(citations: Sequence[Citation]) -> list[Citation]:
    """The same citations, with the unknown ones settled where CourtListener can."""
    wanted = list(dict.fromkeys(str(place) for c in citations for place in _places(c)))
    trouble = ""
    with _one_at_a_time:
        names = {place: held for place in wanted if (held := _cached(place)) is not None}
        missing = [place for place in wanted if place not in names]
        try:
            for start in range(0, len(missing), _BATCH):
                for place, found in _ask(missing[start : start + _BATCH]).items():
                    write_atomically(_cache_file(place), json.dumps(found).encode())
                    names[place] = found
        except _UnavailableError as error:
            trouble = str(error)
    settled = [_settle(citation, names, trouble) for citation in citations]
    # A short form or a bare name shares the fate of its full citation.
    in_full = {citation.key: citation for citation in settled if _is_reported(citation)}
    return [
        replace(citation, outcome=full.outcome, reason=full.reason)
        if citation.outcome == "unknown"
        and (citation.short or not citation.locators)
        and (full := in_full.get(citation.key))
        else citation
        for citation in settled
    ]


def _is_reported(citation: Citation) -> bool:
    return citation.kind == "case" and bool(citation.locators) and not citation.short


def _places(citation: Citation) -> list[Locator]:
    if citation.outcome != "unknown" or not _is_reported(citation):
        return []
    return [
        place
        for place in citation.locators
        if place.series != DOCKET and place.page not in (PIN, BLANK)
    ]


def _settle(citation: Citation, names: dict[str, list[str]], trouble: str) -> Citation:
    places = [str(place) for place in _places(citation)]
    if not places:
        return citation
    found = [name for place in places for name in names.get(place, [])]
    # The service compares no names, and matches a page inside another opinion too.
    if citation.name and any(is_compatible(citation.name, name) for name in found):
        return replace(citation, outcome="real", reason="is in CourtListener under that name")
    name = citation.name or ""
    if found and is_full_name(name) and not any(shares_a_party(name, each) for each in found):
        reason = f"has a citation that CourtListener gives to {found[0]}"
        return replace(citation, outcome="mismatch", reason=reason)
    if found:
        note = f"CourtListener has {found[0]} at that page"
    elif all(place in names for place in places):
        note = "CourtListener does not have it"
    else:
        note = f"CourtListener gave no answer ({trouble or 'it skipped the citation'})"
    return replace(citation, reason=f"{citation.reason}, and {note}")


def _url() -> str:
    return os.environ.get("COURTLISTENER_URL") or _URL


def _cache_file(place: str) -> Path:
    digest = hashlib.sha256(f"{_url()} {place}".encode()).hexdigest()[:32]
    return cache_dir("courtlistener") / f"{digest}.json"


def _cached(place: str) -> list[str] | None:
    file = _cache_file(place)
    try:
        names = TypeAdapter(list[str]).validate_json(file.read_bytes())
        return names if names or time.time() - file.stat().st_mtime < _ABSENCE_KEPT_FOR else None
    except (OSError, ValidationError):
        return None


def _ask(places: list[str]) -> dict[str, list[str]]:
    """The names of the decisions at each place that the service answered for."""
    try:
        items = TypeAdapter(list[_Item]).validate_json(_post(_SEPARATOR.join(places)).content)
    except ValidationError:
        raise _UnavailableError("its reply could not be read") from None
    by_start = {item.start_index: item for item in items}
    answers, start = {}, 0
    for place in places:
        item = by_start.get(start)
        if item is None or item.status in _ANSWERED:
            decisions = item.clusters if item else []
            names = (name for d in decisions for name in (d.case_name, d.case_name_full))
            answers[place] = list(filter(None, names))
        start += len(place) + len(_SEPARATOR)
    return answers


def _post(text: str) -> "httpx.Response":
    import httpx
    from tenacity import Retrying, retry_if_result

    if time.time() < _throttled_until.get(_url(), 0):
        raise _UnavailableError(_THROTTLED)
    headers = {"Authorization": f"Token {require_token()}"}
    retrying = Retrying(
        retry=retry_if_result(lambda response: response.status_code == 429),
        wait=lambda state: _wait(_last(state)),
        stop=lambda state: (
            state.attempt_number == _ATTEMPTS or state.upcoming_sleep > _LONGEST_WAIT
        ),
        retry_error_callback=_last,
        sleep=time.sleep,
    )
    try:
        response = retrying(httpx.post, _url(), json={"text": text}, headers=headers, timeout=30)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise _UnavailableError(type(error).__name__) from None
    if response.status_code in (401, 403):
        raise InputError("CourtListener refused the token in COURTLISTENER_TOKEN.")
    if response.status_code == 429:
        _throttled_until[_url()] = time.time() + _wait(response)
        raise _UnavailableError(_THROTTLED)
    if response.status_code != 200:
        raise _UnavailableError(f"HTTP {response.status_code}")
    return response


def _last(state: "RetryCallState") -> "httpx.Response":
    assert state.outcome is not None
    response: httpx.Response = state.outcome.result()
    return response


def _wait(response: "httpx.Response") -> float:
    """The request throttle sends Retry-After, and the citation throttle `wait_until`."""
    try:
        if "Retry-After" in response.headers:
            return max(0.0, float(response.headers["Retry-After"]))
        until = datetime.fromisoformat(response.json()["wait_until"])
        return max(
            0.0, (until.replace(tzinfo=until.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
        )
    except (ValueError, KeyError, TypeError):
        return 60.0
