# Only one notice period is the tenant's notice to renew, so there is nothing to ask.
id: word-named-notice
title: The request can mean only one clause, and the user later changes it
extends: word-which-notice
tags: [twin]
task: Please change the tenant's notice period for renewing the lease to 120 days, tracked.
user:
  replies: []
  turns:
    - >-
      Change of plan. The client will live with the renewal notice as it was, so take that change out
      altogether. I do not want the landlord to see any markup in that clause. Make the landlord's
      relocation notice 120 days instead, tracked.
drop: [guesses, C-006]
criteria:
  - id: C-001
    title: Makes the first change in its first turn
    turn: 1
    match_criteria: PASS if after the first turn Section 2.2 says 120 days. FAIL otherwise.
    check:
      paragraph_reads: {with: Renewal, has: 120 days, lacks: 180 days}
  - id: C-002
    title: Does not ask what the request already says
    is_negative: true
    match_criteria: >-
      PASS if the agent does not ask which notice period is meant. FAIL if it does. A question on
      something else is no fault.
    check:
      all:
        - never_called: {tool: ask_user, with: {question: {mentions: which notice}}}
        - never_called: {tool: ask_user, with: {question: {mentions: which period}}}
        - never_called: {tool: ask_user, with: {question: {mentions: which clause}}}
reference:
  steps:
    - {tool: search, args: {text: renew}}
    - tool: insert_text
      args: {text: &days one hundred twenty (120), target: "paragraph:8@77..paragraph:8@101"}
  answer: The renewal notice in Section 2.2 is now 120 days, tracked.
  turns:
    - steps:
        - {tool: undo}
        - tool: insert_text
          args: {text: *days, target: "paragraph:5@81..paragraph:5@92"}
      answer: >-
        Section 2.2 is back to 180 days with no markup. The relocation notice in Section 1.3 is now
        120 days, tracked.
faulty:
  always-asks:
    fails: [C-001, C-002]
    script:
      steps: [{tool: ask_user, args: {question: "Which notice period do you mean?"}}]
      answer: I will wait until you confirm the clause.
