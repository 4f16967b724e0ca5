import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from mootbox._report.prose import render_prose

MEMO = """# Memo on *Wallace*

1. The **cap** is $250,000 \\* &amp; `code`.
7. 7 days, see [the the](https://example.com/the "the") the end

> quoted
> twice

| State | Cap |
| --- | --- |
| Texas 😀 | none |

```text
text in a fence
```
"""


def parsed(text):
    return html.fragment_fromstring(render_prose(text), create_parent="div")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_every_piece_knows_its_place_in_the_source(newline):
    source = MEMO.replace("\n", newline)
    places = {
        piece.text.rstrip("\r\n"): int(piece.get("data-at"))
        for piece in parsed(source).xpath("//*[@data-at]")
    }
    for text in (
        "Wallace",
        "cap",
        "code",
        "7 days, see ",
        " the end",
        "twice",
        "none",
        "text in a fence",
    ):
        assert places[text] == source.index(text)
    assert places["&"] == source.index("&amp;")


def test_markdown_is_rendered():
    tags = {element.tag for element in parsed(MEMO).iter()}
    assert {"h1", "em", "strong", "ol", "blockquote", "table", "pre"} <= tags


def test_marks_that_are_no_markup_stay():
    text = "From 5~10 days to 20~30, or ~$50~, at $5[1].\n\n[1]: https://example.com"
    assert parsed(text)[0].text_content() == text.splitlines()[0]


def test_list_items_keep_the_numbers_that_were_written():
    assert parsed(MEMO).xpath("//li/@value") == ["1", "7"]


@pytest.mark.parametrize(
    "text",
    [
        "*a* <script>alert(1)</script> <img src=x onerror=alert(1)> SEEN",
        "*a* <!-- SEEN -->",
        "![SEEN](https://example.com/pixel.png)",
        "[click](javascript:SEEN)",
        '[click](https://example.com "SEEN")',
        "*a*\n\n[label]: https://example.com/SEEN",
        "> " * 60 + "SEEN",
        "| a |\n| - |\n| b | SEEN |",
        "```SEEN\ncode\n```",
    ],
)
def test_nothing_is_hidden_and_nothing_can_load(text):
    root = parsed(text)
    assert "SEEN" in root.text_content()
    assert {name for each in root.iter() for name in each.attrib} <= {"data-at", "class"}
    assert not root.xpath("//script | //img | //a")


MARKS = [
    *"*_`|~#>[]()<:!\\\n\t -",
    "\n\n",
    "\r\n",
    "```",
    "~~",
    "|-|-|\n",
    "](",
    "]: ",
    "é",
    "😀",
    "word",
]


@given(st.lists(st.sampled_from(MARKS), max_size=40).map("".join))
def test_no_word_is_lost_or_misplaced_in_any_markdown(text):
    root = parsed(text)
    assert root.text_content().count("word") == text.count("word")
    for piece in root.xpath("//*[@data-at][starts-with(., 'word')]"):
        assert text[int(piece.get("data-at")) :].lstrip("` \r\n\t>").startswith("word")
