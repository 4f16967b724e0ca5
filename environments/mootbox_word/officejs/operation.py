"""What the script sends for each thing that an add-in has queued."""

from typing import Any

from pydantic import BaseModel, ConfigDict, NonNegativeInt


class Operation(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    on: int | str | None = None
    """An object's id, or `document`, `application` or `common`."""
    id: int | None = None
    """The id that the script has given to the object, or the handler, that comes of it."""
    get: str | None = None
    set: str | None = None
    value: Any = None
    call: str | None = None
    args: list[Any] = []
    load: list[str] | None = None
    top: NonNegativeInt | None = None
    skip: NonNegativeInt | None = None
    listen: str | None = None
    ignore: int | None = None
    missing: str | None = None
    """A member that the add-in used, and that the script does not have."""
