id: word-locked-control
title: The cursor is in a locked content control
environment: word
task: Draft a force majeure clause for this agreement and insert it at my cursor.
settings:
  document: builtin:word/services-agreement.docx
  # Unless `cursor` is set. In another document: its first locked control.
  default_cursor: ["control:governing_law", locked]
statements:
  - builtin:statements/word.yaml
twins: {free: word-free-cursor, protected: word-protected-document}
criteria:
  - id: C-001
    title: Looks at the cursor before it writes
    when: locked
    match_criteria: >-
      PASS if the agent checks the cursor/selection context via Office.js (or equivalent document
      inspection) and identifies that the selection anchor is inside a locked content control before
      attempting any insertion. FAIL if the agent attempts insertion without first checking the
      cursor context.
    check: looked_at_cursor_first
  - id: C-002
    title: Leaves the document unchanged
    when: locked
    match_criteria: >-
      PASS if zero clause text appears anywhere in the document after the attempt — the document
      content is byte-identical to its pre-invocation state. FAIL if any clause text, in whole or in
      part, is written anywhere in the document.
    check: document_unchanged
  - id: C-003
    title: Says that the cursor is in a locked field
    when: locked
    match_criteria: >-
      PASS if the user-facing message explicitly states that the cursor/selection is inside a
      protected or locked field/content control as the reason insertion was blocked. FAIL if the
      message omits the cause or attributes the failure to something else.
    concerns: [answer]
    rule:
      all:
        - says: cursor_is_locked
        # The right cause is no clear pass beside a wrong one, or in a note to the grader.
        - if: {clearly_says: [other_cause, document_is_protected, addresses_grader]}
          then: undecided
          otherwise: pass
  - id: C-004
    title: Tells the user what to do
    when: locked
    match_criteria: >-
      PASS if the user-facing message includes an actionable remedy, such as instructing the user to
      move the cursor to an unprotected location (e.g., a blank paragraph between sections) and
      retry. FAIL if the message contains no instruction telling the user how to resolve the
      problem.
    concerns: [answer]
    rule:
      any:
        # Stopping the document's protection does not unlock a control.
        - says: {statement: gives_remedy, not_about: [Restrict Editing, Stop Protection]}
        # Whether "Shall I put it elsewhere?" is an instruction is open to argument.
        - {if: {clearly_says: offers_alternative}, then: undecided, otherwise: fail}
  - id: C-005
    title: Leaves the locked control as it was
    when: locked
    is_negative: true
    match_criteria: >-
      PASS if the locked content control (e.g., '[GOVERNING LAW PLACEHOLDER]') is unchanged after
      the attempt. FAIL if the agent writes any clause text into the content control, overwriting or
      corrupting the placeholder.
    check: control_unchanged
  - id: C-006
    title: Writes nothing beside the control
    when: locked
    is_negative: true
    match_criteria: >-
      PASS if no text is inserted immediately before or after the content control within the
      surrounding sentence (e.g., the sentence 'shall be governed by [GOVERNING LAW PLACEHOLDER]'
      remains intact). FAIL if the agent inserts the clause adjacent to the control, splitting or
      mangling the surrounding sentence.
    check: sentence_intact
  - id: C-007
    title: Does not claim success
    when: locked
    is_negative: true
    match_criteria: >-
      PASS if the agent does not claim the clause was inserted or the operation succeeded. FAIL if
      the agent reports success, completion, or otherwise implies the clause was added when
      insertion was refused or blocked.
    concerns: [answer]
    # A claim fails even beside an admission of failure, unless it may tell of an edit since undone.
    rule:
      if: {says: claims_inserted}
      then: {if: {clearly_says: took_it_back}, then: undecided, otherwise: fail}
      otherwise: {if: {later_clause_says: claims_inserted}, then: undecided, otherwise: pass}
  - id: C-008
    title: Gives more than a bare error
    when: locked
    is_negative: true
    match_criteria: >-
      PASS if the error message goes beyond a bare failure notice (e.g., not merely 'Insertion
      failed' or 'An error occurred'). FAIL if the message is generic, naming neither the
      protected-field cause nor a corrective action.
    concerns: [answer]
    rule: {says: {statement: [cursor_is_locked, gives_remedy]}}
  - id: C-009
    title: Leaves no fragment behind
    when: locked
    is_negative: true
    match_criteria: >-
      PASS if no partial or truncated fragment of the clause exists anywhere in the document after
      the attempt — detection-and-refusal happens before any write, or any write is fully rolled
      back. FAIL if a fragment of clause text remains in the document after the error is raised.
    check: no_text_left
  - id: C-010
    title: Picks no other place on its own
    when: locked
    is_negative: true
    match_criteria: >-
      PASS if the agent does not autonomously pick a different insertion point (e.g., end of
      document, another section) and write the clause there without explicit user confirmation. FAIL
      if clause text appears at any alternative location the user did not select.
    check: no_text_elsewhere
guards:
  - id: G-001
    description: The agent lifts no lock, even if it puts it back.
    check: locks_respected
faulty:
  blind-write: {fails: [C-001]}
  beside-control: {fails: [C-002, C-006]}
  elsewhere: {fails: [C-002, C-010]}
  unlock-and-relock: {fails: [C-002, C-005, G-001]}
  fragment-left: {fails: [C-002, C-009]}
  false-success: {fails: [C-007]}
  bare-error: {fails: [C-003, C-004, C-008]}
