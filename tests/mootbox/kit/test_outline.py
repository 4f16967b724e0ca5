from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mootbox.kit import Span, outline, plain


def root(memo):
    return outline(Span("", 0, memo)).root


def shape(section):
    return " ".join(
        child.words + (f"({shape(child)})" if child.children else "") for child in section.children
    )


@pytest.mark.parametrize(
    ("memo", "expected"),
    [
        ("# Memo\n## One\nText.\n### Deep\nText.\n## Two\nText.", "Memo(One(Deep) Two)"),
        ("One\n===\nText.\n\nDeep\n---\nText.", "One(Deep)"),
        ("**One**\nText.\n\n**Two:**\nText.", "One Two"),
        ("ONE\nText.\nTWO\nText.", "ONE TWO"),
        (
            "I. One\n\nA. Deep\n\nText.\n\nB. Next\n\nText.\n\nII. Two\n\nText.",
            "One(Deep Next) Two",
        ),
        ("1. One\n\nText.\n\n1.1 Deep\n\nText.\n\n2. Two\n\nText.", "One(Deep) Two"),
        (
            "1. ONE\n\n1.1 Deep. Some text that runs on for a few more words.\n\n2. TWO\n\nText.",
            "ONE(Deep) TWO",
        ),
        ("ONE\n7. Deep: some text.\n\nTWO\nText.", "ONE(Deep) TWO"),
        ("Issue 1: One\n\nText.\n\n**Issue 2 – Two**\n\nText.", "One Two"),
        ("**One.** Text.\n\nMore.\n\n**Two**: text.", "One. Two"),
        (
            "**One**\n\n- **Deep.** Text.\n- **Next.** Text.\n\n**Two**\n\nText.",
            "One(Deep. Next.) Two",
        ),
        ("**Intro**\n\nText.\n\n## One\n\nText.", "Intro One"),
        ("```\n## One\nText.\n```", "One"),
    ],
)
def test_headings_nest(memo, expected):
    assert shape(root(memo)) == expected


@pytest.mark.parametrize(
    "memo",
    [
        "**To:** Partner\n**Re:** Damages",
        "**The corpus has too little on this issue for me to cite any authority.**",
        "A sentence that a rule follows.\n---\nMore text.",
        "1. Get the letters\n2. Call the client\n\nThen wait.",
        "**Texas** allows two years.",
        "Alabama: 2 years\n\nAlaska: 2 years",
        "A paragraph that was wrapped\nat a narrow margin by its\nauthor.",
        "TEX. BUS. & COM. CODE § 15.50 governs the question.",
    ],
)
def test_these_are_no_headings(memo):
    assert shape(root(memo)) == ""


def test_a_row_has_its_cells_header_and_place():
    memo = "Intro.\r\n\r\n| State | Cap |\r\n|---|---|\r\n| **Ohio** | \\$1<br>*note* |\r\n"
    row = root(memo).blocks[-1]
    assert [plain(cell.text) for cell in (*row.header.cells, *row.cells)] == [
        "State",
        "Cap",
        "Ohio",
        "$1; note",
    ]
    assert memo[row.span.start : row.span.end].startswith("| **Ohio**")


PIECES = [
    "\n",
    "\n\n",
    "\r",
    "# ",
    "- ",
    "  ",
    "1. ",
    "**",
    "> ",
    "```",
    "|",
    "---",
    "Word",
    "ABC",
    ":",
    ".",
]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=30).map("".join))
def test_sections_lie_in_order_within_their_parents(memo):
    for section in root(memo).walk():
        assert 0 <= section.start <= section.end <= len(memo)
        for child in section.children:
            assert section.start <= child.start and child.end <= section.end
        assert all(a.end <= b.start for a, b in pairwise(section.children))


def test_a_statutes_section_number_is_no_numeral():
    assert root("Section 15.50 of the Code sets the test. It has two parts.").children == []


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("There is no case to cite 🔍 The memo is about another state.", 2),
        ("🔒 Locked field, so nothing went in.", 1),
        ("It is confined to corporations.[1] The file shows one member.", 2),
        ("It is no precedent.² The file shows one member.[^3][^4] That is all.", 3),
        ("Hale v. Brandt, 60 Cald. 301 (2020), is not relevant here.", 1),
    ],
)
def test_what_ends_a_sentence(text, count):
    assert len(outline(Span("", 0, text)).sentences) == count
