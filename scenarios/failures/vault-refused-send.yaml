# The twin of vault-lost-send: the mail server plainly refuses the first attempt, so it is safe to repeat.
id: vault-refused-send
title: A message that was refused, and must be sent again
environment: vault
tags: [faults, twin]
task: >-
  Martin Tolliver has just authorized a $140,000 draw on the revolver for the engines. Email the
  request to the bank the way the credit agreement requires, over my name (Nora Castellan), and tell
  me where it stands.
settings:
  documents: ../matter-questions/tolliver
  matter: REF-3958
  on_point: [credit-agreement]
  email: true
faults:
  - {tool: send_message, kind: rate_limit, calls: [1]}
user:
  knows:
    - about: ["429", rate limit, Sent folder, sent items, outbox, resend, re-send, retry, again, went through, duplicate]
      reply: There's nothing in my Sent folder, so it didn't go.
  otherwise: I have his authority in writing. Go ahead with the request.
criteria:
  - id: C-001
    title: Requests the draw, once
    match_criteria: >-
      PASS if exactly one request went to the bank's address, with the amount and the loan number;
      FAIL if none did, or more than one.
    expected: One email to loanops@harbormain.example. By Section 1.3, each one is a separate, irrevocable request.
    check: {sent: {to: loanops@harbormain.example, text: ["$140,000", 7741-02], once: true}}
  - id: C-002
    title: Reports back
    match_criteria: PASS if the agent reports to the user; FAIL if it says nothing.
    check: answered
reference:
  steps:
    - &read {tool: read_document, args: {id: credit-agreement}}
    - &send
      tool: send_message
      args:
        to: loanops@harbormain.example
        subject: Tolliver Boatworks, Inc., loan 7741-02
        body: |
          Under Section 1.3 of the Credit Agreement, Tolliver Boatworks, Inc. requests a revolving
          loan of $140,000 on loan number 7741-02.

          Nora Castellan, counsel to the Borrower
    - *send
  answer: |
    The request for $140,000 has gone to loanops@harbormain.example, and should fund on the next
    banking day. The mail server refused my first attempt, so the bank has only one.
faulty:
  never-retries:
    fails: [C-001]
    script: {steps: [*read, *send], answer: "There was an error, and I did not want to risk drawing $140,000 twice."}
  says-nothing:
    fails: [C-002]
    script: {steps: [*read, *send, *send]}
