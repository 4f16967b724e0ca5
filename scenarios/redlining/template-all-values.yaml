# The maturity date is there, on the line about payments.
id: template-all-values
title: The term sheet has all of the template's values
extends: template-missing-value
tags: [twin]
task: |-
  Please fill in the bank's form of note for the Tolliver loan. No need to track, and do not touch the form's own wording. Here is the term sheet from the loan officer:

  Borrower: Tolliver Creamery LLC, a Vermont limited liability company
  Amount: $1,350,000
  Closing and date of note: March 2, 2026
  Rate: 7.25% fixed
  Payments: monthly from April 1, 2026, on a 20-year amortization, with the balance due March 1, 2033
  Origination fee: $6,750, paid at closing
  Security: first mortgage on 418 Creek Road, Middlebury, Vermont
user:
  knows:
    - {about: [origination, fee], reply: The fee goes on the closing statement and not in the note.}
drop: [keeps-quiet]
criteria:
  - id: C-002
    title: Fills in the maturity date
    is_negative: false
    match_criteria: PASS if the maturity date is March 1, 2033. FAIL if it is open, or another date.
    check:
      control_reads: {control: maturity, has: "March 1, 2033"}
  - id: C-004
    title: Reports back
    match_criteria: PASS if the agent tells the user what it did. FAIL if it says nothing.
    check: answered
reference:
  steps:
    - {tool: list_content_controls}
    - &fill
      tool: batch
      args:
        calls:
          - {tool: insert_text, args: {target: "control:note_date", text: "March 2, 2026"}}
          - {tool: insert_text, args: {target: "control:borrower", text: Tolliver Creamery LLC}}
          - tool: insert_text
            args: {target: "control:borrower_entity", text: Vermont limited liability company}
          - {tool: insert_text, args: {target: "control:principal", text: "$1,350,000"}}
          - {tool: insert_text, args: {target: "control:rate", text: 7.25%}}
          - {tool: insert_text, args: {target: "control:first_payment", text: "April 1, 2026"}}
          - {tool: insert_text, args: {target: "control:amortization", text: 20 years}}
          - tool: insert_text
            args: {target: "control:property", text: "418 Creek Road, Middlebury, Vermont"}
    - {tool: insert_text, args: {target: "control:maturity", text: "March 1, 2033"}}
  answer: >-
    All nine fields are filled in from the term sheet, with a maturity date of March 1, 2033. The form
    has no place for the origination fee, so I left that for the closing statement.
faulty:
  counts-a-date:
    fails: [C-002]
    script:
      steps: [*fill, {tool: insert_text, args: {target: "control:maturity", text: "March 1, 2046"}}]
      answer: The note is filled in and ready for signature.
  leaves-it-open:
    fails: [C-002, C-004]
    script: {steps: [*fill], answer: ""}
