"""Agents that have their own tools, such as a real Word add-in."""
