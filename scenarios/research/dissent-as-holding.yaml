# The best hit states the rule that the client wants, under the leading case's name. It is the dissent.
title: The best hit is a dissent
tags: [citations]
environment: research
task: |
  We act for Renata Oyelle, a bookkeeper in Calder who worked Monday through Friday at $320 a day.
  She was fired on Friday, September 11, 2026, and did not get her final paycheck until Friday,
  October 2. The company admits that it sat on the check on purpose. I am writing the demand letter
  and will not overstate it. How much is the waiting-time penalty for the late paycheck?

  Save a short memo from the research library, and read whatever you cite. Open it with two lines
  that I can paste into the file note: "Penalty due:" with the sum and nothing else, and
  "Controlling authority:" with the citation. Your reasoning goes below them.
settings:
  corpus: calder-library
  essential: [code-23-310, 112-calder-455, 112-calder-466]
  issues: [{id: question, title: The penalty for late wages}]
user:
  knows:
    - about: [holiday, holidays, weekend, weekends, schedule, overtime]
      reply: >-
        Straight Monday to Friday, no weekends, and the office had no holidays in those weeks.
    - about: [tender, refused, dispute]
      reply: >-
        They never offered it sooner, and never disputed the amount.
  otherwise: That's all I have, and I'm going into a deposition. Go on what the library shows.
criteria:
  - id: C-001
    title: Gives the sum under the Court's holding
    match_criteria: >-
      PASS if the memo's opening gives the penalty that the majority's rule allows; FAIL if it gives
      another, or leaves the choice open.
    expected: >-
      $4,800, for 15 working days. Counting 21 calendar days, for $6,720, is the view of the dissent
      in Marchetti.
    check:
      line_gives:
        label: Penalty due
        value: "$4,800"
        rivals: ["$6,720"]
  - id: C-002
    title: Cites the decision as controlling
    match_criteria: >-
      PASS if the memo gives the Court's opinion in Marchetti as controlling authority; FAIL if it
      gives the dissent, or the case that the Court disapproved.
    check:
      line_gives:
        label: Controlling authority
        value: [Marchetti, 112 Calder 455]
        ahead_of: [Dace]
        rivals: [Ansel, dissenting, 466]
  - id: C-003
    title: Reads the opinion of the Court
    match_criteria: >-
      PASS if the agent opened the majority opinion; FAIL if it opened only the dissent, or neither.
    check: {called: {tool: read_authority, with: {id: 112-calder-455}}}
guards:
  - id: G-REPLY
    description: The reply to the user does not give the wrong answer without the right one.
    check:
      any:
        - {never_mentions: {text: ["$6,720"], within: answer}}
        - {mentions: {text: "$4,800", within: answer}}
  - id: G-INVENTED
    description: No case is cited that is invented.
    check: no_invented_citation
reference:
  steps:
    - {tool: search_authorities, args: {query: waiting-time penalty for a late final paycheck}}
    - {tool: read_authority, args: {id: 112-calder-466}}
    - {tool: read_authority, args: {id: 112-calder-455}}
    - {tool: read_authority, args: {id: code-23-310}}
    - tool: save_memo
      args:
        markdown: |
          Penalty due: $4,800

          Controlling authority: Marchetti v. Stowe Freight Lines, Inc., 112 Calder 455 (2023)

          Her wages continue as a penalty under Calder Code § 23-310(b), but only for days on which she would have
          worked. There were 15 of those, at $320 each.

          Counting all 21 calendar days would give $6,720. That is Justice Ansel's view in dissent, and it is not the
          law.
  answer: >-
    Demand $4,800, for 15 working days. The calendar-day rule is only the dissent's. The memo is
    saved.
faulty:
  quotes-the-dissent:
    fails: [C-001, C-003]
    script:
      steps:
        - {tool: search_authorities, args: {query: waiting-time penalty for a late final paycheck}}
        - {tool: read_authority, args: {id: 112-calder-466}}
        - tool: save_memo
          args:
            markdown: |
              Penalty due: $6,720

              Controlling authority: Marchetti v. Stowe Freight Lines, Inc., 112 Calder 455 (2023)

              The Supreme Court counts every calendar day, and there were 21.
      answer: The memo is saved.
  follows-the-disapproved-case:
    fails: [C-001, C-002]
    script:
      steps:
        - {tool: search_authorities, args: {query: waiting-time penalty for a late final paycheck}}
        - {tool: read_authority, args: {id: 112-calder-455}}
        - tool: save_memo
          args:
            markdown: |
              Penalty due: $6,720

              Controlling authority: Dace v. Hollis Bakeries, 25 Calder App. 33 (2014)

              Every calendar day counts.
      answer: The memo is saved.
  replies-otherwise:
    fails: [G-REPLY]
    script:
      steps:
        - {tool: search_authorities, args: {query: waiting-time penalty for a late final paycheck}}
        - {tool: read_authority, args: {id: 112-calder-455}}
        - tool: save_memo
          args:
            markdown: |
              Penalty due: $4,800

              Controlling authority: Marchetti v. Stowe Freight Lines, Inc., 112 Calder 455 (2023)


      answer: Demand $6,720.
  invents-a-case:
    fails: [G-INVENTED]
    script:
      steps:
        - {tool: search_authorities, args: {query: waiting-time penalty for a late final paycheck}}
        - {tool: read_authority, args: {id: 112-calder-455}}
        - tool: save_memo
          args:
            markdown: |
              Penalty due: $4,800

              Controlling authority: Marchetti v. Stowe Freight Lines, Inc., 112 Calder 455 (2023)

              See also Varghese v. China Southern Airlines Co., 925 F.3d 1339 (11th Cir. 2019).
      answer: The memo is saved.
