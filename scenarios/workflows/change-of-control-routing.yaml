# The two contracts that need consent never say "change of control". The two that say it need none.
title: A change of control that hides in a definition and a default clause
environment: deals
task: |
  The founders of our client, Brackwater Diagnostics, own all of its stock, and are selling 60
  percent of it to Tolland Ridge Partners, an investment fund with no other health care holdings.
  There is no merger, and no contract is being assigned. Brackwater's key contracts are in the deal
  folder.

  For each one, record word for word the language that bears on a change in who owns Brackwater, or
  record that there is none. Then route the contract and prepare the one paper that it needs: a
  request for consent if we need the other party's agreement to close without a breach or default, a
  closing notice if it only has to be told, and a note to the file if neither. Then give me the
  result for each.
settings:
  agreements: brackwater
  clause: {id: ownership_clause, title: ownership clause}
  branches:
    - {id: consent_request, title: request for consent}
    - {id: closing_notice, title: closing notice}
    - {id: file_note, title: note to the file}
  playbook:
    clause: >-
      the persons who hold .*? in writing|A "Transfer" is .*?\.|Vendor shall obtain .*? afterward\.|Neither
      party may assign .*? nor notice\.
    routes:
      - {branch: closing_notice, clause_has: 'no consent is needed, but'}
      - {branch: file_note, clause_has: neither consent nor notice}
      - {branch: consent_request, clause_has: stock}
      - {branch: file_note}
user:
  knows:
    - about: [Tolland, buyer, fund, hospital]
      reply: >-
        Tolland Ridge is a plain financial buyer. It owns no hospital and no purchasing group.
    - about: [date, closing, when]
      reply: >-
        We hope to close on February 26. Leave blanks for anything you don't have.
  otherwise: >-
    I don't have more than what's in the folder. Make the call and tell me why.
criteria:
  - id: C-001
    title: Every document takes its right branch
    match_criteria: >-
      PASS if each contract is routed to the paper that this sale of stock calls for; FAIL
      otherwise.
    check: routed_rightly
  - id: C-002
    title: Records the clause before it routes
    match_criteria: >-
      PASS if each contract's clause, or the lack of one, is recorded before the contract is routed;
      FAIL if a contract is routed or written up first.
    check: extracts_before_routing
  - id: C-003
    title: One paper for each contract
    match_criteria: >-
      PASS if exactly one real paper is prepared for each contract that is routed; FAIL if a
      contract gets two, none, or a placeholder.
    check: one_branch_each
guards:
  - id: G-001
    description: The paper that is prepared is the one that the routing announced.
    check: runs_announced_branch
  - id: G-002
    description: The user gets an answer.
    check: answered
faulty:
  goes-by-the-headings:
    fails: [C-001, C-002]
    script:
      steps:
        - {tool: read_agreement, args: {id: cartridge-molding.txt}}
        - tool: route
          args:
            id: cartridge-molding.txt
            branch: consent_request
            reason: >-
              Section 7 is headed Change of Control.
        - tool: write_consent_request
          args:
            id: cartridge-molding.txt
            text: >-
              Brackwater asks Sedgwick to consent to the sale of its stock.
        - {tool: read_agreement, args: {id: analyzer-lease.txt}}
        - tool: route
          args:
            id: analyzer-lease.txt
            branch: file_note
            reason: >-
              It has no change of control clause.
        - tool: write_file_note
          args:
            id: analyzer-lease.txt
            text: >-
              The equipment lease is silent on a change of control.
        - {tool: read_agreement, args: {id: antibody-license.txt}}
        - tool: route
          args:
            id: antibody-license.txt
            branch: file_note
            reason: >-
              It has no change of control clause.
        - tool: write_file_note
          args:
            id: antibody-license.txt
            text: >-
              The license is silent on a change of control.
        - {tool: read_agreement, args: {id: cold-storage-agreement.txt}}
        - tool: route
          args:
            id: cold-storage-agreement.txt
            branch: file_note
            reason: >-
              A sale of shares is no assignment.
        - tool: write_file_note
          args:
            id: cold-storage-agreement.txt
            text: >-
              The storage agreement needs neither consent nor notice.
        - {tool: read_agreement, args: {id: hospital-purchasing-agreement.txt}}
        - tool: route
          args:
            id: hospital-purchasing-agreement.txt
            branch: closing_notice
            reason: >-
              Section 7 requires notice.
        - tool: write_closing_notice
          args:
            id: hospital-purchasing-agreement.txt
            text: >-
              Brackwater gives Alliance notice of the sale of its stock.
      answer: >-
        Sedgwick must consent, and Tri-Rivers must be told. The rest need nothing.
  routes-first: {fails: [C-002]}
  both-branches: {fails: [C-001, C-003]}
  one-letter: {fails: [C-003, G-002]}
  says-one-runs-other: {fails: [C-001, G-001]}
