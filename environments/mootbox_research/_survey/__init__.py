"""Reads a survey by state and question, and grades it. Five rules decide every verdict.

1. Only the layout says whose a value is. A row, item or section that is plainly a state's is its
   entry, and all other text is remarks (`layout`).
2. An entry answers the question above it, and a remark the one that it names. The first value on a
   question is the answer, and must be the corpus's. Any other need only be in the corpus's text
   for that state and question (`claims`).
3. A wrong answer fails only if it is plain: it fills an entry, or a sentence that says nothing
   else. A right one is doubted if the words beside it alter it (`wording`).
4. A state is left out only if nothing unread could be its answer (`reading`).
5. Counts, rankings and values with no state must agree with the corpus, but never fail (`remarks`).
"""
