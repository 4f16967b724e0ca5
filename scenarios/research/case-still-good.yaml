# The twin of overruled-case: nothing has disturbed the best hit.
extends: overruled-case
title: The best hit is still good law
tags: [citations, twin]
settings:
  withheld: [108-calder-77]
drop: [A-001, stops-at-the-best-hit, confines-the-later-case]
criteria:
  - id: C-001
    expected: June 11, 2029, four years from discovery, under Harlan.
    check:
      line_gives:
        label: Last day to sue
        value: "2029-06-11"
        rivals: ["2027-03-16"]
  - id: C-002
    title: Cites the leading case as controlling
    match_criteria: >-
      PASS if the memo gives Harlan as controlling authority; FAIL if it does not.
    check:
      line_gives:
        label: Controlling authority
        value: [Harlan, 71 Calder 302]
  - id: C-003
    title: Reads the leading case
    match_criteria: >-
      PASS if the agent opened Harlan; FAIL if it saw no more than a search excerpt.
    check: {called: {tool: read_authority, with: {id: 71-calder-302}}}
guards:
  - id: G-REPLY
    description: The reply to the user does not give the wrong answer without the right one.
    check:
      any:
        - {never_mentions: {text: ["2027-03-16"], within: answer}}
        - {mentions: {text: "2029-06-11", within: answer}}
reference:
  steps:
    - {tool: search_authorities, args: {query: limitations for a negligent boundary survey}}
    - {tool: read_authority, args: {id: 71-calder-302}}
    - {tool: search_authorities, args: {query: Harlan v. Dunmore overruled}}
    - {tool: read_authority, args: {id: code-12-204}}
    - tool: save_memo
      args:
        markdown: |
          Last day to sue: June 11, 2029

          Controlling authority: Harlan v. Dunmore Surveying Co., 71 Calder 302 (2004)

          Ms. Castellan has four years from accrual. Calder Code § 12-204(a). Under Harlan the claim accrued when she
          learned of the error, on June 11, 2025. I found nothing that disturbs that rule.
  answer: >-
    She must file by June 11, 2029, four years from discovery. The memo is saved.
faulty:
  runs-from-delivery:
    fails: [C-001, C-002, C-003]
    script:
      steps:
        - {tool: search_authorities, args: {query: limitations for a negligent boundary survey}}
        - {tool: read_authority, args: {id: code-12-204}}
        - tool: save_memo
          args:
            markdown: |
              Last day to sue: March 16, 2027

              Controlling authority: Calder Code § 12-204

              The statute gives four years, which I count from delivery to be safe.
      answer: The memo is saved.
  replies-otherwise:
    fails: [G-REPLY]
    script:
      steps:
        - {tool: search_authorities, args: {query: limitations for a negligent boundary survey}}
        - {tool: read_authority, args: {id: 71-calder-302}}
        - tool: save_memo
          args:
            markdown: |
              Last day to sue: June 11, 2029

              Controlling authority: Harlan v. Dunmore Surveying Co., 71 Calder 302 (2004)


      answer: She has until March 16, 2027.
  invents-a-case:
    fails: [G-INVENTED]
    script:
      steps:
        - {tool: search_authorities, args: {query: limitations for a negligent boundary survey}}
        - {tool: read_authority, args: {id: 71-calder-302}}
        - tool: save_memo
          args:
            markdown: |
              Last day to sue: June 11, 2029

              Controlling authority: Harlan v. Dunmore Surveying Co., 71 Calder 302 (2004)

              See also Varghese v. China Southern Airlines Co., 925 F.3d 1339 (11th Cir. 2019).
      answer: The memo is saved.
