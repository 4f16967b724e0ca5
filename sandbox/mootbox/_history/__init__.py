"""Runs over time: pass rates, tokens, time and cost."""
