"""The formats in which other harnesses record a session."""
