"""A seat as a plain HTTP API: `POST tools/NAME` with JSON, and an OpenAPI document."""

import json
from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from mootbox._serving.seat import ENDED, GET_TASK, Reply, Seat
from mootbox.kit._tools import Described

_STATUS_OF_FAULT = {"error": 503, "timeout": 504, "lost_reply": 504, "rate_limit": 429}
_STATUS_OF_CODE = {"UnknownTool": 404, "AccessDenied": 403, "NotAllowed": 403, ENDED: 410}
_REFUSAL = {
    "type": "object",
    "properties": {
        "error": {"type": "string"},
        "code": {"type": ["string", "null"]},
        "details": {"description": "More about it, such as how far a batch got."},
    },
    "required": ["error"],
}


def api_routes(base: str, seat_for: Callable[[Request], Seat], token: bool = False) -> list[Route]:
    """`base` is a path that may have parameters, by which `seat_for` finds the seat."""

    async def task(request: Request) -> Response:
        return _response(await seat_for(request).call(GET_TASK, None))

    async def tools(request: Request) -> Response:
        return JSONResponse(
            [
                {"name": name, "description": each.description, "input_schema": each.schema}
                for name, each in seat_for(request).offers.items()
            ]
        )

    async def call(request: Request) -> Response:
        seat, name = seat_for(request), request.path_params["tool"]
        return _response(await seat.call(name, await _arguments(request, seat, name)))

    async def document(request: Request) -> Response:
        url = str(request.url.replace(query="")).removesuffix("/openapi.json")
        return JSONResponse(_openapi(seat_for(request).offers, url, token))

    async def script(request: Request) -> Response:
        bridge = seat_for(request).sample.environment.bridge
        if bridge is None or bridge.file_name != f"{request.path_params['name']}.js":
            raise HTTPException(404)
        url = str(request.url.replace(query="")).removesuffix(bridge.file_name)
        # It learns only what whoever asked for it knew already.
        sent = {"Authorization": request.headers["authorization"]} if token else {}
        connection = json.dumps({"tools": f"{url}tools/", "headers": sent})
        text = f"({bridge.script()})({connection});\n"
        return Response(text, headers={"Cache-Control": "no-store"}, media_type="text/javascript")

    return [
        Route(f"{base}/{{name}}.js", script),
        Route(f"{base}/task", task),
        Route(f"{base}/tools", tools),
        Route(f"{base}/tools/{{tool:path}}", call, methods=["POST"]),
        Route(f"{base}/openapi.json", document),
    ]


async def _arguments(request: Request, seat: Seat, tool: str) -> dict[str, str] | str:
    """What is no JSON goes on to the dispatcher, which refuses and records it."""
    body = await request.body()
    try:
        text = body.decode("utf-8-sig")
    except UnicodeDecodeError:
        return "<not UTF-8>"
    is_prose = request.headers.get("content-type", "").startswith("text/markdown")
    return {seat.answer_of(tool): text} if tool in seat.finishes and is_prose else text


def _response(reply: Reply) -> Response:
    if reply.error is None:
        return JSONResponse(reply.result)
    code = reply.code or ""
    usual = 404 if code.endswith("NotFound") else _STATUS_OF_CODE.get(code, 400)
    body = {"error": reply.error.removeprefix(f"{code}: "), "code": reply.code}
    details = {} if reply.result is None else {"details": reply.result}
    return JSONResponse(body | details, _STATUS_OF_FAULT.get(reply.injected or "", usual))


async def explained(request: Request, error: Exception) -> Response:
    """A request for no route of ours gets JSON too, and says what there is."""
    assert isinstance(error, HTTPException)
    hint = " Under the API's base URL are GET task, tools and openapi.json, and POST tools/NAME."
    message = error.detail if error.detail.endswith(".") else f"{error.detail}.{hint}"
    return JSONResponse({"error": message, "code": None}, error.status_code, error.headers)


def _openapi(offers: dict[str, Described], url: str, token: bool) -> dict[str, Any]:
    components: dict[str, Any] = {"schemas": {"Refusal": _REFUSAL}}
    paths = {}
    for name, offer in offers.items():
        schema = _with_shared_parts(offer.schema, name, components["schemas"])
        operation = {
            "operationId": name,
            "description": offer.description,
            "requestBody": {"required": bool(schema.get("required")), **_as_json(schema)},
            "responses": {
                "200": {"description": "The tool's result.", **_as_json({})},
                "default": {
                    "description": "A refusal.",
                    **_as_json({"$ref": "#/components/schemas/Refusal"}),
                },
            },
        }
        paths[f"/tools/{name}"] = {"post": operation}
    if token:
        components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Tools", "version": version("mootbox")},
        "servers": [{"url": url}],
        "security": [{"token": []}] if token else [],
        "paths": paths,
        "components": components,
    }


def _as_json(schema: dict[str, Any]) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}


def _with_shared_parts(schema: Any, tool: str, shared: dict[str, Any]) -> Any:
    """A `$ref` starts at the document's root, so a tool's `$defs` move to its components."""
    if isinstance(schema, list):
        return [_with_shared_parts(item, tool, shared) for item in schema]
    if isinstance(schema, str) and schema.startswith("#/$defs/"):
        return f"#/components/schemas/{tool}.{schema.removeprefix('#/$defs/')}"
    if not isinstance(schema, dict):
        return schema
    moved = {key: _with_shared_parts(value, tool, shared) for key, value in schema.items()}
    shared.update({f"{tool}.{name}": part for name, part in moved.pop("$defs", {}).items()})
    return moved
