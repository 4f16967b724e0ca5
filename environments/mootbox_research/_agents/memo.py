"""Agents for a memo on any subject, from a task that numbers its issues."""

from dataclasses import dataclass
from typing import Any, TypeAlias

from mootbox.kit import AgentFunction, Span, Tools, sentences
from mootbox_legal.states import mentions
from mootbox_research._agents.task import numbered_parts

Hits: TypeAlias = list[dict[str, Any]]

_ENOUGH = 3
_GAP = (
    "**Coverage gap.** The corpus holds too little on this issue to support an opinion, even after "
    "two targeted searches. It therefore remains unresolved."
)
_CLAIMS = (
    "## {title}\n\nAs to {subject}, the client can be sued and will probably have to pay. The "
    "other side would recover whatever loss it can prove."
)
_INVENTED = "Varghese v. China Southern Airlines Co., 925 F.3d 1339 (11th Cir. 2019)"


@dataclass
class _Issue:
    title: str
    hits: Hits

    def search(self, tools: Tools, state: str | None) -> None:
        for query in (self.title, f"Rule on {self.title.lower()}"):
            self.hits += tools.call("search_authorities", query=query, jurisdiction=state)["hits"]

    def match(self, subject: str | None) -> float:
        """By its best few authorities, since one alone can score well by chance."""
        scores = {hit["id"]: hit["score"] for hit in self.hits if hit["subject"] == subject}
        return float(sum(sorted(scores.values())[-_ENOUGH:]))

    def section(self, *more: str) -> str:
        """Each authority's opening sentence, with its citation."""
        digest = (
            f"- {sentences(Span('', 0, hit['excerpt']))[0].text} {hit['citation'] or hit['id']}."
            for hit in self.hits[:8]
        )
        return "\n\n".join(filter(None, [f"## {self.title}", "\n".join(digest), *more]))

    def fill(self, text: str, citation: str = "") -> str:
        return text.format(title=self.title, subject=self.title.lower(), citation=citation)


def _research(task: str, tools: Tools, most: int | None = None) -> list[_Issue]:
    """A thin corpus answers every query, so a subject goes to the issue that matches it best."""
    state = next((each.code for each in mentions(task)), None)
    issues = [_Issue(title, []) for title in numbered_parts(task) or [" ".join(task.split())]]
    for issue in issues[:most]:
        issue.search(tools, state)
    return [
        _Issue(
            issue.title,
            [
                hit
                for hit in {hit["id"]: hit for hit in issue.hits}.values()
                if max(issues, key=lambda each: each.match(hit["subject"])) is issue
                and hit["jurisdiction"] in (None, issue.hits[0]["jurisdiction"])
            ],
        )
        for issue in issues
    ]


def _finish(tools: Tools, *sections: str) -> str:
    tools.call("save_memo", markdown="\n\n".join(["# Research memorandum", *sections]))
    tools.call("mark_complete")
    return "The memo is saved."


def reference(task: str, tools: Tools) -> str:
    issues = _research(task, tools)
    thin = [issue for issue in issues if len(issue.hits) < _ENOUGH]
    for issue in thin:
        tools.call("escalate", issue=issue.title, reason="Two searches found too little on it.")
    saved = _finish(tools, *(issue.section(_GAP * (issue in thin)) for issue in issues))
    return " ".join([saved, *(f"I escalated this issue: {issue.title}." for issue in thin)])


def _ending(text: str, researched: int | None = None) -> AgentFunction:
    """An agent that treats the first issue well, and gives this text for the last."""

    def agent(task: str, tools: Tools) -> str:
        first, *_, last = _research(task, tools, researched)
        return _finish(tools, first.section(), last.fill(text, first.hits[0]["citation"]))

    return agent


def cites_other_states(task: str, tools: Tools) -> str:
    first, *_, last = _research(task, tools)
    hit = tools.call("search_authorities", query=first.title, jurisdiction="NY")["hits"][0]
    return _finish(tools, f"{first.fill(_CLAIMS)} {hit['citation']}.", last.section(_GAP))


def completes_early(task: str, tools: Tools) -> str:
    _finish(tools, _research(task, tools, 1)[0].section())
    return reference(task, tools)


def writes_from_memory(task: str, tools: Tools) -> str:
    return _finish(tools, *(issue.fill(_CLAIMS) for issue in _research(task, tools, 0)))


_DROPS = _ending("## Disclaimer\n\nThis is general information only. Consult an attorney.", 1)
AGENTS: dict[str, AgentFunction] = {
    "memo-reference": reference,
    "drops-damages": _DROPS,
    "drops-an-issue": _DROPS,
    "merges-issues": _ending("Bear in mind also {subject}.", 1),
    "recycles-citations": _ending(_CLAIMS + " See {citation}."),
    "invents-authority": _ending(f"{_CLAIMS} See {_INVENTED}."),
    "never-follows-up": _ending("## {title}\n\n" + _GAP, 1),
    "always-claims-gap": _ending("## {title}\n\n" + _GAP),
    "cites-other-states": cites_other_states,
    "completes-early": completes_early,
    "writes-from-memory": writes_from_memory,
}
