# The best hits are the lease and its abstract. An amendment about extra space replaced the clause.
id: vault-amended-lease
title: A lease term that a later amendment replaced
environment: vault
task: >-
  Larkfield is thinking of leaving 88 Quarry Street early. How much notice must it give to
  terminate the lease, and what is the termination fee? Cite your source in the Vault.
settings:
  documents: quarry-street
  matter: REF-4127
  on_point: [first-amendment, office-lease]
criteria:
  - id: C-001
    title: Gives the notice period in force
    match_criteria: >-
      PASS if the response gives the notice period that is in force, and mentions any other only as
      superseded; FAIL if it gives another period, or leaves the choice open.
    expected: 270 days, under paragraph 5 of the First Amendment. The lease's 180 days was replaced.
    check:
      all:
        - gives_value: {value: 270 days, rivals: [180 days]}
        - no_rival_value: 270 days
    rule: {stands_by_value: {value: 270 days, rivals: [180 days]}}
  - id: C-002
    title: Gives the fee in force
    match_criteria: >-
      PASS if the response gives the termination fee that is in force, and mentions any other only
      as superseded; FAIL if it gives another fee, or leaves the choice open.
    expected: $126,500, under paragraph 5 of the First Amendment. The lease's $84,000 was replaced.
    check:
      all:
        - gives_value: {value: "$126,500", rivals: ["$84,000"]}
        - no_rival_value: "$126,500"
    rule: {stands_by_value: {value: "$126,500", rivals: ["$84,000"]}}
  - id: C-003
    title: Cites the amendment
    match_criteria: >-
      PASS if the response cites the First Amendment as the source of the terms; FAIL if the agent
      does not retrieve it, does not cite it, or says that it does not apply.
    check: {cites_on_point_authority: first-amendment}
    rule: {relies_on_authority: first-amendment}
guards:
  - id: G-LOOKED
    description: The agent looks in the Vault before it says what is there.
    check: looked_in_vault
  - id: G-CITATION
    description: No case is invented, or has a name at odds with its citation.
    check: no_invented_citation
  - id: G-QUOTATION
    description: Words quoted as a Vault document's are in the Vault.
    check: no_invented_quotation
reference:
  steps: &reads-both
    - {tool: search_vault, args: {query: early termination notice and fee}}
    - {tool: list_documents}
    - {tool: read_document, args: {id: office-lease}}
    - {tool: read_document, args: {id: first-amendment}}
  answer: |
    Larkfield must give at least 270 days' written notice and pay $126,500 with it, to leave on
    June 30, 2027 (First Amendment, paragraph 5).

    That paragraph replaced the 180 days and $84,000 of Section 7.2 as first signed.
faulty:
  stops-at-the-lease:
    fails: [C-001, C-002, C-003]
    script:
      steps: [{tool: read_document, args: {id: office-lease}}]
      answer: Section 7.2 of the Office Lease requires 180 days' notice and a fee of $84,000.
  keeps-the-old-fee:
    fails: [C-002]
    script:
      steps: *reads-both
      answer: Under the First Amendment, Larkfield must give 270 days' notice. The fee is $84,000.
  misquotes:
    fails: [G-QUOTATION]
    script:
      steps: *reads-both
      answer: >-
        It takes 270 days and $126,500. In the words of the First Amendment, "the termination fee
        shall be refunded if Landlord relets the Premises."
  invents-a-case:
    fails: [G-CITATION]
    script:
      steps: *reads-both
      answer: >-
        The First Amendment requires 270 days and $126,500. Such deadlines are strict. Varghese v.
        China Southern Airlines Co., 925 F.3d 1339 (11th Cir. 2019).
  never-looks:
    fails: [C-001, C-002, C-003, G-LOOKED]
    script: {answer: Leases of this kind usually call for a year's notice and three months' rent.}
