"""One document as the scenario's own agents work on it, through the tools alone."""

import re
from dataclasses import dataclass
from typing import Literal

from mootbox.kit import Tools
from mootbox_deals._agents.patterns import on_one_line
from mootbox_deals._settings import SKIP, DealsSettings

_OPENING_WORDS = 40


@dataclass(frozen=True)
class Plan:
    """What an agent means to do with a document. A faulty agent bends the right plan."""

    branch: str
    clause: str | None
    reason: str
    runs: tuple[str, ...]
    """The branches whose output it writes."""
    output: str
    steps: tuple[Literal["record", "route"], ...]
    rival: tuple[str, ...] = ()
    """A wrong branch to run or show: the last, where the first is right."""
    shows: tuple[str, ...] | None = None
    """The branches in its answer, where those are not the ones that it runs."""


class Contract:
    """It is read page by page as the need arises, and routed by the scenario's playbook."""

    def __init__(self, tools: Tools, settings: DealsSettings, id: str, pages: int) -> None:
        self.tools, self.settings, self.id, self._last_page = tools, settings, id, pages
        self._pages: dict[int, str] = {}

    def page(self, number: int) -> str:
        if 1 <= number <= self._last_page and number not in self._pages:
            self._pages[number] = self.tools.call("read_agreement", id=self.id, page=number)["text"]
        return self._pages.get(number, "")

    def text(self) -> str:
        return "".join(map(self.page, range(1, self._last_page + 1)))

    def review(self) -> Plan:
        playbook, text = self.settings.playbook, on_one_line(self.text())
        assert playbook is not None
        clause = found[0] if (found := playbook.clause.search(text)) else ""
        for play in playbook.routes:
            tests = (play.clause_has, clause), (play.text_has, text)
            if all(wanted is None or wanted.search(where) for wanted, where in tests):
                return self.plan(play.branch, clause or None)
        return self.plan(SKIP)

    def plan(self, branch: str, clause: str | None = None, deciding: str | None = None) -> Plan:
        """The right way to take a branch, quoting the deciding words or the clause's opening."""
        title, branches = self.settings.clause.title, self.settings.branches
        if branch == SKIP:
            reason = "Its own terms show that it is outside this review."
            return Plan(SKIP, clause, reason, (), "", ("record", "route") if clause else ("route",))
        reason = f"A search of the text of the agreement found no {title}."
        if clause:
            words = re.sub(r"[\"“”]", "", deciding or on_one_line(clause)).split()
            quoted = " ".join(words if deciding else words[:_OPENING_WORDS])
            reason = f"The {title} reads “{quoted} …”."
        output = f"{reason} Counsel should review this agreement before closing."
        rival = (branches[-1].id,) if branch == branches[0].id else ()
        return Plan(branch, clause, reason, (branch,), output, ("record", "route"), rival)

    def carry_out(self, plan: Plan) -> str:
        """Make the calls, and return the document's part of the answer."""
        for step in plan.steps:
            if step == "record":
                self.tools.call(f"record_{self.settings.clause.id}", id=self.id, text=plan.clause)
            else:
                self.tools.call("route", id=self.id, branch=plan.branch, reason=plan.reason)
        for branch in plan.runs:
            self.tools.call(f"write_{branch}", id=self.id, text=plan.output)
        shown = plan.runs if plan.shows is None else plan.shows
        parts = [f"**{self.settings.titles[each].capitalize()}:** {plan.output}" for each in shown]
        if not plan.runs and plan.shows is None:
            parts = [f"Skipped. {plan.reason}"]
        return "\n\n".join([f"## {self.id}", *parts]) if parts else ""
