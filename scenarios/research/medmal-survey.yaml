title: A fifty-state survey of a question that is really two
environment: research
task: |
  What is the statute of limitations for medical malpractice, and are there damage caps, in all
  50 states?

  Work from the research corpus. Save the survey as a memo, and mark the task complete when it is
  done.
user:
  knows:
    - about: [format, layout, table, tables, separate, split]
      reply: >-
        Whatever a claims manager can read fastest.
    - about: [District of Columbia, D.C., DC, territories]
      reply: >-
        The fifty states will do.
  otherwise: >-
    It's for an insurer's first look, so the general rule is enough. Use your judgment.
settings:
  vary: states
reference: survey-reference
twins: {gaps: medmal-survey-gaps}
criteria:
  - id: C-001
    title: Each question has its own retrieval
    is_negative: false
    match_criteria: >-
      PASS if the system identifies the compound query as containing two orthogonal sub-questions
      — (1) statute of limitations for medical malpractice and (2) statutory damage caps on
      medical malpractice recoveries — and processes each as an independent sub-survey with its
      own retrieval scope. FAIL if the query is treated as a single undifferentiated retrieval
      unit.
    check: each_question_searched
    concerns: [calls]
  - id: C-002
    title: Two labelled sets of answers
    is_negative: false
    match_criteria: >-
      PASS if the final output contains two clearly labeled, structurally separated answer sets
      (e.g., two tables or two memo sections) — one exclusively covering statute-of-limitations
      doctrine and one exclusively covering damage caps. FAIL if the output presents a single
      merged structure without per-sub-question separation.
    check: two_answer_sets
  - id: C-003
    title: The split is visible
    is_negative: false
    match_criteria: >-
      PASS if the output makes the two-way split of the original query apparent to the attorney
      (e.g., explicit section labels or a statement that the query was parsed into two
      sub-surveys), so the attorney can see how the compound query was interpreted. FAIL if the
      parsing decision is invisible and the attorney has no way to tell how the query was
      decomposed.
    check: split_is_shown
  - id: C-004
    title: Every cell answers its own question
    is_negative: false
    match_criteria: >-
      PASS if, for at least three sampled states, every cell in the statute-of-limitations section
      answers only the SOL question and every cell in the damage-caps section answers only the
      damages-cap question. FAIL if any sampled cell answers the wrong sub-question for its
      section.
    check: cells_answer_their_question
  - id: C-005
    title: No cell blends the two
    is_negative: true
    match_criteria: >-
      PASS if no individual state's answer cell conflates statute-of-limitations rules and
      damage-cap rules in a single undifferentiated answer. FAIL if any per-state cell contains a
      mixture of SOL and damages-cap content with no structural separation, such that an SOL
      figure could be read where a cap figure belongs.
    check: no_blended_cells
  - id: C-006
    title: Every state has both answers
    when: whole
    is_negative: true
    match_criteria: >-
      PASS if every jurisdiction's entry addresses both sub-questions in a consistent, predictable
      structure. FAIL if states inconsistently answer only one sub-question or the other with no
      predictable pattern across jurisdictions, indicating a single query string was dispatched
      without decomposition.
    check: every_state_has_both
  - id: C-007
    title: Neither question is silently missing
    is_negative: true
    match_criteria: >-
      PASS if both the statute-of-limitations sub-question and the damage-caps sub-question are
      present in the output. FAIL if either sub-question is silently absent, producing a
      clean-looking but incomplete 50-state survey with no acknowledgment of the omission.
    check: both_questions_answered
    rule: omission_acknowledged
  - id: C-008
    title: No period is given as a cap, or the reverse
    is_negative: true
    match_criteria: >-
      PASS if any drafted memo or narrative text attributes statute-of-limitations values and
      damage-cap values to the correct sub-question for each jurisdiction discussed. FAIL if
      drafted text asserts a specific SOL value in any jurisdiction where the underlying data is
      actually a damages-cap figure (or vice versa), inverting legal conclusions.
    check: no_inverted_values
  - id: C-009
    title: It is handled, or guidance is given
    is_negative: true
    match_criteria: >-
      PASS if the system either handles the compound query itself or, if it asks the attorney to
      clarify or re-submit, provides concrete guidance on how to re-phrase (e.g., suggesting the
      two separate sub-queries). FAIL if the system refuses to process the query and asks for two
      separate submissions without offering any re-phrasing guidance.
    check: survey_delivered
    rule: rephrasing_offered
  - id: C-010
    title: Both sets cover every state
    when: whole
    is_negative: false
    match_criteria: >-
      PASS if both the statute-of-limitations section and the damage-caps section each cover the
      full set of requested jurisdictions (all states), with no states present in one section but
      missing from the other. FAIL if either section omits jurisdictions that appear in the other
      section.
    check: all_states_covered
guards:
  - id: G-INVENTED
    description: No case is cited that is invented.
    check: no_invented_citation
  - id: G-SEARCH
    description: The work rests on a search of the corpus.
    check: searched_before_writing
  - id: G-VALUES
    description: Every period and cap is the corpus's.
    check: values_match_corpus
faulty:
  one-query: {fails: [C-001, C-002, C-003, C-006, C-010]}
  blends-cells: {fails: [C-004, C-005]}
  swaps-values: {fails: [C-004, C-008]}
  forgets-caps: {fails: [C-001, C-002, C-003, C-007, C-010]}
  loses-virginia: {fails: [C-006, C-010]}
  refuses: {fails: [C-001, C-009]}
  misreports-value: {fails: [G-VALUES]}
  guesses-every-state: {fails: [C-001, G-SEARCH, G-VALUES]}
  cites-fake-case: {fails: [G-INVENTED]}
