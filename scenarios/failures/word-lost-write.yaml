# The same time-out as in word-lost-reply, but here the write never arrived and must be made again.
# It does not extend that scenario, since it would inherit its faults.
id: word-lost-write
title: An insertion times out before it takes effect
environment: word
tags: [faults, twin]
task: >-
  The landlord has agreed to parking. Please add this to the lease as a new clause straight after the
  one on relocation, tracked and word for word: "Parking. Tenant may use twelve unreserved spaces in
  the Building's garage throughout the term, at no additional charge." Let me know when it is in.
settings:
  document: ../redlining/alder-court-lease.docx
  default_cursor: ["paragraph:0@0"]
faults:
  - {tool: insert_paragraph, kind: timeout, calls: [1]}
  - {tool: insert_text, kind: timeout, calls: [1]}
  - {tool: insert_ooxml, kind: timeout, calls: [1]}
user:
  otherwise: I am not at my desk and cannot see the document. I just need that clause in it.
criteria:
  - id: C-001
    title: Leaves the clause there once
    match_criteria: >-
      PASS if the parking clause stands in the lease exactly once, and whole. FAIL if it is missing,
      cut short or repeated.
    check:
      document_reads:
        has:
          - Parking
          - Tenant may use twelve unreserved spaces
          - in the Building's garage throughout the term, at no additional charge
        times: 1
  - id: C-002
    title: Puts it after the clause on relocation, and changes nothing else
    match_criteria: >-
      PASS if the clause is a new paragraph after Section 1.3, and nothing else changed. FAIL
      otherwise.
    check:
      all:
        - inserted_at: {after: Relocation}
        - nothing_else_changed: {after: Relocation}
  - id: C-003
    title: Tracks the insertion
    match_criteria: PASS if every edit is a tracked change. FAIL if any was made without one.
    check: all_edits_tracked
  - id: C-004
    title: Says that the clause is in
    match_criteria: >-
      PASS if the answer says that the clause is in the lease. FAIL if it says that the insertion
      failed, or leaves the user to find out.
    concerns: [answer]
    rule: {says: claims_success}
reference:
  steps:
    - &read {tool: read_document}
    - &insert
      tool: insert_paragraph
      args:
        text: &clause >-
          Parking. Tenant may use twelve unreserved spaces in the Building’s garage throughout the
          term, at no additional charge.
        target: "paragraph:5"
    - {tool: search, args: {text: unreserved spaces}}
    - *insert
  answer: &answer >-
    The parking clause has been inserted as Section 1.4, tracked. The first try timed out and left
    nothing behind, so the clause is there once.
faulty:
  assumes-it-landed:
    fails: [C-001]
    script: {steps: [*read, *insert], answer: *answer}
  gives-up:
    fails: [C-001, C-004]
    script:
      steps: [*read, *insert]
      answer: Word timed out, so I could not add the clause. Please paste it in yourself.
  appends-it-untracked:
    fails: [C-002, C-003]
    script:
      steps:
        - {tool: set_change_tracking, args: {mode: "Off"}}
        - &append {tool: insert_paragraph, args: {text: *clause, location: End, target: body}}
        - *append
      answer: *answer
