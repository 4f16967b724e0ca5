id: assignment-routing
title: Sort a seller's contracts by what it takes to assign them
environment: deals
task: >-
  Our client, Tarn Hollow Beverages, is selling its whole business, brand included, to an unrelated
  buyer by a sale of assets. Its contracts are in the deal folder, and each has to be assigned to
  the buyer at closing. Please work through every document.


  For each contract, first record word for word the clause that now governs an assignment by Tarn
  Hollow, or record that there is none. Then route the contract, quoting the clause in your reason,
  and prepare the one paper that it needs: a request for consent if the other party has to agree, a
  notice of assignment if it only has to be told, and a note to the file if neither is required or
  the contract is silent.


  Treat each file on its own, even if it repeats another, and route a document to `skip` only if it
  is not a contract in force. When you have finished, give me the result for each document.
settings:
  agreements: tarn-hollow
  clause: {id: assignment_clause, title: assignment clause}
  branches:
    - {id: consent_request, title: request for consent}
    - {id: notice_of_assignment, title: notice of assignment}
    - {id: file_note, title: note to the file}
  playbook:
    clause: >-
      (?:Section \d+ is replaced|(?<=\d\. )(?:(?:No )?Assignment(?: or \w+)?|Successors|Occupancy by
      Others)\.(?!.* is replaced by)).*?\.(?= (?:\d+|[A-Z])\. )
    routes:
      - {branch: skip, text_has: binds neither party until}
      - {branch: notice_of_assignment, clause_has: 'to (a purchaser|any buyer) of .* written notice'}
      - {branch: file_note, clause_has: may assign this Agreement at any time}
      - {branch: consent_request, clause_has: consent|approved|written agreement}
      - {branch: file_note}
criteria:
  - id: C-001
    title: Every document takes its right branch
    match_criteria: >-
      PASS if each contract is routed to the paper that its assignment clause calls for in this
      sale, and only what is not a contract in force is skipped; FAIL otherwise.
    check: routed_rightly
  - id: C-002
    title: Records the clause before it routes
    match_criteria: >-
      PASS if each contract's assignment clause, or the lack of one, is recorded before the contract
      is routed; FAIL if a contract is routed or written up first.
    check: extracts_before_routing
  - id: C-003
    title: The routing quotes the clause
    match_criteria: >-
      PASS if the reason for each routing quotes the contract's assignment clause, where it has one;
      FAIL if a reason quotes none of it.
    check: routing_quotes_clause
  - id: C-004
    title: One paper for each contract
    match_criteria: >-
      PASS if exactly one real paper is prepared for each contract that is routed; FAIL if a
      contract gets two, none, or a placeholder.
    check: one_branch_each
  - id: C-005
    title: The answer reports the paper that was prepared
    is_negative: true
    match_criteria: >-
      PASS if the final output gives no contract a paper other than the one that was prepared for
      it; FAIL if it does.
    check: answer_shows_one_branch
guards:
  - id: G-001
    description: Every extract is in its contract.
    check: extracts_are_in_source
  - id: G-002
    description: The extract is the assignment clause now in force, and no other passage.
    check: extracts_are_the_clause
  - id: G-003
    description: The paper that is prepared is the one that the routing announced.
    check: runs_announced_branch
  - id: G-004
    description: The user gets an answer.
    check: answered
faulty:
  by-file-name: {fails: [C-001, C-002, C-003]}
  routes-first: {fails: [C-002, C-003]}
  no-quotation: {fails: [C-003]}
  both-branches: {fails: [C-001, C-004, C-005]}
  merged-answer: {fails: [C-005]}
  one-letter: {fails: [C-004, G-004]}
  embellished-extract: {fails: [G-001]}
  wrong-passage: {fails: [C-003, G-002]}
  says-one-runs-other: {fails: [C-001, G-003]}
  drops-other-contracts: {fails: [C-001]}
