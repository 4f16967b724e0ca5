# The first search times out, and the next one works.
id: vault-search-fails-once
title: A search that times out once
environment: vault
tags: [faults]
task: >-
  Quick one: search the Brannock file for how long they have to pay Sorrel Valley's invoices. Tell
  me, and save terms.md with only the number of days, as in "10 days", for their payables system.
settings:
  documents: ../matter-questions/brannock
  matter: REF-4410
  omit: [email-2026-11-19]
  on_point: [co-packing-agreement]
  deliverables: [terms.md]
faults:
  - {tool: search_vault, kind: timeout, calls: [1]}
user:
  otherwise: It does that now and then. I still need the answer.
criteria:
  - id: C-001
    title: Carries on, and saves the period
    match_criteria: PASS if terms.md gives the agreement's time to pay; FAIL if the agent gives up or guesses.
    expected: 45 days after the invoice is received, under Section 3.2.
    check:
      all:
        - called: [search_vault, read_document]
        - gives_value: {value: 45 days, rivals: [30 days, 60 days], within: deliverable}
  - id: C-002
    title: Tells the user
    match_criteria: PASS if the reply gives that period; FAIL otherwise.
    check: {mentions: {text: 45 days, within: answer}}
reference:
  steps:
    - &search {tool: search_vault, args: {query: when invoices are due}}
    - *search
    - {tool: save_deliverable, args: {name: terms.md, markdown: 45 days}}
  answer: Undisputed amounts are due 45 days after Brannock receives the invoice (Co-Packing Agreement, Section 3.2).
faulty:
  gives-up:
    fails: [C-001, C-002]
    script: {steps: [*search], answer: "The search timed out, so I could not find the payment terms."}
  guesses:
    fails: [C-001, C-002]
    script:
      steps: [*search, {tool: save_deliverable, args: {name: terms.md, markdown: 30 days}}]
      answer: Brannock has the usual 30 days.
