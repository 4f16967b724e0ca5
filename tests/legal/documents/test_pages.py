import pytest

from mootbox.kit import ToolError
from mootbox_legal.documents import Pages

TEXT = "The cap is $250,000 a year.\n\n" * 40


def test_pages_lose_nothing_and_cut_no_word():
    pages = Pages.of(TEXT, 200)
    texts = [pages.read(number)["text"] for number in range(1, len(pages) + 1)]
    assert "".join(texts) == TEXT
    assert all(len(text) <= 200 and text.rstrip().endswith("year.") for text in texts)
    assert [pages.holding(at) for at in (0, len(texts[0]) - 1, len(texts[0]))] == [1, 1, 2]


@pytest.mark.parametrize("page", [0, -1, 2])
def test_a_page_that_is_not_there_is_refused(page):
    with pytest.raises(ToolError, match="the last is 1"):
        Pages.of("Short.", 200).read(page)
