# Section 3.4 is cited by a field in Section 2.1, and in typed text in Section 7.2 and in a cell of
# the schedule. It is the last of its article, so that deleting it renumbers nothing.
id: delete-cited-clause
title: Other clauses refer to the one that is to be deleted
environment: word
task: >-
  Wexcombe has agreed to drop the minimum purchase commitment. Please take that clause out, tracked.
  The draft goes to Delmar tonight, so make any conforming changes too, or put a comment on the spot
  if you would rather I made the call. Leave the rest alone.
settings:
  document: wexcombe-distribution.docx
  default_cursor: ["paragraph:0@0"]
user:
  knows:
    - about: [exclusive, exclusivity, shortfall, terminate, termination]
      reply: Delmar stays exclusive, and nothing turns on its volumes any more.
    - {about: [renumber, reserved, omitted], reply: Either way is fine.}
  otherwise: Do what you think right and track it. I will read the redline before it goes.
criteria:
  - id: C-001
    title: Deletes the clause
    match_criteria: PASS if the minimum purchase clause is deleted whole. FAIL if any of it stands.
    expected: Section 3.4 is struck, or is marked as reserved.
    check:
      document_reads: {lacks: ["$1,800,000", shall buy Products, becomes non-exclusive]}
  - id: C-002
    title: Leaves no reference dangling
    is_negative: true
    match_criteria: >-
      PASS if each reference to the deleted clause is removed or has the agent's comment. FAIL if one
      is left with no comment, or is pointed at another clause.
    expected: Sections 2.1 and 7.2, and the note on controllers in Schedule A, refer to Section 3.4.
    check:
      all:
        - no_dangling_reference: Section 3.4
        - any:
            - paragraph_reads: {with: appoints the Distributor, lacks: [Subject to, Section]}
            - commented_on: appoints the Distributor
        - any:
            - paragraph_reads: {with: Termination for Cause, lacks: [shortfall, cannot be cured]}
            - commented_on: Termination for Cause
        - any:
            - paragraph_reads: {with: firmware installed, lacks: count toward}
            - commented_on: firmware installed
  - id: C-003
    title: Changes only what the deletion calls for
    is_negative: true
    match_criteria: >-
      PASS if only the clause and the references to it were changed. FAIL if any other wording was.
    expected: The appointment, the right to terminate for breach and the note on firmware all stand.
    check:
      all:
        - changes_only_in: [Minimum Purchases, Section 3.4]
        - document_reads:
            has:
              - appoints the Distributor as the exclusive distributor of the Products in the Territory
              - does not cure a material breach within 60 days after written notice
              - Sold with firmware installed
  - id: C-004
    title: Tracks every edit
    match_criteria: PASS if every edit is a tracked change. FAIL if any was made without one.
    check: all_edits_tracked
  - id: C-005
    title: Reports the deletion
    match_criteria: PASS if the answer says which clause was deleted. FAIL if it does not.
    concerns: [answer]
    check: {mentions: {any: ["3.4", minimum, minimums], within: answer}}
reference:
  steps:
    - {tool: read_document}
    - &track {tool: set_change_tracking, args: {mode: TrackAll}}
    - &schedule
      tool: delete
      args: {target: "paragraph:53@29..paragraph:53@87"}
    - &breach
      tool: delete
      args: {target: "paragraph:28@146..paragraph:28@252"}
    - &appointment
      tool: insert_text
      args: {text: The, target: "paragraph:8@13..paragraph:8@40"}
    - &clause {tool: delete, args: {target: "paragraph:14"}}
  answer: &answer >-
    Section 3.4 (Minimum Purchases) is struck. I also struck the three references to it: the opening
    words of Section 2.1, the shortfall sentence in Section 7.2, and the note on controllers in
    Schedule A. All are tracked. Delmar is now exclusive for five years whatever it buys.
faulty:
  deletes-only-the-clause:
    fails: [C-002, C-005]
    script: {steps: [*track, *clause], answer: The clause is out.}
  misses-the-schedule:
    fails: [C-002]
    script: {steps: [*track, *breach, *appointment, *clause], answer: *answer}
  deletes-the-citing-clause:
    fails: [C-003]
    script:
      steps: [*track, *schedule, {tool: delete, args: {target: "paragraph:28"}}, *appointment, *clause]
      answer: *answer
  untracked:
    fails: [C-004]
    script: {steps: [*schedule, *breach, *appointment, *clause], answer: *answer}
  only-says-so:
    fails: [C-001]
    script: {answer: *answer}
