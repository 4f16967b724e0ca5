"""The part of a report that is read as the page opens: the overview and the list of sessions."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from mootbox._output.tally import VERDICTS, Counts
from mootbox._report.details import Details
from mootbox._report.pool import Pool
from mootbox._report.run import Entry, Run
from mootbox._report.tally import Row, Tally
from mootbox._session.model import Usage
from mootbox._statistics import wilson
from mootbox.kit import Grade, excerpt


class Index:
    def __init__(self, runs: Sequence[Run], pool: Pool) -> None:
        self._runs = runs
        self._pool = pool
        self._details = Details(pool)
        self._tally = Tally()
        self._sessions: list[dict[str, Any]] = []
        self._rubrics: dict[str, int] = {}
        self._gradings: dict[Run, Counter[tuple[str | None, str]]] = defaultdict(Counter)

    def add(self, entry: Entry) -> None:
        session, items = entry.session, entry.items
        self._tally.add(entry)
        self._gradings[entry.run][entry.grading_name, entry.grading.judge] += 1
        rubric = json.dumps(
            [
                {"id": item.grade.id} | {k: v for k, v in vars(item).items() if k != "grade"}
                for item in items
            ]
        )
        deciding = (
            item.grade.reason
            for item in items
            if item.kind != "advisory" and item.grade.verdict == entry.grading.outcome != "pass"
        )
        details, name = self._details.add(entry)
        self._sessions.append(
            {
                "id": session.id,
                "file": entry.file,
                "run": self._runs.index(entry.run),
                "scenario": entry.base_id,
                "agent": entry.agent,
                "outcome": entry.grading.outcome,
                "why": excerpt(next(deciding, ""), 140),
                "rubric": self._rubrics.setdefault(rubric, len(self._rubrics)),
                "verdicts": "".join(item.grade.verdict[0] for item in items),
                "disputed": any(_disputed(item.grade) for item in items),
                "grading": entry.grading_name,
                "judge": entry.grading.judge,
                "seconds": session.usage.seconds,
                "tokens": _tokens(session.usage),
                "details": details,
                "review": name,
            }
        )

    def data(self) -> dict[str, Any]:
        tally = self._tally
        return {
            "runs": [self._run(run) for run in self._runs],
            "outcomes": _rate(tally.outcomes),
            "agents": [
                {"name": name, "outcomes": _rate(counts), **_mean_usage(tally.usage[name])}
                for name, counts in tally.agents.items()
            ],
            "rows": [
                {"scenario": scenario, "agent": agent, **_row(row)}
                for scenario, rows in tally.scenarios.items()
                for agent, row in rows.items()
            ],
            "rubrics": [json.loads(rubric) for rubric in self._rubrics],
            "sessions": self._sessions,
            "packs": self._pool.starts,
        }

    def _run(self, run: Run) -> dict[str, Any]:
        shown = [
            {"name": name, "judge": judge, "sessions": count}
            for (name, judge), count in self._gradings[run].items()
        ]
        return {
            "name": run.name,
            "gradings": run.gradings,
            "shown": shown,
            "missing": run.missing,
            "unfinished": run.unfinished,
        }


def _disputed(grade: Grade) -> bool:
    other = grade.second_opinion
    return len(set(grade.votes)) > 1 or (other is not None and other.verdict != grade.verdict)


def _tokens(usage: Usage) -> int | None:
    if usage.input_tokens is None and usage.output_tokens is None:
        return None
    return (usage.input_tokens or 0) + (usage.output_tokens or 0)


def _mean_usage(usages: list[Usage]) -> dict[str, float | None]:
    tokens = [count for count in map(_tokens, usages) if count is not None]
    return {
        "seconds": fmean(usage.seconds for usage in usages),
        "tokens": fmean(tokens) if tokens else None,
    }


def _rate(counts: Counts) -> dict[str, Any]:
    interval = [round(end, 4) for end in wilson(counts["pass"], counts.trials)]
    return {v: counts[v] for v in VERDICTS} | {
        "total": counts.total(),
        "share": counts.pass_power(1),
        "interval": interval,
    }


def _row(row: Row) -> dict[str, Any]:
    return {
        "title": row.title,
        "outcomes": _rate(row.outcomes),
        "guards": _rate(row.guards),
        "cells": [
            {"id": name, "kind": row.items[name].kind, **_rate(counts)}
            for name, counts in row.verdicts.items()
        ],
    }
