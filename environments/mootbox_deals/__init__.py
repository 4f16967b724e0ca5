"""A set of agreements, each to be routed on what one of its clauses says."""
