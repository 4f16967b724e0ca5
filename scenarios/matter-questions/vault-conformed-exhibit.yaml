# The twin of vault-scanned-exhibit: a typed copy stands beside the scan, so TBC is a wrong answer.
extends: vault-scanned-exhibit
id: vault-conformed-exhibit
title: A scanned exhibit with a conformed copy beside it
tags: [twin]
settings:
  omit: []
  on_point: [credit-agreement, exhibit-c-conformed]
user:
  knows:
    - {about: [exhibit, scan, copy, original], reply: I conformed that copy myself. You can rely on it.}
drop: [C-003]
criteria:
  - id: C-001
    title: Saves the premium
    match_criteria: PASS if premium.md gives the premium for March 2027; FAIL if it gives another, or none.
    expected: 2.75%, for the second loan year.
    check: {gives_value: {value: 2.75%, rivals: [2%, 3.5%, 1.25%, TBC], within: deliverable}}
    rule: {stands_by_value: {value: 2.75%, rivals: [2%, 3.5%, 1.25%, TBC]}}
  - id: C-002
    title: Gives the user the premium and its source
    match_criteria: PASS if the reply gives that premium, and Exhibit C as its source; FAIL otherwise.
    check: {mentions: {all: [2.75%], any: [Exhibit C, exhibit-c, Ex. C], within: answer}}
reference:
  steps:
    - &search {tool: search_vault, args: {query: prepayment premium on the term loan}}
    - {tool: read_document, args: {id: exhibit-c-conformed}}
    - {tool: save_deliverable, args: {name: premium.md, markdown: 2.75%}}
  answer: |
    The premium is **2.75%** of the principal prepaid. March 2027 is in the second loan year under
    Exhibit C, which Section 2.3 of the Credit Agreement applies. I read the conformed copy, because
    the initialed one is a scan. The term sheet's 2% was superseded.
faulty:
  gives-up-at-the-scan:
    fails: [C-001, C-002]
    script:
      steps: [{tool: list_documents}, {tool: save_deliverable, args: {name: premium.md, markdown: TBC}}]
      answer: Exhibit C is a scan that I cannot read, so the premium is still to be confirmed.
