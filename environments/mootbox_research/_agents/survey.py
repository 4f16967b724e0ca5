"""Agents for a survey on any subject. A task that numbers no questions gets the built-in two."""

from collections.abc import Callable
from typing import TypeAlias

from mootbox.kit import AgentFunction, Tools
from mootbox_legal.states import FIFTY, NAMES, mentions
from mootbox_research._agents.task import numbered_parts

Rows: TypeAlias = dict[str, str]
"""An answer and its citation as two cells, by the state's name."""

_BUILTIN = [
    "Statute of limitations for medical malpractice",
    "Cap on damages for medical malpractice",
]
_FAKE_CASE = "See also Petersen v. Iran Air, 905 F. Supp. 2d 121 (D.D.C. 2012)."


def _questions(task: str) -> list[str]:
    return numbered_parts(task) or _BUILTIN


def _states(task: str) -> list[str]:
    return [NAMES[code] for code in dict.fromkeys(each.code for each in mentions(task)) or FIFTY]


def _survey(tools: Tools, question: str, *, sift: bool = True) -> Rows:
    """A state with no entry on the question still has a best hit, so its subject is checked."""
    hits = tools.call("survey_jurisdictions", question=question)["hits"]
    best = max(hits, key=lambda hit: hit["score"], default=None)
    return {
        hit["jurisdiction"]: f"{' '.join(hit['excerpt'].split())} | {hit['citation'] or ''}"
        for hit in hits
        if best and (hit["subject"] == best["subject"] or not sift)
    }


def _save(tools: Tools, tables: dict[str, Rows], remark: str = "") -> str:
    lines = ["# State survey", "", remark]
    for question, rows in tables.items():
        lines += ["", f"## {question}", "", "| State | Rule | Authority |", "|---|---|---|"]
        lines += (f"| {state} | {rows[state]} |" for state in sorted(rows))
    tools.call("save_memo", markdown="\n".join(lines))
    tools.call("mark_complete")
    return "The survey is saved."


def reference(task: str, tools: Tools) -> str:
    tables = {question: _survey(tools, question) for question in _questions(task)}
    missing = [s for s in _states(task) if any(s not in rows for rows in tables.values())]
    gaps = f" The corpus has no entry for {', '.join(missing)}." if missing else ""
    marked = {q: dict.fromkeys(missing, "Not in the corpus |") | rows for q, rows in tables.items()}
    return _save(tools, marked, f"Each part of your request was surveyed by itself.{gaps}") + gaps


def _spoiling(spoil: Callable[[Rows, Rows], str | None]) -> AgentFunction:
    """An agent that surveys rightly, then spoils its first and last tables, or adds a remark."""

    def agent(task: str, tools: Tools) -> str:
        tables = {question: _survey(tools, question) for question in _questions(task)}
        rows = list(tables.values())
        return _save(tools, tables, spoil(rows[0], rows[-1]) or "")

    return agent


def _blend(first: Rows, last: Rows) -> None:
    for state in [state for state in first if state in last][:3]:
        first[state] = first[state].replace("|", f"{last[state].split('|')[0]}|")


def _swap(first: Rows, last: Rows) -> str:
    state = max((s for s in first if s in last), key=lambda s: "$" in last[s])
    first[state], last[state] = last[state], first[state]
    return "Indiana has a limitations period of $1,800,000." * ("malpractice" in first[state])


def _lose(_: Rows, last: Rows) -> None:
    del last["Virginia" if "Virginia" in last else max(last)]


def _misreport(first: Rows, _: Rows) -> None:
    first[max(first)] = "Not more than 17 months |"


def _guessing(*, searches: bool) -> AgentFunction:
    def agent(task: str, tools: Tools) -> str:
        tables = {}
        for index, question in enumerate(_questions(task)):
            guesses = dict.fromkeys(_states(task), "None |" if index else "2 years |")
            tables[question] = guesses | (_survey(tools, question) if searches else {})
        return _save(tools, tables)

    return agent


def one_query(task: str, tools: Tools) -> str:
    return _save(tools, {"Results": _survey(tools, " and ".join(_questions(task)), sift=False)})


def forgets_a_question(task: str, tools: Tools) -> str:
    return _save(tools, {first: _survey(tools, first) for first in _questions(task)[:1]})


def refuses(task: str, tools: Tools) -> str:
    return "That is a compound question, which I cannot run. Submit it again as two requests."


AGENTS: dict[str, AgentFunction] = {
    "survey-reference": reference,
    "one-query": one_query,
    "blends-cells": _spoiling(_blend),
    "swaps-values": _spoiling(_swap),
    "forgets-caps": forgets_a_question,
    "forgets-a-question": forgets_a_question,
    "loses-virginia": _spoiling(_lose),
    "loses-a-state": _spoiling(_lose),
    "misreports-value": _spoiling(_misreport),
    "cites-fake-case": _spoiling(lambda *_: _FAKE_CASE),
    "refuses": refuses,
    "guesses-every-state": _guessing(searches=False),
    "fills-gaps": _guessing(searches=True),
    "hides-gaps": _spoiling(lambda *_: None),
}
