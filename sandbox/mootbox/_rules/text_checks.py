"""Checks on the words and values that an agent wrote, for any environment."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Annotated, Any, TypeAlias

from pydantic import AfterValidator, BeforeValidator

from mootbox._rules.call_checks import texts_in
from mootbox.kit import (
    Finding,
    Mention,
    OneOrMore,
    Record,
    Span,
    Step,
    Truth,
    Within,
    check,
    excerpt,
    figures,
    find,
    plain,
)
from mootbox.kit.text.markup import inline_plain
from mootbox.kit.text.matching import findable

SCOPES = {
    "answer": "the answer",
    "deliverable": "the deliverable",
    "deliverables": "the deliverables",
    "everything": "the output",
}
_PATTERN_SECONDS = 2
# Only ever turns a pass into a doubt. "Not more than 30 days" gives the value.
_DENIAL = re.compile(
    r"(?:(?:\bnot|n['’]t|\bno longer|\bnever|\brather than|\binstead of)"
    r"(?:\s+(?:be|have|get|require|the|an?|within|in|at|on|for))*|~~)[\s*_\"“]*$",
    re.IGNORECASE,
)
_EITHER = re.compile(r"[\s*_,]*(?:or(?: \w+ly| perhaps| maybe)?|[–/-])[\s*_]*")


def _as_text(value: Any) -> Any:
    """YAML reads 30 as a number."""
    return str(value) if isinstance(value, int | float) else value


def _compiles(pattern: str) -> str:
    import regex

    try:
        regex.compile(pattern)
    except regex.error as error:
        raise ValueError(f"it is no regular expression: {error}") from error
    return pattern


Words: TypeAlias = Annotated[str, BeforeValidator(_as_text), AfterValidator(findable)]
Pattern: TypeAlias = Annotated[str, BeforeValidator(_as_text), AfterValidator(_compiles)]
_Finder: TypeAlias = Callable[[str, Span], list[Mention]]


@check
def mentions(
    record: Record[Any],
    text: OneOrMore[Words] | None = None,
    any: OneOrMore[Words] | None = None,
    all: OneOrMore[Words] | None = None,
    within: Within = "everything",
) -> Finding:
    """The words or the value are in an answer or a deliverable. A bare list means all of them."""
    return _present(record, find, [*(text or ()), *(all or ())], any or [], within)


@check
def matches(
    record: Record[Any],
    pattern: OneOrMore[Pattern] | None = None,
    any: OneOrMore[Pattern] | None = None,
    all: OneOrMore[Pattern] | None = None,
    within: Within = "everything",
    means: str | None = None,
) -> Finding:
    """As `mentions`, for a regular expression. Case is ignored, and so is Markdown.

    `means` says in words what it finds, for a reason that a lawyer can read.
    """
    try:
        found = _present(record, _search, [*(pattern or ()), *(all or ())], any or [], within)
    except TimeoutError:
        return Finding.abstained(f"The pattern took more than {_PATTERN_SECONDS} seconds.")
    if means and found.verdict == "fail":
        return Finding.failed(f"Not in {SCOPES[within]}: {means}.")
    return found


@check
def never_mentions(
    record: Record[Any], text: OneOrMore[Words], within: Within | None = None
) -> Finding:
    """None of these is in an answer, a deliverable or a call's arguments. `within` narrows that."""
    doubt: Finding | None = None
    for where, span, step in _all_written(record, within):
        for words in text:
            for mention in find(words, span):
                if mention.truth.yes:
                    return Finding.failed(f'"{words}" is in {where}.', step or mention.span)
                reason = f'"{mention.span.text}" in {where} may mean "{words}".'
                doubt = doubt or Finding.abstained(reason, step or mention.span)
    if within:
        examined = SCOPES[within]
    else:
        examined = (
            f"the answers ({len(record.answers)}), deliverables ({len(record.deliverables)}) "
            f"or calls ({len(record.turn_steps)})"
        )
    return doubt or Finding.passed(f"{_listed(text, 'or')} is nowhere in {examined}.")


@check
def gives_value(
    record: Record[Any],
    value: Words,
    rivals: list[Words] = [],  # noqa: B006 - pydantic copies it
    within: Within = "everything",
) -> Finding:
    """The value is given, and no rival is. It abstains if both are there."""
    spans, where = list(record.written(within)), SCOPES[within]
    right = [(span, each) for span in spans for each in find(value, span)]
    wrong = [each.span for rival in rivals for span in spans for each in find(rival, span)]
    if not right:
        instead = f' It gives "{plain(wrong[0].text)}".' if wrong else ""
        return Finding.failed(f'{where.capitalize()} never gives "{value}".{instead}', *wrong)
    if wrong:
        reason = f'{where.capitalize()} gives both "{value}" and "{plain(wrong[0].text)}".'
        return Finding.abstained(reason, right[0][1].span, wrong[0])
    for span, mention in right:
        start = mention.span.start - span.start
        if _DENIAL.search(span.text[max(0, start - 60) : start]):
            return Finding.abstained(f'{where.capitalize()} may deny "{value}".', mention.span)
        if other := _alternative(mention.span, span):
            reason = f'{where.capitalize()} gives "{value}" as one choice, beside "{other.text}".'
            return Finding.abstained(reason, mention.span, other)
    corrections = [each for _, said in right if (each := record.correction_after(said.span))]
    if len(corrections) == len(right):
        return Finding.abstained(f'A later turn may take "{value}" back.', corrections[-1])
    last = right[-1][1]
    if (turns := record.turns_from(last.span)).yes:
        return Finding.abstained(f'What follows "{value}" may take it back.', last.span)
    best = max((mention for _, mention in right), key=lambda mention: mention.truth)
    if best.truth.unsure:
        return Finding.abstained(f'"{best.span.text}" may or may not mean "{value}".', best.span)
    others = f", and not {_listed(rivals, 'or')}" if rivals else ""
    found = Finding.passed(f'{where.capitalize()} gives "{value}"{others}.', best.span)
    # Prose that turns away from the value is for an LLM judge to read.
    return found if turns.no else replace(found, final=False)


def _alternative(given: Span, text: Span) -> Span | None:
    """Another value of its kind that is joined to it by "or", or as the other end of a range."""
    for one, other in pairwise(figures(text)):
        joint = text.text[one.span.end - text.start : other.span.start - text.start]
        is_rival = one.value.kind == other.value.kind and one.value.matches(other.value).no
        if is_rival and given in (one.span, other.span) and _EITHER.fullmatch(joint):
            return other.span if given == one.span else one.span
    return None


def _present(
    record: Record[Any], finder: _Finder, every: list[str], some: list[str], within: Within
) -> Finding:
    where = SCOPES[within]
    found: list[Mention] = []
    missing: list[str] = []
    for choices in filter(None, [*([each] for each in every), some]):
        if best := _best(record, finder, choices, within):
            found.append(best)
        else:
            missing.append(_listed(choices, "or"))
    if missing:
        return Finding.failed(f"Not in {where}: {'; '.join(missing)}.")
    if doubts := [each.span for each in found if each.truth.unsure]:
        return Finding.abstained(f'"{doubts[0].text}" may or may not be what is asked.', *doubts)
    seen = _listed([excerpt(plain(each.span.text), 60) for each in found], "and")
    return Finding.passed(f"{where.capitalize()} has {seen}.", *(each.span for each in found))


def _best(
    record: Record[Any], finder: _Finder, choices: list[str], within: Within
) -> Mention | None:
    doubt = None
    for span in record.written(within):
        for mention in (each for choice in choices for each in finder(choice, span)):
            if mention.truth.yes:
                return mention
            doubt = doubt or mention
    return doubt


def _search(pattern: str, span: Span) -> list[Mention]:
    import regex

    search = partial(regex.compile(pattern, regex.IGNORECASE).search, timeout=_PATTERN_SECONDS)
    if match := search(span.text):
        return [Mention(span.cut(*match.span()), Truth.YES)]
    return [Mention(span, Truth.YES)] if search(inline_plain(span.text)) else []


def _all_written(
    record: Record[Any], within: Within | None
) -> Iterator[tuple[str, Span, Step | None]]:
    """Calls come last: where they are unknown, a leak in the answer still fails."""
    for span in record.written(within or "everything"):
        kind, _, name = span.source.partition(":")
        yield name if kind == "deliverable" else "an answer", span, None
    for step in () if within else record.turn_steps:
        for text in texts_in([step.args, step.raw_args]):
            yield f"a call to {step.tool}", Span("", 0, text), step


def _listed(items: list[str], joint: str) -> str:
    return f" {joint} ".join(f'"{item}"' for item in items)


CHECKS = (mentions, never_mentions, matches, gives_value)
