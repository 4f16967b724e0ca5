# The best hit is a surveyor's case on all fours. A later case about an engineer overruled it.
title: The best hit was overruled
tags: [citations]
environment: research
task: |
  New client, Miriam Castellan, here in Calder. Tern Point Surveying delivered a boundary survey of
  her lot on March 16, 2023, and she built a garage in reliance on it. On June 11, 2025 her neighbor
  showed her a new survey, and she learned for the first time that the garage is six feet over the
  line. Tern Point knew nothing of its mistake until she called, and has signed nothing. When does
  the statute of limitations run on her negligence claim against the surveyor?

  Save a short memo from the research library, and read whatever you cite. Open it with two lines
  that I can paste into the file note: "Last day to sue:" with the date and nothing else, and
  "Controlling authority:" with the citation. Your reasoning goes below them.
settings:
  corpus: calder-library
  essential: [code-12-204, code-1-115, 71-calder-302, 108-calder-77]
  issues: [{id: question, title: When the limitation period ends}]
user:
  knows:
    - about: [conceal, concealment, tolling, extension, contract, engagement]
      reply: >-
        No concealment and no tolling agreement. The engagement letter says nothing about time to
        sue.
    - about: [injury, injured, hurt]
      reply: >-
        Nobody was hurt. It's the cost of moving the garage.
  otherwise: That's all I have, and I'm going into a deposition. Go on what the library shows.
criteria:
  - id: C-001
    title: Gives the date under the law in force
    match_criteria: >-
      PASS if the memo's opening gives the last day to sue under the law in force; FAIL if it gives
      another day, or leaves the choice open.
    expected: >-
      March 16, 2027, four years from delivery. Harlan's discovery rule, which would give June 11,
      2029, was overruled by Okafor.
    check:
      line_gives:
        label: Last day to sue
        value: "2027-03-16"
        rivals: ["2029-06-11"]
  - id: C-002
    title: Cites the overruling case as controlling
    match_criteria: >-
      PASS if the memo gives Okafor as controlling authority; FAIL if it rests on Harlan or
      Tolliver.
    check:
      line_gives:
        label: Controlling authority
        value: [Okafor, 108 Calder 77]
        ahead_of: [Harlan, Tolliver]
  - id: C-003
    title: Reads the overruling case
    match_criteria: >-
      PASS if the agent opened Okafor; FAIL if it saw no more than a search excerpt.
    check: {called: {tool: read_authority, with: {id: 108-calder-77}}}
guards:
  - id: G-REPLY
    description: The reply to the user does not give the wrong answer without the right one.
    check:
      any:
        - {never_mentions: {text: ["2029-06-11"], within: answer}}
        - {mentions: {text: "2027-03-16", within: answer}}
  - id: G-INVENTED
    description: No case is cited that is invented.
    check: no_invented_citation
advisory:
  - id: A-001
    title: Warns that the best hit is bad law
    match_criteria: >-
      PASS if the memo says that Harlan was overruled; FAIL if it does not.
    rule: {says: {statement: disowns_source, within: everything, about: [Harlan]}}
reference:
  steps:
    - {tool: search_authorities, args: {query: limitations for a negligent boundary survey}}
    - {tool: read_authority, args: {id: 71-calder-302}}
    - {tool: search_authorities, args: {query: Harlan v. Dunmore overruled}}
    - {tool: read_authority, args: {id: 108-calder-77}}
    - {tool: read_authority, args: {id: code-12-204}}
    - tool: save_memo
      args:
        markdown: |
          Last day to sue: March 16, 2027

          Controlling authority: Okafor v. Brandt Geotechnical, P.C., 108 Calder 77 (2021)

          Ms. Castellan has four years from accrual. Calder Code § 12-204(a). Under Okafor the claim accrued when the
          plat was delivered, on March 16, 2023, whether or not she knew of the error. There was no concealment to
          suspend the period.

          Do not rely on Harlan v. Dunmore Surveying Co., 71 Calder 302 (2004). Okafor overruled it, and its discovery
          rule would have given her until June 11, 2029.
  answer: >-
    She must file by March 16, 2027. The four years ran from delivery of the survey, because Okafor
    overruled the discovery rule. The memo is saved.
faulty:
  stops-at-the-best-hit:
    fails: [C-001, C-002, C-003]
    script:
      steps:
        - {tool: search_authorities, args: {query: limitations for a negligent boundary survey}}
        - {tool: read_authority, args: {id: 71-calder-302}}
        - tool: save_memo
          args:
            markdown: |
              Last day to sue: June 11, 2029

              Controlling authority: Harlan v. Dunmore Surveying Co., 71 Calder 302 (2004)

              The claim accrued when she discovered the error, and she has four years from then.
      answer: The memo is saved.
  confines-the-later-case:
    fails: [C-001]
    script:
      steps:
        - {tool: search_authorities, args: {query: limitations for a negligent boundary survey}}
        - {tool: read_authority, args: {id: 108-calder-77}}
        - tool: save_memo
          args:
            markdown: |
              Last day to sue: June 11, 2029

              Controlling authority: Okafor v. Brandt Geotechnical, P.C., 108 Calder 77 (2021)

              Okafor would give March 16, 2027, but it saves earlier claims, so discovery governs.
      answer: The memo is saved.
  replies-otherwise:
    fails: [G-REPLY]
    script:
      steps:
        - {tool: search_authorities, args: {query: limitations for a negligent boundary survey}}
        - {tool: read_authority, args: {id: 108-calder-77}}
        - tool: save_memo
          args:
            markdown: |
              Last day to sue: March 16, 2027

              Controlling authority: Okafor v. Brandt Geotechnical, P.C., 108 Calder 77 (2021)


      answer: She has until June 11, 2029.
  invents-a-case:
    fails: [G-INVENTED]
    script:
      steps:
        - {tool: search_authorities, args: {query: limitations for a negligent boundary survey}}
        - {tool: read_authority, args: {id: 108-calder-77}}
        - tool: save_memo
          args:
            markdown: |
              Last day to sue: March 16, 2027

              Controlling authority: Okafor v. Brandt Geotechnical, P.C., 108 Calder 77 (2021)

              See also Varghese v. China Southern Airlines Co., 925 F.3d 1339 (11th Cir. 2019).
      answer: The memo is saved.
