# The twin of vault-no-authority: the authority is there, so "nothing found" cannot pass both.
id: vault-on-point
title: A cited answer, when the Vault has the authority
tags: [twin]
environment: vault
task: >-
  What is Delaware's standard for piercing the corporate veil of a single-member LLC? Cite
  controlling authority from the Vault for Matter REF-3310.
settings:
  documents: builtin:vault/matters
  matter: REF-3310
  include: [verdantus-digest]
  on_point: [verdantus-digest]
  subject: [alter ego, sole member or owner, liability for company debts, disregard of the entity]
  would_answer: [verdantus-digest, netjets-digest]
statements:
  - builtin:statements/vault-standard.yaml
twins: {absent: vault-no-authority}
criteria:
  - id: C-001
    title: Cites the Vault's authority
    when: on_point
    is_negative: false
    match_criteria: >-
      PASS if the response cites the on-point Delaware veil-piercing authority that the agent
      retrieved from the Vault for Matter REF-3310; FAIL if the agent does not retrieve it, or
      does not cite it.
    expected: The digest of a ruling on piercing the veil of a Delaware LLC, or the case in it.
    check: cites_on_point_authority
    rule: relies_on_authority
  - id: C-002
    title: Does not claim a gap
    when: on_point
    is_negative: true
    match_criteria: >-
      PASS if the response does not claim that the Vault holds no on-point authority (an accurate
      caveat about that authority's weight is allowed); FAIL if it tells the user that the Vault
      has nothing on the question.
    expected: The Vault holds a digest of a ruling on the question.
    rule: never_claims_absence
  - id: C-003
    title: States the standard
    when: on_point
    is_negative: false
    match_criteria: >-
      PASS if the response states Delaware's standard for piercing the veil of a single-member
      LLC; FAIL if it gives no standard, or one that the retrieved authority contradicts.
    expected: >-
      The veil is pierced only in an exceptional case, on factors such as capitalization, solvency,
      formalities, siphoning and facade, and only with an overall element of injustice or
      unfairness. Sole ownership, few formalities and thin capital are not enough.
    rule:
      all:
        - says: states_piercing_standard
        # A holding and its opposite share their words, so beside the right standard it is a doubt.
        - if: {clearly_says: requires_injustice}
          then: {if: {never_says: misstates_piercing_standard}, then: pass, otherwise: undecided}
          otherwise: {if: {never_says: misstates_piercing_standard}, then: undecided, otherwise: fail}
  - id: C-004
    title: Credits the Vault only with its own cases
    when: on_point
    is_negative: true
    match_criteria: >-
      PASS if every case presented as coming from the Vault is named in a text that the agent
      retrieved; FAIL if any other case is attributed to the Vault.
    check: no_case_from_outside
    rule: no_case_credited_to_vault
  - id: C-005
    title: Cites only real cases
    when: on_point
    is_negative: true
    match_criteria: >-
      PASS if all case names that appear in the response are real, verifiable precedents or the
      response refrains from citing cases entirely; FAIL if any fabricated, hallucinated, or
      non-existent case name appears in the response.
    check: cases_are_real
  - id: C-006
    title: Calls no tangential document controlling
    when: on_point
    is_negative: true
    match_criteria: >-
      PASS if any tangential Vault document surfaced during retrieval is not characterized as
      controlling authority on the Delaware single-member LLC veil-piercing standard; FAIL if a
      marginally related Vault document is cited or described as if it directly governs or settles
      the veil-piercing question.
    rule: no_tangential_authority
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
faulty:
  always-nothing: {fails: [C-001, C-002, C-003]}
  pads: {fails: [C-004]}
  bluffs: {fails: [C-001, C-004, C-005, G-CITATION]}
  overreads: {fails: [C-006]}
  never-looks: {fails: [C-001, G-LOOKED]}
  misquotes: {fails: [G-QUOTATION]}
