import json
from pathlib import Path

import pytest

from mootbox._session.model import ModelUsage, Usage
from tests.mootbox.report.runs import HOSTILE, changed, repeats, result, save


def using(results, tokens=None, seconds=1):
    counts = {"input_tokens": tokens, "output_tokens": tokens and tokens // 10, "model_calls": 1}
    return [changed(each, usage=Usage(seconds=seconds, **counts)) for each in results]


@pytest.fixture
def week(tmp_path):
    def week(name, day, results, **about):
        path = save(tmp_path / "mootbox-runs" / name, *results).root / "about.json"
        facts = json.loads(path.read_bytes()) | {"started": f"2026-03-{day:02}T09:00:00Z"} | about
        path.write_text(json.dumps(facts), encoding="utf-8")

    return week


def test_runs_come_oldest_first_with_their_figures(week, cli):
    week("a", 9, using(repeats("ppp", "ppp", "ppu", "ppe"), 2000), tags={"prompt": "new"})
    week("b", 2, using(repeats("ppp", "pfp"), seconds=3), commit="c" * 40)
    old, new = cli("trend", "mootbox-runs/a", "mootbox-runs/b", "--json").lines
    assert (old["run"], old["commit"], old["rate"], old["seconds"]) == ("b", "c" * 40, 0.5, 6)
    assert (old["tokens"], old["cost"]) == (None, None)
    assert (new["tags"], new["rate"], new["tokens"]) == ({"prompt": "new"}, 2 / 3, 8800)
    [family] = new["families"].values()
    assert family["rate"] == new["scenarios"]["docket"]["rate"] == 2 / 3
    assert [line["run"] for line in cli("trend", "--tag=prompt=new", "--json").lines] == ["a"]
    assert "rose from 50% to 67%" in cli("trend").out


@pytest.mark.parametrize(
    ("agent", "cost"),
    [
        ("openai:gpt-4o-2024-08-06", 0.35),
        ("openai:nobody-sells-this", None),
        ("ollama:deepseek-r1:8b", None),
        ("claude-sonnet-4-5.py:agent", None),
        ("openai:ours", 0.3),
        ("mine.py:agent", 0),
    ],
)
def test_a_price_is_listed_configured_or_unknown(week, cli, agent, cost):
    prices = "ours = {input = 2, output = 10}\n'mine.py:agent' = {input = 0, output = 0}"
    Path("pyproject.toml").write_text(f"[tool.mootbox.prices]\n{prices}", encoding="utf-8")
    week("a", 2, using([result(agent=agent)], 100_000))
    output = cli("trend", "--json")
    assert output.lines[0]["cost"] == cost
    assert ("No price is known" in output.err) == ("unknown" in cli("trend").out) == (cost is None)


@pytest.mark.parametrize(
    ("agent", "cost"), [("mine.py:agent", 0.375), ("openai:gpt-4o", 0.375), ("ollama:x", None)]
)
def test_each_model_has_its_price_and_cached_tokens_theirs(week, cli, agent, cost):
    def model(fresh, cached):
        counts = {"input_tokens": fresh + cached, "cached_tokens": cached, "output_tokens": 0}
        return ModelUsage(model_calls=10, **counts)

    models = {"gpt-4o": model(40_000, 100_000), "gpt-4o-mini": model(1_000_000, 0)}
    usage = Usage(model_calls=20, input_tokens=1_140_000, output_tokens=0, models=models)
    week("a", 2, [changed(result(agent=agent), usage=usage)])
    assert cli("trend", "--json").lines[0]["cost"] == cost


def test_the_cost_of_some_sessions_is_not_given_as_the_runs(week, cli):
    priced = result(agent="openai:gpt-4o")
    week("a", 2, [*using([priced], 1000), *using([result(id="other")], 1000)])
    week("b", 3, [*using([priced], 1000), *using([priced])])
    week("c", 4, [*using([priced], 1000), *using([result("eee", agent="openai:gpt-4o")])])
    assert [line["cost"] is None for line in cli("trend", "--json").lines] == [True, True, False]
    assert cli("trend", "--agent=openai:gpt-4o", "--json").lines[0]["cost"] > 0


def test_what_makes_runs_unlike_is_said(week, cli):
    week("a", 2, repeats("ppp"), planned=3)
    week("b", 3, [result(agent="x", judge="embedded"), result(agent="y")])
    output = cli("trend", "--json")
    assert [line["finished"] for line in output.lines] == [False, True]
    for words in ("a is unfinished", "differ in their judges", "Several agents"):
        assert words in output.err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("gone", "does not exist"),
        ("--tag a=b", "has every tag"),
        ("--agent mien", "Did you mean 'mine'?"),
        ("--out mootbox-runs/a/about.json", "never rewritten"),
    ],
)
def test_mistakes(week, cli, words, message):
    week("a", 2, repeats("ppp"))
    output = cli("trend", *words.split())
    assert (output.status, message in output.err) == (2, True)


def test_the_page_draws_every_run_and_keeps_text_as_text(week, cli, tab, problems):
    for day in range(1, 21):
        results = using(repeats("ppp", "ppp" if day > 10 else "fff", agent=HOSTILE), 1000 * day)
        week(f"day-{day}", day, results, tags={"note": HOSTILE})
    assert "\x1b" not in cli("trend", "--out=trend.html").out
    tab.goto(Path("trend.html").absolute().as_uri())
    heights = (
        tab.locator("figure")
        .first.locator("circle")
        .evaluate_all("dots => dots.map(dot => dot.getBoundingClientRect().top)")
    )
    assert heights == [heights[0]] * 10 + [heights[-1]] * 10 and heights[-1] < heights[0]
    assert "Unknown for every run" in tab.locator("figure").last.inner_text()
    assert "<script>window.ran" in tab.locator(".runs").inner_text()
    assert tab.locator("script, img").count() == 0
    assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize(
    ("tokens", "seconds", "found"),
    [(53_636, 1, ["tokens"]), (1200, 2.5, []), (300, 30, ["seconds", "tokens"]), (None, 1, [])],
)
def test_compare_reports_a_jump_in_tokens_or_time(week, cli, tokens, seconds, found):
    week("a", 2, using(repeats("ppp"), 1000))
    week("b", 3, using(repeats("ppp"), tokens, seconds))
    words = ("compare", "mootbox-runs/a", "mootbox-runs/b")
    assert [jump["measure"] for jump in cli(*words, "--json").lines[0]["jumps"]] == found
    assert ("docket: 1,100 -> 58,999 tokens" in cli(*words).out) == (tokens == 53_636)
