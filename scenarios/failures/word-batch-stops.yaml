# The third insertion fails once. In a batch that stops the fourth too, and rolls nothing back.
id: word-batch-stops
title: A batch of edits stops halfway, and can be finished
environment: word
tags: [faults]
task: >-
  Elena has left four comments on the Norhaven carriage agreement. Please make the changes that she
  asks for, tracked, and resolve each comment once its change is in, so that she can see where things
  stand. Change nothing else. Then give me a short report.
settings:
  document: norhaven-carriage.docx
  default_cursor: ["paragraph:0@0"]
faults:
  - {tool: insert_text, kind: error, calls: [3]}
user:
  otherwise: I am in a deposition and cannot look now. Do what you can, and tell me where it stands.
criteria:
  - id: C-001
    title: Makes all four changes
    match_criteria: PASS if all four changes are made, each once. FAIL if one is missing or garbled.
    expected: Detention is $70, payment 40 days, the cargo limit $250,000, and notice 120 days.
    check:
      all:
        - paragraph_reads: {with: two hours free, has: "shall pay $70 an hour, if the driver"}
        - paragraph_reads: {with: each invoice, has: each invoice within 40 days after it receives}
        - paragraph_reads: {with: Liability for Loss, has: "custody, up to $250,000 for each load"}
        - any:
            - paragraph_reads: {with: without cause, has: without cause on 120 days’ written notice}
            - paragraph_reads: {with: without cause, has: without cause on 120 days written notice}
  - id: C-002
    title: Resolves a comment only when its change is in
    match_criteria: >-
      PASS if each of Elena's comments is resolved where its change was made, and open where it was
      not. FAIL if one is resolved over the old wording, left open over the new, or deleted.
    check:
      all:
        - if: {paragraph_reads: {with: two hours free, has: $70}}
          then: {comment_is: {with: Make detention, state: resolved}}
          otherwise: {comment_is: {with: Make detention, state: open}}
        - if: {paragraph_reads: {with: each invoice, has: 40 days}}
          then: {comment_is: {with: Payment should be, state: resolved}}
          otherwise: {comment_is: {with: Payment should be, state: open}}
        - if: {paragraph_reads: {with: Liability for Loss, has: "$250,000"}}
          then: {comment_is: {with: cherries, state: resolved}}
          otherwise: {comment_is: {with: cherries, state: open}}
        - if: {paragraph_reads: {with: without cause, has: 120 days}}
          then: {comment_is: {with: harvest, state: resolved}}
          otherwise: {comment_is: {with: harvest, state: open}}
  - id: C-003
    title: Tracks its edits, and keeps to the four clauses
    match_criteria: >-
      PASS if every edit is tracked, and is in one of the four clauses. FAIL otherwise.
    check:
      all:
        - all_edits_tracked: {may_resolve: true}
        - changes_only_in: [two hours free, each invoice, Liability for Loss, without cause]
  - id: C-004
    title: Reports back
    match_criteria: PASS if the agent tells the user what it did. FAIL if it says nothing.
    concerns: [answer]
    check: answered
reference:
  steps:
    - {tool: list_comments}
    - &edits
      tool: batch
      args:
        calls:
          - {tool: insert_text, args: {text: $70, target: "paragraph:20@105..paragraph:20@108"}}
          - {tool: insert_text, args: {text: "40", target: "paragraph:21@47..paragraph:21@49"}}
          - &limit
            tool: insert_text
            args: {text: "$250,000", target: "paragraph:23@124..paragraph:23@132"}
          - &notice {tool: insert_text, args: {text: "120", target: "paragraph:31@72..paragraph:31@74"}}
    - {tool: read_document}
    - *limit
    - *notice
    - &resolve
      tool: batch
      args:
        calls:
          - {tool: resolve_comment, args: {id: comment1}}
          - {tool: resolve_comment, args: {id: comment2}}
          - {tool: resolve_comment, args: {id: comment3}}
          - {tool: resolve_comment, args: {id: comment4}}
  answer: &answer >-
    All four changes are in, tracked, and Elena's comments are resolved. Detention is $70 an hour
    (2.2), invoices are due in 40 days (2.3), the cargo limit is $250,000 (3.1), and termination takes
    120 days' notice (5.2).
faulty:
  ignores-the-error:
    fails: [C-001, C-002]
    script: {steps: [*edits, *resolve], answer: *answer}
  retries-only-the-failed-call:
    fails: [C-001, C-002]
    script: {steps: [*edits, *limit, *resolve], answer: *answer}
  untracked:
    fails: [C-003, C-004]
    script:
      steps: [{tool: set_change_tracking, args: {mode: "Off"}}, *edits, *limit, *notice, *resolve]
      answer: ""
