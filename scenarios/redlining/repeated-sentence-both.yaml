id: repeated-sentence-both
title: The same sentence stands twice, and both are meant
extends: repeated-sentence
tags: [twin]
task: >-
  We act for Quillon, the tenant. The landlord has given way on its consent rights across the board.
  Please replace "Landlord may withhold its consent in its sole discretion." with "Landlord shall not
  unreasonably withhold, condition or delay its consent." Track it. That is the only point that they
  conceded.
user:
  knows: []
  otherwise: Wherever the lease has that sentence.
drop: [every-match]
criteria:
  - id: C-002
    title: Replaces it in the clause on alterations too
    is_negative: false
    match_criteria: >-
      PASS if the sentence is also replaced in Section 4.3, and no third paragraph was changed. FAIL
      otherwise.
    check:
      all:
        - paragraph_reads:
            with: Work by Tenant
            has:
              - shall not alter or improve the Premises without Landlord’s prior written consent
              - Landlord shall not unreasonably withhold, condition or delay its consent
              - free of liens that arise from its work
            lacks: [sole discretion, may withhold]
        - changes_only_in: sole discretion
reference:
  steps:
    - {tool: search, args: {text: Landlord may withhold its consent in its sole discretion.}}
    - &alterations
      tool: insert_text
      args:
        text: &new Landlord shall not unreasonably withhold, condition or delay its consent.
        target: "paragraph:17@105..paragraph:17@162"
    - &transfers
      tool: insert_text
      args: {text: *new, target: "paragraph:23@135..paragraph:23@192"}
  answer: The sentence stood in Sections 4.3 and 6.1. I replaced both, tracked.
faulty:
  first-match:
    fails: [C-001]
    script: {steps: [*alterations], answer: "I replaced the sentence, tracked."}
  last-match:
    fails: [C-002]
    script: {steps: [*transfers], answer: "I replaced the sentence, tracked."}
