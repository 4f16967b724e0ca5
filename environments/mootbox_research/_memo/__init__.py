"""Reads a memo by issue, and grades it."""
