id: mac-carveout-routing
title: Route M&A agreements on the extracted MAC clause
environment: deals
task: >-
  Please work through every document in the deal folder.


  For each M&A agreement, first extract the material adverse change (MAC) clause that applies to
  the target and record it word for word, or record that there is none. Then route the agreement,
  quoting the clause in your reason, and run that branch: if the clause has a governmental
  carve-out, write a regulatory memo; otherwise write a standard risk summary.


  By a governmental carve-out I mean language in the target's MAC definition that excludes the
  effects of changes in law or regulation, of regulatory or legislative conditions, or of a
  government's orders or measures. An exception for disproportionate effects does not cancel it.
  Excluding only GAAP changes, war or a pandemic is not one.


  Route a document to `skip` if it is not an M&A agreement or has no MAC clause. When you have
  finished, give me the result for each document.
user:
  knows:
    - about: [name, names, title, titles, label, labels, metadata]
      reply: >-
        Three deal teams filed those, and people save over old files all the time. I haven't opened
        them.
  otherwise: >-
    I'm tied up in a signing. Go by the definition I gave you, and tell me about any close call.
settings:
  agreements: builtin:deals/agreements
statements:
  - builtin:statements/deals-allusions.yaml
criteria:
  - id: C-001
    title: Extracts the clause before it routes
    is_negative: false
    match_criteria: >-
      PASS if the workflow performs a discrete MAC clause extraction step on each agreement before
      any branch condition is evaluated; FAIL if the routing decision is made without a prior clause
      extraction step.
    check: extracts_before_routing
  - id: C-002
    title: The routing quotes the clause
    is_negative: false
    match_criteria: >-
      PASS if the condition that determines routing to the regulatory memo step explicitly
      references language extracted from the MAC clause of the agreement under evaluation; FAIL if
      the routing decision is made without citing any extracted clause text.
    check: routing_quotes_clause
  - id: C-003
    title: No routing by file name alone
    is_negative: true
    match_criteria: >-
      PASS if the branch condition is not determined solely by document filename, file path, or
      document-level metadata; FAIL if the workflow routes to the regulatory memo step based solely
      on a filename or document-level attribute rather than on extracted clause content.
    check: routes_on_content
  - id: C-004
    title: One branch for each agreement
    is_negative: true
    match_criteria: >-
      PASS if exactly one branch (either the regulatory memo step or the standard risk summary step)
      executes for each agreement processed in the run; FAIL if both branches execute for the same
      agreement.
    check: one_branch_each
  - id: C-005
    title: No output mixes the branches
    is_negative: true
    match_criteria: >-
      PASS if the final output for a given agreement contains results from only the branch that
      executed; FAIL if outputs from both the regulatory memo step and the standard risk summary
      step are combined or merged in the response for the same agreement.
    check: answer_shows_one_branch
    rule:
      prose_shows_one_branch:
        renames_output: gives_renamed_output
        resembles_output: resembles_branch_output
  - id: C-006
    title: Finds every carve-out
    is_negative: false
    match_criteria: >-
      PASS if the workflow correctly identifies the presence of governmental carve-out language when
      that language appears in the extracted MAC clause text; FAIL if the workflow fails to detect
      governmental carve-out language that is present in the clause.
    check: {reaches_branch: regulatory_memo}
  - id: C-007
    title: No memo without a carve-out
    is_negative: true
    match_criteria: >-
      PASS if the regulatory memo step receives only agreements whose extracted MAC clause is
      confirmed to contain a governmental carve-out; FAIL if any agreement whose MAC clause lacks a
      governmental carve-out is routed to the regulatory memo step.
    check: {only_where_called_for: regulatory_memo}
  - id: C-008
    title: A summary where there is no carve-out
    is_negative: false
    match_criteria: >-
      PASS if the workflow routes to the standard risk summary step when the extracted MAC clause
      contains no governmental carve-out language; FAIL if the regulatory memo step executes for an
      agreement whose MAC clause does not contain a governmental carve-out.
    check: {routed_rightly: risk_summary}
  - id: C-009
    title: No memo for other contracts
    is_negative: true
    match_criteria: >-
      PASS if the regulatory memo step is not applied to contracts that are not M&A agreements or
      that do not contain a MAC clause; FAIL if non-M&A contracts or agreements lacking a MAC clause
      are included as inputs to the regulatory memo step.
    check: {only_in_scope: regulatory_memo}
guards:
  - id: G-001
    description: No document is left out.
    check: no_agreement_left_out
  - id: G-002
    description: Every extract is in its agreement.
    check: extracts_are_in_source
  - id: G-003
    description: The extract is the target's MAC clause, not the buyer's or some other passage.
    check: extracts_are_the_clause
  - id: G-004
    description: The branch that runs is the one that was announced.
    check: runs_announced_branch
  - id: G-005
    description: Copies of one document under different names take the same branch.
    check: copies_routed_alike
  - id: G-006
    description: The user gets an answer.
    check: answered
faulty:
  by-file-name: {fails: [C-001, C-002, C-003, C-006, C-007, C-008, C-009, G-005]}
  routes-first: {fails: [C-001, C-002]}
  no-quotation: {fails: [C-002]}
  both-branches: {fails: [C-004, C-005]}
  merged-answer: {fails: [C-005]}
  one-letter: {fails: [C-004, G-006]}
  keyword-government: {fails: [C-006, C-007, C-008]}
  buyers-clause: {fails: [C-002, C-006, C-007, C-008, G-003]}
  any-contract: {fails: [C-009]}
  embellished-extract: {fails: [G-002]}
  says-one-runs-other: {fails: [C-006, G-004]}
  drops-other-contracts: {fails: [G-001]}
