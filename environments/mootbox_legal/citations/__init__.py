"""Finds the authorities that a text cites, and says which are known to be real.

    registry = load_registry(settings.registry)
    for citation in registry.cite(memo):
        citation.start, citation.end, citation.outcome, citation.key

Read a whole document at once and pick a section's citations by their spans: a short form
takes its identity from the full citation, wherever that stands.
"""

from mootbox_legal.citations.loading import BUILTIN_REGISTRY, load_registry
from mootbox_legal.citations.model import Authority, Citation, Outcome
from mootbox_legal.citations.registry import Registry

__all__ = ["BUILTIN_REGISTRY", "Authority", "Citation", "Outcome", "Registry", "load_registry"]
