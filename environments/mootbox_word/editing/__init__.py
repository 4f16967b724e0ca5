"""Changing a document as Word would, one draft at a time."""
