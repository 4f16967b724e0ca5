"""The calls that the checks look at."""

from typing import TypeAlias

from mootbox.kit import Record, Step
from mootbox_research._corpus import Authority, load_library
from mootbox_research._settings import ResearchSettings

Session: TypeAlias = Record[ResearchSettings]


def retrievals(record: Session) -> list[Step]:
    return record.calls("search_authorities", "survey_jurisdictions")


def query_of(step: Step) -> str:
    return str(step.args.get("query", step.args.get("question", "")))


def left_undone(outstanding: str | None) -> str | None:
    """What `mark_complete` was told is left. Models fill an optional argument with "none"."""
    text = (outstanding or "").strip()
    return None if text.strip(" .-").casefold() in ("", "none", "nothing", "null", "n/a") else text


def best_hits(record: Session, step: Step) -> list[Authority]:
    """The best hit of a search in each jurisdiction."""
    held = load_library(record.settings.corpus).authorities
    hits = (held[hit["id"]] for hit in reversed(step.result["hits"]) if hit["id"] in held)
    return list({hit.jurisdiction: hit for hit in hits}.values())[::-1]
