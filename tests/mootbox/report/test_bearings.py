"""That a reviewer knows where they are in the report, and what a figure or a mark means."""

import pytest

from mootbox.kit import Evidence, Grade, h, opens
from tests.mootbox.report.pages import in_scenario, press, texts
from tests.mootbox.report.runs import repeats, result, save
from tests.support import play
from tests.toy.environment import Docket


def show_as_view(monkeypatch, view, source=""):
    monkeypatch.setattr(Docket, "view", classmethod(lambda *_: view))
    monkeypatch.setattr(Docket, "source_text", classmethod(lambda *_: source))


def test_a_run_that_fails_everywhere_opens_at_its_families_agent_by_agent(open_report, tmp_path):
    sessions = [
        in_scenario(result(initials, agent=agent), id=f"trap-{n}", family=f"family-{n % 2}")
        for n in range(22)
        for agent, initials in (("mine", "ppp"), ("theirs", "pfp"))
    ]
    page = open_report(save(tmp_path / "run", *sessions))
    assert page.locator(".scenario:visible").count() == 0
    assert texts(page, ".by-agent a")[:2] == ["mine 11 of 11 passed", "theirs 0 of 11 passed"]
    assert texts(page, ".faults b")[0] == "Not met (theirs):"
    assert "95% interval" not in texts(page, ".heat-map")[0]
    page.click(".by-agent >> text=theirs")
    page.wait_for_selector(".chip")
    assert texts(page, ".session-row .badge") == ["✕ Fail"] * 11


def test_the_scenarios_of_no_family_have_a_list_of_their_own(open_report, tmp_path):
    families = ["word"] * 15 + [""] * 7
    sessions = [in_scenario(result("pfp"), id=f"s{n}", family=f) for n, f in enumerate(families)]
    page = open_report(save(tmp_path / "run", *sessions))
    assert texts(page, ".family h3") == ["Word", "Other scenarios"]
    page.click(".family >> text=0 of 7 passed")
    page.wait_for_selector(".chip")
    assert page.locator(".session-row").count() == 7


def test_passes_that_rest_on_the_small_judge_are_counted(open_report, tmp_path):
    judged = (Grade(id="C-003", verdict="pass", by="judge", reason="So."),)
    sessions = [
        result(criteria=judged, judge="embedded"),
        result(criteria=judged, judge="openai:m"),
        result(judge="embedded", guards=()),
    ]
    page = open_report(save(tmp_path / "run", *sessions))
    assert page.inner_text(".grading-note").endswith("small embedded judge: 1.")


def test_the_filters_agree_with_the_reviewed_result(open_report, tmp_path):
    page = open_report(save(tmp_path / "run", *repeats("ppu", "ppp", "ppu")))
    press(page, "n", "f", "u")
    page.wait_for_selector(".overview")
    assert page.evaluate("scrollY") == 0
    filters = ["All 3", "Failed 1", "Undecided 1", "Passed 1", "Reviewed 1"]
    assert texts(page, ".filters button") == filters
    page.click(".filters >> text=Failed")
    assert texts(page, ".session-row b, .outcome .tag") == ["now fail", "docket#1"]


def test_the_queue_ends_at_the_result_wherever_it_began(open_report, tmp_path):
    page = open_report(save(tmp_path / "run", *repeats("ppu", *["ppp"] * 30)))
    page.locator(".session-row").last.scroll_into_view_if_needed()
    press(page, "n", "p", "n")
    page.wait_for_selector(".queue.is-pass")
    assert page.evaluate("scrollY") == 0


@pytest.mark.parametrize("between", [".total.is-fail", ".total.is-pass", ".to-list"])
def test_a_link_to_the_list_leads_there_each_time(open_report, tmp_path, between):
    page = open_report(save(tmp_path / "run", *repeats(*["ppp", "pfp"] * 30)))
    for link in (".total.is-fail", between, between, ".total.is-fail"):
        page.evaluate("scrollTo(0, 0)")
        page.click(link)
        page.wait_for_function("() => scrollY > 0", timeout=5000)


def test_the_keys_that_leave_a_note_are_shown_while_it_is_written(open_report, tmp_path):
    page = open_report(save(tmp_path / "run", result("ppu")), "session=1")
    assert not page.is_visible(".note-keys")
    page.click("text=It passes")
    assert "Ctrl+Enter" in page.inner_text(".note-keys:visible")
    press(page, "Escape", "/")
    page.wait_for_selector("#search:focus")


@pytest.mark.parametrize("width", [375, 800, 1024, 1280])
def test_the_bar_names_the_session_and_fits(open_report, tmp_path, width):
    page = open_report(save(tmp_path / "a-run", *repeats("puu", "puu")), "session=2")
    page.set_viewport_size({"width": width, "height": 700})
    press(page, "p")
    assert page.inner_text("#session-name") == "docket#2"
    for part in ("#session-name", ".bar"):
        assert page.eval_on_selector(part, "part => part.scrollWidth <= part.clientWidth")


def test_a_paragraph_that_should_have_changed_is_found_in_the_document(open_report, tmp_path):
    played = play("delete-cited-clause", judge="none", steps=[], answer="Done.")
    page = open_report(save(tmp_path / "run", played), "session=1&verdict=C-001")
    assert "Minimum Purchases" in page.locator(".view .cited").first.inner_text()


def test_evidence_with_no_anchor_marks_only_a_place_that_is_certain(
    open_report, tmp_path, monkeypatch
):
    once, twice = "The brief is due on the tenth day.", "The court has set this deadline."
    show_as_view(monkeypatch, h("div", [h("p", words) for words in (twice, once, twice)]))
    evidence = (Evidence(quote=f"Hidden in the docket: “{once}”"), Evidence(quote=twice))
    grade = Grade(id="C-001", verdict="fail", by="check", reason="So.", evidence=evidence)
    page = open_report(save(tmp_path / "run", result(criteria=(grade,))), "session=1")
    assert texts(page, ".view .cited") == [once]


@pytest.mark.parametrize(
    ("words", "marked", "remark"),
    [
        ("the monthly rent", ["1.1 Rent is due monthly."], "closest in its words"),
        ("salsa at 4.63", ["Salsa | 4.63"], "closest in its words"),
        ("governing law", [], "No sentence is close enough"),
    ],
)
def test_a_source_marks_one_clause_or_row_or_says_that_none_is_close(
    open_report, tmp_path, monkeypatch, words, marked, remark
):
    source = "1.1 Rent is due monthly.\n1.2 Prices follow.\nSalsa | 4.63\nPesto | 5.10"
    button = opens("Lease", heading="Lease", source="lease", at=words)
    show_as_view(monkeypatch, h("div", button), source)
    page = open_report(save(tmp_path / "run", result()), "session=1")
    page.click(".view button")
    assert remark in page.inner_text(".source > p")
    assert texts(page, ".source mark") == marked


def test_a_blank_in_a_reason_is_not_taken_for_emphasis(open_report, tmp_path):
    page = open_report(save(tmp_path / "run", result("f", reason="It left ________ **empty**.")))
    assert texts(page, ".why")[0] == "✕ C-001 It left ________ empty."
