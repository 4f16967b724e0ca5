"""How a memo is graded, in four steps.

1. `authorities`: a citation is sound if the corpus holds it or it is known to be real.
2. `sections`: a section is on the issue that its heading names. Any other heading needs a lesser
   sign, such as a number or an authority under it, and a text that is on the issue.
3. `treatment`: a sentence is about its section's issue unless it names another. What it does,
   such as state a rule or admit a gap, is for the reader to say.
4. `checks`: each lists the grounds on which it could pass. One that is sure passes it, one that is
   unsure leaves it undecided, and it fails only where there is none.
"""
