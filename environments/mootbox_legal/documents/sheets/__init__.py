"""Spreadsheets, with each cell as Excel shows it."""
