"""Verdicts, from the truth file and the calls. Only `answer` and `reasons` ask the reader."""
