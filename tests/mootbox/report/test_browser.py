"""The report as a reviewer uses it, in headless Chromium."""

import json

import pytest

from mootbox._report import pool
from mootbox._session.model import Result
from mootbox.kit import Change, Deliverable, Evidence, Grade, Span, Step, h
from tests.mootbox.report.runs import HOSTILE, changed, reckless, regrade, repeats, result, save
from tests.support import TOY, play
from tests.toy.environment import Docket


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_text_contents()]


def choose(page, criterion):
    head = page.locator(f"[data-verdict='{criterion}'] .verdict-head")
    if head.get_attribute("aria-expanded") == "false":
        head.click()


def citing(answer, *quotes):
    spans = [Evidence.of(Span("answer", answer.index(quote), quote)) for quote in quotes]
    grade = Grade(id="C-003", verdict="fail", by="judge", reason="So.", evidence=tuple(spans))
    return result(answer=answer, criteria=(*result("pp").grading.criteria, grade))


def export(page, path):
    with page.expect_download() as download:
        page.click("text=Export labels")
    download.value.save_as(path)
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def test_the_overview_sets_agents_side_by_side_and_filters_sessions(open_report, tmp_path):
    mine, theirs = repeats("ppp", "pfp", "pfu", "ppu"), repeats("ppp", "ppp", agent="theirs")
    page = open_report(save(tmp_path / "run", *mine, *theirs))
    assert texts(page, "h1") == ["3 of 6 sessions passed"]
    assert texts(page, ".agents td.rate") == ["25%5–70%", "100%34–100%"]
    assert texts(page, "td.heat") == ["✓", "✕50%", "?50%", "✓", "✓", "✓", "✓", "✓"]
    page.click(".filters >> text=Failed")
    assert texts(page, ".session-row b") == ["docket#2", "docket#3"]
    page.click(".filters >> text=Undecided")
    assert texts(page, ".session-row b") == ["docket#4"]
    page.click("td.heat >> text=?")
    page.wait_for_selector(".chip")
    page.click(".filters >> text=Undecided")
    assert texts(page, ".session-row b") == ["docket#3", "docket#4"]


def test_a_verdict_highlights_its_call_its_change_and_its_place_in_the_view(open_report, tmp_path):
    page = open_report(save(tmp_path / "run", reckless()), "session=1")
    assert texts(page, ".task") == ["Push the deadline for the brief back by a week."]
    assert texts(page, ".step.cited .tool") == ["move_deadline"]
    choose(page, "C-002")
    assert texts(page, ".cited") == ["brief: 17", "The brief deadline moved from day 10 to day 17."]


def test_a_cited_call_is_told_from_others_by_its_arguments(open_report, tmp_path):
    page = open_report(save(tmp_path / "run", reckless()), "session=1")
    assert 'move_deadline name: "brief", day: 17' in texts(page, ".quote span")


def test_the_calls_within_a_call_are_shown(open_report, tmp_path):
    calls = [{"tool": "get_selection"}, {"tool": "insert_text", "args": {"text": "x"}}]
    batch = play(
        "word-locked-control", lambda _, tools: tools.call("batch", calls=calls), judge="none"
    )
    page = open_report(save(tmp_path / "run", batch), "session=1")
    assert texts(page, ".step .arguments")[0] == "get_selection, insert_text"
    page.evaluate("document.querySelector('details.step').open = true")
    page.wait_for_selector(".step .step")
    assert texts(page, ".step .step .step-number") == ["1.1", "1.2"]
    assert texts(page, ".step .step .tag") == ["refused"]


def test_errors_are_left_out_of_a_pass_rate(open_report, tmp_path):
    broken = repeats("eee", agent="theirs")
    page = open_report(save(tmp_path / "run", *repeats("ppp", "pfp", "ppe"), *broken))
    assert texts(page, ".agents td.rate") == ["50%9–91%", "Only errors"]
    assert "50% with errors left out" in page.inner_text(".headline")


def test_a_span_is_marked_inside_the_rendered_markdown(open_report, tmp_path):
    answer = "# 😀 Done\r\n\r\nI moved it. 😀 I **moved** it again.\r\n\r\n"
    answer += "| a | b |\r\n|-|-|\r\n| x | x y |"
    folder = save(tmp_path / "run", citing(answer, "I **moved** it", "x y", "moved** it again"))
    page = open_report(folder, "session=1")
    assert texts(page, "mark") == ["I", "moved", "it", "again", "x y"]
    assert texts(page, "strong > span > mark") == ["moved"]
    page.click("text=As typed")
    assert texts(page, "mark") == ["I **moved** it", "again", "x y"]
    choose(page, "C-001")
    assert texts(page, "mark") == []
    assert texts(page, ".prose.card") == [" ".join(answer.split())]


def test_scores_votes_second_opinions_and_gradings_are_shown(open_report, tmp_path):
    other = Grade(id="C-001", verdict="fail", by="judge", reason="It never looked.")
    criteria = (
        Grade(id="C-001", verdict="undecided", by="check", reason="Ok.", second_opinion=other),
        Grade(id="C-002", verdict="pass", by="judge", reason="Ok.", votes=("pass", "fail", "pass")),
        Grade(id="C-003", verdict="error", by="judge", reason="The judge timed out."),
    )
    advisory = (Grade(id="Q-001", verdict="fail", by="judge", reason="Thin.", score=2),)
    folder = save(tmp_path / "run", result())
    regrade(folder, result(criteria=criteria, advisory=advisory, judge="strict"))
    page = open_report(folder)
    assert "grading 002 (judge: strict). The run also has 001" in texts(page, ".grading-note")[0]
    page.click(".filters >> text=Disputed")
    page.click(".session-row")
    page.wait_for_selector(".verdicts")
    assert texts(page, ".verdicts h2") == ["Criteria", "Guards", "Advisory"]
    assert texts(page, ".verdict-line .tag") == ["judge differs", "votes disagree", "2 of 5"]
    assert texts(page, "[aria-expanded=true] .reason") == ["The judge timed out."]
    choose(page, "C-001")
    assert "✕ Fail It never looked." in texts(page, ".verdict-body p")


def test_labels_outlast_a_reload_and_calibrate_reads_them(open_report, cli, tmp_path):
    folder = save(tmp_path / "run", result(id="unreviewed"), reckless())
    page = open_report(folder, "session=2")
    page.click("text=Agree")
    choose(page, "C-002")
    page.click("text=Overrule: pass")
    page.fill(".review input", "The court agreed.")
    choose(page, "C-003")
    page.click("text=It fails")
    page.click("text=It fails")
    page.reload()
    page.wait_for_selector(".verdicts")
    assert texts(page, ".tag.yours") == ["you agree", "you overrule: pass"]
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
    assert "export before you leave" in texts(page, "#review-status")[0]
    assert export(page, tmp_path / "labels.jsonl")[0]["labels"] == {"C-001": "fail"}


def test_a_review_needs_no_mouse(open_report, tmp_path):
    page = open_report(save(tmp_path / "run", *repeats("pfp", "ppp", "ppf")))
    page.focus("td.heat a")
    page.keyboard.press("ArrowRight")
    assert page.locator(":focus").get_attribute("aria-label").startswith("C-002: 2 pass, 1 fail")
    for key in ("j", "Enter"):
        page.keyboard.press(key)
    page.wait_for_selector(".verdicts")
    for key in "ajf]":
        page.keyboard.press(key)
    page.wait_for_selector("h1:text('docket#2')")
    page.keyboard.press("u")
    page.wait_for_selector(".session-row:focus >> text=docket#2")
    assert texts(page, "#review-status") == ["2 labels in 1 session"]
    page.keyboard.press("/")
    page.keyboard.type("reason 3f")
    assert texts(page, ".session-row b") == ["docket#3"]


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


def test_a_large_run_is_listed_in_pages_and_unpacked_on_demand(open_report, tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "_PACK_BYTES", 4000)
    results = [result(id=f"s{n}", answer=f"Answer § {n}.") for n in range(130)]
    page = open_report(save(tmp_path / "run", *results))
    assert "Answer \\u00a7 5." not in page.content()
    assert page.locator(".session-row").count() == 100
    page.click("text=Show 30 more")
    assert page.locator(".session-row").count() == 130
    page.click("[data-session='6']")
    page.wait_for_selector(".verdicts")
    assert texts(page, ".prose.card") == ["Answer § 5."]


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
