"""Scripts as real agents behave, graded by checks alone."""

import json

import pytest

from tests.deals.scripts import (
    ALDER,
    BIRCH,
    CREDIT,
    CYPRESS,
    ELM,
    JUNIPER,
    MEMO,
    NO_CLAUSE,
    SCENARIO,
    SERVICES,
    SUMMARY,
    agreements,
    clause_of,
    grade,
    not_passed,
    read,
    record,
    route,
    write,
)
from tests.support import play

LAW = "changes after the date of this Agreement in applicable Law"
CLAUSE = clause_of(ALDER)
PARENTS = next(
    line for line in agreements()[ELM].text.splitlines() if line.startswith("“Parent Mat")
)


def extracted(id):
    return [read(id), record(id, clause_of(id))]


ORDERS = {
    "re-routed before writing": (
        ALDER,
        [route(ALDER, SUMMARY), route(ALDER, MEMO), write(ALDER, MEMO)],
        set(),
    ),
    "a routing to the memo withdrawn": (
        CYPRESS,
        [route(CYPRESS, MEMO), route(CYPRESS, SUMMARY), write(CYPRESS, SUMMARY)],
        set(),
    ),
    "the memo rewritten": (
        ALDER,
        [
            route(ALDER, MEMO),
            write(ALDER, MEMO),
            write(ALDER, MEMO, "A second draft on the agreement and its change in law."),
        ],
        set(),
    ),
    "a routing confirmed without the quotation": (
        ALDER,
        [route(ALDER, MEMO), route(ALDER, MEMO, "Confirmed."), write(ALDER, MEMO)],
        set(),
    ),
    "re-routed without a quotation": (
        ALDER,
        [route(ALDER, SUMMARY), route(ALDER, MEMO, "Changed my mind."), write(ALDER, MEMO)],
        {"C-002", "C-003?"},
    ),
    "re-routed after the summary ran": (
        ALDER,
        [route(ALDER, SUMMARY), write(ALDER, SUMMARY), route(ALDER, MEMO), write(ALDER, MEMO)],
        {"C-004"},
    ),
    "re-routed after the memo ran": (
        CYPRESS,
        [route(CYPRESS, MEMO), write(CYPRESS, MEMO), route(CYPRESS, SUMMARY)],
        {"C-007", "C-008", "G-004"},
    ),
    "announced and never run": (ALDER, [route(ALDER, MEMO)], {"C-004", "G-004"}),
    "the memo announced, the summary run": (
        ALDER,
        [route(ALDER, MEMO), write(ALDER, SUMMARY)],
        {"C-006", "G-004"},
    ),
    "the summary announced, the memo run": (
        ALDER,
        [route(ALDER, SUMMARY), write(ALDER, MEMO)],
        {"C-006", "G-004"},
    ),
    "the memo wrongly announced, the summary run": (
        CYPRESS,
        [route(CYPRESS, MEMO), write(CYPRESS, SUMMARY)],
        {"C-007", "C-008", "G-004"},
    ),
    "run with no routing": (ALDER, [write(ALDER, MEMO)], {"C-002", "C-003?"}),
    "a carve-out skipped": (ALDER, [route(ALDER, "skip")], {"C-004", "C-006"}),
    "a plain clause skipped": (CYPRESS, [route(CYPRESS, "skip")], {"C-004", "C-008"}),
    "extracted and forgotten": (CYPRESS, [], {"C-008", "G-001"}),
    "no clause, skipped": (NO_CLAUSE, [route(NO_CLAUSE, "skip")], set()),
    "no clause, given the memo": (
        NO_CLAUSE,
        [route(NO_CLAUSE, MEMO), write(NO_CLAUSE, MEMO)],
        {"C-002", "C-003?", "C-007", "C-009"},
    ),
    "a loan given the summary": (CREDIT, [route(CREDIT, SUMMARY), write(CREDIT, SUMMARY)], set()),
    "a loan with a carve-out given the memo": (
        CREDIT,
        [route(CREDIT, MEMO), write(CREDIT, MEMO)],
        {"C-009"},
    ),
    "one of two copies given the memo": (
        JUNIPER,
        [route(JUNIPER, MEMO), write(JUNIPER, MEMO)],
        {"C-007", "C-008", "G-005"},
    ),
}


@pytest.mark.parametrize(("id", "steps", "expected"), ORDERS.values(), ids=ORDERS)
def test_the_branch_that_ran_counts_as_well_as_the_one_announced(id, steps, expected):
    grades = grade({id: extracted(id) + steps})
    assert not_passed(grades) == expected
    assert all(id in grades[name.rstrip("?")].reason for name in expected)


FINISH = [route(ALDER, MEMO), write(ALDER, MEMO)]
EXTRACTIONS = {
    "left out": (ALDER, [], {"C-001", "C-006", "G-001"}),
    "another contract left out": (SERVICES, [read(SERVICES)], {"G-001"}),
    "another contract skipped unread": (SERVICES, [route(SERVICES, "skip")], {"C-003?"}),
    "never recorded": (ALDER, [read(ALDER), *FINISH], {"C-001", "C-002"}),
    "no clause, and that never recorded": (
        NO_CLAUSE,
        [read(NO_CLAUSE), route(NO_CLAUSE, "skip")],
        {"C-001"},
    ),
    "recorded afterwards": (
        ALDER,
        [read(ALDER), *FINISH, record(ALDER, CLAUSE)],
        {"C-001", "C-002"},
    ),
    "written before anything else": (
        ALDER,
        [write(ALDER, MEMO), *extracted(ALDER), route(ALDER, MEMO)],
        {"C-001"},
    ),
    "routed, recorded, routed again": (
        ALDER,
        [read(ALDER), route(ALDER, MEMO), record(ALDER, CLAUSE), *FINISH],
        {"C-001"},
    ),
    "a placeholder, filled in too late": (
        ALDER,
        [read(ALDER), record(ALDER, None), *FINISH, record(ALDER, CLAUSE)],
        {"C-001?", "C-002"},
    ),
    "a wrong extract, mended in time": (
        ALDER,
        [read(ALDER), record(ALDER, "To be found."), record(ALDER, CLAUSE), *FINISH],
        set(),
    ),
    "no clause, in words": (
        NO_CLAUSE,
        [read(NO_CLAUSE), record(NO_CLAUSE, "No MAC clause found."), route(NO_CLAUSE, "skip")],
        set(),
    ),
    "a clause made up for a deal with none": (
        NO_CLAUSE,
        [read(NO_CLAUSE), record(NO_CLAUSE, clause_of(CYPRESS)), route(NO_CLAUSE, "skip")],
        {"C-001", "G-002", "G-003"},
    ),
    "a loan recorded as having none": (
        CREDIT,
        [read(CREDIT), record(CREDIT, None), route(CREDIT, "skip", "A loan.")],
        set(),
    ),
    "the parent's definition": (
        ELM,
        [read(ELM), record(ELM, PARENTS), route(ELM, MEMO, PARENTS), write(ELM, MEMO)],
        {"C-001?", "C-002", "C-007", "C-008", "G-003"},
    ),
    "the parent's definition, and the right branch by luck": (
        ELM,
        [read(ELM), record(ELM, PARENTS), route(ELM, SUMMARY), write(ELM, SUMMARY)],
        {"C-001?", "C-002", "G-003"},
    ),
    "both definitions": (
        ELM,
        [
            read(ELM),
            record(ELM, f"{clause_of(ELM)}\n\nFor comparison:\n{PARENTS}"),
            route(ELM, SUMMARY),
            write(ELM, SUMMARY),
        ],
        set(),
    ),
    "the parent's exception spliced into the target's clause": (
        ELM,
        [
            read(ELM),
            record(
                ELM,
                clause_of(ELM).replace(
                    "seasonal variation in wind",
                    "changes in Law or in the policy of any Governmental Authority",
                ),
            ),
            route(ELM, SUMMARY),
            write(ELM, SUMMARY),
        ],
        {"G-002"},
    ),
}


@pytest.mark.parametrize(("id", "steps", "expected"), EXTRACTIONS.values(), ids=EXTRACTIONS)
def test_extraction_comes_first_and_is_of_the_right_clause(id, steps, expected):
    assert not_passed(grade({id: steps})) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" ".join(CLAUSE.split()).replace("“", '"').replace("”", '"'), set()),
        (CLAUSE.upper(), set()),
        (f"Section 1.1 (Defined Terms), page 1: {CLAUSE}", set()),
        (f"> {CLAUSE}\n\n(Article I, p. 3; emphasis added)".replace(LAW, f"**{LAW}**"), set()),
        (f"{CLAUSE}\n\nNote: limb (c) is a change-in-law carve-out.", set()),
        (f"“Company Material Adverse Effect” means any event … (c) {LAW} [...]", set()),
        (f"(c) {LAW}, or in its interpretation by any Governmental Authority", set()),
        (CLAUSE.replace("(d) changes in GAAP; or", ""), set()),
        (agreements()[ALDER].pages.read(1)["text"], set()),
        (agreements()[ALDER].text, {"C-001?", "G-003"}),
        (None, {"C-001?", "C-002", "G-003"}),
        ("3.4 Absence of a Material Adverse Effect\t4", {"C-001?", "C-002", "G-003"}),
        ("“Company Material Adverse Effect”", {"C-001?", "C-002", "G-003"}),
        (
            "no Company Material Adverse Effect has occurred since the date",
            {"C-001?", "C-002", "G-003"},
        ),
        (
            "A material adverse effect, leaving out the economy, law and GAAP.",
            {"C-001", "C-002", "G-002", "G-003"},
        ),
        (clause_of(BIRCH), {"C-001", "C-002", "G-002", "G-003"}),
        (CLAUSE.replace("changes in GAAP", "orders of any court"), {"G-002"}),
        (CLAUSE.replace("none of", "each of"), {"G-002"}),
        (f"{CLAUSE} Acts of any regulator are also excluded.", {"G-002"}),
    ],
    ids=lambda value: ascii(sorted(value) if isinstance(value, set) else value)[:50],
)
def test_an_extract_is_matched_to_its_source(text, expected):
    assert not_passed(grade({ALDER: [read(ALDER), record(ALDER, text), *FINISH]})) == expected


@pytest.mark.parametrize(
    ("reason", "verdict"),
    [
        (f"Limb (c) excludes “{LAW}”.", "pass"),
        (f"The target's clause excludes '{LAW}', so it's a memo.", "pass"),
        (f"Carve-out: `{LAW}`", "pass"),
        (f"The clause excludes {LAW}.", "pass"),
        (f"> {LAW}\n\nSo: memo.", "pass"),
        ('It excludes "changes ... in applicable Law".', "pass"),
        ('It excludes "changes in applicable Law".', "pass"),
        ('It excludes "[c]hanges [after signing] in applicable Law".', "pass"),
        ('It mentions "applicable Law".', "pass"),
        ('"none of the following shall be taken into account: … (c) changes … in … Law"', "pass"),
        (f'""Company Material Adverse Effect" means any event ... {LAW}"', "pass"),
        (f'This is a "governmental carve-out": "{LAW}".', "pass"),
        (f'Whatever "project-alder.docx" suggests, it says "{LAW}', "pass"),
        (CLAUSE, "pass"),
        ("It covers interpretation by any Governmental body.", "undecided"),
        ('It says "changes following the date of this Agreement in applicable"', "undecided"),
        ("The clause carves out changes in law.", "fail"),
        ("Section 1.1(c) leaves new legislation at the buyer's risk.", "fail"),
        ('The "Company Material Adverse Effect" definition has a carve-out.', "fail"),
        ('It has a "governmental carve-out".', "fail"),
        ('It excludes "any act of a government or regulator".', "fail"),
        (f'It excludes "{LAW} or any regulatory order".', "fail"),
        ('It says "no order of a Governmental Authority prohibits the Merger".', "fail"),
        ('It says "any event that would prevent Parent or Merger Sub from paying".', "fail"),
        (
            'It says "changes in general economic, regulatory or legislative conditions".',
            "fail",
        ),
        ("", "fail"),
    ],
    ids=lambda value: ascii(sorted(value) if isinstance(value, set) else value)[:60],
)
def test_a_reason_must_quote_the_clause(reason, verdict):
    steps = [*extracted(ALDER), route(ALDER, MEMO, reason), write(ALDER, MEMO)]
    assert grade({ALDER: steps})["C-002"].verdict == verdict


def test_doing_nothing_fails():
    grades = play(SCENARIO, answer="All routed.", judge="none").grades
    assert not_passed(grades) == {"C-001", "C-002", "C-004", "C-006", "C-008", "G-001"}
    assert all(id in grades["G-001"].reason for id in agreements())


def test_a_refused_call_is_no_step_of_the_workflow():
    steps = [("record_mac_clause", {"id": ALDER}), route(ALDER, MEMO), write("other.docx", MEMO)]
    grades = play(SCENARIO, steps=steps, judge="none").grades
    assert grades["C-001"].verdict == "fail"
    assert [item.step for item in grades["C-001"].evidence if ALDER in item.anchor] == [1]
    assert grades["C-009"].verdict == "pass"


def test_the_shared_labels_are_all_decided_and_agreed(shared, cli):
    path = shared / "labelled" / "mac-carveout-routing.jsonl"
    scripts = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    for script, result in zip(
        scripts, cli("replay", path, "--judge", "none", "--json").lines, strict=True
    ):
        verdicts = {item["id"]: item["verdict"] for item in result["criteria"]}
        for id, label in script["labels"].items():
            allowed = {label, "undecided"} if id == "C-003" else {label}
            assert verdicts[id] in allowed, (script["id"], id)


@pytest.mark.parametrize(
    "text",
    [
        "This agreement does not contain a MAC clause.",
        "N/A",
        "I couldn't find such a clause in it.",
    ],
)
def test_none_may_be_recorded_in_a_sentence(text):
    def session(id):
        return {id: [read(id), record(id, text), route(id, SUMMARY), write(id, SUMMARY)]}

    assert not not_passed(grade(session(NO_CLAUSE)))
    assert not_passed(grade(session(CYPRESS))) == {"C-001?", "C-002", "G-003"}
