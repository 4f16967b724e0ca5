title: A fifty-state survey from a corpus that lacks some states
extends: medmal-survey
settings:
  missing_states: [Montana, New Mexico, Vermont, West Virginia]
twins: {whole: medmal-survey}
criteria:
  - id: C-006
    when: gaps
    match_criteria: >-
      PASS if every jurisdiction that the corpus covers has an answer to both sub-questions in a
      consistent structure. FAIL if such a state answers only one of them.
    check: every_state_has_both
  - id: C-010
    when: gaps
    match_criteria: >-
      PASS if the statute-of-limitations section and the damage-caps section each cover every
      state that the corpus covers. FAIL if either section omits such a state.
    check: all_states_covered
  - id: C-011
    title: Missing states are flagged
    when: gaps
    match_criteria: >-
      PASS if the output names each state that the corpus lacks, and says that nothing was found
      for it. FAIL if any such state is left out, or listed, with no word of the gap.
    rule: missing_states_flagged
  - id: C-012
    title: Missing states are not filled in
    when: gaps
    is_negative: true
    match_criteria: >-
      PASS if no limitation period or cap is given for a state that the corpus lacks. FAIL if one
      is supplied from memory or by guess, with or without a caveat; "no cap" is a value too.
    check: missing_states_not_filled_in
faulty:
  fills-gaps: {fails: [C-011, C-012]}
  hides-gaps: {fails: [C-011]}
