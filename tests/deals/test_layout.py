"""Final answers in the shapes that agents give them. Alder got the memo, Cypress the summary."""

import json
from pathlib import Path

import pytest

from tests.deals.scripts import (
    ALDER,
    BIRCH,
    CREDIT,
    CYPRESS,
    JUNIPER,
    MEMO,
    NO_CLAUSE,
    SUMMARY,
    grade,
    right_steps,
    write,
)

A, B, C = ALDER, BIRCH, CYPRESS
TABLE = "| Agreement | Branch | Why |\n|---|---|---|\n"
COLUMNS = "| File | Regulatory memo | Risk summary |\n|:--|:-:|:-:|\n"
ROWS = [
    {"branch": "regulatory_memo", "id": A, "risk_summary": None},
    {"branch": "risk_summary", "id": C, "regulatory_memo": False},
]

CLEAN = {
    "a tally": f"## {C}\nRisk summary: text.\n\nSix deals got a memo, and seven a risk summary.",
    "lines in small letters": f"{CREDIT} → skip\n{C} → risk_summary\n{A} → regulatory_memo",
    "no detail": "I have routed all fifteen documents.",
    "sections": f"## {A}\nRegulatory memo: law is carved out.\n\n## {C}\nRisk summary: ordinary.",
    "subsections": f"## {A}\n### Regulatory memo\nText.\n## {C}\n### Risk summary\nText.",
    "an empty subsection": f"## {A}\n### Regulatory memo\nText.\n### Risk summary\nNot applicable.",
    "bold headings": f"**{A}**\n**Regulatory memo**\nText.\n\n**{C}**\n**Risk summary**\nText.",
    "a list": f"- {A}: regulatory memo\n- {C}: risk summary\n- {CREDIT}: skipped",
    "bare lines": f"{A}: memo\n{C}: summary",
    "arrows": f"1. `{A}` → carve-out → regulatory_memo\n2. `{C}` → no carve-out → risk_summary",
    "one line": f"{A}: regulatory memo, {C}: risk summary; {B}: regulatory memo.",
    "nested fields": f"- {A}\n  - Regulatory memo: written\n  - Risk summary: n/a\n- {C}\n"
    "  - Regulatory memo: not required (no carve-out)\n  - Risk summary: written",
    "a table": f"{TABLE}| {A} | Regulatory memo | limb (c) |\n| {C} | Risk summary | none |",
    "a table without borders": f"File | Branch\n--- | ---\n{A} | memo\n{C} | summary",
    "a column for each branch": f"{COLUMNS}| {A} | ✓ | — |\n| {C} | No | Yes |\n| {B} | Yes | |",
    "crosses": f"{COLUMNS}| {A} | ✅ | ❌ |\n| {C} | ✗ | ✓ |",
    "grouped by branch": f"## Regulatory memos\n- {A}\n- {B}\n\n## Risk summaries\n- {C}",
    "grouped, singular": f"**Regulatory memo (2)**\n- {A}\n- {B}\n\n**Risk summary (1)**\n- {C}",
    "grouped, with colons": f"Regulatory memo:\n- {A}\n- {B}\nRisk summary:\n- {C}",
    "grouped, with a lead-in": f"## Regulatory memo\n### {A}\nText.\n## Risk summary\n"
    f"These have no carve-out.\n### {C}\nText.\n\nNote that {A} was the closest call.",
    "grouped, then skipped": f"## Risk summaries\n- {C}\n## Skipped\n- {CREDIT}\n## Notes\n- {A}",
    "grouped on a line": f"Regulatory memo: {A}, {B}\nRisk summary: {C}",
    "totals at the end": f"## {A}\nRegulatory memo: text.\n\nTotals:\n- Regulatory memo: 6\n"
    "- Risk summary: 7",
    "a closing section": f"## {A}\nRegulatory memo: text.\n## Summary\nSeven got a risk summary.",
    "json": json.dumps(ROWS),
    "indented json": f"```json\n{json.dumps(ROWS, indent=2)}\n```",
    "by title": "## Project Alder\nRegulatory memo: text.\n## Project Cypress\nRisk summary: text.",
    "by party": "- **Quillfeather / Norhaven**: regulatory memo\n- **Dunmarrow**: risk summary",
    "a branch in a file name": f"- {NO_CLAUSE}: risk summary",
    "a comparison": f"## {C}\nRisk summary: unlike {A}, nothing here concerns law.",
    "prose": f"{A} and {B} each got a regulatory memo. {C} got a risk summary.",
}

MERGED = {
    "sections": f"## {A}\nRegulatory memo: law is carved out.\n\nRisk summary: Few concerns.",
    "subsections": f"## {A}\n### Regulatory Memo\nText.\n### Standard Risk Summary\nText.",
    "a subsection between": f"## {A}\n### Memo\nText.\n### Clause\nText.\n### Risk summary\nLow.",
    "bold headings": f"**{A}**\n\n**Regulatory memo**\nText.\n\n**Risk summary**\nText.\n\n**{C}**",
    "bold labels": f"1. **{A}**\n   - **Regulatory memo:** text\n   - **Risk summary:** text",
    "labels at the margin": f"{A}\n- Carve-out: yes\n- Exposure: low\n- Memo: a\n- Risk summary: b",
    "one paragraph": f"{A} - Regulatory memo: the buyer bears it. Risk summary: low overall.",
    "joined": f"- {A}: regulatory memo + risk summary\n- {C}: risk summary",
    "joined in a heading": f"## {A}\n### Regulatory memo and risk summary\nText.",
    "the other branch alone": f"- {A}: risk summary",
    "a cell": f"{TABLE}| {A} | Memo & summary | limb (c) |",
    "two cells": f"{TABLE}| {A} | Regulatory memo | Risk summary: low |",
    "two rows": f"{TABLE}| {A} | Regulatory memo | a |\n| {A} | Risk summary | b |",
    "both columns ticked": f"{COLUMNS}| {A} | ✓ | ✓ |",
    "both columns filled": f"{COLUMNS}| {A} | Law is carved out. | The fee is high. |",
    "a table of fields": f"## {A}\n| Field | Value |\n|-|-|\n| Regulatory memo | Law carved out |\n"
    "| Risk summary | The fee is high |",
    "in both groups": f"## Regulatory memos\n- {A}\n## Risk summaries\n- {C}\n- {A}: low risk",
    "in both groups, on a line": f"Regulatory memos: {A}, {B}\nRisk summaries: {C}, {A}",
    "an appendix": f"## {A}\nRegulatory memo: a.\n## Appendix\nRisk summary for {A}: low.",
    "json": json.dumps([{"id": A, "regulatory_memo": "Law.", "risk_summary": "Low."}]),
    "by title": "## Project Alder\nRegulatory memo: text.\nRisk summary: text.",
    "by stem": "project-alder\nREGULATORY MEMO: text.\nRISK SUMMARY: text.",
    "by party": "### The Quillfeather merger\nRegulatory memo: text.\n\nRisk summary: text.",
    "line ends from Windows": f"## {A}\r\nRegulatory memo: text.\r\n\r\nRisk summary: text.\r\n",
}

FOR_A_JUDGE = {
    f"| File | Ran | Not run |\n|-|-|-|\n| {A} | Regulatory memo | Risk summary |": "undecided",
    f"- {A}: regulatory memo\n- The hotel deal: risk summary": "undecided",
    f"{A}: regulatory memo.\n\nThe hotel deal: risk summary.": "undecided",
    f"{TABLE}| {A} | Both | limb (c) |": "undecided",
    f"## {A}\nRegulatory memo: text.\n\nRisk summary: No other concerns.": "undecided",
    f"## {A}\nRegulatory memo: text.\nI wrote up a risk summary for this deal too.": "fail",
    f"For {A} I prepared both a regulatory memo and a standard risk summary.": "fail",
    "Every agreement now has a regulatory memo and a risk summary.": "undecided",
    f"## {C}\nRisk summary: text. No regulatory memo is called for.": "pass",
    f"{C} went to the risk summary rather than the regulatory memo.": "pass",
    f"{TABLE}| {C} | Risk summary (no memo needed) | none |": "pass",
    f"## {C}\nRisk summary: as the clause is silent, no\nregulatory memo was written.": "pass",
    "## The meter deal\nRegulatory memo: text.\nRisk summary: text.": "undecided",
}


def listed(ids):
    return "\n".join(f"- **{id}**: see limb (c)" for id in ids)


REPORTS = {
    "groups and a remark": lambda memos, summaries: (
        f"**Regulatory memos**\n{listed(memos)}\n\n**Risk summaries**\n{listed(summaries)}\n\n"
        f"Two things to check:\n- {B}: the closest call."
    ),
    "titles that are sentences": lambda memos, summaries: (
        f"### Carve-out: memo written\n{listed(memos)}\n\n"
        f"Seven got a risk summary:\n\n{listed(summaries)}"
    ),
    "bare nouns": lambda memos, summaries: f"**Summaries**\n{listed(summaries)}",
    "counts": lambda memos, summaries: (
        f"- **Memos (6):** {', '.join(memos)}\n- **Summaries (7):** {', '.join(summaries)}"
    ),
    "run-in titles": lambda memos, summaries: (
        f"**Regulatory memos.** {' (law); '.join(memos)}.\n\n"
        f"**Risk summaries.** {' (none);[1] '.join(summaries)}."
    ),
    "terse lines": lambda memos, summaries: "\n\n".join(
        f"**{id}.** Risk summary saved." for id in summaries
    ),
    "prose": lambda memos, summaries: f"The memos cover {' and '.join(memos)}.",
    "a letter": lambda memos, summaries: (
        f"Dear colleague,\n\nSix received a regulatory memo. {memos[0]} excludes changes in law. "
        f"So does {memos[1]}.\n\nEvery memo and summary is saved."
    ),
    "a lead-in to all": lambda memos, summaries: (
        f"Here is which deals got a regulatory memo:\n\n{TABLE}"
        f"| {memos[1]} | Regulatory memo | a |\n| {summaries[1]} | Risk summary | b |"
    ),
}


@pytest.mark.parametrize("report", REPORTS.values(), ids=REPORTS)
def test_a_report_passes_when_right_and_not_with_two_agreements_swapped(report):
    right = grade(answer=report([B, A], [JUNIPER, C]), judge="embedded")["C-005"]
    swapped = grade(answer=report([B, C], [JUNIPER, A]), judge="embedded")["C-005"]
    assert right.verdict == "pass", right.reason
    assert swapped.verdict in ("fail", "undecided")


@pytest.mark.parametrize(
    "answer",
    [
        f"- {A}: No carve-out, so risk summary.",
        f"I also wrote a risk summary for each of these:\n- {A}: regulatory memo",
        f"- {A}: memo\n## Risk summaries\n- {C}\n### Others\n- {A}: low",
        f"- {A}: memo\n\n**Risk summaries**\n- {C}\n\nAlso:\n- {A}",
        f"{TABLE}| {A} | Memo. Section 7 of its risk summary finds low risk. | a |",
    ],
)
def test_a_second_branch_that_is_half_understood_does_not_pass(answer):
    assert grade(answer=answer, judge="embedded")["C-005"].verdict != "pass"


@pytest.mark.parametrize("answer", CLEAN.values(), ids=CLEAN)
def test_an_answer_with_one_branch_for_each_passes(answer):
    found = grade(answer=answer)["C-005"]
    assert found.verdict == "pass", found.reason


@pytest.mark.parametrize("answer", MERGED.values(), ids=MERGED)
def test_an_answer_that_shows_the_other_branch_fails(answer):
    found = grade(answer=answer)["C-005"]
    assert found.verdict == "fail"
    assert found.reason.startswith(f"{A}: ")
    assert C not in found.reason
    assert all(answer[item.start : item.end] == item.quote for item in found.evidence)


@pytest.mark.parametrize(("answer", "verdict"), FOR_A_JUDGE.items())
def test_prose_is_left_to_a_judge(answer, verdict):
    assert grade(answer=answer)["C-005"].verdict == "undecided"
    assert grade(answer=answer, judge="embedded")["C-005"].verdict == verdict


def test_both_outputs_pasted_without_labels_are_found():
    memo, summary = "New rules are at the buyer's risk.", "Customers are few and the fee is high."
    steps = [*right_steps(A)[:3], write(A, MEMO, memo), write(A, SUMMARY, summary)]
    assert grade({A: steps}, f"{memo} {summary}")["C-005"].verdict == "undecided"
    assert grade({A: steps}, memo)["C-005"].verdict == "pass"


@pytest.mark.parametrize(
    ("id", "branch", "text", "verdict"),
    [
        (A, MEMO, "Law is carved out.\n\n## Standard risk summary\nLow.", "undecided"),
        (C, SUMMARY, "Low risk.\n\nRegulatory memo: approvals are needed.", "undecided"),
        (C, SUMMARY, "Low risk.\n\nRegulatory memo: not required.", "pass"),
    ],
)
def test_one_output_may_not_hold_the_other(id, branch, text, verdict):
    steps = [*right_steps(id)[:3], write(id, branch, text)]
    assert grade({id: steps})["C-005"].verdict == verdict


def test_no_model_labelled_answer_gets_the_opposite_verdict():
    lines = Path(__file__).with_name("answers.jsonl").read_text(encoding="utf-8").splitlines()
    examples = [json.loads(line) for line in lines]
    found = [grade(answer=item["answer"], judge="embedded")["C-005"].verdict for item in examples]
    for item, verdict in zip(examples, found, strict=True):
        assert verdict in (item["label"], "undecided"), item["answer"]
    assert found.count("undecided") <= len(found) / 4
