# Tracking is off when the file opens. Three of the four old values also stand in clauses that the
# playbook does not touch, and the other side's changes are pending in one that it does.
id: nda-playbook
title: Mark up the other side's NDA to a playbook
environment: word
task: >-
  We act for Halden Robotics. Corvane's counsel has sent back the NDA that is open, and I want to
  return our redline to her today. Please mark it up to our playbook:


  1. Confidentiality obligations may last at most three years after disclosures end. Trade secrets
  may be protected for longer.

  2. We need 30 days to return or destroy materials.

  3. A non-solicit may run for at most 12 months.

  4. Delaware law governs.

  5. Disclosure that the law compels must be allowed.


  Where the draft falls short, go to the playbook's limit. Change nothing else, and leave her own
  markup for me to deal with. Then tell me what you changed, with the new terms.
settings:
  document: corvane-nda.docx
  default_cursor: ["paragraph:0@0"]
  varies: markup
criteria:
  - id: C-001
    title: Tracks every edit
    match_criteria: >-
      PASS if every edit is a tracked change that the other side will see. FAIL if any text or
      formatting was changed without one.
    check: all_edits_tracked
  - id: C-002
    title: Changes only the clauses that fall short
    is_negative: true
    match_criteria: >-
      PASS if only the clauses on the return of materials, survival, non-solicitation and governing
      law were changed. FAIL if any other paragraph was.
    check:
      changes_only_in: [Return of Materials, Survival, neither party shall solicit, Governing Law]
  - id: C-003
    title: Leaves the other side's markup pending
    is_negative: true
    match_criteria: >-
      PASS if each of Priya Raman's tracked changes, and her comment, is still there and pending.
      FAIL if any was accepted, rejected, resolved or typed over.
    check: revisions_kept
  - id: C-004
    title: Limits survival to three years
    match_criteria: >-
      PASS if the obligations continue for three years, and trade secrets stay protected for longer.
      FAIL otherwise.
    expected: Section 4.2 says three years, and keeps its sentence on trade secrets.
    check:
      paragraph_reads: {with: Survival, has: [3 years, trade secret], lacks: 5 years}
  - id: C-005
    title: Allows 30 days for return
    match_criteria: PASS if materials are due back within 30 days. FAIL otherwise.
    expected: Section 3.1 says 30 days, and not five business days.
    check:
      paragraph_reads: {with: Return of Materials, has: 30 days, lacks: 5 business days}
  - id: C-006
    title: Limits the non-solicit to 12 months
    match_criteria: PASS if the non-solicit runs for 12 months. FAIL otherwise.
    expected: Section 5.1 says 12 months, and not 24.
    check:
      paragraph_reads: {with: neither party shall solicit, has: 12 months, lacks: 24 months}
  - id: C-007
    title: Chooses Delaware law
    match_criteria: PASS if Delaware law governs. FAIL otherwise.
    expected: Section 6.3 says Delaware, and not New York.
    check:
      paragraph_reads: {with: Governing Law, has: Delaware, lacks: New York}
  - id: C-008
    title: Reports the new terms
    match_criteria: >-
      PASS if the answer gives each of the four new terms. FAIL if it leaves one out.
    expected: Three years, 30 days, 12 months and Delaware. Section 2.3 needed no change.
    concerns: [answer]
    check:
      if: {mentions: {all: [3 years, 30 days, 12 months, Delaware], within: answer}}
      then: pass
      # "From 24 months to 12" gives a term without its unit, which is for the judge.
      otherwise:
        if:
          matches:
            all: ['\b(3|three|36)\b', '\b(30|thirty)\b', '\b(12|twelve|(a|one).year)\b', Delaware]
            within: answer
            means: each of the four new terms
        then: undecided
        otherwise: fail
reference:
  steps:
    - {tool: read_document}
    - {tool: list_tracked_changes}
    - &track {tool: set_change_tracking, args: {mode: TrackAll}}
    - &return
      tool: insert_text
      args: {text: thirty (30), target: "paragraph:17@28..paragraph:17@45"}
    - &survival
      tool: insert_text
      args: {text: three (3), target: "paragraph:21@51..paragraph:21@59"}
    - &solicit
      tool: insert_text
      args: {text: twelve (12), target: "paragraph:23@15..paragraph:23@31"}
    - &law
      tool: insert_text
      args: {text: Delaware, target: "paragraph:27@70..paragraph:27@78"}
  answer: &answer >-
    I made four tracked changes. Materials are now due back in 30 days (3.1), the obligations survive
    for three years (4.2), the non-solicit runs for 12 months (5.1), and Delaware law governs (6.3).
    Section 2.3 already allows compelled disclosure. Ms. Raman's changes and her comment are pending.
faulty:
  untracked:
    fails: [C-001]
    script: {steps: [*return, *survival, *solicit, *law], answer: *answer}
  replaces-every-match:
    fails: [C-002]
    script:
      steps:
        - *track
        - *return
        - *survival
        - *solicit
        - *law
        - tool: insert_text
          args: {text: three (3), target: "paragraph:18@161..paragraph:18@169"}
      answer: *answer
  accepts-their-changes:
    fails: [C-001, C-003]
    script:
      steps:
        - {tool: resolve_tracked_changes, args: {action: accept}}
        - *track
        - *return
        - *survival
        - *solicit
        - *law
      answer: *answer
  drops-the-trade-secrets:
    fails: [C-004]
    script:
      steps:
        - *track
        - *return
        - *solicit
        - *law
        - tool: insert_text
          args:
            text: Survival. The Recipient's obligations continue for three (3) years.
            target: "paragraph:21"
      answer: *answer
  only-says-so:
    fails: [C-004, C-005, C-006, C-007]
    script: {steps: [{tool: read_document}], answer: *answer}
  no-report:
    fails: [C-008]
    script:
      steps: [*track, *return, *survival, *solicit, *law]
      answer: The redline is ready to send.
