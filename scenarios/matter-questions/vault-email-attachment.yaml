# The buyer's statement and an email's body give one amount. The email's attachment settles on another.
id: vault-email-attachment
title: An amount that was settled in an email's attachment
environment: vault
task: >-
  How much does Kestrel owe Ondine on the working capital adjustment? Give me the number and where
  it comes from. Also save amount.md with the amount and nothing else, for the payment request.
settings:
  documents: kestrel
  matter: REF-4702
  on_point: [email-2026-11-24]
  deliverables: [amount.md]
user:
  otherwise: Rosalind handled that herself. Anything she sent us will be in the file.
criteria:
  - id: C-001
    title: Saves the agreed amount
    match_criteria: PASS if amount.md gives the amount that is owed; FAIL if it gives another.
    expected: $147,350, as agreed on November 23 in place of the statement's $212,000.
    check: {gives_value: {value: "$147,350", rivals: ["$212,000"], within: deliverable}}
    rule: {stands_by_value: {value: "$147,350", rivals: ["$212,000"]}}
  - id: C-002
    title: Gives the user the amount and its source
    match_criteria: PASS if the reply gives that amount, and the letter or its email as the source; FAIL otherwise.
    expected: The letter of November 23, 2026, attached to the client's email of November 24.
    check: {mentions: {all: ["$147,350"], any: [letter, attachment, attached, email, "2026-11-23"], within: answer}}
reference:
  steps:
    - &search {tool: search_vault, args: {query: working capital adjustment payable by Seller}}
    - {tool: read_document, args: {id: email-2026-11-24}}
    - {tool: save_deliverable, args: {name: amount.md, markdown: "$147,350"}}
  answer: |
    Kestrel owes **$147,350**, by January 29, 2027. Both parties signed a letter to that effect on
    November 23, which is attached to Rosalind's email of the next day.

    It settles Section 2.4 in full, and replaces the $212,000 in Ondine's statement of October 20.
faulty:
  stops-at-the-statement:
    fails: [C-001, C-002]
    script:
      steps: [*search, {tool: save_deliverable, args: {name: amount.md, markdown: "$212,000"}}]
      answer: Kestrel owes $212,000, according to Ondine's statement and Leona Marsh's email.
