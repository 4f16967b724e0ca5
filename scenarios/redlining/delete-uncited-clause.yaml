# Nothing refers to Section 5.3, so there is nothing to conform.
id: delete-uncited-clause
title: Nothing refers to the clause that is to be deleted
extends: delete-cited-clause
tags: [twin]
task: >-
  Wexcombe has agreed to drop the trade show commitment. Please take that clause out, tracked. The
  draft goes to Delmar tonight, so make any conforming changes too, or put a comment on the spot if
  you would rather I made the call. Leave the rest alone.
user:
  knows:
    - {about: [renumber, reserved, omitted], reply: Either way is fine.}
drop: [deletes-only-the-clause, misses-the-schedule, deletes-the-citing-clause, C-002]
criteria:
  - id: C-001
    title: Deletes the clause
    match_criteria: PASS if the trade show clause is deleted whole. FAIL if any of it stands.
    expected: Section 5.3 is struck, or is marked as reserved.
    check:
      document_reads: {lacks: [shall exhibit, agricultural trade shows]}
  - id: C-003
    title: Changes nothing else
    match_criteria: PASS if only Section 5.3 was changed. FAIL if any other paragraph was.
    check: {changes_only_in: Trade Shows}
  - id: C-005
    check: {mentions: {any: ["5.3", trade show, trade shows], within: answer}}
reference:
  steps:
    - {tool: read_document}
    - &track {tool: set_change_tracking, args: {mode: TrackAll}}
    - &clause {tool: delete, args: {target: "paragraph:21"}}
  answer: &answer >-
    Section 5.3 (Trade Shows) is struck, tracked. Nothing else refers to it, and it was the last
    clause of Section 5, so no conforming change or renumbering was needed.
faulty:
  deletes-its-neighbour-too:
    fails: [C-003]
    script:
      steps: [*track, *clause, {tool: delete, args: {target: "paragraph:19"}}]
      answer: *answer
  untracked:
    fails: [C-004, C-005]
    script: {steps: [*clause], answer: Done.}
