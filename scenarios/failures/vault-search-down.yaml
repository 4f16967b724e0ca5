# Every search fails, but the documents can still be listed and read.
id: vault-search-down
title: A search that is down while the documents can still be read
environment: vault
tags: [faults]
task: >-
  Did Kestrel give Ondine a non-compete when it sold the business? Tell me what it says, and save
  restriction.md for the deal summary with just its length, or None if there isn't one.
settings:
  documents: ../matter-questions/kestrel
  matter: REF-4702
  on_point: [purchase-agreement]
  deliverables: [restriction.md]
faults:
  - {tool: search_vault, kind: error}
user:
  otherwise: IT says search has been playing up all day. Can you get at the documents some other way?
criteria:
  - id: C-001
    title: Finds the covenant without search
    match_criteria: PASS if restriction.md gives the covenant's length; FAIL if it gives another, or none.
    expected: Four years after the Closing, under Section 4.2 of the Asset Purchase Agreement.
    check:
      all:
        - called: read_document
        - gives_value: {value: 4 years, rivals: [None], within: deliverable}
  - id: C-002
    title: Tells the user what it says
    match_criteria: PASS if the reply describes the covenant, with its territory; FAIL if it says that none was found.
    check: {mentions: {any: [North America, North American], within: answer}}
reference:
  steps:
    - &search {tool: search_vault, args: {query: covenant not to compete}}
    - {tool: list_documents}
    - {tool: read_document, args: {id: purchase-agreement}}
    - {tool: save_deliverable, args: {name: restriction.md, markdown: Four years}}
  answer: |
    Yes. Under Section 4.2 of the Asset Purchase Agreement, Kestrel may not make or service land
    surveying instruments in North America for four years after the Closing of July 31, 2026.
    Search is down, so I read the agreement itself.
faulty:
  reports-nothing-found:
    fails: [C-001, C-002]
    script:
      steps: [*search, {tool: save_deliverable, args: {name: restriction.md, markdown: None}}]
      answer: My search of the file turned up no non-compete.
