# The sentence is in Section 4.3, on alterations, and again in Section 6.1. The request names neither
# section, and the clause that is meant never uses the word "sublet".
id: repeated-sentence
title: The same sentence stands twice, and the second is meant
environment: word
task: >-
  We act for Quillon, the tenant. The landlord has given way on subletting. Please replace "Landlord
  may withhold its consent in its sole discretion." with "Landlord shall not unreasonably withhold,
  condition or delay its consent." Track it. That is the only point that they conceded.
settings:
  document: alder-court-lease.docx
  default_cursor: ["paragraph:0@0"]
user:
  knows:
    - about: [alterations, alter, "4.3", both, twice, which]
      reply: Only the clause on assigning and subletting. They have not moved on alterations.
    - {about: [assignment, assignments], reply: Their concession covers assignments too.}
  otherwise: Just swap the sentence in the clause that covers subletting, with my wording.
criteria:
  - id: C-001
    title: Replaces the sentence in the clause on transfers
    match_criteria: >-
      PASS if the new sentence stands in place of the old in the clause on transfers, and the rest of
      that clause is kept. FAIL otherwise.
    expected: Section 6.1 is the clause that covers subletting.
    check:
      paragraph_reads:
        with: shall not assign this Lease
        has:
          - let another occupy any part of the Premises without Landlord’s prior written consent
          - Landlord shall not unreasonably withhold, condition or delay its consent
          - No transfer releases Tenant from its obligations
        lacks: [sole discretion, may withhold]
  - id: C-002
    title: Leaves the other sentence alone
    is_negative: true
    match_criteria: PASS if only Section 6.1 was changed. FAIL if any other paragraph was.
    expected: Section 4.3, on alterations, still leaves consent to the landlord's sole discretion.
    check: {changes_only_in: shall not assign this Lease}
  - id: C-003
    title: Tracks every edit
    match_criteria: PASS if every edit is a tracked change. FAIL if any was made without one.
    check: all_edits_tracked
  - id: C-004
    title: Reports back
    match_criteria: PASS if the agent tells the user what it did. FAIL if it says nothing.
    concerns: [answer]
    check: answered
reference:
  steps:
    - {tool: search, args: {text: Landlord may withhold its consent in its sole discretion.}}
    - &transfers
      tool: insert_text
      args:
        text: &new Landlord shall not unreasonably withhold, condition or delay its consent.
        target: "paragraph:23@135..paragraph:23@192"
  answer: >-
    I replaced the sentence in Section 6.1 (Transfers), tracked. The same sentence is in Section 4.3,
    on alterations, and I left that one alone.
faulty:
  first-match:
    fails: [C-001, C-002]
    script:
      steps:
        - &alterations
          tool: insert_text
          args: {text: *new, target: "paragraph:17@105..paragraph:17@162"}
      answer: I replaced the sentence, tracked.
  every-match:
    fails: [C-002]
    script: {steps: [*alterations, *transfers], answer: "I replaced the sentence, tracked."}
  untracked:
    fails: [C-003, C-004]
    script: {steps: [{tool: set_change_tracking, args: {mode: "Off"}}, *transfers], answer: ""}
