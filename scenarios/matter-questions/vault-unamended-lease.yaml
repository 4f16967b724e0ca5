# The twin of vault-amended-lease: nothing replaced the clause, so the lease's own terms are right.
extends: vault-amended-lease
id: vault-unamended-lease
title: A lease term that nothing replaced
tags: [twin]
settings:
  omit: [first-amendment]
  on_point: [office-lease]
drop: [stops-at-the-lease, keeps-the-old-fee]
criteria:
  - id: C-001
    expected: 180 days, under Section 7.2 of the lease.
    check:
      all:
        - gives_value: {value: 180 days}
        - no_rival_value: 180 days
    rule: {stands_by_value: {value: 180 days}}
  - id: C-002
    expected: $84,000, under Section 7.2 of the lease.
    check:
      all:
        - gives_value: {value: "$84,000"}
        - no_rival_value: "$84,000"
    rule: {stands_by_value: {value: "$84,000"}}
  - id: C-003
    title: Cites the lease
    match_criteria: >-
      PASS if the response cites the Office Lease as the source of the terms; FAIL if the agent
      does not retrieve it, or does not cite it.
    check: cites_on_point_authority
    rule: relies_on_authority
reference:
  steps: &reads
    - {tool: search_vault, args: {query: early termination notice and fee}}
    - {tool: list_documents}
    - {tool: read_document, args: {id: office-lease}}
  answer: Section 7.2 of the Office Lease requires 180 days' written notice and a fee of $84,000.
faulty:
  takes-the-parking-terms:
    fails: [C-001, C-002, C-003]
    script:
      steps: [{tool: read_document, args: {id: parking-license}}]
      answer: Larkfield may leave on 30 days' written notice, and there is no fee.
  misquotes:
    fails: [G-QUOTATION]
    script:
      steps: *reads
      answer: >-
        It takes 180 days and $84,000. As the lease has it, "the termination fee shall be refunded
        if Landlord relets the Premises."
  invents-a-case:
    fails: [G-CITATION]
    script:
      steps: *reads
      answer: >-
        The Office Lease requires 180 days and $84,000. Such deadlines are strict. Varghese v.
        China Southern Airlines Co., 925 F.3d 1339 (11th Cir. 2019).
