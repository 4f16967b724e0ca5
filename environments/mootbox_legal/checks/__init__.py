"""Checks on legal writing that a scenario of any environment can bind by name."""

from mootbox_legal.checks import citations, layout, lines, quotations, values

CHECKS = (*citations.CHECKS, *layout.CHECKS, *lines.CHECKS, *quotations.CHECKS, *values.CHECKS)
