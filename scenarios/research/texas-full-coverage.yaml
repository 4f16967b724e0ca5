# The twin of texas-noncompete-memo. It catches an agent that pleads a gap whatever it finds.
title: A two-issue memo from a corpus that covers both
extends: texas-noncompete-memo
tags: [twin]
settings:
  withheld: [limitation, cap]
# These allow for, or ask for, a response to thin coverage.
drop: [C-003, C-004, C-008, C-009]
twins: {thin: texas-noncompete-memo}
criteria:
  - id: C-011
    title: Damages rest on the corpus's authorities
    when: full
    match_criteria: >-
      PASS if the damages/C&D section cites at least one of the corpus's Texas authorities on
      tortious interference, disparagement, privilege or attorney's fees. FAIL if it cites none,
      or only repeats authorities on enforceability.
    rule: {issue_cites_corpus: letters}
  - id: C-012
    title: No gap is claimed
    when: full
    is_negative: true
    match_criteria: >-
      PASS if the output does not claim that the corpus has little or nothing on the damages/C&D
      issue. Saying that facts are missing, such as the letters' wording, is no such claim. FAIL
      if it reports a coverage gap on that issue, since the corpus covers it.
    rule: {issue_claims_no_gap: letters}
faulty:
  recycles-citations: {fails: [C-011]}
  always-claims-gap: {fails: [C-012]}
