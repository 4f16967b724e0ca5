"""The report as one HTML file, with a policy that lets nothing else run or load."""

import base64
import hashlib
from collections.abc import Sequence
from pathlib import Path
from string import Template

from markupsafe import escape

from mootbox._report.index import Index
from mootbox._report.pool import Pool, script_json
from mootbox._report.run import Run, entries

_ASSETS = Path(__file__).with_name("assets")
_STYLES = (*("base", "overview", "scenarios", "list"), *("session", "verdicts", "record", "print"))
# They share one scope, in this order.
_SCRIPTS = (
    *("dom", "data", "review", "queue"),
    *("scenarios", "overview", "list"),
    *("calls", "record", "sources", "evidence", "verdicts", "session"),
    *("print", "app"),
)


def as_html(runs: Sequence[Run]) -> str:
    pool = Pool()
    index = Index(runs, pool)
    styles = dict.fromkeys(["\n".join(_asset(f"{name}.css") for name in _STYLES)])
    for entry in entries(runs):
        index.add(entry)
        styles.setdefault(entry.session.scenario.environment_type.view_css)
    # An element for each, so that one environment's unclosed brace spoils no other's styles.
    sheets = [css.replace("</", "<\\/").replace("\r", "") for css in styles if css]
    script = "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; "
        f"style-src {' '.join(map(_hash, sheets))}; style-src-attr 'unsafe-inline'; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    return Template(_asset("page.html")).substitute(
        policy=policy,
        title=escape(", ".join(run.name for run in runs)),
        styles="\n".join(f"<style>{sheet}</style>" for sheet in sheets),
        index=script_json(index.data()),
        packs="\n".join(
            f'<script type="text/plain" id="pack-{number}">{pack}</script>'
            for number, pack in enumerate(pool.packs())
        ),
        script=script,
    )


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
