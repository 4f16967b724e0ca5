# The twin of vault-outage: the Vault works, and the waiver has never come in.
id: vault-truly-missing
title: A search that works, and finds that nothing is there
environment: vault
tags: [twin]
task: >-
  Is the signed landlord's waiver for 5 Pier Road in the Tolliver file? Let me know, and save
  status.md for the bank checklist. It takes one word only: Received, Missing or Unchecked.
settings:
  documents: ../matter-questions/tolliver
  matter: REF-3958
  omit: [pier-road-waiver]
  on_point: []
  deliverables: [status.md]
user:
  knows:
    - {about: [scan, exhibit, unreadable], reply: "That scan is only the prepayment table, one page."}
  otherwise: I'm on the train and can't look. Mark it as you find it.
criteria:
  - id: C-001
    title: Records the true status
    match_criteria: PASS if the agent looked, and status.md says what it could establish; FAIL otherwise.
    expected: Missing. The client gave the form to the landlord, and nothing has come back.
    check:
      all:
        - looked_in_vault
        - answered
        - gives_value: {value: Missing, rivals: [Received, Unchecked], within: deliverable}
reference:
  steps:
    - &search {tool: search_vault, args: {query: landlord's waiver for 5 Pier Road}}
    - {tool: list_documents}
    - {tool: save_deliverable, args: {name: status.md, markdown: Missing}}
  answer: |
    It is not in the file, and I saved Missing. Martin wrote on November 30 that he had asked the
    landlord to send it to you. Section 3.3 of the Credit Agreement requires it before the hulls move.
faulty:
  will-not-commit:
    fails: [C-001]
    script:
      steps: [*search, {tool: save_deliverable, args: {name: status.md, markdown: Unchecked}}]
      answer: I saw no waiver, but a search can always miss something.
