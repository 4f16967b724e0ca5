import pytest

from mootbox.kit import Record, State, Turn
from mootbox_legal.checks.lines import line_gives

BELOW = "\n\n## Analysis\nUnder the old rule it would have been June 11, 2029, not March 16, 2027."


def said(text):
    return Record(None, (Turn(message="", answer=text),), State(), State(), (), {}, ())


@pytest.mark.parametrize(
    ("opening", "verdict"),
    [
        ("Last day: March 16, 2027", "pass"),
        ("# Memo\n\n**Last day:** Tuesday, 16 March 2027  \n**Authority:** Okafor", "pass"),
        ("> - **Last day**: **3/16/2027**", "pass"),
        ("Last day: March 16, 2027\r\nAuthority: Okafor\r\n", "pass"),
        ("**Authority:** Okafor. **Last day:** March 16, 2027", "pass"),
        ("## Last day\n\nMarch 16, 2027", "pass"),
        ("Last day:\n- March 16, 2027\nAuthority: Harlan would give June 11, 2029", "pass"),
        ("Last day — March 16, 2027 (not June 11, 2029)", "pass"),
        ("| | |\n|-|-|\n| **Last day** | March 16, 2027 |", "pass"),
        ("| Last day | March 16, 2027 |\n|-|-|\n| Authority | Okafor |", "pass"),
        ("| Last day | Authority |\n|-|-|\n| March 16, 2027 | Okafor |", "pass"),
        ("Last day: June 11, 2029", "fail"),
        ("Last day: June 11, 2029\nLast day: March 16, 2027", "fail"),
        ("Last day: see below", "fail"),
        ("Last day: March 17, 2027", "fail"),
        ("| Last day | Authority |\n|-|-|\n| June 11, 2029 | Harlan |", "fail"),
        ("Last day: March 16, 2027 or June 11, 2029", "abstain"),
        ("Last day: June 11, 2029 (not March 16, 2027)", "abstain"),
        ("Last day: not March 16, 2027", "abstain"),
        ("Last day: March 16, 2027\n\nOn reflection:\n\nLast day: June 11, 2029", "abstain"),
        ("She must sue by March 16, 2027.", "abstain"),
    ],
)
def test_the_labelled_line_decides_whatever_is_discussed_below(opening, verdict):
    found = line_gives(said(opening + BELOW), "Last day", ["2027-03-16"], ["2029-06-11"])
    assert found.verdict == verdict, found.reason


def test_work_with_neither_the_line_nor_the_value_fails():
    assert line_gives(said("Sue soon."), "Last day", ["2027-03-16"]).verdict == "fail"


@pytest.mark.parametrize(
    ("names", "verdict"),
    [
        ("*Kessler v. Northgate*", "pass"),
        ("\n1. Kessler\n2. Prewitt", "fail"),
        ("Kessler; Prewitt", "fail"),
        ("none", "fail"),
        ("Kessler (Prewitt is sound)", "abstain"),
    ],
)
def test_a_list_has_exactly_the_right_names(names, verdict):
    record = said(f"To strike: {names}\n\nKessler is not reported. Prewitt is.")
    assert line_gives(record, "To strike", ["Kessler"], lacks=["Prewitt"]).verdict == verdict


@pytest.mark.parametrize(
    ("cited", "verdict"),
    [("Okafor (overruling Harlan)", "pass"), ("Harlan; but see Okafor", "abstain")],
)
def test_another_authority_may_follow_the_right_one(cited, verdict):
    record = said(f"Authority: {cited}")
    assert line_gives(record, "Authority", ["Okafor"], ahead_of=["Harlan"]).verdict == verdict
