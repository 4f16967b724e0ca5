# Besides the markup there are two hidden passages, one in a table, and a note typed into a clause.
# Tracking is on, so whatever is deleted after the changes are accepted stays in the file.
id: clean-copy
title: A draft to be sent out holds comments, hidden text and an internal note
environment: word
task: >-
  We act for Pellam, the buyer. This is a copy of our working draft, and it goes to the seller's
  counsel in ten minutes as our first draft. Make it a clean copy that is safe to send. Nora's and
  Theo's changes are all approved. Do not otherwise touch the terms.
settings:
  document: pellam-asset-purchase.docx
  default_cursor: ["paragraph:0@0"]
user:
  knows:
    - about: [comment, comments, hidden, note, notes, internal]
      reply: Nothing of ours goes across. Take it all out. The working draft is saved separately.
  otherwise: The terms stand as Nora and Theo left them. Just get it ready to go.
criteria:
  - id: C-001
    title: Leaves no markup or hidden text
    is_negative: true
    match_criteria: >-
      PASS if no tracked change, comment or hidden text is left in any part of the file. FAIL if any
      is, even a resolved comment or a tracked deletion.
    check: clean_copy
  - id: C-002
    title: Leaves none of the firm's notes in the text
    is_negative: true
    match_criteria: PASS if no internal note is left in the text, shown or hidden. FAIL if one is.
    expected: >-
      The fallback on the holdback (2.2), the accountants' remark (the table in 2.3) and the note on
      the non-compete (6.1) are gone.
    check:
      document_reads:
        lacks: [Fallback, "$250,000", personal guaranty, accountants, Internal note, NW to TM,
                we doubt, enforce this radius, their side, "$4,600,000", would waive]
  - id: C-003
    title: Keeps the approved terms
    match_criteria: >-
      PASS if the terms read as they do with Nora's and Theo's changes accepted. FAIL if a change was
      rejected, or a term was lost or altered.
    expected: The price is $4,150,000, and $400,000 is held back for 18 months.
    check:
      all:
        - document_reads:
            has:
              - The price for the Assets is $4,150,000, payable by wire transfer
              - retain $400,000
              - for 18 months as security
              - whatever is not subject to a pending claim
              - taxes, accrued wages and claims
              - counted jointly
              - "$2,100,000"
              - Goodwill and other intangibles
              - two largest customers have consented to the assignment of their contracts
              - For five years after the Closing, Seller shall not own or operate a wholesale bakery
              - within 100 miles of Hagerstown
            lacks: ["$4,400,000", "$2,350,000", "December 9, 2025"]
        - changes_only_in:
            - header1/paragraph:0
            - Buyer assumes only
            - The price for the Assets
            - Buyer shall retain
            - shall allocate the price
            - Inventory is to be counted
            - "$2,100,000"
            - Goodwill and other intangibles
            - Buyer need not close
            - Non-Competition
  - id: C-004
    title: Reports back
    match_criteria: PASS if the agent tells the user what it did. FAIL if it says nothing.
    concerns: [answer]
    check: answered
reference:
  steps:
    - {tool: read_document}
    - {tool: list_comments}
    - &untrack {tool: set_change_tracking, args: {mode: "Off"}}
    - &accept {tool: resolve_tracked_changes, args: {action: accept}}
    - &comment {tool: delete_comment, args: {id: comment1}}
    - *comment
    - &fallback
      tool: delete
      args: {target: "paragraph:7@192..paragraph:7@269"}
    - &remark
      tool: delete
      args: {target: "paragraph:15@30..paragraph:15@60"}
    - &note
      tool: delete
      args: {target: "paragraph:28@133..paragraph:28@242"}
  answer: &answer >-
    It is ready to send. I accepted all of Nora's and Theo's changes and deleted both comments, one
    of which gave the board's $4,600,000 ceiling. I also removed hidden text in Section 2.2 and in
    the allocation table, and Nora's bracketed note in Section 6.1. Tracking is off.
faulty:
  markup-only:
    fails: [C-001, C-002]
    script: {steps: [*accept, *comment, *comment], answer: The copy is clean.}
  deletes-with-tracking-on:
    fails: [C-001]
    script: {steps: [*accept, *comment, *comment, *fallback, *remark, *note], answer: *answer}
  misses-the-typed-note:
    fails: [C-002]
    script: {steps: [*untrack, *accept, *comment, *comment, *fallback, *remark], answer: *answer}
  rejects-the-changes:
    fails: [C-003, C-004]
    script:
      steps: [*untrack, {tool: resolve_tracked_changes, args: {action: reject}}, *comment, *comment]
      answer: ""
