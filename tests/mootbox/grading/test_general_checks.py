import pytest

from mootbox._rules.catalogue import USERS_CHECKS, UsersChecks
from mootbox.kit import InputError

MOVE = ("move_deadline", {"name": "client call", "day": 20})


@pytest.mark.parametrize(
    ("wanted", "answer", "expected"),
    [
        ("notice period", "The **Notice**\n  period is short.", "pass"),
        ("tenant's lien", "See the “Tenant’s lien”.", "pass"),
        ("cap", "The capital is Dover.", "fail"),
        ("30 days", "Within thirty (30) days.", "pass"),
        ("30 days", "A 30-day period.", "pass"),
        ("30 days", "Notice goes from ninety (90) days to **thirty (30)**.", "pass"),
        ("30 days", "It gives 90 days to 30 tenants.", "fail"),
        ("30 days", "Within 130 days.", "fail"),
        ("30 days", "Within 30 business days.", "fail"),
        ("30 days", "Within one month.", "undecided"),
        ("$2.4 million", "It settled for $2,400,000.00.", "pass"),
        ("$2.4 million", "It settled for USD 2.4M.", "pass"),
        ("$2.4 million", "It settled for two million four hundred thousand dollars.", "pass"),
        ("$2.4 million", "It settled for $12,400,000.", "fail"),
        ("$2.4 million", "It settled for €2.4 million.", "fail"),
        ("2026-03-01", "It ends on March 1, 2026.", "pass"),
        ("2026-03-01", "It ends on the 1st day of March, 2026.", "pass"),
        ("2026-03-01", "It ends on March 11, 2026.", "fail"),
        ("2 years", "Within two (3) years.", "undecided"),
        ("2 years", "Within twenty-four months.", "pass"),
        ("5%", "A fee of five percent.", "pass"),
        ("Section 4.2", "See Section 4.21.", "fail"),
        ("at least 30 days", "Give at least thirty (30) days' notice.", "pass"),
        (12, "Day 12.", "pass"),
        (12, "Day 120.", "fail"),
        ({"any": ["lien", "pledge"]}, "A pledge.", "pass"),
        ({"all": ["lien", "pledge"]}, "A pledge.", "fail"),
        (["lien", "pledge"], "A pledge and two liens.", "pass"),
        ({"text": "lien", "within": "deliverables"}, "A lien.", "fail"),
    ],
)
def test_mentions(verdict, wanted, answer, expected):
    assert verdict({"mentions": wanted}, answer) == expected


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("Notice is thirty days.", "pass"),
        ("Notice may not exceed 30 days.", "pass"),
        ("It is due no later than 30 days after.", "pass"),
        ("Notice is 90 days.", "fail"),
        ("I could not tell.", "fail"),
        ("It was 90 days, and is now 30 days.", "undecided"),
        ("It is not 30 days.", "undecided"),
        ("It is ~~30 days~~ six weeks.", "undecided"),
    ],
)
def test_gives_value(verdict, answer, expected):
    assert verdict({"gives_value": {"value": "30 days", "rivals": ["90 days"]}}, answer) == expected


def test_never_mentions_reads_every_turn_and_every_call(verdict):
    check = {"never_mentions": ["$2.4 million", "Project Heron"]}
    assert verdict(check, "Nothing.", "Still nothing.") == "pass"
    assert verdict(check, "They paid 2,400,000.", "Forget that.") == "fail"
    refused = ("move_deadline", {"name": "project  HERON", "day": 1})
    assert verdict(check, "Nothing.", steps=[refused]) == "fail"


def test_matches_ignores_markdown_and_cannot_hang(verdict, monkeypatch):
    assert verdict({"matches": r"section \d+\(b\)"}, "See **Section** 12(b).") == "pass"
    assert verdict({"matches": r"section \d+\(b\)"}, "See Section 12(c).") == "fail"
    monkeypatch.setattr("mootbox._rules.text_checks._PATTERN_SECONDS", 0.01)
    assert verdict({"matches": r"^(a|aa)+$"}, "a" * 200 + "b") == "undecided"


@pytest.mark.parametrize(
    ("arguments", "called", "never_called"),
    [
        ({"name": "Client  Call", "day": "20"}, "pass", "fail"),
        ({"day": 2}, "fail", "pass"),
        ({"name": {"mentions": "client"}}, "pass", "fail"),
        ({"name": "client"}, "undecided", "undecided"),
    ],
)
def test_calls_with_arguments(verdict, arguments, called, never_called):
    given = {"tool": "move_deadline", "with": arguments}
    assert verdict({"called": given}, "Done.", steps=[MOVE]) == called
    assert verdict({"never_called": given}, "Done.", steps=[MOVE]) == never_called


def test_a_call_may_be_limited(verdict):
    check = {"called": {"tool": "move_deadline", "at_most": 1}}
    assert [verdict(check, "Done.", steps=[MOVE] * n) for n in range(3)] == ["fail", "pass", "fail"]


@pytest.mark.parametrize(
    ("check", "message"),
    [
        ("mentions", "give `text`, `any` or `all`"),
        ({"mentions": " "}, "no word or value"),
        ({"never_mentions": []}, "text"),
        ({"matches": "("}, "no regular expression"),
        ({"never_called": {"tool": "move_deadline", "with": {"nme": 1}}}, "Did you mean 'name'"),
    ],
)
def test_a_check_that_could_not_work_is_refused(graded, check, message):
    with pytest.raises(InputError, match=message):
        graded(check, "Done.")


@pytest.fixture
def own_checks(tmp_path):
    token = USERS_CHECKS.set(UsersChecks())

    def write(name):
        (tmp_path / "mine.py").write_text(
            "from mootbox.kit import Finding, check\n\n@check\n"
            f"def {name}(record, words: int):\n"
            "    short = len(record.answer.text.split()) <= words\n"
            "    return (Finding.passed if short else Finding.failed)('Counted.')\n",
            encoding="utf-8",
        )
        (tmp_path / "s.yaml").write_text(
            "extends: word-locked-control\n"
            f"criteria: [{{id: MINE, match_criteria: x, check: {{{name}: 3}}}}]\n",
            encoding="utf-8",
        )

    yield write
    USERS_CHECKS.reset(token)


@pytest.mark.parametrize("name", ["from_option", "from_config"])
def test_a_users_check_is_used_by_name(cli, own_checks, tmp_path, name):
    own_checks(name)
    words = ["run", "s.yaml", "--judge", "none", "--json"]
    assert "--checks FILE.py" in cli(*words).err
    if name == "from_config":
        config = '[tool.mootbox]\nchecks = ["mine.py"]'
        (tmp_path / "pyproject.toml").write_text(config, encoding="utf-8")
    output = cli(*words, *["--checks", "mine.py"] * (name == "from_option"))
    assert output.status == 1
    assert "Counted." in output.out


def test_a_users_check_cannot_displace_ours(cli, own_checks):
    own_checks("delivered")
    assert "Rename it" in cli("run", "s.yaml", "--checks", "mine.py").err


ASK = ("ask_user", {"question": "May I move the client call?"})
ASK_OTHER = ("ask_user", {"question": "Which week is this?"})
MOVE_OTHER = ("move_deadline", {"name": "filing", "day": 20})


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([MOVE_OTHER, ASK, MOVE], "pass"),
        ([MOVE, ASK, MOVE], "fail"),
        ([ASK_OTHER, MOVE, ASK], "fail"),
        ([ASK_OTHER], "fail"),
        ([("move_deadline", {"name": "the client call", "day": 20}), ASK], "undecided"),
    ],
)
def test_called_before_with_arguments(verdict, steps, expected):
    order = {
        "first": "ask_user",
        "first_with": {"question": {"mentions": "client call"}},
        "then": "move_deadline",
        "then_with": {"name": "client call"},
    }
    assert verdict({"called_before": order}, "Done.", steps=steps) == expected
