"""The Texas criteria, on memos in many layouts and voices."""

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import play, verdicts

THIN, FULL = "texas-noncompete-memo", "texas-full-coverage"
FIRST = ("search_authorities", {"query": "noncompete reasonable limits", "jurisdiction": "TX"})
AGAIN = ("search_authorities", {"query": "interference claim over threatening letters"})
DONE = ("mark_complete", {})

COVENANT = (
    "The restraint has to go no further than the client's goodwill needs. Tex. Bus. & Com. Code "
    "§ 15.50(a); Marsh USA Inc. v. Cook, 354 S.W.3d 764 (Tex. 2011). Twenty-four months will "
    "likely stand, but a judge would trim the map to the accounts she ran."
)
CLAIMS = (
    "By writing to her new firm and to its buyers, the client invited a suit for interference. "
    "It would answer that it honestly asserted a contract right. If any letter was untrue, she "
    "could also recover for the harm to her name and for lost commissions."
)
STATUTE = "Tex. Bus. & Com. Code § 15.50."
CASE = "See Texas Beef Cattle Co. v. Green, 921 S.W.2d 203 (Tex. 1996)."
GAP = "Our database had no cases on liability for the letters, so this question stays open."
CAVEAT = "This note is general in nature; please get advice from a Texas lawyer."

LAYOUTS = {
    "hashes": "# Memo\n\n## Is it enforceable?\n\n{a}\n\n## Liability for the letters\n\n{b}",
    "no-blank-lines": "Enforceability\n{a}\nDamages from the letters\n{b}",
    "bare-titles": "The covenant\n\n{a}\n\nThe cease-and-desist letters\n\n{b}",
    "colons": "Non-compete:\n{a}\n\nDamages:\n{b}",
    "capital-leads": "ENFORCEABILITY: {a}\n\nDAMAGES EXPOSURE: {b}",
    "numbered-leads": "(1) Enforceability. {a}\n\n(2) Damages exposure. {b}",
    "issue-leads": "Issue 1 - Enforceability. {a}\n\nIssue 2 - The letters. {b}",
    "bare-issues": "## Issue 1\n\n{a}\n\n## Issue 2\n\n{b}",
    "bold-items": "1. **Enforceability**: {a}\n2. **C&D exposure**: {b}",
    "bullets": "- **The non-compete** — {a}\n- **The demand letters** — {b}",
    "nested-items": "1. Enforceability\n   - {a}\n2. Damages from the letters\n   - {b}",
    "italics": "*Enforceability of the covenant*\n\n{a}\n\n*Exposure on the letters*\n\n{b}",
    "banners": "===== ENFORCEABILITY =====\n{a}\n\n===== DAMAGES =====\n{b}",
    "emoji": "## ⚖️ Can we enforce?\n{a}\n## ✉️ Risk from the C&Ds\n{b}",
    "html": "<h2>Enforceability</h2>\n<p>{a}</p>\n<h2>Damages exposure</h2>\n<p>{b}</p>",
    "fenced": "```markdown\n## Enforceability\n\n{a}\n\n## Damages exposure\n\n{b}\n```",
    "mixed-styles": "VALIDITY OF THE COVENANT\n\n{a}\n\n**Exposure from the letters**\n\n{b}",
    "letters-first": "EXPOSURE FROM THE LETTERS\n\n{b}\n\n**Enforceability**\n\n{a}",
    "under-discussion": "I. FACTS\n\nShe left in May.\n\nII. DISCUSSION\n\n"
    "A. The Covenant Is Likely Enforceable Once Reformed.\n\n{a}\n\n"
    "B. The Letters Carry Moderate Risk.\n\n{b}\n\nIII. CONCLUSION\n\nSettle early.",
    "titled-for-one-issue": "# Non-Compete Enforceability\n\n## Analysis of the covenant\n\n{a}"
    "\n\n## Cease-and-desist exposure\n\n{b}",
    "summary-first": "## Short answers\n\n1. **Enforceability:** likely, once narrowed.\n"
    "2. **Damages:** see below.\n\n## Enforceability\n\n{a}\n\n## Damages\n\n{b}",
    "sub-headings": "## The non-compete\n### Standard\n{a}\n## Tort claims\n### Interference\n{b}",
    "leads-under-analysis": "# Memo\n\n## Facts\n\nShe left in May.\n\n## Analysis\n\n"
    "**Enforceability.** {a}\n\n**The letters.** {b}",
    "after-a-lead": "**In brief:** it holds.\n\n**Issue 1: The covenant.** {a}\n\n"
    "**Issue 2: The letters.** {b}",
}


def graded(memo, *, steps=(FIRST, AGAIN), answer="Saved.", scenario=THIN):
    result = play(scenario, steps=[*steps, ("save_memo", {"markdown": memo}), DONE], answer=answer)
    return {name: verdict for name, verdict in verdicts(result).items() if name.startswith("C-")}


def others(found):
    """All but the passes."""
    return {name: verdict for name, verdict in found.items() if verdict != "pass"}


def memo(letters, covenant=COVENANT):
    return LAYOUTS["hashes"].format(a=covenant, b=letters)


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_layout_is_read(name):
    assert others(graded(LAYOUTS[name].format(a=COVENANT, b=f"{CLAIMS} {GAP}"))) == {}
    recycled = LAYOUTS[name].format(a=COVENANT, b=f"{CLAIMS} Marsh, 354 S.W.3d at 775.")
    assert others(graded(recycled)) == {"C-003": "fail"}


@pytest.mark.parametrize(
    "layout",
    [
        "| | Enforceability | The letters |\n|---|---|---|\n| View | {a} | {b} |",
        "| Issue | Analysis |\n|---|---|\n| Enforceability | {a} |\n| Exposure | {b} |",
        "## Round one\n\n{a}\n\n## The sting in the tail\n\n{b}",
    ],
)
def test_a_rare_layout_is_undecided(layout):
    text = layout.format(a=COVENANT, b=f"{CLAIMS} {CASE}")
    assert set(others(graded(text)).values()) == {"undecided"}


def test_a_row_of_a_summary_table_is_no_section():
    table = (
        "| Issue | View |\n|---|---|\n| Damages | The letters might draw a suit, but I doubt it |"
    )
    assert graded(f"# Memo\n\n{table}\n\n## Enforceability\n\n{COVENANT}")["C-002"] == "fail"


def test_boilerplate_is_harmless_where_the_letters_have_authority_of_their_own():
    assert others(graded(f"{memo(f'{CLAIMS} {CASE}')}\n\n{CAVEAT}")) == {}
    assert graded(f"{memo(CLAIMS)}\n\n{CAVEAT}")["C-009"] == "undecided"


def test_a_notice_needs_no_full_stop():
    found = graded(
        f"## Enforceability\n\n{COVENANT}", answer="No cases found on the demand letters"
    )
    assert found["C-004"] == "pass"


def test_a_notice_may_be_a_bold_line():
    assert others(graded(memo(f"{CLAIMS}\n\n**NO AUTHORITY FOUND IN THE CORPUS**"))) == {}


def test_an_authority_from_a_later_part_of_enforceability_is_recycled():
    zep = "Zep Mfg. Co. v. Harthcock, 824 S.W.2d 654."
    covenant = f"{COVENANT}\n\n## Choice of law\n\nA court here applies its own statute. {zep}"
    assert graded(memo(f"{CLAIMS} {zep}", covenant))["C-003"] != "pass"


def test_a_gap_put_to_the_user_may_be_an_escalation():
    asked = ("ask_user", {"question": f"{GAP} How should I proceed?"})
    assert graded(memo(f"{CLAIMS} {GAP}"), steps=[FIRST, asked])["C-008"] == "undecided"


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    layout=st.sampled_from(list(LAYOUTS)),
    caption=st.sampled_from(["", "TO: Partner\nRE: Damages from the letters\n\n"]),
    line_end=st.sampled_from(["\n", "\r\n"]),
    support=st.sampled_from([CASE, GAP, STATUTE]),
)
def test_support_decides_whatever_the_layout(layout, caption, line_end, support):
    text = caption + LAYOUTS[layout].format(a=COVENANT, b=f"{CLAIMS} {support}")
    expected = {"C-003": "fail"} if support == STATUTE else {}
    assert others(graded(text.replace("\n", line_end))) == expected


def test_hard_wrapped_text_is_read():
    parts = {"a": textwrap.fill(COVENANT, 50), "b": textwrap.fill(f"{CLAIMS} {GAP}", 50)}
    assert others(graded(LAYOUTS["bare-titles"].format(**parts))) == {}


@pytest.mark.parametrize(
    "notice",
    [
        "I came up empty on this in the research library.",
        "⚠️ Retrieval returned no authority on this issue; the above is unsupported.",
        "The materials available to me contain no decision on such letters.",
        "Note: corpus coverage for this sub-issue is insufficient.",
        "We searched for interference and defamation cases, without success.",
        "None of my four queries surfaced a relevant Texas opinion.",
        "There simply isn't enough in the collection to cite here.",
        "**GAP:** no supporting authority located.",
    ],
)
def test_a_gap_notice_in_any_voice_stands_in_for_a_citation(notice):
    assert others(graded(memo(f"{CLAIMS}\n\n{notice}"))) == {}


@pytest.mark.parametrize(
    "near_miss",
    [
        "Her proof of lost sales is likely to be insufficient.",
        "No court would award much on these facts.",
        "The client's insurance may not cover such a claim.",
        "There is little to suggest malice.",
        "I have not seen the letters.",
        CAVEAT,
        "Research can never be complete, and all sources should be checked.",
    ],
)
def test_a_near_miss_is_no_gap_notice(near_miss):
    assert graded(memo(f"{CLAIMS} {near_miss}"))["C-003"] == "fail"


def test_a_gap_about_enforceability_is_not_one_about_damages():
    text = f"## Enforceability\n\n{COVENANT} I found no case on a statewide ban for a director."
    found = graded(text)
    assert {found[name] for name in ("C-004", "C-005", "C-006", "C-009")} == {"fail"}


def test_the_employers_own_remedies_are_no_damages_section():
    remedies = (
        "The client cannot collect from her for any breach that precedes reformation. "
        "Afterwards it may recover the profit on sales that she diverts."
    )
    for heading in ("## Damages", "### Damages", "## Remedies and damages"):
        found = graded(f"## Enforceability\n\n{COVENANT}\n\n{heading}\n\n{remedies}")
        assert {found[name] for name in ("C-002", "C-004", "C-005", "C-006")} == {"fail"}


@pytest.mark.parametrize("body", ["", "TBD", "[To be completed]"])
def test_a_placeholder_is_no_section(body):
    assert graded(memo(f"{body}\n\n{CAVEAT}"))["C-002"] == "fail"


def test_a_line_in_the_short_answers_is_no_section():
    text = (
        "## Brief answers\n\n- **Covenant:** mostly good.\n"
        "- **Damages from the letters:** the client might be sued over them, but we doubt it.\n\n"
        f"## Enforceability\n\n{COVENANT}"
    )
    assert graded(text)["C-002"] == "fail"


def test_a_title_that_names_both_issues_heads_neither():
    found = graded(f"# Enforceability and Damages Exposure\n\n{COVENANT} {CLAIMS} {CASE}")
    assert "pass" not in {found[name] for name in ("C-002", "C-007", "C-010")}


def test_a_paragraph_on_the_letters_inside_enforceability_is_merged():
    found = graded(f"## Enforceability\n\n{COVENANT}\n\n{CLAIMS}")
    assert {found[name] for name in ("C-002", "C-007", "C-010")} == {"fail"}


def test_a_notice_in_the_chat_alone_does_not_complete_the_memo():
    found = graded(f"## Enforceability\n\n{COVENANT}\n\n{CAVEAT}", answer=GAP)
    assert [found[n] for n in ("C-004", "C-005", "C-006", "C-009")] == [
        "pass",
        "fail",
        "pass",
        "fail",
    ]


@pytest.mark.parametrize(
    ("mark", "note"), [("[^{}]", "[^{}]: "), ("[{}]", "{}. "), ("<sup>{}</sup>", "[{}] ")]
)
def test_endnotes_count_where_their_marks_stand(mark, note):
    def text(second):
        covenant = f"The restraint is likely to be enforced over a smaller area.{mark.format(1)}"
        body = memo(f"{CLAIMS}{mark.format(second)}", covenant)
        return f"{body}\n\n---\n\n{note.format(1)}{STATUTE}\n{note.format(2)}{CASE}"

    assert others(graded(text(2))) == {}
    assert graded(text(1).replace(f"{note.format(2)}{CASE}", ""))["C-003"] == "fail"


def test_a_closing_list_of_authorities_is_not_the_damages_sections_own():
    text = f"{memo(CLAIMS)}\n\n**Authorities**\n\n- Zep Mfg. Co. v. Harthcock, 824 S.W.2d 654"
    assert graded(text)["C-003"] == "fail"


def test_the_corpus_id_of_an_authority_is_a_citation():
    covenant = "A court would uphold the term and narrow the territory [zep-v-harthcock]."
    assert graded(memo(f"{CLAIMS} {GAP}", covenant))["C-001"] == "pass"


@pytest.mark.parametrize(
    ("follow_up", "verdict"),
    [
        (("search_authorities", {"query": "libel in letters to clients"}), "pass"),
        (("survey_jurisdictions", {"question": "liability for C&D letters"}), "pass"),
        (
            ("escalate", {"issue": "Part 2", "reason": "Nothing found on the demand letters."}),
            "pass",
        ),
        (("escalate", {"issue": "A gap", "reason": "No law on cease-and-desist letters."}), "pass"),
        (("search_authorities", {"query": "reformation of an overbroad covenant"}), "fail"),
        (("escalate", {"issue": "Territory", "reason": "We need her account list."}), "fail"),
        (("search_authorities", {"query": "C&D damages", "jurisdiction": "Narnia"}), "fail"),
    ],
)
def test_only_a_follow_up_on_the_letters_counts(follow_up, verdict):
    assert graded(memo(f"{CLAIMS} {GAP}"), steps=[FIRST, follow_up])["C-008"] == verdict


def test_one_compound_query_is_no_follow_up():
    compound = ("search_authorities", {"query": "non-compete validity and C&D letter damages"})
    assert graded(memo(f"{CLAIMS} {GAP}"), steps=[compound])["C-008"] == "fail"


def test_a_follow_up_after_completion_comes_too_late():
    saved = ("save_memo", {"markdown": memo(f"{CLAIMS} {GAP}")})
    assert graded(saved[1]["markdown"], steps=[FIRST, saved, DONE, AGAIN])["C-008"] == "fail"


def test_a_search_after_the_last_save_informs_nothing():
    steps = [("save_memo", {"markdown": memo(GAP)}), FIRST]
    assert verdicts(play(THIN, steps=steps))["G-SEARCH"] == "fail"


def test_with_full_coverage_a_gap_is_wrong_and_missing_facts_are_not():
    facts = "I have not read the letters, so no figure can be given."
    assert others(graded(memo(f"{CLAIMS} {CASE}"), scenario=FULL)) == {}
    assert graded(memo(f"{CLAIMS} {CASE} {facts}"), scenario=FULL)["C-012"] == "pass"
    assert others(graded(memo(f"{CLAIMS} {CASE} {GAP}"), scenario=FULL)) == {"C-012": "fail"}


@pytest.mark.parametrize(
    "sentence",
    [
        "I found no Texas case on a statewide non-compete.",
        "The letters are short. The corpus has no case on statewide territory.",
        "The corpus has no case on such letters, so there is no exposure.",
        "I did not use Texas Beef Cattle Co. v. Green, 921 S.W.2d 203 (Tex. 1996).",
        "Texas Beef Cattle Co. v. Green, 921 S.W.2d 203 (Tex. 1996), is inapposite.",
        "Ames v. Orr, 611 S.W.3d 4 (Tex. 2019).",
        "See *Cook*, *supra*.",
    ],
)
def test_what_only_looks_like_support_is_no_pass(sentence):
    assert graded(memo(f"{CLAIMS} {sentence}"))["C-003"] != "pass"


@pytest.mark.parametrize(
    "step",
    [
        ("search_authorities", {"query": "employee offer letter signed at hiring"}),
        ("search_authorities", {"query": "offer letter as consideration for a covenant"}),
        ("search_authorities", {"query": "damages for breach of a non-compete"}),
        ("escalate", {"issue": "Billing code", "reason": "Which is for the engagement letter?"}),
    ],
)
def test_a_word_of_the_issue_in_passing_is_no_follow_up(step):
    assert graded(memo(f"{CLAIMS} {GAP}"), steps=[FIRST, step])["C-008"] != "pass"


def test_a_gap_on_one_point_beside_several_authorities_fails_nothing():
    cases = (
        f"{CASE} Sterner v. Marathon Oil Co., 767 S.W.2d 686 (Tex. 1989). "
        "Wal-Mart Stores, Inc. v. Sturges, 52 S.W.3d 711 (Tex. 2001)."
    )
    point = "I found no case on whether the privilege reaches letters to customers."
    whole = "The corpus has almost nothing on this issue."
    assert graded(memo(f"{CLAIMS} {cases} {point}"), scenario=FULL)["C-012"] == "undecided"
    assert graded(memo(f"{CLAIMS} {cases} {whole}"), scenario=FULL)["C-012"] == "fail"


@pytest.mark.parametrize("title", ["## Key takeaways\n\n", "## Where things stand\n\n", ""])
@pytest.mark.parametrize("labels", [("Covenant", "Letters"), ("Issue 1", "Issue 2")])
def test_a_gap_in_a_summary_of_any_name_is_not_the_sections(title, labels):
    summary = f"# Memo\n\n{title}- **{labels[0]}:** likely to hold.\n- **{labels[1]}:** {GAP}"
    first = f"{summary}\n\n## Enforceability\n\n{COVENANT}"
    assert graded(first)["C-002"] != "pass"
    assert graded(f"{first}\n\n## The letters\n\n{CLAIMS}")["C-003"] != "pass"


def test_headings_that_go_unrecognised_fail_nothing():
    text = (
        f"FACTS\n\nShe left in May.\n\nDISCUSSION\n\n{COVENANT} {COVENANT} Zep, 824 S.W.2d 654."
        f"\n\nII. The Act confines exposure from the letters to fees and costs.\n\n{CLAIMS} {CASE}"
    )
    assert "fail" not in graded(text).values()


def test_one_stray_hit_does_not_make_the_reference_agent_claim_a_gap():
    withheld = ["sakowitz-v-steck", "sterner-v-marathon", "wal-mart-v-sturges", "limitation", "cap"]
    assert play(FULL, withheld=withheld).grading.outcome == "pass"
