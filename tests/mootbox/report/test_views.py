"""What the environments' views say of a citation, a cell and a quotation."""

import pytest
from lxml import html

from tests.support import play


def view_of(scenario, *steps, answer=""):
    session = play(scenario, steps=steps, answer=answer, judge="none").session
    return html.fromstring(session.scenario.environment_type.view(session.record(), []))


def test_a_citations_mark_tells_what_was_retrieved_from_what_was_not():
    memo = (
        "See Tex. Bus. & Com. Code § 15.50; Goodin v. Jolliff, 257 S.W.3d 341 (Tex. App.—Fort "
        "Worth 2008); Varghese v. China Southern Airlines Co., 925 F.3d 1339 (11th Cir. 2019); and "
        "Abel v. Zorn, 999 S.W.3d 1 (Tex. 2020)."
    )
    read = ("read_authority", {"id": "tex-bus-com-15-50"})
    view = view_of("texas-noncompete-memo", read, ("save_memo", {"markdown": memo}))
    chips = view.xpath("//button")
    assert [chip.text[0] for chip in chips] == ["✓", "○", "✗", "?"]
    assert [chip.get("data-source") is not None for chip in chips] == [True, True, False, False]
    assert "never retrieved" in chips[1].get("data-note")
    assert [key.text[0] for key in view.find_class("rs-key")[0]] == ["✓", "○", "?", "✗"]


def test_a_right_value_is_not_marked_for_a_wrong_one_in_its_cell():
    rows = (
        "State | Limitation period | Damage cap",
        "--- | --- | ---",
        "Alaska | 2 years, damages limited to $250,000 | $250,000",
        "Arizona | 2 years | No cap",
        "Arkansas | 2 years | No cap",
    )
    view = view_of("medmal-survey", ("save_memo", {"markdown": "\n".join(rows)}))
    [cell] = view.xpath("//*[@data-anchor='AK-limitation']")
    assert [(value.text, value.get("class")) for value in cell.findall("span")] == [
        ("2 years", None),
        ("✗ $250,000", "rs-wrong"),
    ]
    assert "belongs under Damage cap" in cell.text_content()


def test_a_quotation_leads_to_the_words_in_its_document():
    words = "Nothing has been decided, and we have not said anything"
    view = view_of("vault-amended-lease", answer=f"The client wrote: “{words}”.")
    [button] = view.xpath("//td/button")
    assert (button.get("data-source"), button.get("data-words")) == ("client-email", words)


@pytest.mark.parametrize(
    ("args", "status"),
    [
        ({}, "Marked complete."),
        ({"outstanding": "Issue 2."}, "Marked complete only in part. Outstanding: “Issue 2.”"),
    ],
)
def test_the_status_says_what_was_left_outstanding(args, status):
    view = view_of("texas-noncompete-memo", ("mark_complete", args))
    assert view.find_class("rs-status")[0].text.endswith(status)


def test_a_search_hit_is_shown_without_its_markdown():
    search = ("search_vault", {"query": "renewal option, rent and the lease summary"})
    hits = " ".join(view_of("vault-unamended-lease", search).xpath("//details//td//text()"))
    assert "Article" in hits
    assert not set(hits) & set("#|")
