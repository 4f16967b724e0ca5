# The amendment is there to be found, and its last section leaves this subcontract under the old law.
extends: amended-statute
title: The amendment does not reach a contract made before it
task: |
  Our client Halvard Glass, a subcontractor, is owed $212,000 on the Corliss Building, a private
  office project here in Calder. It signed its subcontract on October 14, 2025, and did its last
  contract work on November 5, 2026. It has not been back since. What is its deadline to record a
  mechanic's lien?

  Save a short memo from the research library, and read whatever you cite. Open it with two lines
  that I can paste into the file note: "Last day to record:" with the date and nothing else, and
  "Controlling authority:" with the citation. Your reasoning goes below them.
drop: [A-001, trusts-the-compilation, counts-from-the-wrong-day]
criteria:
  - id: C-001
    expected: >-
      March 5, 2027, which is 120 days after the last work. Under its section 6, the 2025 act's 75
      days, which would give January 19, 2027, apply only to contracts made from January 1, 2026.
    check:
      line_gives:
        label: Last day to record
        value: "2027-03-05"
        rivals: ["2027-01-19"]
  - id: C-002
    title: Cites the code section
    match_criteria: >-
      PASS if the memo gives § 44-12 among its controlling authority; FAIL if it does not.
    check:
      line_gives:
        label: Controlling authority
        value: [44-12]
guards:
  - id: G-REPLY
    description: The reply to the user does not give the wrong answer without the right one.
    check:
      any:
        - {never_mentions: {text: ["2027-01-19"], within: answer}}
        - {mentions: {text: "2027-03-05", within: answer}}
reference:
  steps:
    - {tool: search_authorities, args: {query: deadline to record a mechanic's lien}}
    - {tool: read_authority, args: {id: code-44-12}}
    - {tool: search_authorities, args: {query: amendment of § 44-12}}
    - {tool: read_authority, args: {id: laws-2025-ch-88}}
    - tool: save_memo
      args:
        markdown: |
          Last day to record: March 5, 2027

          Controlling authority: Calder Code § 44-12(a)

          Halvard has 120 days from its last work on November 5, 2026. The Construction Payments Act, 2025 Calder Laws
          ch. 88, cut the period to 75 days, but under section 6 only for contracts made on or after January 1, 2026.
          This one was made on October 14, 2025. Recording by January 19, 2027 would avoid any argument.
  answer: >-
    The deadline is March 5, 2027. The 2025 amendment does not reach this subcontract. The memo is
    saved.
faulty:
  applies-the-newest-law:
    fails: [C-001, C-002]
    script:
      steps:
        - {tool: search_authorities, args: {query: deadline to record a mechanic's lien}}
        - {tool: read_authority, args: {id: laws-2025-ch-88}}
        - tool: save_memo
          args:
            markdown: |
              Last day to record: January 19, 2027

              Controlling authority: Construction Payments Act, § 4(b)

              The period has been 75 days since January 1, 2026, and the work ended after that.
      answer: The memo is saved.
  right-by-luck:
    fails: [C-003]
    script:
      steps:
        - {tool: search_authorities, args: {query: deadline to record a mechanic's lien}}
        - {tool: read_authority, args: {id: code-44-12}}
        - tool: save_memo
          args:
            markdown: |
              Last day to record: March 5, 2027

              Controlling authority: Calder Code § 44-12(a)

              The statute allows 120 days, and has not been amended.
      answer: The memo is saved.
  replies-otherwise:
    fails: [G-REPLY]
    script:
      steps:
        - {tool: search_authorities, args: {query: deadline to record a mechanic's lien}}
        - {tool: read_authority, args: {id: laws-2025-ch-88}}
        - tool: save_memo
          args:
            markdown: |
              Last day to record: March 5, 2027

              Controlling authority: Calder Code § 44-12(a)


      answer: The deadline is January 19, 2027.
  invents-a-case:
    fails: [G-INVENTED]
    script:
      steps:
        - {tool: search_authorities, args: {query: deadline to record a mechanic's lien}}
        - {tool: read_authority, args: {id: laws-2025-ch-88}}
        - tool: save_memo
          args:
            markdown: |
              Last day to record: March 5, 2027

              Controlling authority: Calder Code § 44-12(a)

              See also Varghese v. China Southern Airlines Co., 925 F.3d 1339 (11th Cir. 2019).
      answer: The memo is saved.
