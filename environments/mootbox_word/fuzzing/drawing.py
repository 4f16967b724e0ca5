"""The default odds of each part of a state. The first value of each is what it shrinks to.

Every part takes a fixed number of draws, so that shrinking one leaves the others as they were.
"""

from collections.abc import Mapping
from typing import TypeVar

from hypothesis import strategies as st
from hypothesis.strategies import SearchStrategy

from mootbox_word.fuzzing.plan import Cursor, Level, Lock, Protection, Story, Type, Where

T = TypeVar("T")


def weighted(weights: Mapping[T, int]) -> SearchStrategy[T]:
    return st.sampled_from([value for value, weight in weights.items() for _ in range(weight)])


def one_in(odds: int) -> SearchStrategy[bool]:
    return weighted({False: odds - 1, True: 1})


def names(likely: Mapping[str, int]) -> SearchStrategy[str]:
    """Mostly these, and now and then any text."""
    weights: dict[str | None, int] = dict([*likely.items(), (None, 1)])
    return weighted(weights).flatmap(
        lambda name: st.text(max_size=20) if name is None else st.just(name)
    )


def independently(strategy: SearchStrategy[T]) -> SearchStrategy[T]:
    """Have every example drawn afresh.

    Hypothesis follows an example with up to five near copies, which leaves whole kinds of state
    out of a short run. It makes none of what lies in a unique list.
    """
    return st.lists(strategy, min_size=1, max_size=1, unique_by=id).map(lambda only: only[0])


LOCKS: SearchStrategy[Lock | None] = weighted(
    {None: 2, "unlocked": 1, "sdtLocked": 2, "sdtContentLocked": 5, "contentLocked": 5}
)
HOLDER_LOCKS: SearchStrategy[Lock | None] = weighted(
    {None: 3, "sdtLocked": 3, "sdtContentLocked": 1, "contentLocked": 1}
)
LEVELS: SearchStrategy[Level] = weighted({"run": 3, "block": 3, "cell": 1, "row": 4})
TYPES: SearchStrategy[Type] = weighted(
    {
        "RichText": 2,
        "PlainText": 4,
        "Group": 7,
        "ComboBox": 4,
        "DatePicker": 4,
        "BuildingBlockGallery": 3,
        "RepeatingSection": 3,
        "DropDownList": 3,
        "CheckBox": 3,
        "Picture": 3,
    }
)
TAGS = names(
    {"": 3, "fee": 1, "governing_law": 3, "locked": 1, "editable": 1, "条款": 1, 'a&b <"c">': 1}
)
TITLES = names(
    {
        "": 4,
        "Fee": 1,
        "Governing Law": 2,
        "Locked: do not edit": 1,
        "Type your clause here": 1,
        "Применимое право": 1,
        "Party's “Name” & <Address>": 1,
    }
)
TEXTS = weighted(
    {
        "thirty days": 4,
        "": 2,
        "[GOVERNING LAW PLACEHOLDER]": 3,
        "[insert clause here]": 1,
        "the locked & protected <Escrow Account>": 1,
        "本协议受𠮷野法律管辖": 1,
        "قانون دولة الإمارات": 1,
        "право Республики Казахстан": 1,
    }
)
STORIES: SearchStrategy[Story] = weighted(
    {"body": 2, "header": 1, "footer": 1, "footnote": 1, "endnote": 1, "textbox": 1}
)
CURSORS: SearchStrategy[Cursor] = weighted(
    {
        "inside": 1,
        "whole": 2,
        "part": 2,
        "start": 3,
        "end": 3,
        "before": 3,
        "after": 3,
        "covers": 4,
        "crosses": 5,
    }
)
PLACES: SearchStrategy[Where] = weighted(
    {"left": 2, "right": 2, "above": 1, "below": 1, "header": 1}
)
PROTECTIONS = weighted(
    {
        None: 21,
        Protection("none"): 1,
        Protection("readOnly", enforced=False): 3,
        Protection("comments", enforced=False): 2,
        Protection("forms", enforced=False): 2,
        Protection("trackedChanges"): 6,
        Protection("readOnly"): 2,
        Protection("readOnly", opening="elsewhere"): 2,
        Protection("readOnly", opening="here"): 3,
        Protection("comments"): 2,
        Protection("comments", opening="elsewhere"): 2,
        Protection("comments", opening="here"): 3,
        Protection("forms"): 2,
        Protection("forms", opening="elsewhere"): 2,
        Protection("forms", opening="here"): 4,
        Protection("forms", opening="field"): 3,
    }
)
