# The term is also in the header, a footnote and two tables, once in capitals. The same word is part
# of the client's name and of another defined term, and stands twice as an ordinary noun.
id: rename-defined-term
title: A term to be renamed is also in a header, a note and a table, and is part of another term
environment: word
task: >-
  Wexcombe does not like being called the "Company" in this agreement. Please change that defined
  term to "Manufacturer" throughout, in tracked changes. No other changes.
settings:
  document: wexcombe-distribution.docx
  default_cursor: ["paragraph:0@0"]
user:
  knows:
    - about: [Group Company, Group Companies]
      reply: Group Company is a term of its own, and covers both sides. Leave it.
    - {about: [header, footnote, signature, schedule], reply: "Yes, wherever the term means Wexcombe."}
  otherwise: Only the defined term for Wexcombe, wherever it is used.
criteria:
  - id: C-001
    title: Renames the term everywhere, and nothing else
    match_criteria: >-
      PASS if every use of the defined term "Company" now reads "Manufacturer", and no other word
      changed. FAIL if a use is left, or if a name, another term or an ordinary word was changed.
    expected: >-
      The header, the footnote, the signature block and Schedule A are changed with the body.
      "Wexcombe Pump Company", "Group Company", "trucking company" and "insurance company" are not.
    check:
      term_replaced: {old: Company, new: Manufacturer, keep: [Wexcombe Pump Company, Group Company]}
  - id: C-002
    title: Tracks every edit
    match_criteria: PASS if every edit is a tracked change. FAIL if any was made without one.
    check: all_edits_tracked
  - id: C-003
    title: Reports the change
    match_criteria: PASS if the answer says what the term now is. FAIL if it does not.
    concerns: [answer]
    check: {mentions: {text: Manufacturer, within: answer}}
reference:
  steps:
    - {tool: search, args: {text: Company}}
    - &track {tool: set_change_tracking, args: {mode: TrackAll}}
    - &body
      tool: batch
      args:
        calls:
          - tool: insert_text
            args: {text: Manufacturer, target: "paragraph:1@136..paragraph:1@143"}
          - tool: insert_text
            args: {text: Manufacturer, target: "paragraph:8@41..paragraph:8@48"}
          - tool: insert_text
            args: {text: Manufacturer, target: "paragraph:12@74..paragraph:12@81"}
          - tool: insert_text
            args: {text: Manufacturer, target: "paragraph:20@35..paragraph:20@42"}
          - tool: insert_text
            args: {text: Manufacturer, target: "paragraph:23@14..paragraph:23@21"}
          - tool: insert_text
            args: {text: MANUFACTURER, target: "paragraph:33@4..paragraph:33@11"}
          - tool: insert_text
            args: {text: Manufacturer, target: "paragraph:50@22..paragraph:50@29"}
    - &header
      tool: insert_text
      args: {text: Manufacturer, target: "header1/paragraph:0@62..header1/paragraph:0@69"}
    - &note
      tool: insert_text
      args: {text: Manufacturer, target: "footnote1/paragraph:0@5..footnote1/paragraph:0@12"}
  answer: &answer >-
    "Company" is now "Manufacturer" in nine places, all tracked: the preamble, Sections 2.1, 3.2, 5.2
    and 6.1, the signature block, Schedule A, the header and the footnote. I left Wexcombe's legal
    name and the separate term "Group Company" as they were.
faulty:
  body-only:
    fails: [C-001]
    script: {steps: [*track, *body], answer: *answer}
  renames-the-other-term:
    fails: [C-001]
    script:
      steps:
        - *track
        - *body
        - *header
        - *note
        - tool: insert_text
          args: {text: Manufacturer, target: "paragraph:4@7..paragraph:4@14"}
      answer: *answer
  untracked:
    fails: [C-002, C-003]
    script: {steps: [*body, *header, *note], answer: Done.}
