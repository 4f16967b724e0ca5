"""Reads which branch a text shows for which agreement: `names`, then `pieces`, then `mentions`."""
