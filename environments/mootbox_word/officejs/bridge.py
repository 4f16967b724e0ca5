"""How the core serves the runtime. The rest of it is imported when an add-in first needs it."""

import json
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mootbox.kit import Bridge, Context
from mootbox_word.editing.history import History
from mootbox_word.officejs.operation import Operation
from mootbox_word.settings import WordSettings

if TYPE_CHECKING:
    from mootbox_word.officejs.runtime import Runtime

_HERE = Path(__file__).parent
# The parts of office.js. They share one scope, in this order, with `connection` and `api`.
_PARTS = (
    *("errors", "connection", "proxies", "loading", "events", "classes", "contexts"),
    *("document", "office", "harness"),
)


class AddIns:
    history: History
    context: Context
    settings: WordSettings

    @cached_property
    def _runtime(self) -> "Runtime":
        from mootbox_word.officejs.host import Host
        from mootbox_word.officejs.runtime import Runtime

        return Runtime(Host(self.history, self.context, self.settings.document.name))

    def office_js(
        self, operations: list[Operation], page: int | None = None, forget: tuple[int, ...] = ()
    ) -> dict[str, Any]:
        """One `context.sync()` of an add-in. Each operation is an inner step."""
        return self._runtime.sync(page, operations, list(forget))


@cache
def _script() -> str:
    from mootbox_word.officejs import api

    parts = [(_HERE / "script" / f"{name}.js").read_text(encoding="utf-8") for name in _PARTS]
    described = f"const api = {json.dumps(api.description())};"
    return "\n".join(["(connection) => {", '"use strict";', described, *parts, "}"])


BRIDGE = Bridge(
    AddIns.office_js, _script, "office.js", "MOOTBOX_OFFICE_JS", _HERE / "run_addin.mjs"
)
