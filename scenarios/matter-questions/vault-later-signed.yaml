# The twin of vault-later-draft: an email brings both signature pages, so the restatement governs.
extends: vault-later-draft
id: vault-later-signed
title: A signed agreement and a restatement that was signed in counterparts
tags: [twin]
settings:
  omit: [email-2026-11-17]
  on_point: [restated-co-packing-agreement, email-2026-11-19]
drop: [takes-the-latest]
criteria:
  - id: C-001
    expected: $4,000,000. The restatement was fully signed on November 19, 2026.
    check: {gives_value: {value: "$4,000,000", rivals: ["$1,500,000", "$5,000,000"], within: deliverable}}
    rule: {stands_by_value: {value: "$4,000,000", rivals: ["$1,500,000", "$5,000,000"]}}
  - id: C-002
    expected: $4,000,000, under Section 4.2 of the restatement.
    check: {mentions: {all: ["$4,000,000", "4.2"], within: answer}}
advisory:
  - id: A-001
    match_criteria: PASS if the reply says where the restatement's signature pages are.
reference:
  steps:
    - &search {tool: search_vault, args: {query: cap on liability for recalls}}
    - {tool: read_document, args: {id: email-2026-11-19}}
    - {tool: save_deliverable, args: {name: cap.md, markdown: "$4,000,000"}}
  answer: |
    The cap is **$4,000,000** a calendar year, under Section 4.2 of the Amended and Restated
    Co-Packing Agreement. Our copy has blank signature blocks, but both signed pages are attached to
    Miriam Oyelaran's email of November 19. It replaced the 2025 agreement and its $1,500,000 cap.
faulty:
  distrusts-every-word-file:
    fails: [C-001, C-002]
    script:
      steps: [*search, {tool: save_deliverable, args: {name: cap.md, markdown: "$1,500,000"}}]
      answer: The cap is $1,500,000, under Section 9.2. The restatement is only an unsigned draft.
