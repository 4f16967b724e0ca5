"""An agent's Markdown as HTML in which every piece of text knows its place in the source.

Evidence is a span of the source. Each piece is a `<span data-at="OFFSET">`, so the page can mark
a span that starts in a heading and ends in a table's cell. The parser is not the graders': this
one gives the place of every word, and is quick enough for thousands of answers.
"""

import re
from collections.abc import Iterator
from html import escape
from typing import Any

import pyromark

_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH
_BLOCKS = {
    "Paragraph": ("<p>", "</p>"),
    "BlockQuote": ("<blockquote>", "</blockquote>"),
    "CodeBlock": ("<pre><code>", "</code></pre>"),
    "HtmlBlock": ('<p class="as-typed">', "</p>"),
    "Table": ('<div class="scrolls"><table>', "</table></div>"),
}
_INLINE = {"Emphasis": "em", "Strong": "strong", "Strikethrough": "s", "Link": "u", "Image": "u"}
_BREAKS = {"SoftBreak": "<br>", "HardBreak": "<br>", "Rule": "<hr>"}
_NUMBER = re.compile(rb"[\s>]*(\d+)[.)]")
_WORDS = re.compile(r"[^\W_]")


def render_prose(text: str) -> str:
    # One character for one, so that offsets hold.
    source = re.sub(r"\r(?!\n)", "\n", text.replace("\0", "\ufffd")).encode(errors="replace")
    return "".join(_Renderer(source).html())


class _Renderer:
    """The parser counts bytes, and evidence counts characters."""

    def __init__(self, source: bytes) -> None:
        self._source = source
        self._bytes_done = 0
        self._characters_done = 0
        self._cell = "td"

    def html(self) -> Iterator[str]:
        closings: list[str] = []
        events: Any = pyromark.events_with_range(self._source.decode(), options=_OPTIONS)
        for event, place in events:
            start, end = place["start"], place["end"]
            kind, value = _named(event)
            if kind == "Start":
                opening, closing = self._element(*_named(value), start)
                closings.append(closing)
                yield opening
            elif kind == "End":
                yield self._ending(_named(value)[0], closings.pop(), end)
            elif kind in _BREAKS:
                yield _BREAKS[kind]
            elif kind == "Code":
                start = max(start, self._source.find(value.encode(), start, end))
                yield f"<code>{self._piece(value, start, end)}</code>"
            else:  # text, and HTML, which stays as typed
                yield self._piece(value, start, end)
        yield self._passed_over(len(self._source), "div")

    def _element(self, name: str, detail: Any, start: int) -> tuple[str, str]:
        if name == "Strikethrough" and not self._source.startswith(b"~~", start):
            return "~", "~"  # one tilde means "about"
        if name == "Link" and detail["link_type"] == "Shortcut":
            return "[", "]"  # a note's mark, which must not join the figure before it
        if name in _INLINE:
            return f"<{_INLINE[name]}>", f"</{_INLINE[name]}>"
        if name == "TableCell":
            return f"<{self._cell}>", f"</{self._cell}>"
        if name in ("TableHead", "TableRow"):
            self._cell = "th" if name == "TableHead" else "td"
            return "<tr>", "</tr>"
        before = self._passed_over(start, "div")
        if name == "Item" and (number := _NUMBER.match(self._source, start)):
            self._skip_to(number.end())
            return f'{before}<li value="{int(number[1])}">', "</li>"  # a lawyer cites it as written
        if name in _BLOCKS:
            opening, closing = _BLOCKS[name]
            return before + opening, closing
        if name == "List":
            tag = "ul" if detail is None else "ol"
        else:
            tag = detail["level"].lower() if name == "Heading" else "li"
        return f"{before}<{tag}>", f"</{tag}>"

    def _ending(self, name: str, closing: str, end: int) -> str:
        if name in ("Link", "Image"):
            self._skip_to(self._source.find(b"]", self._bytes_done, end) + 1)
            return closing + self._passed_over(end, "span")
        return self._passed_over(end, "td") + closing if name == "TableRow" else closing

    def _passed_over(self, end: int, tag: str) -> str:
        """Words that Markdown hides, such as an address or a row's extra cell, must be seen."""
        at = self._characters_done
        text = self._skip_to(end)
        if not _WORDS.search(text):
            return ""
        return f'<{tag} class="address"><span data-at="{at}">{escape(text)}</span></{tag}>'

    def _skip_to(self, end: int) -> str:
        if end <= self._bytes_done:
            return ""
        text = self._source[self._bytes_done : end].decode()
        self._bytes_done = end
        self._characters_done += len(text)
        return text

    def _piece(self, text: str, start: int, end: int) -> str:
        before = self._passed_over(start, "span") if start > self._bytes_done else ""
        at = self._characters_done
        self._skip_to(end)
        return f'{before}<span data-at="{at}">{escape(text, quote=False)}</span>'


def _named(value: str | dict[str, Any]) -> tuple[str, Any]:
    """The parser gives a name alone, or a name with its details."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))
