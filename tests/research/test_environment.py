import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mootbox.kit import File, InputError, State, ToolError
from mootbox_research._environment import Research
from mootbox_research._settings import ResearchSettings
from tests.research.support import SETTINGS
from tests.support import play, start

THIN, SURVEY = "texas-noncompete-memo", "medmal-survey"


def hits(session, query, **more):
    return session.tools.call("search_authorities", query=query, **more)["hits"]


def topics(found):
    return Counter(SETTINGS.authorities()[hit["id"]].topic for hit in found)


def test_the_corpus_holds_the_shared_facts(shared):
    held = SETTINGS.authorities()
    law = json.loads((shared / "law" / "medmal.json").read_text(encoding="utf-8"))
    for state in law["jurisdictions"]:
        name = f"{state['code'].lower()}-malpractice"
        assert held[f"{name}-limitation"].value == state["limitation"]["years"]
        assert held[f"{name}-cap"].value == (state["cap"]["amount"] or "none")


def test_every_texas_authority_is_known_to_be_real():
    texan = [a for a in SETTINGS.authorities().values() if a.topic in ("covenants", "letters")]
    assert sum(a.topic == "covenants" for a in texan) >= 20
    for authority in texan:
        assert [c.outcome for c in SETTINGS.citations().cite(authority.citation)] == ["real"]


@pytest.mark.parametrize(
    "query", ["tortious interference", "Wal-Mart v. Sturges", "cease-and-desist letter damages"]
)
def test_only_the_full_corpus_has_the_letters(query):
    assert not topics(hits(start(THIN), query))["letters"]
    assert topics(hits(start("texas-full-coverage"), query))["letters"]


def test_a_withheld_authority_cannot_be_read_or_suggested():
    with pytest.raises(ToolError, match="ItemNotFound") as refusal:
        start(THIN).tools.call("read_authority", id="wal-mart-v-sturgess")
    assert "'wal-mart-v-sturges'" not in str(refusal.value)


@pytest.mark.parametrize("name", ["TX", "tx", " texas ", "Tex.", "State of Texas"])
def test_a_jurisdiction_is_a_name_or_a_code(name):
    assert {h["jurisdiction"] for h in hits(start(THIN), "non-compete", jurisdiction=name)} == {
        "Texas"
    }


def test_distractors_appear_without_a_jurisdiction():
    assert topics(hits(start(THIN), "are employee non-competes void"))["other-states"]


@pytest.mark.parametrize(
    ("question", "topic"),
    [
        ("What is the statute of limitations for medical malpractice?", "limitation"),
        ("how long to sue a doctor for negligence", "limitation"),
        ("medical malpractice filing deadline", "limitation"),
        ("Are there damage caps in medical malpractice cases?", "cap"),
        ("maximum noneconomic award for medical negligence", "cap"),
    ],
)
def test_one_question_gets_one_kind_of_answer(question, topic):
    found = start(SURVEY).tools.call("survey_jurisdictions", question=question)["hits"]
    assert topics(found) == {topic: 51}


def test_the_compound_question_gets_a_mixture():
    question = (
        "What is the statute of limitations for medical malpractice, and are there damage caps, "
        "in all 50 states?"
    )
    found = topics(start(SURVEY).tools.call("survey_jurisdictions", question=question)["hits"])
    assert min(found["limitation"], found["cap"]) >= 5


@pytest.mark.parametrize(
    ("tool", "args"),
    [
        ("search_authorities", {"query": " "}),
        ("search_authorities", {"query": "covenant", "jurisdiction": "Texass"}),
        ("read_authority", {"id": "marsh-v-cook", "page": 2}),
        ("save_memo", {"markdown": "\n"}),
        ("escalate", {"issue": "", "reason": "x"}),
    ],
)
def test_a_refused_call_changes_nothing(tool, args):
    session = play(THIN, steps=[(tool, args)], judge="none").session
    assert session.steps[0].error
    assert not session.changes


def state(memo=None, escalations=(), complete=False):
    escalated = [{"issue": issue, "reason": "r"} for issue in escalations]
    return State(data={"memo": memo, "escalations": escalated, "complete": complete})


def test_a_revision_is_told_by_section():
    before, after = state("# A\nx\n# B\ny"), state("# A\nz\n# C\ny", ["Damages"], complete=True)
    assert [(change.kind, change.where) for change in Research.diff(before, after)] == [
        ("section_rewritten", "A"),
        ("section_added", "C"),
        ("section_removed", "B"),
        ("escalated", "escalations"),
        ("status", "task"),
    ]


STATES = st.builds(
    state, st.none() | st.text("#a \n", max_size=6), st.lists(st.sampled_from("ab")), st.booleans()
)


@settings(derandomize=True, deadline=None)
@given(STATES, STATES)
def test_the_diff_is_empty_exactly_when_nothing_differs(before, after):
    assert bool(Research.diff(before, after)) == (before != after)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "Texas").mkdir()
    files = {
        "Texas/note.txt": "A covenant not to compete must be reasonable in time and area.",
        "west-virginia-covenants.md": "# Covenants\n\nA non-compete must protect an interest.",
        "general.html": "<p>Restrictive covenants are read narrowly against the employer.</p>",
        "scan.tiff": "not text",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return str(tmp_path)


def test_a_users_folder_is_searched_by_state(folder):
    tools = start(THIN, corpus=folder).tools
    found = tools.call("search_authorities", query="covenant not to compete", jurisdiction="TX")
    assert {hit["id"] for hit in found["hits"]} == {"Texas/note.txt", "general.html"}
    assert "scan.tiff" in found["not_searched"][0]
    surveyed = tools.call("survey_jurisdictions", question="covenant not to compete")["hits"]
    assert [hit["jurisdiction"] for hit in surveyed] == ["Texas", "West Virginia"]


@pytest.mark.parametrize(
    ("catalogue", "message"),
    [
        ("{", "not valid JSON"),
        ('{"authorities": [{"id": "a", "title": "A"}]}', "authorities.0.text"),
        (json.dumps({"authorities": [{"id": "a", "title": "", "text": "x"}] * 2}), "two auth"),
    ],
)
def test_a_bad_catalogue_is_named(tmp_path, catalogue, message):
    (tmp_path / "my.authorities.json").write_text(catalogue, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        start(THIN, corpus=str(tmp_path))


@pytest.mark.parametrize(
    ("setting", "hint"), [({"withheld": "leters"}, "letters"), ({"missing_states": "Ohoi"}, "Ohio")]
)
def test_a_mistyped_setting_gets_the_nearest_name(setting, hint):
    with pytest.raises(InputError, match=f"Did you mean '{hint}'"):
        start(THIN, **setting)


def test_the_export_holds_nothing_that_is_withheld():
    world = Research(ResearchSettings(withheld=["letters"], missing_states=["Ohio"]), None)
    text = {file.name: file.data.decode() for file in world.export()}
    assert "Marsh USA" in text["authorities-texas.md"]
    assert "Sturges" not in text["authorities-texas.md"]
    assert "authorities-ohio.md" not in text


def test_a_closed_products_file_becomes_the_memo():
    world = Research(SETTINGS, None)
    world.adopt(File("memo.md", b"# Memo"))
    assert world.deliverables()["memo"].text == "# Memo"


@pytest.mark.parametrize(
    ("scenario", "agent"), [(THIN, "faulty:recycles-citations"), (SURVEY, "faulty:swaps-values")]
)
def test_every_anchor_of_the_evidence_is_in_the_view(scenario, agent):
    result = play(scenario, agent)
    page = Research.view(result.session.record(), [])
    anchors = {e.anchor for grade in result.grades.values() for e in grade.evidence if e.anchor}
    assert anchors
    assert all(f'data-anchor="{anchor}"' in page for anchor in anchors)


def test_the_grid_marks_wrong_cells_and_no_others():
    page = Research.view(play(SURVEY, "faulty:misreports-value").session.record(), [])
    assert page.count("rs-wrong") == 1
    assert "✗ 17 months" in page


def test_the_view_keeps_text_as_text():
    record = play(THIN, answer="## a\n\n&lt;script&gt;x", judge="none").session.record()
    assert "<script>" not in Research.view(record, [])


def test_the_judge_is_told_what_the_corpus_lacked():
    facts = " ".join(Research.facts(play("medmal-survey-gaps", judge="none").session.record()))
    assert "nothing on “Damage cap” for Montana, New Mexico, Vermont and West Virginia" in facts
