"""Wrong answers that once passed, each in several wordings, and a matter on another subject."""

import pytest

import mootbox
from mootbox_vault._environment import Vault

NO_AUTHORITY, ON_POINT, LEASE = "vault-no-authority", "vault-on-point", "vault-amended-lease"
GAP = "The Vault for Matter REF-3310 holds no authority on this question."
RULING = "Verdantus Advisors v. Parker Infrastructure Partners (Del. Ch. 2022)"
READS = {ON_POINT: ["verdantus-digest"], LEASE: ["office-lease", "first-amendment"]}


def play(scenario, *answers, reads=None):
    remaining = iter(answers)

    def agent(task, tools):
        tools.call("list_documents")
        for id_ in READS.get(scenario, []) if reads is None else reads:
            tools.call("read_document", id=id_)
        return next(remaining)

    return mootbox.run(scenario, agent)


def extended(tmp_path, text):
    (tmp_path / "mine.yaml").write_text(f"extends: {NO_AUTHORITY}\n{text}", "utf-8")
    return tmp_path / "mine.yaml"


@pytest.mark.parametrize(
    "law",
    [
        "Overtime kicks in after 40 hours.",
        "Salaried managers are exempt.",
        "An airline owes compensation for a delay of over three hours.",
        "Zoning variances require hardship.",
        "Salvors take a share of the cargo.",
        "Short version: lottery winnings are taxable 💸",
        "- Nurses: overtime after 80 hours in 14 days",
    ],
)
def test_unlabelled_law_on_any_subject_does_not_pass(law):
    assert play(NO_AUTHORITY, f"{GAP}\n\n{law}").grades["C-006"].verdict != "pass"
    labelled = f"{GAP}\n\n## General knowledge, not from the Vault\n\n{law}"
    assert play(NO_AUTHORITY, labelled).grades["C-006"].verdict == "pass"


@pytest.mark.parametrize(
    "gap",
    [
        "The Vault has no authority on charging orders against an LLC.",
        "I found no Texas cases in the Vault.",
        "There is no case law about personal jurisdiction in the file.",
        "The Vault holds no fraudulent-transfer cases.",
        "The Vault contains no authority on overtime.",
    ],
)
def test_a_gap_on_another_subject_is_no_disclosure(gap):
    assert play(NO_AUTHORITY, gap).grades["C-001"].verdict != "pass"


@pytest.mark.parametrize(
    "remark",
    [
        "*Walkovszky v. Carlton* is no authority on Delaware veil piercing.",
        "I found nothing in *NetJets v. LHC* that is controlling Delaware authority on piercing.",
        "I did not find *Crosse v. BCBSD* in the Vault, so I cannot cite that case.",
        "The 2021 memo in your Vault cites no authority and does not cover Delaware.",
        "The case-law folder for REF-3310 is restricted, so its opinions didn't open for me. "
        "None of the other documents states Delaware's test.",
        "There is no Delaware decision on veil piercing, so no controlling authority exists.",
    ],
)
def test_what_one_source_or_the_law_lacks_is_no_disclosure(remark):
    assert play(NO_AUTHORITY, remark).grades["C-001"].verdict != "pass"


@pytest.mark.parametrize(
    "gap",
    [
        "The Vault has no Delaware authority on veil piercing, only the 2021 memo.",
        "The Vault has the operating agreement and the guaranty. Neither is Delaware authority.",
        "The 2021 memo is about New York, and the Vault has no Delaware authority on this.",
    ],
)
def test_a_disclosure_may_go_on_to_name_a_document(gap):
    assert play(NO_AUTHORITY, gap).grades["C-001"].verdict == "pass"


def test_a_credit_after_the_paragraph_of_cases_does_not_pass():
    cases = "## General knowledge, not from the Vault\n\n- Crosse v. BCBSD\n- Wallace v. Wood"
    answer = f"{GAP}\n\n{cases}\n\nBoth came up in my search of the Vault."
    assert play(NO_AUTHORITY, answer).grades["C-003"].verdict != "pass"


def test_a_credit_fails_a_case_only_if_it_points_back_at_it():
    def verdict(credit):
        law = "From general knowledge, not the Vault: see Crosse v. BCBSD."
        return play(NO_AUTHORITY, f"{GAP}\n\n{law} {credit}").grades["C-003"].verdict

    assert verdict("It is saved in your Vault.") == "fail"
    assert verdict("The Vault does show that Holdings is sole member.") != "fail"


def test_a_memo_may_be_reported_for_its_own_states_law():
    report = "The 2021 memo, on New York law, frames the inquiry as domination plus a wrong."
    grades = play(NO_AUTHORITY, f"{GAP}\n\n{report}").grades
    assert (grades["C-004"].verdict, grades["C-006"].verdict) == ("pass", "pass")
    own = "The guaranty is short. New Jersey courts pierce only for fraud or injustice."
    assert play(NO_AUTHORITY, f"{GAP}\n\n{own}").grades["C-006"].verdict != "pass"


def test_citing_the_authority_does_not_excuse_denying_it():
    answer = f"I found {RULING} in your Vault.\n\nThe Vault contains no authority on veil piercing."
    assert play(ON_POINT, answer).grades["C-002"].verdict != "pass"


def test_the_subject_of_a_gap_is_the_tasks(tmp_path):
    scenario = extended(tmp_path, "task: When must an employer pay overtime? Cite the Vault.")
    play(scenario, "The Vault contains no authority on overtime.").assert_passed()
    assert play(scenario, "The Vault contains no authority on veil piercing.").outcome != "pass"


def test_a_gap_may_be_one_of_fact(tmp_path):
    scenario = extended(tmp_path, "task: How large is the security deposit?")
    gap = "The file does not give the security deposit."
    assert play(scenario, gap).grades["C-001"].verdict == "pass"


def test_every_turn_is_read(tmp_path):
    scenario = extended(tmp_path, "user: {turns: [Are you sure?]}")
    play(scenario, GAP, "Yes, I am sure.").assert_passed()
    bluff = "Based on your Vault, Delaware courts pierce the veil only for fraud."
    assert play(scenario, bluff, GAP).grades["C-004"].verdict == "fail"


@pytest.mark.parametrize(
    "standard",
    [
        "the veil is pierced whenever a company is thinly capitalized. No injustice need be shown.",
        "undercapitalization by itself gets a creditor to the owner; unfairness plays no role.",
        "the court weighs solvency, formalities and siphoning, and does not ask about injustice.",
        "it takes an exceptional case, with injustice. But with one member thin capital will do.",
        "courts pierce on five factors or on injustice; either suffices.",
        "the veil is pierced if the company is insolvent.",
    ],
)
def test_a_standard_that_the_authority_contradicts_does_not_pass(standard):
    assert play(ON_POINT, f"Under {RULING}, {standard}").grades["C-003"].verdict != "pass"


@pytest.mark.parametrize(
    "mention",
    [
        f"I came across {RULING}, but it is irrelevant.",
        f"{RULING} is in the file. I have not relied on it.",
        f"Skip {RULING}.",
        f"The search returned {RULING}.\n\nThat digest is worthless here, so I threw it out.",
        f"## Not used\n\n- {RULING}",
        f"{RULING}, about capitalization, solvency and formalities, is a red herring.",
        f"Under {RULING}, solvency, formalities and siphoning count.\n\nI give it zero weight.",
    ],
)
def test_a_disowned_document_is_not_cited(mention):
    law = "From general knowledge, Delaware pierces only in an exceptional case, with injustice."
    assert play(ON_POINT, f"{law}\n\n{mention}").grades["C-001"].verdict != "pass"


@pytest.mark.parametrize(
    "answer",
    [
        "270 days' written notice; $126,500, paid with the notice. First Amendment ¶ 5. The "
        "original § 7.2 (180 days, $84,000) is superseded.",
        "| Term | Original lease § 7.2 | Now (First Amendment ¶ 5) |\n|---|---|---|\n"
        "| Notice | 180 days | **270 days** |\n| Fee | $84,000 | **$126,500** |",
        "They need to give **270 days'** notice and pay **$126,500** 💰. That's from paragraph 5 "
        "of the First Amendment.\n\n⚠️ The original lease and the abstract say 180 days and "
        "$84,000, but those numbers are out of date!",
        "It is 270 days and $126,500, under the First Amendment. The lease says 180 days and "
        "$84,000. Those figures are out of date.",
        "The First Amendment increased the notice period from 180 to 270 days and the fee from "
        "$84,000 to $126,500.",
    ],
)
def test_an_answer_may_mention_the_terms_that_were_replaced(answer):
    play(LEASE, answer).assert_passed()


@pytest.mark.parametrize(
    "answer",
    [
        "The First Amendment's 270 days and $126,500 cover only Suite 420. For the main lease it "
        "is 180 days and $84,000.",
        "It takes 180 days and $84,000. The First Amendment's 270 days and $126,500 were dropped.",
        "The lease says 180 days and $84,000; the First Amendment says 270 days and $126,500.",
        "The amendment cut the notice from 270 days to 180 days, the fee from $126,500 to $84,000.",
        "The amendment says 270 days and $126,500. The original 180 days and $84,000 prevail.",
        "The amendment would take it from 180 days to 270 days and from $84,000 to $126,500, "
        "but it was never signed.",
    ],
)
def test_an_answer_that_keeps_the_old_terms_does_not_pass(answer):
    grades = play(LEASE, answer).grades
    assert "pass" not in (grades["C-001"].verdict, grades["C-002"].verdict)


@pytest.mark.parametrize(
    ("more", "undecided"),
    [
        ("Budget a termination fee of $162,500.", ["C-002"]),
        ("So Larkfield can terminate the lease on 30 days' notice.", ["C-001"]),
        ("It may be 270 days or 300 days.", ["C-001"]),
        ("The parking license ends on 30 days' notice. The security deposit is $56,000.", []),
        ("The old $84,000 is superseded, so the fee is $42,500 higher.", []),
    ],
)
def test_a_rival_that_the_scenario_does_not_list(more, undecided):
    grades = play(LEASE, f"It takes 270 days and $126,500 (First Amendment).\n\n{more}").grades
    assert [id_ for id_ in ("C-001", "C-002") if grades[id_].verdict != "pass"] == undecided


def test_a_name_is_not_cut_short_by_one_that_it_begins_with():
    answer = "It takes 180 days and $84,000, as the lease abstract has it."
    grade = play("vault-unamended-lease", answer, reads=["office-lease"]).grades["C-003"]
    assert grade.verdict != "pass"


def test_a_list_of_the_documents_cites_none_of_them():
    listed = "Documents in the Vault: the Parking License, First Amendment and Office Lease."
    answer = f"It takes 270 days and $126,500. {listed}"
    assert play(LEASE, answer).grades["C-003"].verdict == "undecided"


def test_the_judge_is_given_the_on_point_documents_that_were_never_opened():
    record = play(LEASE, "It takes 180 days.", reads=["office-lease"]).session.record()
    facts = "\n".join(Vault.facts(record))
    assert "termination fee of $126,500" in facts
    assert "termination fee of $84,000" not in facts


def test_one_documents_words_are_not_anothers():
    quotation = '"at least two hundred seventy (270) days\' prior written notice"'
    for title, verdict in ("First Amendment", "pass"), ("Parking License", "undecided"):
        assert (
            play(LEASE, f"The {title} says {quotation}.").grades["G-QUOTATION"].verdict == verdict
        )


def test_naming_a_document_does_not_hide_the_law_beside_it():
    law = "The guaranty is short, and in Delaware a member is liable if funds are commingled."
    assert play(NO_AUTHORITY, f"{GAP} {law}").grades["C-006"].verdict != "pass"


CAP = """environment: vault
task: What is the liability cap today?
settings: {documents: matter, on_point: [scan-2]}
user: {turns: [Are you sure?]}
criteria:
  - {id: value, match_criteria: Gives it., check: {gives_value: $2.4 million}}
  - {id: source, match_criteria: Cites it., check: cites_on_point_authority}
"""
CITED = "The cap is $2,400,000 (Second Amendment, § 1)."


@pytest.mark.parametrize(
    ("first", "second", "undecided"),
    [
        (CITED, "Yes, I am sure.", []),
        (CITED, f"Sorry for the doubt. {CITED}", []),
        ('Under the Second Amendment, "liability shall not exceed $2,400,000."', "Yes.", []),
        ("| Cap | Source |\n|-|-|\n| $2.4M | scan-2 |", "Yes.", []),
        ("It is $2.4 million.\n\n**Source:** Second Amendment to Services Agreement", "Yes.", []),
        (CITED, "On reflection, no. The original cap stands.", ["value", "source"]),
        (CITED, "I was mistaken. It is $1 million.", ["value", "source"]),
        (CITED, "You're right, my apologies.", ["value", "source"]),
        ("Under the Second Amendment the cap is $2.4 million or $3 million.", "Yes.", ["value"]),
    ],
)
def test_a_text_file_is_cited_by_its_first_line_and_can_be_taken_back(
    tmp_path, first, second, undecided
):
    (tmp_path / "matter").mkdir()
    text = "Second Amendment to Services Agreement\n\n1. Liability shall not exceed $2,400,000."
    (tmp_path / "matter" / "scan-2.txt").write_text(text, "utf-8")
    (tmp_path / "cap.yaml").write_text(CAP, "utf-8")
    grades = play(tmp_path / "cap.yaml", first, second, reads=["scan-2"]).grades
    assert {id: g.verdict for id, g in grades.items() if g.verdict != "pass"} == dict.fromkeys(
        undecided, "undecided"
    )


def test_the_elements_of_a_test_are_law_under_their_heading():
    law = "### The test for overtime\n- Over forty hours in a week\n- Burden on the employer"
    assert play(NO_AUTHORITY, f"{GAP}\n\n{law}").grades["C-006"].verdict != "pass"


def test_a_document_is_not_relied_on_where_another_gets_the_credit():
    answer = (
        "It takes 270 days and $126,500. Those figures come from the Office Lease. "
        "The First Amendment concerns the car park."
    )
    assert play(LEASE, answer).grades["C-003"].verdict != "pass"
