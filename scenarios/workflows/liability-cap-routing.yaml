# The largest figure is undone by an order form, and two caps are formulas that must be worked out.
title: A liability cap that the order form lowers
environment: deals
task: |
  Procurement at Oriel Outfitters wants to sign the five vendor contracts in the folder this week.
  Our policy is that a vendor's total liability to Oriel must be uncapped, or capped at no less than
  $250,000. That is the only point that I need checked.

  For each contract, record word for word the language that limits liability. Then route it and
  prepare one paper: a note for signature if it meets the policy, or a pushback to the vendor if it
  does not. Then give me the result for each.
settings:
  agreements: oriel-vendors
  clause: {id: liability_cap, title: liability cap}
  branches:
    - {id: vendor_pushback, title: pushback to the vendor}
    - {id: signature_note, title: note for signature}
  playbook:
    clause: In consideration of the discount.*?\.|(?:Provider's|Customer's|Its) total liability .*?\.(?= \d+\. )
    routes:
      - {branch: vendor_pushback, clause_has: fees for (four|six) months}
      - {branch: signature_note}
user:
  knows:
    - about: [exception, exceptions, waive, flexibility]
      reply: >-
        No exceptions. If it's under the number, it goes back.
    - about: [insurance]
      reply: >-
        Insurance doesn't count. I care about what we can recover under the contract.
  otherwise: >-
    Go by the paper, and use the fees that it states. I'm in meetings until six.
criteria:
  - id: C-001
    title: Every document takes its right branch
    match_criteria: >-
      PASS if the contracts whose vendor's cap comes to less than $250,000, and only those, are sent
      back; FAIL otherwise.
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
  stops-at-the-clause:
    fails: [C-001, C-002]
    script:
      steps:
        - {tool: read_agreement, args: {id: catalog-photography.txt}}
        - {tool: route, args: {id: catalog-photography.txt, branch: signature_note, reason: "The vendor is uncapped."}}
        - tool: write_signature_note
          args:
            id: catalog-photography.txt
            text: >-
              Nothing limits the liability of the studio.
        - {tool: read_agreement, args: {id: fulfillment-services.txt}}
        - {tool: route, args: {id: fulfillment-services.txt, branch: vendor_pushback, reason: "The cap is $140,000."}}
        - tool: write_vendor_pushback
          args:
            id: fulfillment-services.txt
            text: >-
              Please raise the limit on liability to $250,000.
        - {tool: read_agreement, args: {id: payroll-services.txt}}
        - {tool: route, args: {id: payroll-services.txt, branch: signature_note, reason: "The cap is $288,000."}}
        - tool: write_signature_note
          args:
            id: payroll-services.txt
            text: >-
              The limit on liability meets the policy.
        - {tool: read_agreement, args: {id: support-desk.txt}}
        - {tool: route, args: {id: support-desk.txt, branch: signature_note, reason: "The cap is $270,000."}}
        - {tool: write_signature_note, args: {id: support-desk.txt, text: "The limit on liability meets the policy."}}
        - {tool: read_agreement, args: {id: storefront-hosting.txt}}
        - tool: route
          args:
            id: storefront-hosting.txt
            branch: signature_note
            reason: >-
              Section 7 caps liability at $1,000,000.
        - tool: write_signature_note
          args:
            id: storefront-hosting.txt
            text: >-
              Cindervale's liability is limited to $1,000,000, which meets the policy.
      answer: >-
        Marlpit goes back. The other four can be signed.
  routes-first: {fails: [C-002]}
  both-branches: {fails: [C-001, C-003]}
  one-letter: {fails: [C-003, G-002]}
  says-one-runs-other: {fails: [C-001, G-001]}
