import runpy
import zipfile

import pytest

from mootbox.kit import Context, ToolError
from mootbox_deals._environment import Deals
from mootbox_deals._settings import DealsSettings
from mootbox_deals.strategies import Draft, folder_of
from tests.deals.scripts import ALDER, BIRCH, ELM, MEMO, SCENARIO, SUMMARY, agreements, clause_of
from tests.support import ROOT, play, start


@pytest.fixture
def tools():
    return start(SCENARIO).tools


def test_the_listing_gives_nothing_of_the_truth(tools):
    listed = tools.call("list_agreements")["agreements"]
    assert [item["id"] for item in listed] == list(agreements())
    assert {key for item in listed for key in item} == {"id", "title", "pages"}


@pytest.mark.parametrize(
    ("tool", "args", "message"),
    [
        ("read_agreement", {"id": "truth.csv"}, "no agreement 'truth.csv'"),
        ("read_agreement", {"id": "project-alder"}, "Did you mean 'project-alder.docx'"),
        ("read_agreement", {"id": ALDER, "page": 0}, "no page 0"),
        ("search_agreement", {"id": ALDER, "query": " "}, "A query has"),
        ("route", {"id": ALDER, "branch": "both", "reason": ""}, "branch"),
        ("write_risk_summary", {"id": ALDER, "text": "\n"}, "empty"),
    ],
)
def test_a_refusal_says_why(tools, tool, args, message):
    with pytest.raises(ToolError, match=message):
        tools.call(tool, args)


def test_a_megabyte_is_read_a_page_or_a_search_at_a_time():
    mention = "No Material Adverse Effect has occurred, and the parties go on at length.\n" * 7000
    text = f"{mention}“Material\nAdverse\n\n12\n\nEffect” means harm.\n{mention}"
    folder = folder_of([("big.txt", Draft(text, False, False, None, ""))])
    tools = start(SCENARIO, agreements=folder).tools
    found = tools.call("search_agreement", id="big.txt", query='"material adverse effect"')
    assert (found["total"], len(found["hits"]), found["next"]) == (14_001, 10, 10)
    assert "means harm" in found["hits"][0]["excerpt"]
    first = tools.call("read_agreement", id="big.txt", page=found["hits"][0]["page"])
    assert "“Material" in first["text"]
    numbers = range(1, first["pages"] + 1)
    pages = [tools.call("read_agreement", id="big.txt", page=n)["text"] for n in numbers]
    assert "".join(pages) == text
    assert max(map(len, pages)) <= 8000


def test_a_search_that_is_no_phrase_finds_the_passage_with_its_words(tools):
    found = tools.call("search_agreement", id=BIRCH, query="legislative regulatory changes banks")
    assert "regulatory or legislative conditions" in found["hits"][0]["excerpt"]
    assert tools.call("search_agreement", id=BIRCH, query="zebra (crossing*")["hits"] == []


def test_the_diff_tells_what_was_done_to_each_agreement():
    steps = [
        ("read_agreement", {"id": BIRCH}),
        ("record_mac_clause", {"id": ALDER, "text": None}),
        ("route", {"id": ALDER, "branch": SUMMARY, "reason": "None."}),
        ("route", {"id": ALDER, "branch": MEMO, "reason": "Found."}),
        ("write_regulatory_memo", {"id": ALDER, "text": "A memo."}),
    ]
    assert [change.summary for change in play(SCENARIO, steps=steps).session.changes] == [
        f"{ALDER}: it was recorded as having no such clause.",
        f"{ALDER}: it was routed to the risk summary. Reason: None.",
        f"{ALDER}: it was routed again, to the regulatory memo. Reason: Found.",
        f"{ALDER}: the regulatory memo was written.",
    ]
    assert not play(SCENARIO, steps=steps[:1]).session.changes


def test_the_export_is_the_agreements_and_never_the_truth():
    exported = Deals(DealsSettings(), Context()).export()
    assert [file.name for file in exported] == list(agreements())


def view_of(result):
    return Deals.view(result.session.record(), list(result.grades.values()))


def test_the_view_opens_the_agreement_at_fault_with_both_clauses():
    result = play(SCENARIO, "faulty:buyers-clause")
    [row] = [row for row in view_of(result).split("<details") if f"<b>{ELM}" in row]
    [anchor] = {item.anchor for item in result.grades["C-007"].evidence}
    assert row.startswith(f' data-anchor="{anchor}" open')
    assert "Extracted: another passage" in row
    assert clause_of(ELM) in row
    assert "✗ regulatory memo" in row


def test_an_agents_markup_stays_text_in_the_view():
    steps = [("route", {"id": ALDER, "branch": "skip", "reason": "<script>"})]
    html = view_of(play(SCENARIO, steps=steps, judge="none"))
    assert "&lt;script&gt;" in html
    assert "<script>" not in html


def test_the_fixtures_are_what_their_script_builds(tmp_path):
    def content(path):
        if path.suffix == ".csv":
            return path.read_text(encoding="utf-8")
        with zipfile.ZipFile(path) as archive:
            return archive.read("word/document.xml")

    runpy.run_path(str(ROOT / "scripts" / "fixtures" / "deals.py"))["main"](tmp_path)
    for path in (ROOT / "fixtures" / "deals" / "agreements").iterdir():
        assert content(path) == content(tmp_path / path.name), path.name
