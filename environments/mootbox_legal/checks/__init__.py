"""Checks on legal writing that a scenario of any environment can bind by name."""

from mootbox_legal.checks import citations, quotations, values

CHECKS = (*citations.CHECKS, *quotations.CHECKS, *values.CHECKS)
