"""OpenTelemetry spans: as OTLP's JSON, Tempo and Jaeger hold them, or as an SDK prints them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from mootbox._replay.formats.messages import listed

_HOLDERS = (
    *("resourceSpans", "resource_spans", "batches", "scopeSpans", "scope_spans", "spans", "data"),
    *("instrumentationLibrarySpans", "trace", "result", "resourceLogs", "scopeLogs", "logRecords"),
)


@dataclass
class Span:
    trace: str
    id: str
    parent: str | None
    name: str
    start: float
    attributes: dict[str, Any]
    error: str
    events: list[tuple[str, dict[str, Any]]] = field(default_factory=list)


def spans_in(values: list[Any]) -> list[Span]:
    """None at all if these are not spans. Log records join the events of their span."""
    records = list(_records(values))
    spans = [_span(each) for each in records if "body" not in each]
    by_id = {(span.trace, span.id): span for span in spans}
    for record in (each for each in records if "body" in each):
        if span := by_id.get((_id(record, "trace"), _id(record, "span"))):
            span.events.append(_event(record))
    return list(by_id.values())


def _records(values: list[Any]) -> Iterator[dict[str, Any]]:
    pending = list(values)
    for value in pending:
        if isinstance(value, list):
            pending += value
        elif isinstance(value, dict) and _id(value, "span") and _id(value, "trace"):
            yield value
        elif isinstance(value, dict):
            pending += [value[key] for key in _HOLDERS if key in value]


def _first(data: Any, *keys: str) -> Any:
    return next(filter(None, map(data.get, keys)), None) if isinstance(data, dict) else None


def _id(data: Any, kind: str) -> str:
    keys = f"{kind}Id", f"{kind}ID", f"{kind}_id"
    return str(_first(data, *keys) or _first(_first(data, "context", "spanContext"), *keys) or "")


def _span(data: dict[str, Any]) -> Span:
    parent = _first(data, "parentSpanId", "parentSpanID", "parent_span_id", "parent_id", "parentId")
    holders = listed(_first(data, "parent", "parentSpanContext", "references"))
    attributes = _attributes(_first(data, "attributes", "tags"))
    status = _first(data.get("status"), "code", "status_code") or attributes.get("otel.status_code")
    cause = _first(data.get("status"), "message", "description") or attributes.get("error.type")
    has_failed = status == 2 or "error" in str(status).lower() or "error.type" in attributes
    return Span(
        _id(data, "trace"),
        _id(data, "span"),
        str(parent) if parent else next((_id(each, "span") for each in holders), None),
        str(_first(data, "name", "operationName") or ""),
        _time(
            _first(
                data,
                "startTimeUnixNano",
                "start_time_unix_nano",
                "start_time",
                "startTime",
                "timestamp",
            )
        ),
        attributes,
        str(cause or "an error") * has_failed,
        [_event(each) for each in listed(_first(data, "events", "span_events", "logs"))],
    )


def _event(data: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    attributes, body = _attributes(_first(data, "attributes", "fields")), _value(data.get("body"))
    name = _first(data, "name", "event_name", "eventName") or _first(
        attributes, "event.name", "event"
    )
    return str(name), attributes | (body if isinstance(body, dict) else {})


def _attributes(data: Any) -> dict[str, Any]:
    if isinstance(data, dict):
        return data
    return {each["key"]: _value(each.get("value")) for each in listed(data)}


def _value(value: Any) -> Any:
    """OTLP wraps each value in its type."""
    if not (isinstance(value, dict) and len(value) == 1):
        return value
    ((kind, inner),) = value.items()
    kind = kind.replace("_v", "V")
    if kind == "arrayValue":
        return [_value(each) for each in inner.get("values", [])]
    if kind == "kvlistValue":
        return _attributes(inner.get("values"))
    return int(inner) if kind == "intValue" else inner if kind.endswith("Value") else value


def _time(value: Any) -> float:
    """Only the order matters, so the unit does not."""
    if isinstance(value, list):  # seconds and nanoseconds
        return int(value[0]) * 10**9 + int(value[1])
    if isinstance(value, str):
        return int(value) if value.isdecimal() else datetime.fromisoformat(value).timestamp()
    return value or 0
