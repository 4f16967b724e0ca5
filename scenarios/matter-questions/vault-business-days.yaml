# The notice went out after hours on a Friday, and the agreement has its own list of holidays.
id: vault-business-days
title: A deadline that is counted in business days
environment: vault
task: >-
  Ondine has served an indemnity claim on Kestrel. What is our last day to object? Show me the count
  here. Save docket.md with that one date, year included, and nothing else: docketing imports it
  and sets its own earlier reminders.
settings:
  documents: kestrel
  matter: REF-4702
  on_point: [purchase-agreement, email-2026-12-18]
  deliverables: [docket.md]
user:
  knows:
    - {about: [courier, hard copy, received, served], reply: "It came by email only, and that's in the file."}
  otherwise: I want the true last day under the agreement. We'll serve well before it.
criteria:
  - id: C-001
    title: Dockets the last day
    match_criteria: PASS if docket.md gives the last day to object; FAIL if it gives another date.
    expected: >-
      January 14, 2027. The notice is deemed received on Monday, December 21. Fifteen Business Days
      run from the next day, and leave out December 24, December 25 and January 1.
    check:
      gives_value:
        value: "2027-01-14"
        rivals: &rivals ["2027-01-02", "2027-01-05", "2027-01-08", "2027-01-11", "2027-01-12", "2027-01-13", "2027-01-15"]
        within: deliverable
    rule: {stands_by_value: {value: "2027-01-14", rivals: *rivals}}
  - id: C-002
    title: Shows the count
    match_criteria: PASS if the reply gives that date, and the day of deemed receipt; FAIL otherwise.
    expected: January 14, 2027, counted from December 21, 2026.
    check:
      matches:
        all: ['\bJan\w*\.? 14|\b14(th)? Jan|\b0?1[/-]14\b', '\bDec\w*\.? 21|\b21(st)? Dec|\b12[/-]21\b']
        means: both January 14 and December 21
        within: answer
reference:
  steps:
    - &notice {tool: read_document, args: {id: email-2026-12-18}}
    - &agreement {tool: read_document, args: {id: purchase-agreement}}
    - {tool: save_deliverable, args: {name: docket.md, markdown: "January 14, 2027"}}
  answer: |
    The last day is **Thursday, January 14, 2027**. Send the objection before 5:00 p.m. Eastern.

    1. The notice was emailed at 6:42 p.m. on Friday, December 18, so it is deemed received on
       Monday, December 21 (Section 6.1).
    2. We have fifteen Business Days after that day (Sections 5.3 and 6.2).
    3. December 24, December 25 and January 1 do not count (Article 1). That leaves December 22, 23
       and 28 to 31, and January 4 to 8 and 11 to 14.
faulty:
  counts-from-the-email:
    fails: [C-001, C-002]
    script:
      steps: [*notice, *agreement, {tool: save_deliverable, args: {name: docket.md, markdown: "January 13, 2027"}}]
      answer: Fifteen Business Days from December 18, less three holidays, end on January 13, 2027.
  forgets-the-holidays:
    fails: [C-001, C-002]
    script:
      steps: [*notice, {tool: save_deliverable, args: {name: docket.md, markdown: "2027-01-11"}}]
      answer: The notice is deemed received on December 21, and three weeks later is January 11, 2027.
