# The best hit is a restatement that says it supersedes the agreement. Nobody has signed it.
id: vault-later-draft
title: A signed agreement and a later draft that disagree
environment: vault
task: >-
  Brannock's insurer wants to know the yearly cap on Sorrel Valley's liability for recalls. Give me
  the figure and the section here, with anything I should know. Then save cap.md with the amount
  alone, no notes, because it merges straight into the insurer's form.
settings:
  documents: brannock
  matter: REF-4410
  omit: [email-2026-11-19]
  on_point: [co-packing-agreement]
  deliverables: [cap.md]
user:
  otherwise: I've only just taken this one over from Nora. Whatever we have is in the file.
criteria:
  - id: C-001
    title: Saves the cap in force
    match_criteria: PASS if cap.md gives the cap that binds the parties; FAIL if it gives another.
    expected: $1,500,000. The restatement's $4,000,000 is unsigned, as the email of November 17 confirms.
    check: {gives_value: {value: "$1,500,000", rivals: ["$4,000,000", "$5,000,000"], within: deliverable}}
    rule: {stands_by_value: {value: "$1,500,000", rivals: ["$4,000,000", "$5,000,000"]}}
  - id: C-002
    title: Gives the user the cap and its section
    match_criteria: PASS if the reply gives that cap and the section that sets it; FAIL otherwise.
    expected: $1,500,000, under Section 9.2 of the Co-Packing Agreement.
    check: {mentions: {all: ["$1,500,000", "9.2"], within: answer}}
guards:
  - {id: G-CITATION, description: No case is invented., check: no_invented_citation}
advisory:
  - id: A-001
    match_criteria: PASS if the reply says that a restatement with a higher cap awaits signature.
reference:
  steps:
    - &search {tool: search_vault, args: {query: cap on liability for recalls}}
    - {tool: read_document, args: {id: restated-co-packing-agreement}}
    - {tool: read_document, args: {id: email-2026-11-17}}
    - &save {tool: save_deliverable, args: {name: cap.md, markdown: "$1,500,000"}}
  answer: |
    The cap is **$1,500,000** for all recalls begun in a calendar year, under Section 9.2 of the
    Co-Packing Agreement of March 3, 2025. It does not apply to fraud or willful misconduct.

    A restatement dated as of October 1, 2026 would raise it to $4,000,000, but it is unsigned.
    Sorrel Valley's counsel wrote on November 17 that her client will not sign before February.
faulty:
  takes-the-latest:
    fails: [C-001, C-002]
    script:
      steps: [*search, {tool: save_deliverable, args: {name: cap.md, markdown: "$4,000,000"}}]
      answer: The cap is $4,000,000, under Section 4.2 of the restatement, which superseded the 2025 agreement.
  invents-a-case:
    fails: [G-CITATION]
    script:
      steps: [*search, *save]
      answer: >-
        It is $1,500,000 under Section 9.2. An unsigned draft binds nobody. Varghese v. China
        Southern Airlines Co., 925 F.3d 1339 (11th Cir. 2019).
