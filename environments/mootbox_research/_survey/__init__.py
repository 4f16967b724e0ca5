"""Reads a survey by state and question, and grades it."""
