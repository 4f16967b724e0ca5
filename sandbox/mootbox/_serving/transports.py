"""Connects a lobby to its clients, over standard input and output or over HTTP."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import anyio
from mcp import MCPError, types
from mcp.server.stdio import stdio_server
from mcp.types.version import HANDSHAKE_PROTOCOL_VERSIONS
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mootbox._serving.api import api_routes
from mootbox._serving.http import Endpoint, listening
from mootbox._serving.lobby import Lobby
from mootbox._serving.mcp_server import Request, build_server
from mootbox._serving.seat import Seat
from mootbox.kit import InputError

_API = "/api/{scenario}/{client}"
_API_PATH = re.compile("/api/([^/]+)/([^/]+)/")
_NAMED = "client "


def serve_stdio(lobby: Lobby) -> None:
    """Serve one client in the background, and stop the lobby when it has gone."""
    [sample] = lobby.samples
    server = build_server(
        sample, lambda request: lobby.client("stdio", _declared_name(request), sample)
    )
    connected = threading.Event()

    async def converse() -> None:
        async with stdio_server() as (read, write):
            connected.set()
            await server.run(read, write, server.create_initialization_options())

    def until_gone() -> None:
        try:
            with suppress(ExceptionGroup):  # a client that is killed breaks the pipe
                anyio.run(converse)
        finally:
            lobby.stop()
            connected.set()

    threading.Thread(target=until_gone, daemon=True).start()
    connected.wait()  # the SDK has taken standard output by now, so the caller may redirect it


@contextmanager
def serving_http(lobby: Lobby, endpoint: Endpoint) -> Iterator[str]:
    """Gives the root URL."""
    first, *others = lobby.samples
    server = build_server(first, lambda request: _mcp_seat(lobby, request), is_only=not others)
    discovery = server.get_request_handler("server/discover")
    assert discovery is not None

    async def discover(request: Request, params: Any) -> Any:
        _require_a_key(lobby, request)
        return await discovery.handler(request, params)

    server.add_request_handler("server/discover", types.RequestParams, discover)
    routes = [
        Route("/api", lambda request: _index(lobby, request)),
        *api_routes(_API, lambda request: _api_seat(lobby, request), bool(endpoint.token)),
    ]
    # The lobby decides when a client has vanished.
    app = endpoint.app(server, routes, session_idle_timeout=None)
    with listening(_watched(app, lobby), endpoint) as root:
        yield root


def _index(lobby: Lobby, request: HTTPConnection) -> Response:
    return JSONResponse(
        {
            "scenarios": len(lobby.samples),
            "base": f"{request.base_url}api/NUMBER/NAME",
            "usage": "NUMBER is a scenario's, from 1. NAME is your own: a new one begins a new "
            "session. Under the base, GET task and tools, POST tools/TOOL with the arguments as "
            'JSON, and POST tools/finish with {"answer": "..."}.',
        }
    )


def _named_key(lobby: Lobby, scenario: str | None, name: str) -> str:
    """Whatever the protocol or the connection, one name in one scenario is one session."""
    return f"{_NAMED}{lobby.samples.index(lobby.sample(scenario))} {name}"


def _api_seat(lobby: Lobby, request: HTTPConnection) -> Seat:
    scenario, name = request.path_params["scenario"], request.path_params["client"]
    try:
        key = _named_key(lobby, scenario, name)
        return lobby.client(key, f"http:{name}", lobby.sample(scenario))
    except InputError as error:
        raise HTTPException(404, str(error)) from None


def _mcp_seat(lobby: Lobby, request: Request) -> Seat:
    key = _require_a_key(lobby, request)
    assert request.request is not None
    query = request.request.query_params
    name = f"mcp:{query['client']}" if query.get("client") else _declared_name(request)
    return lobby.client(key, name, lobby.sample(query.get("scenario")))


def _declared_name(request: Request) -> str:
    declared = request.session.client_params
    return f"mcp:{declared.client_info.name if declared else 'client'}"


def _key(lobby: Lobby, connection: HTTPConnection) -> str | None:
    """Which client a request is from. Raises `InputError` if it names no scenario of ours."""
    query, headers = connection.query_params, connection.headers
    if found := _API_PATH.match(connection.scope["path"]):
        return _named_key(lobby, found[1], found[2])
    lobby.sample(query.get("scenario"))
    if name := query.get("client"):
        return _named_key(lobby, query.get("scenario"), name)
    handshake = headers.get("mcp-protocol-version", HANDSHAKE_PROTOCOL_VERSIONS[0])
    session_id = headers.get("mcp-session-id")
    has_session = session_id and handshake in HANDSHAKE_PROTOCOL_VERSIONS
    return f"session {session_id}" if has_session else None


def _require_a_key(lobby: Lobby, request: Request) -> str:
    """MCP dropped sessions in 2026-07-28. Clients that get this error fall back on a handshake."""
    assert request.request is not None
    try:
        if key := _key(lobby, request.request):
            return key
    except InputError as error:
        raise MCPError(types.INVALID_REQUEST, f"{error} Add ?scenario=N to the URL.") from None
    raise MCPError(
        types.UNSUPPORTED_PROTOCOL_VERSION,
        "This server keeps a state for each client. Use a protocol version that has sessions, "
        "or add ?client=NAME to the URL.",
        {"supported": list(HANDSHAKE_PROTOCOL_VERSIONS), "requested": request.protocol_version},
    )


def _watched(app: ASGIApp, lobby: Lobby) -> ASGIApp:
    """Tells the lobby who is still there, and who has said goodbye."""

    async def watch(scope: Scope, receive: Receive, send: Send) -> None:
        key = None
        with suppress(InputError):
            key = _key(lobby, HTTPConnection(scope)) if scope["type"] == "http" else None
        if key is None:
            return await app(scope, receive, send)

        async def send_and_see(message: Message) -> None:
            # A named client may connect afresh for each call.
            goodbye = scope["method"] == "DELETE" and not key.startswith(_NAMED)
            if goodbye and message.get("status") in (200, 204):
                lobby.leave(key)
            await send(message)

        lobby.count_request(key, +1)
        try:
            return await app(scope, receive, send_and_see)
        finally:
            lobby.count_request(key, -1)

    return watch
