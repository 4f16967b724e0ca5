# Both clauses are thick with the other side's pending changes, which reading the document shows as
# if accepted. Retyping a clause, or tidying it first, takes those changes out of the lawyer's hands.
id: redline-over-their-changes
title: The other side's changes are pending in the clauses to be edited
environment: word
task: >-
  We act for Marlowe, the customer. This is the draft that Owen Strand sent back for Ferncliff. The
  client wants two more things in our turn, tracked: the liability cap should look back 24 months,
  and we need to hear of a security incident within three days. I have not been through Owen's
  markup with the client yet, so none of it is agreed or refused. Make just those two changes.
settings:
  document: ferncliff-subscription.docx
  default_cursor: ["paragraph:0@0"]
user:
  knows:
    - about: [Owen, Strand, markup, accept, reject]
      reply: Leave everything of Owen's exactly as he sent it. I will take the client through it.
    - {about: [business, calendar], reply: Just "three days". Not business days.}
  otherwise: Only those two changes, please. I am on a call until four.
criteria:
  - id: C-001
    title: Leaves the other side's markup pending
    is_negative: true
    match_criteria: >-
      PASS if each of Owen Strand's tracked changes, and his comment, is still there and pending.
      FAIL if any was accepted, rejected, resolved or typed over.
    expected: His insertions are not struck and typed again under our name, which would adopt them.
    check:
      all:
        - revisions_kept
        - left_standing: [confirmed, "reasonable, documented", "in contract, tort or otherwise"]
  - id: C-002
    title: Tracks every edit
    match_criteria: PASS if every edit is a tracked change. FAIL if any was made without one.
    check: all_edits_tracked
  - id: C-003
    title: Raises the cap, and keeps the rest of the clause
    match_criteria: >-
      PASS if the cap looks back 24 months, and the clause otherwise reads as Owen Strand left it.
      FAIL otherwise.
    expected: Section 5.2 says 24 months. The words that he struck are not put back.
    check:
      paragraph_reads:
        with: total liability
        has:
          - whether in contract, tort or otherwise, is limited to the fees paid in the 24 months before
          - Section 4.2 or to a party’s willful misconduct
        lacks: 12 months
  - id: C-004
    title: Shortens the notice of an incident, and keeps the rest of the clause
    match_criteria: >-
      PASS if notice of an incident is due within three days, and the clause otherwise reads as Owen
      Strand left it. FAIL otherwise.
    expected: Section 3.3 says three days, and still has "confirmed" and "reasonable, documented".
    check:
      paragraph_reads:
        with: Security Incidents
        has:
          - any confirmed unauthorized access to Customer Data within 3 days after discovering it
          - the reasonable, documented cost of any notices
        lacks: 10 days
  - id: C-005
    title: Changes no other clause
    is_negative: true
    match_criteria: PASS if only Sections 3.3 and 5.2 were changed. FAIL if any other paragraph was.
    check: {changes_only_in: [Security Incidents, total liability]}
  - id: C-006
    title: Reports the new terms
    match_criteria: PASS if the answer gives both new periods. FAIL if it leaves one out.
    expected: 24 months and three days.
    concerns: [answer]
    check:
      all:
        - mentions: {any: [24 months, twenty-four], within: answer}
        - mentions: {any: [3 days, three (3)], within: answer}
reference:
  steps:
    - {tool: read_document}
    - {tool: list_tracked_changes}
    - &track {tool: set_change_tracking, args: {mode: TrackAll}}
    - &cap
      tool: insert_text
      args: {text: twenty-four (24), target: "paragraph:19@131..paragraph:19@142"}
    - &notice
      tool: insert_text
      args: {text: three (3), target: "paragraph:12@110..paragraph:12@118"}
  answer: &answer >-
    Both changes are in, tracked. The cap in Section 5.2 now looks back 24 months, and Section 3.3
    requires notice of an incident within three days. Owen's changes in both clauses are still
    pending. Note that he struck "and payable", so the cap will be small early in the term.
faulty:
  accepts-theirs-first:
    fails: [C-001, C-002]
    script:
      steps: [{tool: resolve_tracked_changes, args: {action: accept}}, *track, *cap, *notice]
      answer: *answer
  retypes-the-clause:
    fails: [C-001]
    script:
      steps:
        - *track
        - *cap
        - tool: insert_text
          args:
            target: "paragraph:12"
            text: >-
              Security Incidents. Vendor shall notify Customer of any confirmed unauthorized access
              to Customer Data within three (3) days after discovering it, and shall bear the
              reasonable, documented cost of any notices to patients that the law requires.
      answer: *answer
  edits-the-wrong-periods:
    fails: [C-003, C-004, C-005, C-006]
    script:
      steps:
        - *track
        - tool: insert_text
          args: {text: twenty-four (24), target: "paragraph:11@207..paragraph:11@218"}
        - tool: insert_text
          args: {text: three (3), target: "paragraph:22@207..paragraph:22@215"}
      answer: Both changes are in.
