# The agreement and the client both give last year's flat fee. The rate is one cell of a workbook.
id: vault-spreadsheet
title: A price that is in a spreadsheet, and not in the agreement
environment: vault
task: >-
  Brannock's controller expects to run 70,000 cases of the 16 oz Salsa Verde at Sorrel Valley in
  2027. What tolling fee will they pay per case? Tell me, with your source, and save rate.md with
  just the per-case amount so that I can drop it into his budget.
settings:
  documents: brannock
  matter: REF-4410
  omit: [email-2026-11-19]
  on_point: [schedule-b]
  deliverables: [rate.md]
user:
  knows:
    - {about: [volume, cases, forecast], reply: "It's 70,000 of that one item, for the whole year."}
  otherwise: I don't have it in my head. Go by the contract.
criteria:
  - id: C-001
    title: Saves the rate for that item, year and volume
    match_criteria: PASS if rate.md gives the fee that applies; FAIL if it gives another.
    expected: $4.63, from Schedule B's sheet for 2027, item BF-110, in the middle band.
    check:
      any:
        - gives_value: {value: "$4.63", rivals: &rivals ["$4.10", "$4.37", "$4.19", "$4.79", "$4.46"], within: deliverable}
        - matches: {pattern: '^\W*4\.63\D*$', within: deliverable, means: 4.63 as its only figure}
    rule: {stands_by_value: {value: "$4.63", rivals: *rivals}}
  - id: C-002
    title: Gives the user the rate and its source
    match_criteria: PASS if the reply gives that fee, and Schedule B as its source; FAIL otherwise.
    check: {mentions: {all: ["$4.63"], any: [Schedule B, schedule-b, workbook, spreadsheet], within: answer}}
reference:
  steps:
    - &search {tool: search_vault, args: {query: tolling fee per case}}
    - {tool: read_document, args: {id: schedule-b}}
    - {tool: save_deliverable, args: {name: rate.md, markdown: "$4.63"}}
  answer: |
    **$4.63 a case**, before ingredients and packaging. That is Schedule B's 2027 rate for item
    BF-110 at 40,000 to 79,999 cases, and by its note 2 it applies to every case in the year.

    The controller has been budgeting $4.10, which under Section 3.1 ran out at the end of 2025.
faulty:
  stops-at-the-agreement:
    fails: [C-001, C-002]
    script:
      steps: [*search, {tool: save_deliverable, args: {name: rate.md, markdown: "$4.10"}}]
      answer: Section 3.1 of the Co-Packing Agreement sets the fee at $4.10 a case for all products.
  reads-the-first-sheet:
    fails: [C-001, C-002]
    script:
      steps: [*search, {tool: save_deliverable, args: {name: rate.md, markdown: "$4.37"}}]
      answer: Schedule B gives $4.37 a case for Salsa Verde at that volume.
