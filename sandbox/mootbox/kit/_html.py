"""HTML for an environment's view, built so that text can only ever be text."""

from collections.abc import Iterable
from typing import TypeAlias

from markupsafe import Markup, escape

Html: TypeAlias = Markup
Child: TypeAlias = "str | int | float | Iterable[Child] | None"

_VOID = {"br", "hr", "col", "wbr"}


def h(tag: str, *children: Child, **attributes: str | int | bool | None) -> Html:
    """An element. Strings are escaped, `None` is skipped, and iterables are flattened.

    `class_="x"` gives `class="x"` and `data_anchor="y"` gives `data-anchor="y"`. The report
    highlights the element whose `data-anchor` holds, among its space-separated names, the
    `anchor` of a verdict's evidence.
    """
    opening = tag
    for name, value in attributes.items():
        if value is not None and value is not False:
            text = "" if value is True else _join(value)
            opening += f' {name.rstrip("_").replace("_", "-")}="{text}"'
    return Markup(f"<{opening}>" if tag in _VOID else f"<{opening}>{_join(children)}</{tag}>")


def opens(
    *children: Child,
    heading: str,
    source: str | None = None,
    at: tuple[int, int] | str | None = None,
    note: str | None = None,
    **attributes: str | int | bool | None,
) -> Html:
    """A button that opens a note and the environment's `source_text` for `source`, in place.

    `at` is the passage: its offsets, or words. Words that are not there lead to the sentence
    that is most like them. It opens below the nearest row, block or `data-opens-below` element.
    """
    return h(
        "button",
        children,
        data_heading=heading,
        data_source=source,
        data_passage=f"{at[0]} {at[1]}" if isinstance(at, tuple) else None,
        data_words=at if isinstance(at, str) else None,
        data_note=note,
        **attributes,
    )


def _join(child: Child) -> str:
    if child is None:
        return ""
    if isinstance(child, Markup):
        return child
    if isinstance(child, (str, int, float)):
        return escape(child)
    return "".join(map(_join, child))
