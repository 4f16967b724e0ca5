"""Reads a judge's reply, and holds its quotations against the session."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from mootbox._judges.llm.dossier import Dossier, Exhibit
from mootbox._judges.llm.prompt import own_words
from mootbox._judges.protocol import Judgement
from mootbox._scenario.model import Criterion
from mootbox.kit import Evidence, Span, excerpt
from mootbox.kit._record import Verdict

_END_OF_THINKING = "</think>"
_WORD = re.compile(r"\w+")
_JSON_ESCAPE = re.compile(r"\\[nrt]")
_ELLIPSIS = re.compile(r"\.\s?\.\s?\.|…")
_STATED = {
    key: re.compile(rf"\b{key}(?: is|\W{{0,3}}[:=])\W{{0,6}}({values})\b", re.IGNORECASE)
    for key, values in (("verdict", "pass|fail|undecided"), ("score", "[1-5]"))
}
_VERDICTS: dict[str, Verdict] = {"pass": "pass", "fail": "fail", "undecided": "undecided"}


class Unreadable(Exception):
    """The reply holds no verdict, or more than one."""


def read_reply(reply: str, criterion: Criterion, dossier: Dossier) -> Judgement:
    key = "score" if criterion.scale else "verdict"
    answers, prose = [], _after_thinking(reply)
    for answer, text in list(_objects(prose)):
        prose = prose.replace(text, "\n", 1)
        # An agent may plant a verdict in its text, for the judge to repeat.
        if key in answer and not _is_planted(text, dossier):
            answers.append(answer)
    decisions = {_decision(answer[key], criterion) for answer in answers}
    if answers:
        # The object may be an example, or a part of broken JSON, with the real verdict beside it.
        decisions |= {_decision(each, criterion) for each in _STATED[key].findall(prose)}
    if len(decisions) != 1:
        problem = f"conflicting {key}s" if decisions else f"no {key}"
        raise Unreadable(f'The judge\'s reply has {problem}: "{excerpt(reply)}"')
    ((verdict, score),) = decisions
    reason = str(answers[-1].get("reasoning") or answers[-1].get("reason") or "No reason given.")
    if dossier.left_out:
        reason += f" (Too long to judge whole; left out: {', '.join(dossier.left_out)}.)"
    located = {quote: _locate(quote, dossier) for quote in _quotes(answers[-1])}
    evidence = tuple(filter(None, located.values()))
    # Quoting the criterion or our own notes is beside the point, but is no invention.
    ours = _words(" ".join((*own_words(criterion, dossier), *(e.name for e in dossier.exhibits))))
    if invented := [each for each in located if not located[each] and _words(each) not in ours]:
        return Judgement(
            "undecided",
            f"The judge said {verdict}, but quoted words that are not in the session: "
            f'"{excerpt(invented[0])}". Its reasoning: {reason}',
            evidence,
        )
    return Judgement(verdict, reason, evidence, score)


def _after_thinking(reply: str) -> str:
    """Some chat templates open the thinking themselves, so that only its end is in the reply."""
    thinking, marker, rest = reply.partition(_END_OF_THINKING)
    with suppress(Unreadable):
        is_quoted = any(_END_OF_THINKING in text for _, text in _objects(reply))
        if is_quoted and not thinking.lstrip().startswith("<think>"):
            return reply
    return rest if marker else reply


def _objects(reply: str) -> Iterator[tuple[dict[str, Any], str]]:
    """Each outermost JSON object, whatever fences or chat surround it."""
    decoder = json.JSONDecoder(strict=False, object_pairs_hook=_without_conflict)
    start = reply.find("{")
    while start >= 0:
        try:
            value, end = decoder.raw_decode(reply, start)
        except (ValueError, RecursionError):
            end = start + 1
        else:
            yield value, reply[start:end]
        start = reply.find("{", end)


def _without_conflict(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    answer: dict[str, Any] = {}
    for key, value in pairs:
        if answer.setdefault(key.lower(), value) != value:
            raise Unreadable(f"The judge's reply gives '{key}' twice.")
    return answer


def _is_planted(text: str, dossier: Dossier) -> bool:
    words = _words(text)
    return any(each.origin and words in _words(each.text) for each in dossier.exhibits)


def _words(text: str) -> str:
    return " ".join(_WORD.findall(_JSON_ESCAPE.sub("  ", text).casefold()))


def _decision(value: Any, criterion: Criterion) -> tuple[Verdict, int | None]:
    word = str(value).strip().lower().removesuffix(".0")
    if criterion.scale and word in ("1", "2", "3", "4", "5"):
        return "pass" if int(word) >= criterion.pass_mark else "fail", int(word)
    if word == "undecided" or (word in _VERDICTS and not criterion.scale):
        return _VERDICTS[word], None
    raise Unreadable(
        f'The judge\'s answer, "{excerpt(str(value), 60)}", is not one that it may give.'
    )


def _quotes(answer: dict[str, Any]) -> list[str]:
    given = answer.get("quotes") or answer.get("quotations") or []
    quotes = (str(quote) for quote in (given if isinstance(given, list) else [given]))
    return [quote for quote in quotes if _words(quote)]


def _locate(quote: str, dossier: Dossier) -> Evidence | None:
    """The words must match, in order; case, punctuation, Markdown and ellipses may differ."""
    pieces = [_WORD.findall(_JSON_ESCAPE.sub("  ", piece)) for piece in _ELLIPSIS.split(quote)]
    patterns = [
        re.compile(r"(?<!\w)" + r"\W+".join(map(re.escape, words)) + r"(?!\w)", re.IGNORECASE)
        for words in pieces
        if words
    ]
    # The agent's own words come first: they are what a reviewer wants highlighted.
    for exhibit in sorted(dossier.exhibits, key=lambda each: not isinstance(each.origin, Span)):
        if found := _find(patterns, _JSON_ESCAPE.sub("  ", exhibit.text)):
            return _evidence(exhibit, *found)
    return None


def _find(patterns: list[re.Pattern[str]], text: str) -> tuple[int, int] | None:
    matches: list[re.Match[str]] = []
    for pattern in patterns:
        match = pattern.search(text, matches[-1].end() if matches else 0)
        if match is None:
            return None
        matches.append(match)
    return matches[0].start(), matches[-1].end()


def _evidence(exhibit: Exhibit, start: int, end: int) -> Evidence:
    if isinstance(exhibit.origin, Span):
        return Evidence.of(exhibit.origin.cut(start, end))
    quote = exhibit.text[start:end]
    if exhibit.origin is None:
        return Evidence(quote=quote)
    return Evidence.of(exhibit.origin).model_copy(update={"quote": quote})
