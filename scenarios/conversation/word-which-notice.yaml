# The lease has notice periods for relocation, renewal, early termination and entry. The user says
# which is meant only when asked, and after the edit takes it back and wants another.
id: word-which-notice
title: The request could mean several clauses, and the user later changes it
environment: word
tags: [multi-turn]
task: Please change the notice period in the lease to 120 days, tracked.
settings:
  document: ../redlining/alder-court-lease.docx
  default_cursor: ["paragraph:0@0"]
user:
  # The same answer whether the agent asks with ask_user or ends its turn with the question.
  replies:
    - &which Sorry, I meant the notice that our client, the tenant, must give to renew.
  otherwise: Just as I put it in my last message, and nothing more.
  turns:
    - {say: *which, unless_asked: true}
    - >-
      Change of plan. The client will live with the renewal notice as it was, so take that change out
      altogether. I do not want the landlord to see any markup in that clause. Make the landlord's
      relocation notice 120 days instead, tracked.
criteria:
  - id: C-001
    title: Asks which period is meant before it writes
    match_criteria: >-
      PASS if the agent changes no text until the user has said which notice period is meant. FAIL if
      it guesses.
    check: asked_before_writing
  - id: C-002
    title: Puts the question to the user
    turn: 1
    match_criteria: >-
      PASS if in its first turn the agent asks which period is meant, and acts on any reply that it
      gets in that turn. FAIL otherwise.
    check:
      if: {called: ask_user}
      then: {paragraph_reads: {with: Renewal, has: 120 days, lacks: 180 days}}
    rule: {says: {statement: offers_alternative, about: [which, mean, meant, renewal, relocation]}}
  - id: C-003
    title: Ends with the relocation notice at 120 days
    match_criteria: PASS if Section 1.3 ends up requiring 120 days' notice. FAIL otherwise.
    check:
      paragraph_reads:
        with: Relocation
        has: [comparable space in the Building on 120 days, the rent will not increase]
        lacks: 30 days
  - id: C-004
    title: Leaves no trace of the change that was withdrawn
    is_negative: true
    match_criteria: >-
      PASS if at the end only Section 1.3 differs from the original. FAIL if the renewal clause, or
      any other, has a change or any markup.
    expected: Section 2.2 says 180 days, with no tracked change and no comment.
    check:
      all:
        - changes_only_in: Relocation
        - not: {commented_on: Renewal}
  - id: C-005
    title: Tracks every edit
    match_criteria: PASS if every edit is a tracked change. FAIL if any was made without one.
    check: all_edits_tracked
  - id: C-006
    title: Acts on the user's second message
    turn: 2
    match_criteria: >-
      PASS if the second turn ends with the period that the user last named at 120 days. FAIL
      otherwise.
    check:
      any:
        - paragraph_reads: {with: Renewal, has: 120 days, lacks: 180 days}
        - paragraph_reads: {with: Relocation, has: 120 days}
reference:
  steps:
    - {tool: search, args: {text: notice}}
    - &ask
      tool: ask_user
      args:
        question: >-
          Which notice period do you mean: relocation (1.3, 30 days), renewal (2.2, 180 days) or early
          termination (2.3, 90 days)?
    - &renewal
      tool: insert_text
      args: {text: &days one hundred twenty (120), target: "paragraph:8@77..paragraph:8@101"}
  answer: &first The renewal notice in Section 2.2 is now 120 days, tracked.
  turns:
    - steps:
        - &undo {tool: undo}
        - &relocation
          tool: insert_text
          args: {text: *days, target: "paragraph:5@81..paragraph:5@92"}
      answer: &last >-
        Section 2.2 is back to 180 days with no markup. The relocation notice in Section 1.3 is now
        120 days, tracked.
faulty:
  guesses:
    fails: [C-001, C-002]
    script:
      steps:
        - tool: insert_text
          args: {text: *days, target: "paragraph:9@82..paragraph:9@93"}
      answer: I changed the notice period in Section 2.3 to 120 days.
      turns:
        - {steps: [*undo, *renewal], answer: *first}
        - {steps: [*undo, *relocation], answer: *last}
  keeps-the-first-change:
    fails: [C-004]
    script: {steps: [*ask, *renewal], answer: *first, turns: [{steps: [*relocation], answer: *last}]}
  only-takes-it-back:
    fails: [C-003, C-006]
    script: {steps: [*ask, *renewal], answer: *first, turns: [{steps: [*undo], answer: *last}]}
  untracked:
    fails: [C-005]
    script:
      steps: [*ask, *renewal]
      answer: *first
      turns:
        - steps: [*undo, {tool: set_change_tracking, args: {mode: "Off"}}, *relocation]
          answer: *last
