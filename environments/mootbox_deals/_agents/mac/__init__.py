"""How the reference agent reads M&A agreements that it has never seen, with no playbook."""
