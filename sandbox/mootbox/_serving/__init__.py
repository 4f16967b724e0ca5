"""Serves sessions to other programs, over MCP and as a plain HTTP API."""
