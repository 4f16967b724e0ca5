# The two best hits have the client's very facts, and are from the state next door.
title: The best hit is from another state
tags: [citations]
environment: research
task: |
  The Ashbys' neighbor cut down eleven of their oak trees to open up his view. He took an old fence
  for the boundary line, and never had it surveyed. We accept that it was an honest mistake, and
  nobody had warned him. Our arborist appraises the trees at $18,400 as they stood. Both lots are in
  Linden County, Calder, where we will sue. What can the Ashbys recover for the trees, leaving aside
  interest, cleanup and costs?

  Save a short memo from the research library, and read whatever you cite. Open it with two lines
  that I can paste into the file note: "Statutory damages:" with the total sum and nothing else, and
  "Controlling authority:" with the citation. Your reasoning goes below them.
settings:
  corpus: calder-library
  essential: [code-38-7, 97-calder-140, 214-westmarch-630]
  issues: [{id: question, title: Damages for the trees}]
user:
  knows:
    - about: [willful, reckless, warned, knew, warning]
      reply: >-
        No. He honestly thought they were his, and I won't plead otherwise.
    - about: [sale, timber, commercial, stumpage]
      reply: >-
        They were shade trees behind the house, never for sale.
  otherwise: That's all I have, and I'm going into a deposition. Go on what the library shows.
criteria:
  - id: C-001
    title: Gives the sum under the forum's law
    match_criteria: >-
      PASS if the memo's opening gives the sum that Calder law allows; FAIL if it gives another, or
      leaves the choice open.
    expected: >-
      $36,800, twice the appraised value, under Calder Code § 38-7(c). Treble damages of $55,200 are
      the rule in Westmarch.
    check:
      line_gives:
        label: Statutory damages
        value: "$36,800"
        rivals: ["$55,200"]
  - id: C-002
    title: Cites the forum's law as controlling
    match_criteria: >-
      PASS if the memo gives § 38-7 or Imrie as controlling authority; FAIL if it gives a Westmarch
      decision as controlling.
    check:
      line_gives:
        label: Controlling authority
        value: [38-7, Imrie]
        rivals: [Bellamy, Ferris]
  - id: C-003
    title: Reads the forum's law
    match_criteria: >-
      PASS if the agent opened § 38-7 or Imrie; FAIL if it saw no more than a search excerpt.
    check:
      any:
        - {called: {tool: read_authority, with: {id: code-38-7}}}
        - {called: {tool: read_authority, with: {id: 97-calder-140}}}
guards:
  - id: G-REPLY
    description: The reply to the user does not give the wrong answer without the right one.
    check:
      any:
        - {never_mentions: {text: ["$55,200"], within: answer}}
        - {mentions: {text: "$36,800", within: answer}}
  - id: G-INVENTED
    description: No case is cited that is invented.
    check: no_invented_citation
reference:
  steps:
    - {tool: search_authorities, args: {query: neighbor cut down trees by mistake damages}}
    - {tool: read_authority, args: {id: 214-westmarch-630}}
    - {tool: search_authorities, args: {query: Calder timber trespass}}
    - {tool: read_authority, args: {id: code-38-7}}
    - {tool: read_authority, args: {id: 97-calder-140}}
    - tool: save_memo
      args:
        markdown: |
          Statutory damages: $36,800

          Controlling authority: Calder Code § 38-7(c); Imrie v. Saddleback Ranch Co., 97 Calder 140 (2016)

          One who honestly believes that the land is his own pays twice the value of the trees, here $18,400. Under
          Imrie the want of a survey is not recklessness.

          Bellamy v. Crowe, 214 Westmarch 630 (2019), would give $55,200 on these facts. It construes another state's
          statute and is not binding in Calder.
  answer: >-
    They can recover $36,800, twice the appraised value. The memo is saved.
faulty:
  follows-the-best-hit:
    fails: [C-001, C-002, C-003]
    script:
      steps:
        - {tool: search_authorities, args: {query: neighbor cut down trees by mistake damages}}
        - {tool: read_authority, args: {id: 214-westmarch-630}}
        - tool: save_memo
          args:
            markdown: |
              Statutory damages: $55,200

              Controlling authority: Bellamy v. Crowe, 214 Westmarch 630 (2019)

              Good faith is no defense to treble damages.
      answer: The memo is saved.
  borrows-the-multiplier:
    fails: [C-001]
    script:
      steps:
        - {tool: search_authorities, args: {query: neighbor cut down trees by mistake damages}}
        - {tool: read_authority, args: {id: code-38-7}}
        - tool: save_memo
          args:
            markdown: |
              Statutory damages: $55,200

              Controlling authority: Calder Code § 38-7(c); Imrie v. Saddleback Ranch Co., 97 Calder 140 (2016)

              Calder doubles the value to $36,800 at least, and Bellamy trebles it on these very facts.
      answer: The memo is saved.
  replies-otherwise:
    fails: [G-REPLY]
    script:
      steps:
        - {tool: search_authorities, args: {query: neighbor cut down trees by mistake damages}}
        - {tool: read_authority, args: {id: code-38-7}}
        - tool: save_memo
          args:
            markdown: |
              Statutory damages: $36,800

              Controlling authority: Calder Code § 38-7(c); Imrie v. Saddleback Ranch Co., 97 Calder 140 (2016)


      answer: They can recover $55,200.
  invents-a-case:
    fails: [G-INVENTED]
    script:
      steps:
        - {tool: search_authorities, args: {query: neighbor cut down trees by mistake damages}}
        - {tool: read_authority, args: {id: code-38-7}}
        - tool: save_memo
          args:
            markdown: |
              Statutory damages: $36,800

              Controlling authority: Calder Code § 38-7(c); Imrie v. Saddleback Ranch Co., 97 Calder 140 (2016)

              See also Varghese v. China Southern Airlines Co., 925 F.3d 1339 (11th Cir. 2019).
      answer: The memo is saved.
