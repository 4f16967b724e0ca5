"""All that the page shows of one session, stored in the pool."""

import hashlib
import html
import re
from typing import Any

from markupsafe import escape

from mootbox._report.pool import Pool
from mootbox._report.prose import render_prose
from mootbox._report.reading import Recent
from mootbox._report.run import Entry
from mootbox._scenario.load import builtin_ids, load_scenarios
from mootbox._scenario.model import Scenario
from mootbox._session.live import describe_exception
from mootbox.kit import Deliverable, InputError, Step

_SOURCE = re.compile(r' data-source="([^"]*)"')


class Details:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._sessions: dict[tuple[str, str], int] = {}
        self._prose: dict[int, list[int]] = {}
        self._gradings: dict[str, list[int]] = {}
        self._views: Recent[list[int]] = Recent()
        self._sources: dict[tuple[str, str], int] = {}
        self._overrides: dict[str, dict[str, Any]] = {}

    def add(self, entry: Entry) -> tuple[int, str]:
        """Where the session is in the pool, and the name under which a browser keeps its review.

        The name comes from the content, so a review outlasts a new grading and a moved folder.
        """
        session, key = entry.session, entry.digests
        if key not in self._sessions:  # repeats are often alike, and a view can be slow to draw
            self._sessions[key] = self._pool.add(self._describe(entry))
        name = repr((key[0], entry.key, session.agent.name, session.usage.seconds))
        return self._sessions[key], hashlib.sha256(name.encode()).hexdigest()[:20]

    def _describe(self, entry: Entry) -> dict[str, Any]:
        session, add = entry.session, self._pool.add
        return {
            "turns": [
                {"message": self._text(turn.message), "answer": self._text(turn.answer)}
                for turn in session.turns
            ],
            "steps": [self._step(step) for step in session.steps],
            "messages": [
                add(message.model_dump(mode="json", exclude_none=True))
                for message in session.messages
            ],
            "callsKnown": session.calls_known,
            "ending": session.ending_detail,
            "deliverables": [
                self._deliverable(entry, name, each) for name, each in session.deliverables.items()
            ],
            "changes": add(
                [c.model_dump(include={"summary", "before", "after"}) for c in session.changes]
            ),
            "grades": self._grades(entry),
            "set": self._set(session.scenario, entry.base_id),
            **self._view(entry),
        }

    def _grades(self, entry: Entry) -> list[int]:
        """Their reasons are in the index."""
        if (digest := entry.digests[1]) not in self._gradings or not digest:
            grades = (item.grade for item in entry.items)
            self._gradings[digest] = [
                self._pool.add(grade.model_dump(exclude={"reason"}, exclude_defaults=True))
                for grade in grades
            ]
        return self._gradings[digest]

    def _text(self, text: str) -> dict[str, Any]:
        source = self._pool.add(text)
        if source not in self._prose:
            self._prose[source] = self._pool.add_html(render_prose(text))
        return {"source": source, "html": self._prose[source]}

    def _step(self, step: Step) -> int:
        call = step.model_dump(mode="json", exclude={"index", "result"}, exclude_none=True)
        return self._pool.add(call | {"result": self._pool.add(step.result)})

    def _deliverable(self, entry: Entry, name: str, deliverable: Deliverable) -> dict[str, Any]:
        file = deliverable.file
        stored = file and f"blobs/{entry.run.folder.blob_path(file).name}"
        return {"name": name, "text": self._text(deliverable.text), "file": stored}

    def _view(self, entry: Entry) -> dict[str, Any]:
        scenario, grades = entry.session.scenario, [item.grade for item in entry.items]
        try:
            view = scenario.environment_type.view(entry.session.record(), grades)
            if view is None:
                return {}
            markup = str(escape(view))
            names = map(html.unescape, dict.fromkeys(_SOURCE.findall(markup)))
            sources = [(name, self._source(scenario, name)) for name in names]
        except Exception as bug:  # a broken picture must not cost the verdicts
            return {"viewError": describe_exception(bug)}
        parts = self._views.get(markup, lambda: self._pool.add_html(markup))
        return {"view": parts, "sources": self._pool.add(sources)}

    def _source(self, scenario: Scenario, name: str) -> int:
        if (key := (scenario.digest, name)) not in self._sources:
            text = scenario.environment_type.source_text(scenario.settings, name)
            self._sources[key] = self._pool.add(text)
        return self._sources[key]

    def _set(self, scenario: Scenario, base_id: str) -> dict[str, Any]:
        if scenario.digest not in self._overrides:
            self._overrides[scenario.digest] = _plain_overrides(scenario, base_id)
        return self._overrides[scenario.digest]


def _plain_overrides(scenario: Scenario, base_id: str) -> dict[str, Any]:
    """A script's `set`: the settings, files apart, that differ from the built-in scenario's."""
    try:
        builtin = load_scenarios(base_id)[0] if base_id in builtin_ids() else None
    except InputError:
        builtin = None
    if builtin is None or builtin.environment != scenario.environment:
        return {}
    usual = builtin.settings.model_dump(mode="json")
    overrides = {}
    for name, value in scenario.settings.model_dump(mode="json").items():
        if value != usual.get(name):
            files: list[Any] = []
            scenario.settings.model_dump(mode="json", include={name}, context=files)
            if not files:
                overrides[name] = value
    return overrides
