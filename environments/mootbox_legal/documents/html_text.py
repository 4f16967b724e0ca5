"""The text that a browser would show for a page."""

import re
from html.parser import HTMLParser

_UNSEEN = frozenset({"script", "style", "template", "noscript", "svg"})
_BLOCKS = frozenset(
    {"address", "article", "aside", "blockquote", "caption", "dd", "div", "dl", "dt", "footer"}
    | {"h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "p", "pre", "section", "table"}
)
_CHANGES = {"ins": "inserted", "del": "deleted"}
_STRUCK = dict.fromkeys(("s", "strike"), "struck out")


def read_html(html: str, *, show_changes: bool) -> tuple[str, str]:
    """A page's text and its own title, which may be empty."""
    page = _Page(show_changes)
    page.feed(html)
    page.close()
    lines = (" ".join(line.split()).strip("| ") for line in "".join(page.text).splitlines())
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip(), " ".join(page.title.split())


class _Page(HTMLParser):
    def __init__(self, show_changes: bool) -> None:
        super().__init__()
        self.text: list[str] = []
        self.title = ""
        self._show_changes = show_changes
        self._marks = _STRUCK | _CHANGES if show_changes else _STRUCK
        self._open = dict.fromkeys((*_UNSEEN, *_CHANGES, *_STRUCK, "title", "pre", "table"), 0)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in self._open:
            self._open[tag] += 1
        if tag in self._marks:
            self._show(f"[{self._marks[tag]}: ")
        elif tag in ("td", "th"):
            self.text.append(" | ")
        elif tag in ("br", "tr"):
            self.text.append("\n")
        elif tag in _BLOCKS:
            self._break(tag)

    def handle_endtag(self, tag: str) -> None:
        if self._open.get(tag):
            self._open[tag] -= 1
            if tag in self._marks:
                self._show("]")
        if tag in _BLOCKS:
            self._break(tag)

    def _break(self, tag: str) -> None:
        # A row stays on one line, whatever its cells hold.
        self.text.append(" " if self._open["table"] and tag != "table" else "\n\n")

    def handle_data(self, data: str) -> None:
        if any(self._open[tag] for tag in _UNSEEN):
            return
        if self._open["title"]:
            self.title += data
        else:
            self._show(data if self._open["pre"] else re.sub(r"\s+", " ", data))

    def _show(self, text: str) -> None:
        if self._show_changes or not self._open["del"]:
            self.text.append(text)
