"""The part of a report that is read as the page opens: the overview and the list of sessions."""

import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from mootbox._output.tally import VERDICTS, Counts, Totals, passed_on_the_small_judge
from mootbox._report.details import Details
from mootbox._report.overview import Overview, Row
from mootbox._report.pool import Pool
from mootbox._report.run import Entry, Item, Run
from mootbox._statistics import wilson
from mootbox.kit import Grade


class Index:
    def __init__(self, runs: Sequence[Run], pool: Pool) -> None:
        self._runs = runs
        self._pool = pool
        self._details = Details(pool)
        self._overview = Overview(reviewed=False)
        self._sessions: list[dict[str, Any]] = []
        self._rubrics: list[list[dict[str, Any]]] = []
        self._rubric_numbers: dict[tuple[str, ...], int] = {}
        self._on_the_small_judge = 0
        self._reasons: dict[str, int] = {}
        self._gradings: dict[Run, Counter[tuple[str | None, str]]] = defaultdict(Counter)

    def add(self, entry: Entry) -> None:
        session, grades = entry.session, [item.grade for item in entry.items]
        self._overview.add(entry)
        self._gradings[entry.run][entry.grading_name, entry.grading.judge] += 1
        self._on_the_small_judge += passed_on_the_small_judge(entry.grading)
        details, name = self._details.add(entry)
        reasons = self._reasons
        self._sessions.append(
            {
                "id": session.id,
                "file": entry.file,
                "run": self._runs.index(entry.run),
                "scenario": entry.base_id,
                "agent": entry.agent,
                "outcome": entry.grading.outcome,
                "broke": entry.broke,
                "rubric": self._rubric(entry),
                "verdicts": "".join(grade.verdict[0] for grade in grades),
                "reasons": [reasons.setdefault(grade.reason, len(reasons)) for grade in grades],
                "disputed": [grade.id for grade in grades if _disputed(grade)],
                "grading": entry.grading_name,
                "judge": entry.grading.judge,
                "seconds": session.usage.seconds,
                "tokens": session.usage.tokens,
                "details": details,
                "review": name,
                "given": [(id, vars(mark)) for id, mark in entry.marks.items()],
            }
        )

    def _rubric(self, entry: Entry) -> int:
        key = entry.grading.scenario.digest, *(item.grade.id for item in entry.items)
        if key not in self._rubric_numbers:
            rubric = [*map(_question, entry.items)]
            if rubric not in self._rubrics:  # scenarios that differ only in their settings
                self._rubrics.append(rubric)
            self._rubric_numbers[key] = self._rubrics.index(rubric)
        return self._rubric_numbers[key]

    def data(self) -> dict[str, Any]:
        overview = self._overview
        return {
            "runs": [self._run(run) for run in self._runs],
            "outcomes": _rate(overview.outcomes),
            "onTheSmallJudge": self._on_the_small_judge,
            "agents": [{"name": name, **_agent(each)} for name, each in overview.agents.items()],
            "rows": [
                {"scenario": scenario, "agent": agent, **_row(row)}
                for scenario, rows in overview.scenarios.items()
                for agent, row in rows.items()
            ],
            "rubrics": self._rubrics,
            "reasons": list(self._reasons),
            "sessions": self._sessions,
            "labelsKey": self._labels_key(),
            "packs": self._pool.starts,
        }

    def _labels_key(self) -> str:
        given = [session["given"] for session in self._sessions]
        return f":{zlib.crc32(json.dumps(given).encode()):x}" if any(given) else ""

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
            "labels": [file.name for file in run.review.files],
        }


def _question(item: Item) -> dict[str, Any]:
    shown = {"title", "scale", "pass_mark", "expected", "turn"}
    asked = item.asked.model_dump(include=shown, exclude_none=True) if item.asked else {}
    return {"id": item.grade.id, "kind": item.kind, "wording": item.wording, **asked}


def _disputed(grade: Grade) -> bool:
    other = grade.second_opinion
    return len(set(grade.votes)) > 1 or (other is not None and other.verdict != grade.verdict)


def _agent(totals: Totals) -> dict[str, Any]:
    usage = {"seconds": totals.mean_seconds, "tokens": totals.mean_tokens}
    return {"outcomes": _rate(totals.outcomes), **usage}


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
        "family": row.family,
        "outcomes": _rate(row.outcomes),
        "verdicts": row.verdicts,
    }
