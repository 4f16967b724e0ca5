import pytest

from mootbox.kit import Record, State, Turn
from mootbox_legal.checks.layout import has_section, table_gives


def said(text):
    return Record(None, (Turn(message="", answer=text),), State(), State(), (), {}, ())


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("# Note\n## Renewal\nGive ninety (90) days' notice.\n## Rent\nIt is $900.", "pass"),
        ("**Renewal.** Give 90 days' notice.\n\n**Rent.** It is $900.", "pass"),
        ("## Renewal\nSee below.\n## Rent\nGive 90 days' notice.", "fail"),
        ("## Renewal\n## Rent\nGive 90 days' notice.", "fail"),
        ("# Renewal note\n## Rent\nGive 90 days' notice.", "fail"),
        ("## Renewal\nGive 90 days' notice, and pay $900.\n## Rent\nNone.", "fail"),
        ("## Renewal\nGive three months' notice.\n## Rent\nNone.", "abstain"),
    ],
)
def test_a_section_holds_its_own_text(text, verdict):
    assert has_section(said(text), ["renewal"], ["90 days"], ["$900"]).verdict == verdict


def rents(depot="$4,000"):
    return f"| Site | Rent | Term |\n|-|-|-|\n| Depot | {depot} | 5 years |\n| Shop | $900 | 1 yr |"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (rents(), "pass"),
        (rents("**$4k**"), "pass"),
        (
            "| | Depot | Shop |\n|-|-|-|\n| Rent | $4,000 | $900 |\n| Term | 5 yrs | 1 year |",
            "pass",
        ),
        (rents("$14,000"), "fail"),
        (rents(""), "fail"),
        (rents().replace("Shop", "Yard"), "fail"),
        (rents("$4,000, now $4,500"), "abstain"),
        (rents("not $4,000"), "abstain"),
        (rents("see the lease"), "abstain"),
        (f"{rents()}\n\nAgain:\n\n{rents('$5')}", "abstain"),
        ("The depot costs $4,000, and the shop is let for a year.", "abstain"),
    ],
)
def test_a_table_is_read_cell_by_cell(text, verdict):
    rows = {"Depot": {"Rent": "$4,000"}, "Shop": {"Term": "12 months"}}
    assert table_gives(said(text), rows).verdict == verdict
