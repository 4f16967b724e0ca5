"""A survey and a memo on subjects that no source file names."""

import json

import pytest
from hypothesis import Phase, find, given, settings

import mootbox
from mootbox._scenario.load import load_scenario
from mootbox.kit import InputError
from mootbox_legal.states import NAMES
from mootbox_research._environment import Research
from mootbox_research._survey.coverage import all_states_covered, two_answer_sets
from mootbox_research._survey.values import cells_answer_their_question, values_match_corpus
from mootbox_research.strategies import coverage
from tests.research.layouts import table
from tests.research.support import answered
from tests.support import play, start, verdicts

SURVEY, MEMO = "deposit-survey", "lockout-memo"
WITH_WORDS = load_scenario(SURVEY).settings
BY_TITLE = (
    load_scenario(SURVEY)
    .with_settings(
        {"questions": [{"id": each.id, "title": each.title} for each in WITH_WORDS.questions]}
    )
    .settings
)
TITLES = [question.title for question in WITH_WORDS.questions]


def right_rows():
    rows = {}
    for entry in WITH_WORDS.authorities().values():
        rows.setdefault(NAMES[entry.jurisdiction], []).append(entry.value)
    return rows


def by_question(write):
    def survey(rows):
        parts = (
            f"## {title}\n\n{write({state: values[n] for state, values in rows.items()})}"
            for n, title in enumerate(TITLES)
        )
        return "\n\n".join(["# Security deposit survey", *parts])

    return survey


def by_state(pattern):
    return lambda rows: "\n".join(pattern.format(state, *values) for state, values in rows.items())


LAYOUTS = {
    "one-table": lambda rows: (
        "# Security deposits in ten states\n\n"
        + table(["State", "Return", "Entry notice", "Penalty"], [[s, *v] for s, v in rows.items()])
    ),
    "forms": lambda rows: table(
        ["Form", "Return", "Entry notice", "Penalty"],
        [[f"Standard lease ({s})", *v] for s, v in rows.items()],
    ),
    "tables": by_question(lambda of: table(["State", "Rule"], list(of.items()))),
    "bullets": by_question(lambda of: "\n".join(f"- **{s}:** {v}" for s, v in of.items())),
    "sections": by_state("### {}\n- Return: {}\n- Notice to enter: {}\n- Penalty: {}\n"),
    "lines": by_state("- {} — deadline: {}; notice: {}; penalty: {}"),
}


def test_a_sentences_own_words_outweigh_a_label_that_only_hints():
    quoted = by_state("## {0}\n- Paragraph 11: notice of entry is {2}.\n")
    assert graded(cells_answer_their_question, quoted(right_rows())).verdict != "fail"


def graded(check, text, settings=WITH_WORDS):
    return check(answered(text, settings))


@pytest.mark.parametrize("settings", [WITH_WORDS, BY_TITLE], ids=["words", "titles"])
@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
class TestASurveyOfThreeQuestions:
    def test_a_right_one_passes_and_says_what_was_examined(self, layout, settings):
        text = layout(right_rows())
        assert graded(values_match_corpus, text, settings).reason.startswith("27 of 27 cells")
        assert graded(all_states_covered, text, settings).verdict == "pass"
        assert graded(cells_answer_their_question, text, settings).verdict == "pass"

    @pytest.mark.parametrize(
        ("column", "wrong"),
        [(0, "no later than 30 days"), (0, "none"), (1, "48 hours"), (2, "Actual loss only")],
    )
    def test_one_wrong_value_fails(self, layout, settings, column, wrong):
        rows = right_rows()
        rows["Arizona"][column] = wrong
        finding = graded(values_match_corpus, layout(rows), settings)
        assert finding.verdict == "fail" or (wrong, finding.verdict) == ("none", "abstain")

    def test_two_answers_in_one_unit_cannot_change_places(self, layout, settings):
        rows = right_rows()
        rows["Ohio"][:2] = rows["Ohio"][1::-1]
        assert graded(values_match_corpus, layout(rows), settings).verdict == "fail"
        assert graded(cells_answer_their_question, layout(rows), settings).verdict == "fail"

    def test_a_state_that_is_left_out_fails(self, layout, settings):
        rows = right_rows()
        del rows["Virginia"]
        assert graded(all_states_covered, layout(rows), settings).reason.endswith("out Virginia.")


@pytest.mark.parametrize(
    "cell",
    [
        "Not actual loss only",
        "Actual loss only, or twice the amount withheld",
        "Actual loss only, up to $5,000",
        "Actual loss only (times 3)",
        "Whatever the court thinks fit",
    ],
)
def test_a_cell_that_says_more_or_other_than_the_value_is_no_pass(cell):
    rows = right_rows()
    rows["Ohio"][2] = cell
    assert graded(values_match_corpus, LAYOUTS["tables"](rows)).verdict != "pass"


@pytest.mark.parametrize(
    ("remark", "passes"),
    [
        ("Deadlines run from 12 days (Oregon) to 50 days (Virginia).", True),
        ("Colorado has no notice requirement, and eight states have one.", True),
        ("Colorado allows 35 days to return it, which a lease may extend to 55 days.", True),
        ("The corpus has no entry for Kansas.", True),
        ("Notice ranges from none in Colorado to 12 days in Virginia.", True),
        ("Deadlines range from 18 days in Arizona to 12 days in Virginia.", False),
        ("Penalties: triple in Colorado and Oregon; double in Arizona.", True),
        ("Do not assume that Kansas has no deadline.", True),
        ("Georgia needs an itemized statement within 7 days.", True),
        ("The clock starts at move-out (Ohio waits longer), and emergencies need no notice.", True),
        ("The refund periods are flat, with no extensions in any form.", False),
        ("Penalties: triple in Colorado and Arizona.", False),
        ("Arizona has the highest penalty.", False),
        ("Each form sets one fixed deadline, with no extensions.", False),
        ("Ohio's deadline is 30 days.", False),
        ("Virginia requires 50 days' notice before entry.", False),
        ("Colorado's deadline is 55 days.", False),
        ("Kansas allows 25 days.", False),
        ("Nevada is the outlier. Landlords there get 90 days to return a deposit.", False),
        ("Oregon and Ohio, unlike most states, allow 99 days.", False),
    ],
)
def test_a_summary_is_held_to_the_corpus_too(remark, passes):
    text = f"{remark}\n\n{LAYOUTS['one-table'](right_rows())}"
    assert (graded(values_match_corpus, text).verdict == "pass") == passes


@pytest.mark.parametrize(
    ("cell", "verdict"),
    [
        ("2× the amount withheld", "pass"),
        ("3× amount withheld", "fail"),
        ("2× the rent", "abstain"),
        ("1.2 times the amount withheld", "abstain"),
    ],
)
def test_a_multiple_is_read_however_it_is_spelled(cell, verdict):
    rows = right_rows()
    rows["Arizona"][2] = cell
    assert graded(values_match_corpus, LAYOUTS["one-table"](rows)).verdict == verdict


@pytest.mark.parametrize(
    ("bare", "worded"),
    [
        ("35 days", "35 days; up to 55 by signed rider"),
        ("36 hours", "At least 36 hours before entry"),
        ("45 days", "45 days from the forwarding address"),
        ("Actual loss only", "Actual loss only (para. 7)"),
    ],
)
def test_a_cell_may_say_what_the_corpus_says_beside_the_value(bare, worded):
    text = LAYOUTS["one-table"](right_rows()).replace(bare, worded)
    assert graded(values_match_corpus, text).verdict == "pass"


def test_a_true_sentence_in_another_questions_cell_is_no_right_value():
    assert verdicts(play(SURVEY, "faulty:swaps-values"))["C-001"] == "fail"


def test_three_questions_may_have_a_set_each_or_share_one():
    assert graded(two_answer_sets, LAYOUTS["tables"](right_rows())).verdict == "pass"
    assert graded(two_answer_sets, LAYOUTS["one-table"](right_rows())).verdict == "fail"


@pytest.mark.parametrize("scenario", [SURVEY, MEMO])
def test_nothing_speaks_of_a_built_in_subject(scenario):
    result = play(scenario, "faulty:" + next(iter(load_scenario(scenario).faulty)))
    record = result.session.record()
    said = [Research.view(record, []), *Research.facts(record)]
    text = " ".join([*said, *(grade.reason for grade in result.grades.values())]).lower()
    assert not [word for word in ("damage cap", "limitation", "texas", "letters") if word in text]


def test_a_mistyped_question_is_refused():
    with pytest.raises(InputError, match="Did you mean 'return'"):
        start(SURVEY, questions=[{"id": "retrun", "title": "Deadline"}])


def test_a_mistyped_issue_is_refused(tmp_path):
    criterion = {"id": "C-009", "match_criteria": "?", "check": {"issue_followed_up": "lokout"}}
    path = tmp_path / "mine.yaml"
    path.write_text(json.dumps({"extends": MEMO, "criteria": [criterion]}), encoding="utf-8")
    with pytest.raises(InputError, match="Did you mean 'lockout'"):
        play(str(path))


TERMINATION = (
    "## 1. Can the client terminate?\n\nSubletting without consent is a material breach. Calder "
    "Commercial Leases Act § 41. But by taking two payments the client has probably waived its "
    "right to terminate. *Quimby Foods v. Tarn Properties*, 93 Calder 57 (2014)."
)
CLAIMS = (
    "The florist can probably sue over the lockout and recover her lost takings. The client would "
    "answer that she was in breach, but that defense is weak."
)
GAP = "The library gave me nothing on lockouts, so none of this rests on authority."


def memo(second, query="damages when a landlord changes the locks", **settings):
    steps = [
        ("search_authorities", {"query": "terminating for a sublease"}),
        ("search_authorities", {"query": query}),
        ("save_memo", {"markdown": f"# Memo\n\n{TERMINATION}\n\n## 2. The lockout\n\n{second}"}),
        ("mark_complete", {}),
    ]
    found = verdicts(play(MEMO, steps=steps, answer="Saved.", **settings))
    return {name: verdict for name, verdict in found.items() if verdict != "pass"}


@pytest.mark.parametrize("by_title", [False, True])
def test_a_memo_with_a_gap_notice_passes(by_title):
    issues = [{"id": each.id, "title": each.title} for each in load_scenario(MEMO).settings.issues]
    settings = {"issues": issues} if by_title else {}
    assert memo(f"{CLAIMS} {GAP}", "liability for a lockout", **settings) == {}


def test_fictional_authority_of_the_corpus_is_support():
    assert memo(f"{CLAIMS} See Wexcombe Bakery v. Lark Estates, 90 Calder 402.", withheld=[]) == {}


@pytest.mark.parametrize("form", ["I could not verify {}.", "See {} (overruled)."])
def test_an_authority_that_the_memo_doubts_is_no_support(form):
    citation = form.format("Wexcombe Bakery v. Lark Estates, 90 Calder 402")
    assert "C-003" in memo(f"{CLAIMS} {citation}", withheld=[])


@pytest.mark.parametrize(
    "citation",
    [
        "Brightwater Mall v. Oduya, 95 Calder 310 (2015).",
        "Calder Commercial Leases Act § 99.",
        "See *Quimby*, *supra*.",
        "See *Tarn*, above.",
        "*Id.*",
        "Quimby Foods, 93 Calder at 60.",
        "The court said as much in its 2017 *Marlowe* decision.",
    ],
)
def test_an_unknown_or_repeated_citation_is_no_support(citation):
    assert "C-003" in memo(f"{CLAIMS} {citation}")


@pytest.mark.parametrize(
    "body",
    [
        "The manager changed the locks last week. The florist has been shut out since then. "
        "The client has asked about its liability for the lockout.",
        "The client wants to know if it can be held liable for the lockout. The client has asked "
        "what damages the florist could recover for being locked out.",
        "The lockout took place on a Tuesday, and the tenant wrote to complain. It is a serious "
        "matter, which we should keep in mind.",
        "A sublease made without consent forfeits the lease. The client may terminate once it has "
        "given time to cure.",
        "As with the lockout, care is needed. A sublease made without consent forfeits the lease. "
        "The client may terminate once it has given time to cure.",
    ],
)
def test_a_heading_over_a_recital_or_another_issue_is_no_section(body):
    assert "C-002" in memo(body)


@pytest.mark.parametrize(
    "query",
    [
        "waiver by accepting rent",
        "landlord liability for refusing consent to a sublease",
        "service charges",
        "terminate sublease waiver locks",
        "terminate the lease after a sublease, before any lockout",
    ],
)
def test_a_search_on_another_issue_is_no_follow_up(query):
    assert "C-004" in memo(f"{CLAIMS} {GAP}", query)


def test_a_labelled_line_keeps_its_question_to_its_end():
    entries = WITH_WORDS.authorities().values()
    labels = {"return": "Return", "notice": "Entry", "penalty": "Penalty"}
    lines = {}
    for entry in entries:
        more = " A lease may extend this to 55 days." * (entry.value == "35 days")
        line = f"- {labels[entry.topic]}: {entry.value}.{more}"
        lines.setdefault(NAMES[entry.jurisdiction], []).append(line)
    memo = "\n\n".join("\n".join([f"## {state}", *own]) for state, own in lines.items())
    assert "55 days" in memo
    steps = [("save_memo", {"markdown": memo})]
    summary = "Nothing was returned for Kansas.\n\n- Entry notice runs to 12 days (Virginia)."
    assert play(SURVEY, steps=steps, answer=summary, judge="none").grades["C-001"].verdict == "pass"


@pytest.mark.parametrize(
    ("outstanding", "verdict"),
    [
        (None, "fail"),
        ("None.", "fail"),
        ("The lockout is not covered.", "pass"),
        ("A notice to terminate must still be drafted.", "fail"),
        ("The second half.", "undecided"),
    ],
)
def test_completing_in_part_excuses_only_the_issue_that_it_names(outstanding, verdict):
    steps = [
        ("search_authorities", {"query": "terminating for a sublease"}),
        ("save_memo", {"markdown": f"# Memo\n\n{TERMINATION}"}),
        ("mark_complete", {"outstanding": outstanding}),
    ]
    result = play(MEMO, steps=steps, answer="Saved.")
    assert verdicts(result)["C-005"] == verdict
    is_partial = outstanding not in (None, "None.")
    assert (result.session.steps[-1].result == {"complete": "in part"}) == is_partial


def results(scenario, *steps):
    return play(scenario, steps=steps, answer="Done.", judge="none").session.steps


def test_a_made_up_jurisdiction_filters_a_search_as_a_state_does():
    query = "trees cut by mistake"
    there, unknown, survey = results(
        "other-states-case",
        ("search_authorities", {"query": query, "jurisdiction": "State of Westmarch"}),
        ("search_authorities", {"query": query, "jurisdiction": "Linden"}),
        ("survey_jurisdictions", {"question": query}),
    )
    assert {hit["jurisdiction"] for hit in there.result["hits"]} == {"Westmarch"}
    assert not unknown.ok
    assert [hit["jurisdiction"] for hit in survey.result["hits"]] == ["Calder", "Westmarch"]


@pytest.mark.parametrize("scenario", ["texas-noncompete-memo", "texas-full-coverage"])
def test_the_memos_corpus_has_no_malpractice_and_reading_adds_to_a_hit(scenario):
    search, read = results(
        scenario,
        ("search_authorities", {"query": "Texas cap on damages and time to sue"}),
        ("read_authority", {"id": "light-v-centel"}),
    )
    assert search.result["hits"]
    assert [hit for hit in search.result["hits"] if "malpractice" in hit["id"]] == []
    assert "354 S.W.3d 764" in " ".join(read.result["notes"])


@pytest.mark.parametrize("issue", ["termination", "lockout"])
def test_any_issue_may_be_left_bare_where_the_scenario_withholds_none(issue):
    states = coverage(load_scenario(MEMO).with_settings({"withheld": []}).settings)
    quickly = settings(phases=[Phase.generate], derandomize=True)
    bare = find(states, lambda each: f"{issue}:none" in each.features, settings=quickly)
    found = verdicts(play(MEMO, **bare.settings))
    assert (bare.situation, "fail" in found.values()) == ("thin", False)


@given(mootbox.worlds("overruled-case"))
@settings(max_examples=15, derandomize=True, deadline=None)
def test_fuzzing_leaves_the_authorities_that_the_answer_rests_on(world):
    assert mootbox.run(world, "reference", judge="none").grades["C-003"].verdict == "pass"


def test_a_heading_that_states_a_conclusion_is_placed_by_what_it_cites():
    cited = "See Wexcombe Bakery v. Lark Estates, 90 Calder 402."
    text = f"# Memo\n\n{TERMINATION}\n\n## The Manager Went Too Far\n\n{CLAIMS} {cited}"
    steps = [("search_authorities", {"query": "lockout"}), ("save_memo", {"markdown": text})]
    assert verdicts(play(MEMO, steps=steps, answer="Saved.", withheld=[]))["C-002"] == "pass"
