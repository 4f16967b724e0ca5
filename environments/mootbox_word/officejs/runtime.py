"""Running an add-in's `context.sync()`."""

from __future__ import annotations

from typing import Any

from mootbox.kit import ToolError
from mootbox_word.officejs.host import Host
from mootbox_word.officejs.operation import Operation
from mootbox_word.officejs.page import Page


class Runtime:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._pages: dict[int, Page] = {}

    def sync(
        self, number: int | None, operations: list[Operation], forget: list[int]
    ) -> dict[str, Any]:
        """It stops at the first error, and takes nothing back."""
        reply: dict[str, Any] = {"results": []}
        if number is None:
            number = len(self._pages) + 1
            self._pages[number] = Page(self._host)
            reply |= {"page": number, "name": self._host.file_name, "settings": self._host.settings}
        if (page := self._pages.get(number)) is None:
            raise ToolError("This script belongs to another session.", code="InvalidRequestContext")
        page.forget(forget)
        try:
            for operation in operations:
                reply["results"].append(page.run(operation))
        except ToolError as error:
            raise ToolError(
                error.message, code=error.code, details=_with_events(reply, page)
            ) from None
        return _with_events(reply, page)


def _with_events(reply: dict[str, Any], page: Page) -> dict[str, Any]:
    return reply | {"events": events} if (events := page.listeners.due()) else reply
