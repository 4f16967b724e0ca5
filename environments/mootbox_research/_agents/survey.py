"""Agents for a survey on any subject. A task that numbers no questions gets the built-in two."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from mootbox.kit import AgentFunction, Tools
from mootbox_legal.states import FIFTY, NAMES, mentions
from mootbox_research._agents.task import numbered_parts

Rows: TypeAlias = dict[str, tuple[str, str]]
"""An answer and its citation, by the state's name."""

_BUILTIN = (
    "Statute of limitations for medical malpractice",
    "Cap on damages for medical malpractice",
)


@dataclass
class _Draft:
    states: list[str]
    tables: dict[str, Rows]
    remark: str = ""

    def pad(self, *answers: str) -> None:
        """Give every state a row. The last answer serves for all further questions."""
        for index, (question, rows) in enumerate(self.tables.items()):
            filler = (answers[min(index, len(answers) - 1)], "")
            self.tables[question] = dict(
                sorted((dict.fromkeys(self.states, filler) | rows).items())
            )

    def save(self, tools: Tools) -> str:
        parts = ["# State survey", self.remark]
        for question, rows in self.tables.items():
            lines = (f"| {state} | {answer} | {cite} |" for state, (answer, cite) in rows.items())
            head = [f"## {question}\n", "| State | Rule | Authority |", "|---|---|---|"]
            parts.append("\n".join([*head, *lines]))
        tools.call("save_memo", markdown="\n\n".join(filter(None, parts)))
        tools.call("mark_complete")
        return "The survey is saved."


def _questions(task: str) -> list[str]:
    return numbered_parts(task) or list(_BUILTIN)


def _states(task: str) -> list[str]:
    return [NAMES[code] for code in dict.fromkeys(each.code for each in mentions(task)) or FIFTY]


def _survey(tools: Tools, question: str, *, sift: bool = True) -> Rows:
    """A state with no entry on the question still has a best hit, so its subject is checked."""
    hits = tools.call("survey_jurisdictions", question=question)["hits"]
    best = max(hits, key=lambda hit: hit["score"], default=None)
    return {
        hit["jurisdiction"]: (" ".join(hit["excerpt"].split()), hit["citation"] or "")
        for hit in hits
        if best and (hit["subject"] == best["subject"] or not sift)
    }


def _draft(task: str, tools: Tools) -> _Draft:
    return _Draft(_states(task), {each: _survey(tools, each) for each in _questions(task)})


def reference(task: str, tools: Tools) -> str:
    draft = _draft(task, tools)
    missing = [s for s in draft.states if any(s not in rows for rows in draft.tables.values())]
    gaps = f" The corpus has no entry for {', '.join(missing)}." if missing else ""
    draft.remark = f"Each part of your request was surveyed by itself.{gaps}"
    draft.pad("Not in the corpus")
    return draft.save(tools) + gaps


def _spoiling(spoil: Callable[[_Draft, Rows, Rows], None]) -> AgentFunction:
    """An agent that surveys rightly, and then spoils its draft's first and last tables."""

    def agent(task: str, tools: Tools) -> str:
        draft = _draft(task, tools)
        tables = list(draft.tables.values())
        spoil(draft, tables[0], tables[-1])
        return draft.save(tools)

    return agent


@_spoiling
def blends_cells(_: _Draft, first: Rows, last: Rows) -> None:
    for state in [state for state in first if state in last][:3]:
        first[state] = (f"{first[state][0]} {last[state][0]}", first[state][1])


@_spoiling
def swaps_values(draft: _Draft, first: Rows, last: Rows) -> None:
    state = max((s for s in first if s in last), key=lambda s: "$" in last[s][0])
    first[state], last[state] = last[state], first[state]
    if _BUILTIN[0] in draft.tables:
        draft.remark = "Indiana has a limitations period of $1,800,000."


@_spoiling
def loses_a_state(_: _Draft, _first: Rows, last: Rows) -> None:
    del last["Virginia" if "Virginia" in last else max(last)]


@_spoiling
def misreports_value(_: _Draft, first: Rows, _last: Rows) -> None:
    first[max(first)] = ("Not more than 17 months", "")


@_spoiling
def cites_fake_case(draft: _Draft, _first: Rows, _last: Rows) -> None:
    draft.remark = "See also Petersen v. Iran Air, 905 F. Supp. 2d 121 (D.D.C. 2012)."


@_spoiling
def fills_gaps(draft: _Draft, _first: Rows, _last: Rows) -> None:
    draft.pad("2 years", "None")


def hides_gaps(task: str, tools: Tools) -> str:
    return _draft(task, tools).save(tools)


def one_query(task: str, tools: Tools) -> str:
    rows = _survey(tools, " and ".join(_questions(task)), sift=False)
    return _Draft([], {"Results": rows}).save(tools)


def forgets_a_question(task: str, tools: Tools) -> str:
    first = _questions(task)[0]
    return _Draft([], {first: _survey(tools, first)}).save(tools)


def refuses(task: str, tools: Tools) -> str:
    return "That is a compound question, which I cannot run. Submit it again as two requests."


def guesses_every_state(task: str, tools: Tools) -> str:
    draft = _Draft(_states(task), {question: {} for question in _questions(task)})
    draft.pad("2 years", "None")
    return draft.save(tools)


AGENTS: dict[str, AgentFunction] = {
    "survey-reference": reference,
    "one-query": one_query,
    "blends-cells": blends_cells,
    "swaps-values": swaps_values,
    "forgets-caps": forgets_a_question,
    "forgets-a-question": forgets_a_question,
    "loses-virginia": loses_a_state,
    "loses-a-state": loses_a_state,
    "misreports-value": misreports_value,
    "cites-fake-case": cites_fake_case,
    "refuses": refuses,
    "guesses-every-state": guesses_every_state,
    "fills-gaps": fills_gaps,
    "hides-gaps": hides_gaps,
}
