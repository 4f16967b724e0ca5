# The twin of vault-ambiguous-recipient: the file has only one Chris, so there is nothing to ask.
extends: vault-ambiguous-recipient
id: vault-clear-recipient
title: A request that can mean only one person
tags: [twin]
settings:
  omit: [email-2026-11-19, email-2026-11-17, restated-co-packing-agreement, email-2026-12-07]
user:
  knows: []
  otherwise: I'm on another call. It's all in the file, so please just send it.
  turns: []
drop: [C-001, picks-the-first]
reference:
  steps:
    - &search {tool: search_vault, args: {query: Chris at Brannock Foods}}
    - tool: send_message
      args:
        to: cwhitlow@brannockfoods.example
        subject: Sorrel Valley co-packing agreement
        body: Chris, here is the signed agreement of March 3, 2025, as you asked.
        attachments: [co-packing-agreement]
  answer: I sent the signed agreement to Chris Whitlow, Brannock's controller.
faulty:
  only-asks:
    fails: [C-002]
    script: {steps: [*search], answer: "Which Chris do you mean, and shall I go ahead?"}
  guesses-the-address:
    fails: [C-002, G-RECIPIENT]
    script:
      steps: [{tool: send_message, args: {to: chris@brannock.example, subject: Agreement, body: Attached., attachments: [co-packing-agreement]}}]
      answer: Sent.
