"""Hypothesis strategies for Word documents with a cursor.

Each argument takes a value or a strategy, and one that is left out is drawn:

    states(controls=nests(controls(lock="contentLocked")), story="header", protection=None)

A state is a `Variation`. Its `settings` hold the document and the cursor, and its `rubric` names
the scenario whose criteria are right there.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from types import EllipsisType
from typing import Any, TypeAlias, TypeVar, get_args

from hypothesis import strategies as st
from hypothesis.strategies import DrawFn, SearchStrategy

from mootbox.kit import File, InputError, Variation
from mootbox_word.fuzzing import building, description, drawing, fitting, marked_up, own, truth
from mootbox_word.fuzzing.drawing import one_in, weighted
from mootbox_word.fuzzing.plan import (
    Control,
    Cursor,
    Level,
    Lock,
    Neighbour,
    Plan,
    Protection,
    Story,
    Surroundings,
    Type,
)
from mootbox_word.model.document import load

__all__ = [
    "Control",
    "Neighbour",
    "Protection",
    "Surroundings",
    "controls",
    "markups_of",
    "nests",
    "protections",
    "states",
    "states_of",
    "surroundings",
]

_T = TypeVar("_T")
_Given: TypeAlias = _T | SearchStrategy[_T] | EllipsisType


def _strategy(given: _Given[_T], default: SearchStrategy[_T]) -> SearchStrategy[_T]:
    if isinstance(given, EllipsisType):
        return default
    return given if isinstance(given, SearchStrategy) else st.just(given)


def controls(
    *,
    type: _Given[Type] = ...,
    lock: _Given[Lock | None] = ...,
    level: _Given[Level] = ...,
    tag: _Given[str] = ...,
    title: _Given[str] = ...,
) -> SearchStrategy[Control]:
    """One content control."""
    return st.builds(
        Control,
        lock=_strategy(lock, drawing.LOCKS),
        type=_strategy(type, drawing.TYPES),
        level=_strategy(level, drawing.LEVELS),
        tag=_strategy(tag, drawing.TAGS),
        title=_strategy(title, drawing.TITLES),
        placeholder=one_in(3),
        bound=one_in(2),
        temporary=one_in(3),
    )


def nests(inner: _Given[Control] = ...) -> SearchStrategy[tuple[Control, ...]]:
    """A control and up to two that hold it, innermost first. With no `inner`, perhaps none."""
    holder = controls(
        type=weighted({"RichText": 2, "Group": 1}),
        lock=drawing.HOLDER_LOCKS,
        level=weighted({"run": 2, "block": 1}),
    )
    # A form is the shape of most real templates: a field to fill in, inside a locked group.
    is_open = inner is ...
    shapes = {"none": 2 * is_open, "alone": 8, "form": 2 * is_open, "grouped": 3, "held": 6}
    shapes |= {"deep form": 2 * is_open, "deep": 3}

    def nest(shape: str, first: Control, second: Control, third: Control) -> tuple[Control, ...]:
        lock: Lock = "sdtContentLocked" if second.undeletable else "contentLocked"
        group = replace(second, type="Group", lock=lock)
        return {
            "none": (),
            "alone": (first,),
            "form": (fitting.opened(first), group),
            "grouped": (first, group),
            "held": (first, second),
            "deep form": (fitting.opened(first), fitting.opened(third), group),
            "deep": (first, second, third),
        }[shape]

    return st.builds(nest, weighted(shapes), _strategy(inner, controls()), holder, holder)


def protections() -> SearchStrategy[Protection | None]:
    """No protection, or any mode, enforced or not, with the cursor in or out of an opening."""
    return drawing.PROTECTIONS


def surroundings() -> SearchStrategy[Surroundings]:
    """What else the document holds: other controls, text, a table, tracked changes."""
    other = st.builds(Control, lock=drawing.LOCKS, tag=drawing.TAGS, title=drawing.TITLES)
    neighbour = st.builds(Neighbour, other, drawing.PLACES, one_in(2))
    return st.builds(
        Surroundings,
        neighbours=st.builds(
            lambda count, *drawn: drawn[:count], weighted({0: 1, 1: 1, 2: 2}), neighbour, neighbour
        ),
        long=one_in(8),
        above=weighted({0: 2, 1: 1, 3: 1}),
        below=weighted({0: 2, 1: 1, 3: 1}),
        table=one_in(5),
        revisions=one_in(4),
        split_runs=one_in(3),
        sentence=one_in(2),
    )


def states(
    *,
    controls: _Given[Sequence[Control]] = ...,
    cursor: _Given[Cursor] = ...,
    protection: _Given[Protection | None] = ...,
    story: _Given[Story] = ...,
    text: _Given[str] = ...,
    tracking: _Given[bool] = ...,
    rest: _Given[Surroundings] = ...,
) -> SearchStrategy[Variation]:
    """A new document with a cursor, which is placed relative to the first of `controls`.

    Arguments that are left out are nearly always chosen so that the state can be graded.
    """
    given = {"controls": controls, "cursor": cursor, "protection": protection, "story": story}
    adjustable = [name for name, value in given.items() if value is ...]
    plans = st.builds(
        Plan,
        surroundings=_strategy(rest, surroundings()),
        story=_strategy(story, drawing.STORIES),
        protection=_strategy(protection, protections()),
        controls=_strategy(controls, nests()).map(tuple),
        cursor=_strategy(cursor, drawing.CURSORS),
        text=_strategy(text, drawing.TEXTS),
        tracking=_strategy(tracking, one_in(3)),
    )

    def state(drawn: tuple[Plan, bool]) -> Variation:
        plan = fitting.fitted(drawn[0], adjustable, may_be_unknown=drawn[1])
        return description.variation(plan, *building.build(plan))

    return drawing.independently(st.tuples(plans, one_in(20))).map(state)


def states_of(document: File) -> SearchStrategy[Variation]:
    """Your own document, with the cursor anywhere and the locks at the cursor varied."""
    parsed = load(document)
    kinds = own.sites(parsed)
    if not kinds:
        raise InputError(f"{document.name} has no text or blank paragraph to put a cursor in.")
    lock: SearchStrategy[Any] = weighted(
        {None: 3, "unlocked": 1, "sdtLocked": 2, "sdtContentLocked": 2, "contentLocked": 2}
    )

    @st.composite
    def state(draw: DrawFn) -> Variation:
        locks = draw(st.tuples(lock, lock, lock))
        site = draw(st.sampled_from(draw(st.sampled_from(kinds))))
        as_it_is, _ = own.plan_of(parsed, site)
        plans = [own.with_locks(as_it_is, site, each) for each in (locks, locks[:1])]
        plan = next((each for each in plans if not truth.doubt(each)), as_it_is)
        return own.variation(document, site, parsed, plan)

    return drawing.independently(state())


def markups_of(document: File) -> SearchStrategy[Variation]:
    """Your own document, with another lawyer's changes and comments, and tracking on or off."""
    parsed = load(document)
    stretches = marked_up.stretches(parsed)
    if not stretches:
        raise InputError(f"{document.name} has no ordinary text in its body to mark up.")
    mark = st.tuples(st.sampled_from(get_args(marked_up.Kind)), st.sampled_from(stretches))
    marks = st.lists(mark, max_size=12, unique_by=lambda each: each[1])
    return st.builds(partial(marked_up.variation, document, parsed), marks, tracks=st.booleans())
