"""Runs the Python agent that a SPEC names in processes of its own."""
