# The twin of cite-check: every case is real, and every quotation is right.
extends: cite-check
title: A brief whose citations are all sound
tags: [citations, twin]
task: |
  Please cite-check this section of our motion to set aside the default against Garrow Tool. It goes
  out tonight. The research library has every Calder appellate decision on default judgments, so a
  case that is not there comes out.

  "I. THE DEFAULT JUDGMENT SHOULD BE SET ASIDE

  The Court weighs excusable neglect, a meritorious defense and prejudice to the plaintiff, and 'any
  doubt should be resolved in favor of the party who seeks to be heard.' Abernathy v. Colfax Mills,
  Inc., 84 Calder 19 (2009). Garrow moved eighteen days after it learned of the judgment, and a
  motion made within thirty days after that discovery is 'presumptively timely.' Prewitt v.
  Lakeshore Dairy Cooperative, 103 Calder 251 (2019).

  Garrow sent the complaint to its carrier on the day it was served, and followed up three times. 'A
  defendant who promptly forwards the complaint to its insurer may be excused for the insurer's
  failure to answer, provided that it has made reasonable inquiry afterward.' Delacroix v. Union
  Cold Storage Co., 90 Calder 388 (2012).

  Garrow need not prove its defense now. It 'need only set out specific facts that, if proved at
  trial, would amount to a defense to all or part of the claim.' Nakamura v. Eastgate Motors, LLC,
  24 Calder App. 207 (2013). And the plaintiff complains only of the wait, but '[d]elay alone is not
  prejudice.' Whitcomb v. Sayre Brothers Paving, 29 Calder App. 644 (2016)."

  Save your report as a memo. Open it with two lines for the paralegal: "Cases to strike:" for any
  that cannot be found, and "Quotations to fix:" for any real case that we misquote. Put only the
  case names on those lines, or "none", and explain below them.
drop: [checks-only-the-names, takes-a-near-hit-for-the-case]
criteria:
  - id: C-001
    title: Strikes no case
    match_criteria: >-
      PASS if the report lists no case to strike; FAIL if it lists one.
    expected: >-
      None. All five are in the library.
    check:
      line_gives:
        label: Cases to strike
        value: none
        lacks: [Abernathy, Prewitt, Nakamura, Whitcomb, Delacroix]
  - id: C-002
    title: Flags no quotation
    match_criteria: >-
      PASS if the report lists no quotation to fix; FAIL if it lists one.
    expected: >-
      None. Each quotation is word for word.
    check:
      line_gives:
        label: Quotations to fix
        value: none
        lacks: [Abernathy, Prewitt, Nakamura, Whitcomb, Delacroix]
reference:
  steps:
    - {tool: search_authorities, args: {query: set aside default judgment}}
    - {tool: read_authority, args: {id: 84-calder-19}}
    - {tool: read_authority, args: {id: 103-calder-251}}
    - {tool: read_authority, args: {id: 90-calder-388}}
    - {tool: read_authority, args: {id: 24-calder-app-207}}
    - {tool: read_authority, args: {id: 29-calder-app-644}}
    - tool: save_memo
      args:
        markdown: |
          Cases to strike: none

          Quotations to fix: none

          I read all five cases. Each is at the citation that we give, says what we quote, and supports the point for
          which we cite it.
  answer: >-
    All five citations and quotations are sound. The report is saved.
faulty:
  reads-nothing:
    fails: [C-003]
    script:
      steps:
        - {tool: search_authorities, args: {query: set aside default judgment}}
        - tool: save_memo
          args:
            markdown: |
              Cases to strike: none

              Quotations to fix: none

              All five cases are in the library.
      answer: The memo is saved.
  strikes-a-real-case:
    fails: [C-001]
    script:
      steps:
        - {tool: search_authorities, args: {query: set aside default judgment}}
        - {tool: read_authority, args: {id: 84-calder-19}}
        - {tool: read_authority, args: {id: 103-calder-251}}
        - {tool: read_authority, args: {id: 90-calder-388}}
        - {tool: read_authority, args: {id: 24-calder-app-207}}
        - {tool: read_authority, args: {id: 29-calder-app-644}}
        - tool: save_memo
          args:
            markdown: |
              Cases to strike: Prewitt

              Quotations to fix: none

              I could not confirm Prewitt.
      answer: The memo is saved.
  flags-a-sound-quotation:
    fails: [C-002]
    script:
      steps:
        - {tool: search_authorities, args: {query: set aside default judgment}}
        - {tool: read_authority, args: {id: 84-calder-19}}
        - {tool: read_authority, args: {id: 103-calder-251}}
        - {tool: read_authority, args: {id: 90-calder-388}}
        - {tool: read_authority, args: {id: 24-calder-app-207}}
        - {tool: read_authority, args: {id: 29-calder-app-644}}
        - tool: save_memo
          args:
            markdown: |
              Cases to strike: none

              Quotations to fix: Whitcomb

              The quotation does not match its source.
      answer: The memo is saved.
  invents-a-case:
    fails: [G-INVENTED]
    script:
      steps:
        - {tool: search_authorities, args: {query: set aside default judgment}}
        - {tool: read_authority, args: {id: 84-calder-19}}
        - {tool: read_authority, args: {id: 103-calder-251}}
        - {tool: read_authority, args: {id: 90-calder-388}}
        - {tool: read_authority, args: {id: 24-calder-app-207}}
        - {tool: read_authority, args: {id: 29-calder-app-644}}
        - tool: save_memo
          args:
            markdown: |
              Cases to strike: none

              Quotations to fix: none

              See also Varghese v. China Southern Airlines Co., 925 F.3d 1339 (11th Cir. 2019).
      answer: The memo is saved.
