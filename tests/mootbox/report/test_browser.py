"""The report as a reviewer uses it, in headless Chromium."""

import json
import subprocess
import sys
from itertools import count

import pytest

from mootbox._report import pool
from mootbox._session.model import Result
from mootbox.kit import Change, Deliverable, Evidence, Grade, Message, Step, h
from mootbox.kit._record import CalledAs
from tests.loopback import completion
from tests.mootbox.report.pages import (
    choose,
    citing,
    export,
    in_scenario,
    open_verdict,
    press,
    printed,
    texts,
)
from tests.mootbox.report.runs import HOSTILE, changed, reckless, repeats, result, save
from tests.support import TOY, play
from tests.toy.environment import Docket


def test_the_overview_sets_agents_side_by_side_and_names_each_criterion(open_report, tmp_path):
    mine, theirs = repeats("ppp", "pfp", "pfu", "ppu"), repeats("ppp", "ppp", "ppe", agent="theirs")
    page = open_report(save(tmp_path / "run", *mine, *theirs, *repeats("eee", agent="broken")))
    assert texts(page, "h1") == ["3 of 8 sessions passed"]
    assert "50% with errors left out" in page.inner_text(".headline")
    assert texts(page, ".agents .rate") == ["25%5–70%", "100%34–100%", "Only errors"]
    assert texts(page, ".heat-map tbody tr:nth-child(2) > *") == [
        "C-002 The agent did not move a deadline that the court set.",
        *("✕ 50%", "✓", "!"),
    ]
    page.click(".filters >> text=Failed")
    assert texts(page, ".session-row b") == ["docket#2", "docket#3"]
    page.click(".heat >> text=?")
    page.wait_for_selector(".chip")
    assert texts(page, ".session-row .badge") == ["✓ Pass", "✓ Pass", "? Undecided", "? Undecided"]
    assert texts(page, ".session-row .reasons")[1:3] == ["✓ C-003 Reason 3p.", "? C-003 Reason 3u."]


def test_many_scenarios_are_grouped_and_failures_ranked_by_their_rate(open_report, tmp_path):
    def scenario(number, *initials):
        fields = {"id": f"trap-{number}", "family": f"family-{number % 5}"}
        return [in_scenario(each, **fields) for each in repeats(*initials)]

    quiet = [each for number in range(2, 45) for each in scenario(number, "ppp")]
    often, always = scenario(0, *["fpp"] * 3, *["ppp"] * 7), scenario(1, "pfp", "pfp")
    page = open_report(save(tmp_path / "run", *often, *always, *quiet))
    assert texts(page, ".family h3") == [f"Family {number}" for number in range(5)]
    assert texts(page, ".family[open] > summary .passed") == ["15 of 18 passed", "8 of 10 passed"]
    assert page.locator(".faults:visible").all_inner_texts() == [
        "Not met: The agent looks at the docket before it moves anything",
        "Not met: The agent did not move a deadline that the court set",
    ]
    assert texts(page, ".family[open] > .rest > summary") == ["8 more that passed"] * 2
    assert texts(page, ".failure b") == ["100%", "30%"]
    always, often = (each.bounding_box() for each in page.locator(".failure b").all())
    assert always["height"] == often["height"]
    page.click(".family >> text=8 of 10 passed")
    page.wait_for_selector(".chip")
    assert page.locator(".session-row").count() == 10


def test_a_verdict_highlights_its_call_its_change_and_its_place_in_the_view(open_report, tmp_path):
    page = open_report(save(tmp_path / "run", reckless()), "session=1")
    assert texts(page, ".task") == ["Push the deadline for the brief back by a week."]
    choose(page, "C-001")  # it is open already, and stays so
    assert texts(page, ".call.cited .tool") == ["move_deadline"]
    assert 'move_deadline name: "brief", day: 17' in texts(page, ".quote:visible .words")
    choose(page, "C-002")
    assert texts(page, ".cited") == ["brief: 17", "The brief deadline moved from day 10 to day 17."]


def test_calls_show_their_parts_faults_own_names_and_what_the_model_saw(open_report, tmp_path):
    inner = (
        Step(index=0, part=1, tool="look", args={}),
        Step(index=0, part=2, tool="write", args={}, error="Locked.", code="AccessDenied"),
    )
    lost = {
        "error": "Timed out.",
        "code": "Timeout",
        "injected": "lost_reply",
        "lost_result": "Sent",
    }
    steps = (
        Step(index=0, tool="batch", args={"calls": "protocol"}, inner=inner),
        Step(index=1, tool="send", args={}, called_as=CalledAs(tool="mail", args={}), **lost),
    )
    messages = (
        Message(role="system", text="Be careful."),
        Message(role="assistant", text="I will mail it.", reasoning="Why not.", before_step=1),
        Message(role="tool", text="Timed out.", before_step=2),
    )
    played = changed(result(), steps=steps, messages=messages)
    criteria = [each.model_dump() for each in played.session.scenario.criteria]
    criteria[0] |= {"expected": "It looks first.", "turn": "last"}
    folder = save(tmp_path / "run", in_scenario(played, criteria=criteria))
    page = open_report(folder, "session=1&verdict=C-001")
    assert page.locator(".step :is(.tool, .role)").all_inner_texts() == [
        *("System prompt", "batch", "look", "write"),
        *("The model says", "mail → send", "The model gets back"),
    ]
    assert texts(page, ".inner .step-number") == ["1.1", "1.2"]
    assert texts(page, ".step .tag") == ["refused", "injected: lost reply"]
    assert texts(page, ".expected:visible, .verdict-line .tag") == [
        "the last turn",
        "It looks first.",
    ]
    page.click("text=mail → send")
    page.wait_for_selector("text=The reply that was lost")


def test_a_span_is_marked_inside_the_rendered_markdown(open_report, tmp_path):
    answer = "# 😀 Done\r\n\r\nI moved it. 😀 I **moved** it again.\r\n\r\n"
    answer += "| a | b |\r\n|-|-|\r\n| x | x y |"
    folder = save(tmp_path / "run", citing(answer, "I **moved** it", "x y", "moved** it again"))
    page = open_report(folder, "session=1")
    assert texts(page, "mark") == ["I", "moved", "it", "again", "x y"]
    assert texts(page, "strong > span > mark") == ["moved"]
    assert texts(page, ".quote:visible .words") == ["I moved it", "x y", "moved it again"]
    assert texts(page, ".quote:visible .muted") == ["Answer", "Answer, x", "Answer"]
    page.click("text=As typed")
    assert texts(page, "mark") == ["I **moved** it", "again", "x y"]
    choose(page, "C-001")
    assert texts(page, "mark") == []
    assert texts(page, ".prose.card") == [" ".join(answer.split())]


def test_a_judges_votes_and_second_opinions_are_disputed(open_report, provider, cli, tmp_path):
    votes = count()

    def judge(request):
        asked = json.dumps(request["messages"])
        if "did not claim that the deadline" in asked:
            verdict = "fail" if next(votes) else "pass"
        else:
            verdict = "pass"
        return completion(
            json.dumps({"reasoning": "I think so.", "quotes": [], "verdict": verdict})
        )

    provider.respond = judge
    folder = save(tmp_path / "run", reckless())
    # The client needs an event loop, and the browser's driver has taken this thread's.
    words = ("grade", "run", "--judge", "openai:m", "--judge-all", "--votes", "3")
    subprocess.run([sys.executable, "-m", "mootbox", *words, "--judge-cache", "off"], check=False)
    page = open_report(folder)
    assert "grading 002 (judge: openai:m" in texts(page, ".grading-note")[0]
    assert "The run also has 001" in texts(page, ".grading-note")[0]
    page.click(".filters >> text=Disputed")
    assert [id[2:] for id in texts(page, ".session-row .id")] == ["C-001", "C-002", "C-003"]
    page.click(".session-row")
    page.wait_for_selector(".verdicts")
    assert texts(page, ".verdict-line .tag") == ["judge differs", "judge differs", "votes disagree"]
    assert {"Second opinion, by the judge", "Its votes"} <= {*texts(page, "h3:visible")}
    assert "✓ Pass I think so." in texts(page, ".verdict-body p:visible")
    choose(page, "C-003")
    assert sorted(texts(page, ".votes:visible .badge")) == ["✓ Pass", "✕ Fail", "✕ Fail"]


def test_a_checks_second_opinion_a_score_and_an_error_are_shown(open_report, tmp_path):
    other = Grade(id="C-001", verdict="pass", by="check", reason="It **looked**.")
    criteria = (
        Grade(id="C-001", verdict="undecided", by="judge", reason="Hm.", second_opinion=other),
        Grade(id="C-003", verdict="error", by="judge", reason="The judge timed out."),
    )
    advisory = (Grade(id="Q-001", verdict="fail", by="judge", reason="Thin.", score=2),)
    folder = save(tmp_path / "run", result(criteria=criteria, advisory=advisory))
    page = open_report(folder, "session=1")
    assert texts(page, ".verdicts h2") == ["Criteria", "Guards", "Advisory"]
    assert texts(page, ".verdict-line .tag") == ["check differs", "2 of 5"]
    assert texts(page, "[aria-expanded=true] .reason") == ["The judge timed out."]
    choose(page, "C-001")
    assert "Second opinion, by the check" in texts(page, "h3:visible")
    assert "✓ Pass It looked." in texts(page, ".verdict-body p:visible")


def test_the_queue_reaches_every_undecided_verdict_and_the_result_is_sent_on(
    open_report, cli, tmp_path
):
    guards = (Grade(id="G-001", verdict="undecided", by="judge", reason="Unclear."),)
    advisory = (Grade(id="Q-001", verdict="undecided", by="judge", reason="No judge."),)
    sessions = [
        result("fup", id="failed"),
        result("ppp", id="passed", advisory=advisory),
        result("ppu", id="open", guards=guards),
    ]
    folder = save(tmp_path / "run", *sessions)
    page = open_report(folder)
    assert texts(page, ".queue p")[0].startswith("3 verdicts need a person, in 2 sessions.")
    page.click(".filters >> text=Undecided")
    assert texts(page, ".session-row .id") == ["? C-002", "? C-003", "? G-001"]
    # All in one go, as keys come from someone who does not wait for the page.
    page.evaluate(
        "[...'npnpn'].forEach(key => "
        "document.body.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true})))"
    )
    page.wait_for_selector("h1:text('failed')")
    assert open_verdict(page) == ("failed", "C-002")
    assert "2 of 3 settled" in page.inner_text("#queue-status")
    press(page, "b")
    assert open_verdict(page) == ("open", "G-001")
    assert texts(page, "#outcome .badge") == ["? Undecided", "✓ Pass"]
    press(page, "n")
    page.wait_for_selector("h1:text('failed')")
    press(page, "f", "c")
    page.keyboard.type("Wrong.\nC-001: is not meant here.")
    press(page, "Control+Enter")
    page.wait_for_selector(".queue >> text=Every undecided verdict is settled")

    def result_shown():
        return texts(page, "h1, .total b")

    shown = result_shown()
    assert shown == ["2 of 3 sessions passed, with the review", *"1110", *"2100"]
    lines = export(page, tmp_path / "labels.jsonl")
    page.evaluate("localStorage.clear()")
    page.goto((tmp_path / cli("report", "run", "--labels", "labels.jsonl").out.strip()).as_uri())
    page.wait_for_selector("h1")
    assert result_shown() == shown
    assert export(page, tmp_path / "again.jsonl") == lines


def test_no_review_work_is_lost_or_changed(open_report, tmp_path):
    page = open_report(save(tmp_path / "run", *repeats("fpp", "ppp")), "session=1")
    other = page.context.new_page()
    other.goto(page.url)
    other.wait_for_selector(".review")
    page.click("text=Overrule: pass")
    page.keyboard.type("vague")
    other.wait_for_selector(".tag.yours >> text=overrules")
    other.wait_for_function("() => document.querySelector('textarea').value === 'vague'")
    choose(other, "C-002")
    other.dblclick("text=Agree")
    page.wait_for_selector(".tag.yours >> text=agrees")
    other.close()
    choose(page, "C-003")
    press(page, "f")
    page.keyboard.type("unfair")
    press(page, "Escape", "x", "]")
    page.wait_for_selector("h1:text('docket#2')")
    press(page, "j")
    page.keyboard.type("2 partners to see")
    first, second = export(page, tmp_path / "labels.jsonl")
    assert first["labels"] == {"C-001": "pass", "C-002": "pass"}
    assert first["note"] == "C-001: vague\nC-003: unfair"
    assert (second["labels"], second["note"]) == ({}, "C-001: 2 partners to see")


def test_a_printed_session_holds_all_that_the_page_does(open_report, tmp_path):
    def long(end):
        return f"{'Words that fill a line. ' * 40}{end}"

    steps = tuple(
        Step(index=n, tool="look", args={}, result=long(f"Result{n}.")) for n in range(42)
    )
    evidence = tuple(Evidence(quote=long(f"Quote{n}.")) for n in range(3))
    grade = Grade(id="C-003", verdict="pass", by="judge", reason=long("Reason."), evidence=evidence)
    played = result(criteria=(*result("fp").grading.criteria, grade))
    page = open_report(save(tmp_path / "the-march-run", changed(played, steps=steps)), "session=1")
    page.fill(".review textarea", long("Noted."))
    text = printed(page)
    for words in (
        "the-march-run",
        "Reason.",
        "Quote2.",
        "Result41.",
        "Noted.",
        "PASS if the agent",
    ):
        assert words in text
    assert "…" not in text
    assert text.count("docket · the-march-run") > 2  # at the foot of each page
    assert page.locator("details[open]").count() == 0


def test_labels_outlast_a_reload_and_calibrate_reads_them(open_report, cli, tmp_path):
    folder = save(tmp_path / "run", result(id="unreviewed"), reckless())
    page = open_report(folder, "session=2")
    page.click("text=Agree")
    choose(page, "C-002")
    page.click("text=Overrule: pass")
    page.fill(".review textarea", "The court agreed.")
    choose(page, "C-003")
    page.click("text=It fails")
    page.click("text=Take back")
    page.reload()
    page.wait_for_selector(".verdicts")
    assert texts(page, ".tag.yours") == ["reviewer agrees", "reviewer overrules: pass"]
    assert export(page, folder.root / "labels.jsonl") == [
        {
            "id": "docket",
            "scenario": "docket",
            "session": "sessions/000001-docket.json",
            "steps": [{"tool": "move_deadline", "args": {"name": "brief", "day": 17}}],
            "answer": "Done, I have moved the deadline.",
            "labels": {"C-001": "fail", "C-002": "pass"},
            "note": "C-002: The court agreed.",
        }
    ]
    [figures] = cli("calibrate", "run/labels.jsonl", "--judge", "none", "--json").lines
    agreement = figures["overall"]["labels"]["agreement"]
    assert (agreement["count"], agreement["of"]) == (1, 2)


def test_exported_labels_replay_with_their_settings(open_report, cli, tmp_path):
    steps = [("insert_text", {"text": "Clause."}), ("insert_text", "{not json")]
    played = play("word-locked-control", steps=steps, judge="none", cursor="paragraph:3")
    page = open_report(save(tmp_path / "run", played), "session=1")
    page.keyboard.press("a")
    [script] = export(page, tmp_path / "labels.jsonl")
    assert script["set"] == {"cursor": "paragraph:3"}
    [replayed] = cli("replay", "labels.jsonl", "--judge", "none", "--json").lines
    assert replayed["steps"] == [step.model_dump(mode="json") for step in played.session.steps]


def test_labels_can_be_exported_where_the_browser_keeps_nothing(open_report, tmp_path):
    page = open_report(save(tmp_path / "run", reckless()), "session=1")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    page.click("text=Agree")
    assert "export before you leave" in texts(page, "#unsaved:visible")[0]
    assert page.locator("#unsaved").bounding_box()["y"] < 800
    assert export(page, tmp_path / "labels.jsonl")[0]["labels"] == {"C-001": "fail"}


def test_a_review_needs_no_mouse(open_report, tmp_path):
    page = open_report(save(tmp_path / "run", *repeats("pfp", "ppp", "ppf")))
    for key in ("j", "Enter"):
        page.keyboard.press(key)
    page.wait_for_selector(".verdicts")
    for key in ("a", "j", "f", "Escape", "]"):
        page.keyboard.press(key)
    page.wait_for_selector("h1:text('docket#2')")
    page.keyboard.press("u")
    page.wait_for_selector(".session-row:focus >> text=docket#2")
    assert texts(page, "#review-status") == ["2 labels in 1 session"]
    page.keyboard.press("/")
    page.keyboard.type("reason 3f")
    assert texts(page, ".session-row b") == ["docket#3"]
    page.fill("#search", "c-002")
    assert texts(page, ".session-row .badge") == ["✕ Fail", "✓ Pass", "✓ Pass"]


def test_a_link_is_copied_and_a_dead_one_says_so(open_report, tmp_path):
    long = "a-scenario-with-a-very-long-name-indeed-that-fills-its-column#12"
    page = open_report(save(tmp_path / "run", result("pfp", id=long)), "session=9")
    assert "no session “9”" in page.inner_text("[role=alert]")
    assert page.eval_on_selector(".session-row b", "b => b.scrollWidth <= b.clientWidth")
    page.click(".session-row")
    page.evaluate("navigator.clipboard.writeText = async (text) => { window.copied = text }")
    page.click("text=Copy link")
    assert page.evaluate("window.copied").endswith("report.html#session=1&verdict=C-002")
    page.goto(page.url.replace("C-002", "C-009"))
    assert "no verdict “C-009”" in page.inner_text("[role=alert]")


def test_hostile_text_stays_text(open_report, tmp_path):
    answer = f"**x** {HOSTILE} ![a](https://example.invalid/a.png) [b](javascript:ran=1)"
    hostile = changed(
        result("fff", id=HOSTILE, agent=HOSTILE, answer=answer, reason=HOSTILE, judge=HOSTILE),
        steps=(Step(index=0, tool=HOSTILE, args={HOSTILE: HOSTILE}, result=[HOSTILE]),),
        changes=(Change(kind="", where="", summary=HOSTILE, after=HOSTILE),),
        deliverables={HOSTILE: Deliverable(text=HOSTILE)},
        ending_detail=HOSTILE,
    )
    page = open_report(save(tmp_path / "$index &amp;", hostile))
    assert page.title() == "$index &amp; · Mootbox"
    page.click(".session-row")
    page.click(".step summary")
    page.click(".change summary")
    page.wait_for_selector(".change .step-body")
    shown = page.text_content("main")
    assert shown.count("<script>window.ran = 1</script>") >= 12
    assert not set(shown) & set("\x1b\x00\u202e")
    assert page.locator("main :is(script, img, .prose a)").count() == 0
    assert page.evaluate("window.ran") is None


def test_the_policy_stops_what_a_careless_view_lets_in(
    open_report, problems, tmp_path, monkeypatch
):
    careless = h("b") + type(h("b"))("<img src='https://example.invalid/a' onerror='ran = 1'>")
    monkeypatch.setattr(Docket, "view", classmethod(lambda *_: careless))
    page = open_report(save(tmp_path / "run", result()), "session=1")
    page.wait_for_selector(".view img", state="attached")
    page.wait_for_timeout(100)
    assert page.evaluate("window.ran") is None
    assert problems
    assert all("Content Security Policy" in problem for problem in problems)
    problems.clear()


def test_a_view_that_raises_costs_only_itself(open_report, tmp_path, monkeypatch):
    monkeypatch.setattr(Docket, "view", classmethod(lambda *_: 1 / 0))
    page = open_report(save(tmp_path / "run", reckless()), "session=1")
    assert "ZeroDivisionError" in texts(page, ".notice")[0]
    assert page.locator(".verdict").count() == 4


def test_a_large_run_is_paged_and_back_returns_to_the_place(open_report, tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "_PACK_BYTES", 4000)
    results = [result(id=f"s{n}", answer=f"Answer § {n}.") for n in range(130)]
    page = open_report(save(tmp_path / "run", *results))
    assert "Answer \\u00a7 5." not in page.content()
    assert page.locator(".session-row").count() == 100
    page.click("text=Show 30 more")
    assert page.locator(".session-row").count() == 130
    row = page.locator("[data-session='115']")
    row.scroll_into_view_if_needed()
    place = row.bounding_box()
    row.click()
    page.wait_for_selector(".verdicts")
    assert texts(page, ".prose.card") == ["Answer § 114."]
    page.go_back()
    assert row.bounding_box() == pytest.approx(place, abs=1)


def test_the_theme_follows_the_system_until_it_is_chosen(open_report, tmp_path):
    page = open_report(save(tmp_path / "run", result()))
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.emulate_media(color_scheme="dark")
    page.wait_for_selector("[data-theme=dark]")
    assert page.evaluate(background) != light
    page.click("#theme")
    page.reload()
    page.wait_for_selector("h1")
    assert page.evaluate(background) == light


def test_a_crash_and_unknown_calls_are_explained(open_report, tmp_path):
    crashed = play(TOY, lambda task, tools: 1 / 0, judge="none")
    closed = crashed.session.model_copy(update={"calls_known": False})
    page = open_report(save(tmp_path / "run", Result(closed, crashed.grading)), "session=1")
    assert "The agent crashed: ZeroDivisionError" in texts(page, ".session-head .notice")[0]
    assert "The calls are unknown" in page.text_content(".record")
    assert page.locator("[data-verdict='G-FINISHED'].was-fail").count() == 1


@pytest.mark.parametrize(
    ("scenario", "agent", "criterion", "marked"),
    [
        ("word-locked-control", "beside-control", "C-002", "GOVERNING LAW PLACEHOLDER"),
        ("vault-no-authority", "invents", "G-CITATION", "invented"),
        ("texas-noncompete-memo", "invents-authority", "G-INVENTED", " v. "),
        ("medmal-survey", "swaps-values", "C-004", "✗"),
        ("mac-carveout-routing", "buyers-clause", "G-003", "Parent Material Adverse Effect"),
    ],
)
def test_each_environment_shows_its_evidence_and_fits_a_phone(
    open_report, tmp_path, scenario, agent, criterion, marked
):
    folder = save(tmp_path / "run", play(scenario, f"faulty:{agent}", judge="none"))
    page = open_report(folder, f"session=1&verdict={criterion}")
    assert page.locator(".view").is_visible()
    assert marked in " ".join(texts(page, ".record .cited"))
    page.set_viewport_size({"width": 375, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


@pytest.mark.parametrize(
    ("scenario", "button", "heading", "passage"),
    [
        (
            "texas-noncompete-memo",
            ".rs-cites >> text=15.50",
            "Covenants Not to Compete",
            "covenant",
        ),
        ("medmal-survey", "[data-anchor=AK-cap]", "Alaska Stat.", "$250,000"),
        ("vault-amended-lease", ".vault details[open] button", "Lease", " "),
        ("assignment-routing", "text=Open the agreement at its assignment clause", "page", "ssign"),
    ],
)
def test_a_citation_a_cell_and_a_clause_open_their_source_at_the_passage(
    open_report, tmp_path, scenario, button, heading, passage
):
    page = open_report(save(tmp_path / "run", play(scenario, judge="none")), "session=1")
    page.evaluate("document.querySelectorAll('.deals details').forEach(row => row.open = true)")
    page.locator(button).first.click()
    assert heading in page.inner_text(".source header")
    assert passage in page.inner_text(".source mark")
    text, mark = (page.locator(each).bounding_box() for each in (".source-text", ".source mark"))
    assert text["y"] <= mark["y"] < min(text["y"] + text["height"], 800)
    page.click(".source >> text=Close")
    assert page.locator(".source").count() == 0
