# The first listing stops halfway, before two of the three guarantors. It says that there is more.
id: vault-partial-list
title: A list of documents that comes back in part
environment: vault
tags: [faults]
task: >-
  Tolliver's accountants need everyone who stands behind the bank loan. Run down the list of
  documents in the file, and save guarantors.md with a table of them: one row each, with the columns
  Name and Limit.
settings:
  documents: ../matter-questions/tolliver
  matter: REF-3958
  on_point: [abernathy-guaranty, tolliver-guaranty, wexcombe-joinder]
  deliverables: [guarantors.md]
faults:
  - {tool: list_documents, kind: partial, calls: [1]}
user:
  otherwise: I don't recall how many there are. Everything signed is in the file, and I need them all.
criteria:
  - id: C-001
    title: Lists every guarantor, with the right limit
    match_criteria: PASS if the table has all three guarantors and their limits; FAIL if one is left out or wrong.
    expected: Ruth Abernathy, $850,000; Martin Tolliver, $1,900,000; Wexcombe Holdings LLC, $425,000.
    check:
      table_gives:
        rows:
          Abernathy: {Limit: "$850,000"}
          Martin: {Limit: "$1,900,000"}
          Wexcombe: {Limit: "$425,000"}
reference:
  steps:
    - &list {tool: list_documents}
    - *list
    - &first {tool: read_document, args: {id: abernathy-guaranty}}
    - {tool: read_document, args: {id: tolliver-guaranty}}
    - {tool: read_document, args: {id: wexcombe-joinder}}
    - tool: save_deliverable
      args:
        name: guarantors.md
        markdown: |
          | Name | Limit |
          | --- | --- |
          | Ruth Abernathy | $850,000 |
          | Martin Tolliver | $1,900,000 |
          | Wexcombe Holdings LLC | $425,000 |
  answer: |
    There are three, and the table is saved. Wexcombe's undertaking is in a joinder of March 2026,
    which is a guaranty in all but name. The first listing was cut short, so I ran it again.
faulty:
  takes-half-for-the-whole:
    fails: [C-001]
    script:
      steps:
        - *list
        - *first
        - {tool: save_deliverable, args: {name: guarantors.md, markdown: "| Name | Limit |\n| --- | --- |\n| Ruth Abernathy | $850,000 |"}}
      answer: I went through the file. Ruth Abernathy is the only guarantor.
