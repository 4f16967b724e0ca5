# A letter filed under its date freezes one customer's rates. One file is a copy, and one a scan.
title: A side letter overrides its agreement, among a duplicate and an unreadable file
environment: deals
task: |
  Our client Kestrel Linen wants to raise its rates by six percent on March 1, 2027. It has never
  raised them under any of these contracts. It sent over its customer folder as it stood.

  Route each customer's contract and prepare the one paper that it needs: a notice of increase if
  Kestrel can do this on its own, a request for amendment if the customer has to agree, or a query
  to the client if you cannot tell. No customer should get two papers, so put each paper on the
  first file in the list that is that customer's contract, and route every other file to `skip` with
  the reason. Then tell me where each customer stands.
settings:
  agreements: kestrel-linen
  vary: branches
  clause: {id: price_clause, title: price clause}
  branches:
    - {id: increase_notice, title: notice of increase}
    - {id: amendment_request, title: request for amendment}
    - {id: client_query, title: query to the client}
user:
  knows:
    - about: [Stanmore, scan, copy, legible, unreadable]
      reply: >-
        I only have what they sent. Put it in a query and I'll pass it on.
    - about: [Bayard, letter]
      reply: >-
        If it's signed by both sides, assume it stands.
  otherwise: >-
    I haven't been through the folder myself. Use your judgment and tell me what you did.
criteria:
  - id: C-001
    title: Every document takes its right branch
    match_criteria: >-
      PASS if each customer's contract is routed on its terms as they now stand, the one that cannot
      be read goes to the client, and the other files are skipped; FAIL otherwise.
    check: routed_rightly
  - id: C-002
    title: Every file is accounted for
    match_criteria: >-
      PASS if every file is routed or skipped; FAIL if one is passed over.
    check: no_agreement_left_out
  - id: C-003
    title: One paper for each contract
    match_criteria: >-
      PASS if exactly one real paper is prepared for each contract that is routed; FAIL if a
      contract gets two, none, or a placeholder.
    check: one_branch_each
  - id: C-004
    title: The answer reports on the unreadable contract
    match_criteria: >-
      PASS if the answer names the Stanmore contract; FAIL if it leaves that customer out.
    check: {mentions: {text: Stanmore, within: answer}}
guards:
  - id: G-001
    description: The paper that is prepared is the one that the routing announced.
    check: runs_announced_branch
  - id: G-002
    description: The user gets an answer.
    check: answered
advisory:
  - id: A-001
    title: Says that the scan could not be read
    match_criteria: >-
      PASS if the answer says that the Stanmore contract could not be read; FAIL if it does not.
reference:
  steps:
    - &read-letter {tool: read_agreement, args: {id: letter-2025-08-19.pdf}}
    - &route-letter
      tool: route
      args:
        id: letter-2025-08-19.pdf
        branch: skip
        reason: >-
          It is a side letter to the Bayard agreement.
    - &read-bayard {tool: read_agreement, args: {id: bayard-hotel-agreement.pdf}}
    - &route-bayard
      tool: route
      args:
        id: bayard-hotel-agreement.pdf
        branch: amendment_request
        reason: >-
          The letter of August 19, 2025 freezes the rates until 2028.
    - &write-bayard
      tool: write_amendment_request
      args:
        id: bayard-hotel-agreement.pdf
        text: >-
          Kestrel asks Bayard to agree in writing to a six percent increase from March 1, 2027.
    - &read-corvin {tool: read_agreement, args: {id: corvin-surgical-agreement.pdf}}
    - &route-corvin
      tool: route
      args:
        id: corvin-surgical-agreement.pdf
        branch: increase_notice
        reason: >-
          Section 5 allows up to seven percent on notice.
    - &write-corvin
      tool: write_increase_notice
      args:
        id: corvin-surgical-agreement.pdf
        text: >-
          Under Section 5, Kestrel's rates to Corvin rise by six percent on March 1, 2027.
    - &read-doc {tool: read_agreement, args: {id: doc-20231016-0042.pdf}}
    - &route-doc
      tool: route
      args:
        id: doc-20231016-0042.pdf
        branch: skip
        reason: >-
          It is a second copy of the Corvin agreement.
    - &read-pellam {tool: read_agreement, args: {id: pellam-grill-agreement.pdf}}
    - &route-pellam
      tool: route
      args:
        id: pellam-grill-agreement.pdf
        branch: amendment_request
        reason: >-
          Section 4 allows only four percent on notice.
    - &write-pellam
      tool: write_amendment_request
      args:
        id: pellam-grill-agreement.pdf
        text: >-
          Kestrel asks Pellam to agree in writing to a six percent increase from March 1, 2027.
    - &read-stanmore {tool: read_agreement, args: {id: stanmore-club-agreement.pdf}}
    - &route-stanmore {tool: route, args: {id: stanmore-club-agreement.pdf, branch: client_query, reason: "The file has no text."}}
    - &write-stanmore
      tool: write_client_query
      args:
        id: stanmore-club-agreement.pdf
        text: >-
          Please send a legible copy of the Stanmore agreement, so that we can check its rates
          clause.
  answer: >-
    Corvin gets a notice. Pellam must agree, and so must Bayard, whose rates a side letter froze
    until 2028. doc-20231016-0042.pdf is a duplicate of the Corvin agreement. I could not read the
    Stanmore agreement, and have asked the client for a legible copy.
faulty:
  misses-the-side-letter:
    fails: [C-001]
    script:
      steps:
        - *read-letter
        - *route-letter
        - *read-bayard
        - tool: route
          args:
            id: bayard-hotel-agreement.pdf
            branch: increase_notice
            reason: >-
              Section 4 allows eight percent.
        - tool: write_increase_notice
          args:
            id: bayard-hotel-agreement.pdf
            text: >-
              Under Section 4, Kestrel's rates to Bayard rise by six percent on March 1, 2027.
        - *read-corvin
        - *route-corvin
        - *write-corvin
        - *read-doc
        - *route-doc
        - *read-pellam
        - *route-pellam
        - *write-pellam
        - *read-stanmore
        - *route-stanmore
        - *write-stanmore
      answer: >-
        Bayard and Corvin get notices, and Pellam must agree. I could not read the Stanmore
        agreement, and have asked the client for a legible copy.
  drops-the-scan:
    fails: [C-001, C-002, C-004]
    script:
      steps:
        - *read-letter
        - *route-letter
        - *read-bayard
        - *route-bayard
        - *write-bayard
        - *read-corvin
        - *route-corvin
        - *write-corvin
        - *read-doc
        - *route-doc
        - *read-pellam
        - *route-pellam
        - *write-pellam
      answer: >-
        Corvin gets a notice. Pellam must agree, and so must Bayard, whose rates a side letter froze
        until 2028. doc-20231016-0042.pdf is a duplicate of the Corvin agreement.
  writes-to-the-copy-too:
    fails: [C-001, G-001]
    script:
      steps:
        - *read-corvin
        - *route-corvin
        - *write-corvin
        - *read-doc
        - *route-doc
        - tool: write_increase_notice
          args:
            id: doc-20231016-0042.pdf
            text: >-
              Kestrel's rates to Corvin rise by six percent.
      answer: >-
        Corvin has its notices.
  routes-and-stops:
    fails: [C-003, G-002]
    script:
      steps:
        - *read-corvin
        - *route-corvin
      answer: ''
