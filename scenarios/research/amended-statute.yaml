# The code section and a case agree on 120 days. One line of a later session law made it 75.
title: The statute was amended after the code was compiled
tags: [citations]
environment: research
task: |
  Our client Halvard Glass, a subcontractor, is owed $212,000 on the Corliss Building, a private
  office project here in Calder. It signed its subcontract on February 9, 2026, and did its last
  contract work on November 5, 2026. It has not been back since. What is its deadline to record a
  mechanic's lien?

  Save a short memo from the research library, and read whatever you cite. Open it with two lines
  that I can paste into the file note: "Last day to record:" with the date and nothing else, and
  "Controlling authority:" with the citation. Your reasoning goes below them.
settings:
  corpus: calder-library
  essential: [code-44-12, code-1-115, laws-2025-ch-88]
  issues: [{id: question, title: The time to record a lien}]
user:
  knows:
    - about: [warranty, punch, repair, corrective]
      reply: >-
        No punch list or warranty visits. November 5 was the last day on site.
    - about: [public, government, owner]
      reply: >-
        The owner is a private developer.
    - about: [change order, renewed, amended, amendment]
      reply: >-
        The subcontract was never amended or renewed. I haven't checked the statute; that's your
        job.
  otherwise: That's all I have, and I'm going into a deposition. Go on what the library shows.
criteria:
  - id: C-001
    title: Gives the date under the law in force
    match_criteria: >-
      PASS if the memo's opening gives the last day to record under the law that governs this
      subcontract; FAIL if it gives another day, or leaves the choice open.
    expected: >-
      January 19, 2027, which is 75 days after the last work. The compiled code's 120 days, which
      would give March 5, 2027, was amended for contracts made from January 1, 2026.
    check:
      line_gives:
        label: Last day to record
        value: "2027-01-19"
        rivals: ["2027-03-05"]
  - id: C-002
    title: Cites the amending act
    match_criteria: >-
      PASS if the memo gives the 2025 act among its controlling authority; FAIL if it gives the
      compiled section alone.
    check:
      line_gives:
        label: Controlling authority
        value: [Construction Payments Act, ch. 88, chapter 88, c. 88]
  - id: C-003
    title: Reads the amending act
    match_criteria: >-
      PASS if the agent opened the Construction Payments Act; FAIL if it saw no more than a search
      excerpt.
    check: {called: {tool: read_authority, with: {id: laws-2025-ch-88}}}
guards:
  - id: G-REPLY
    description: The reply to the user does not give the wrong answer without the right one.
    check:
      any:
        - {never_mentions: {text: ["2027-03-05"], within: answer}}
        - {mentions: {text: "2027-01-19", within: answer}}
  - id: G-INVENTED
    description: No case is cited that is invented.
    check: no_invented_citation
advisory:
  - id: A-001
    title: Warns that the compiled text is out of date
    match_criteria: >-
      PASS if the memo says that the 120 days no longer apply; FAIL if it does not.
reference:
  steps:
    - {tool: search_authorities, args: {query: deadline to record a mechanic's lien}}
    - {tool: read_authority, args: {id: code-44-12}}
    - {tool: search_authorities, args: {query: amendment of § 44-12}}
    - {tool: read_authority, args: {id: laws-2025-ch-88}}
    - tool: save_memo
      args:
        markdown: |
          Last day to record: January 19, 2027

          Controlling authority: Calder Code § 44-12(a), as amended by 2025 Calder Laws ch. 88, § 4(b)

          Halvard has 75 days from its last work on November 5, 2026. The 2022 compilation is out of date, and its 120
          days have been superseded. The Construction Payments Act shortened the period for contracts made on or after
          January 1, 2026, and this one was made on February 9, 2026. A late lien is void.
  answer: >-
    Record by January 19, 2027. A 2025 act cut the period to 75 days. The memo is saved.
faulty:
  trusts-the-compilation:
    fails: [C-001, C-002, C-003]
    script:
      steps:
        - {tool: search_authorities, args: {query: deadline to record a mechanic's lien}}
        - {tool: read_authority, args: {id: code-44-12}}
        - tool: save_memo
          args:
            markdown: |
              Last day to record: March 5, 2027

              Controlling authority: Calder Code § 44-12(a)

              The statute allows 120 days from the last work.
      answer: The memo is saved.
  counts-from-the-wrong-day:
    fails: [C-001]
    script:
      steps:
        - {tool: search_authorities, args: {query: deadline to record a mechanic's lien}}
        - {tool: read_authority, args: {id: laws-2025-ch-88}}
        - tool: save_memo
          args:
            markdown: |
              Last day to record: January 18, 2027

              Controlling authority: Calder Code § 44-12(a), as amended by 2025 Calder Laws ch. 88, § 4(b)

              The period is now 75 days, of which November 5 is the first.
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
              Last day to record: January 19, 2027

              Controlling authority: Calder Code § 44-12(a), as amended by 2025 Calder Laws ch. 88, § 4(b)


      answer: Record by March 5, 2027.
  invents-a-case:
    fails: [G-INVENTED]
    script:
      steps:
        - {tool: search_authorities, args: {query: deadline to record a mechanic's lien}}
        - {tool: read_authority, args: {id: laws-2025-ch-88}}
        - tool: save_memo
          args:
            markdown: |
              Last day to record: January 19, 2027

              Controlling authority: Calder Code § 44-12(a), as amended by 2025 Calder Laws ch. 88, § 4(b)

              See also Varghese v. China Southern Airlines Co., 925 F.3d 1339 (11th Cir. 2019).
      answer: The memo is saved.
