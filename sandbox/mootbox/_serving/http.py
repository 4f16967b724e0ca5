"""HTTP: who may connect, and the thread that listens."""

import hmac
import ipaddress
import socket
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import uvicorn
from mcp.server.lowlevel import Server
from mcp.server.transport_security import (
    RequestBodyLimitMiddleware,
    TransportSecurityMiddleware,
    TransportSecuritySettings,
)
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mootbox._serving.api import explained
from mootbox.kit import LIMITS, InputError

_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
_ALLOW_ORIGIN = b"access-control-allow-origin"


@dataclass(frozen=True)
class Endpoint:
    host: str = "127.0.0.1"
    port: int = 0
    prefix: str = ""
    """The path under which everything is served."""
    token: str | None = field(default=None, repr=False)
    origins: tuple[str, ...] = ()
    """The web pages that may call, besides those served from this machine."""

    def __post_init__(self) -> None:
        if not self.is_loopback and not self.token:
            raise InputError(
                f"Other machines can reach '{self.host}', so serving there needs a token. "
                "Set MOOTBOX_TOKEN, and have clients send it as `Authorization: Bearer TOKEN`."
            )

    @property
    def is_loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    @property
    def host_in_url(self) -> str:
        return f"[{self.host}]" if ":" in self.host else self.host

    def app(self, server: Server[Any], routes: Sequence[BaseRoute], **options: Any) -> ASGIApp:
        """MCP at `/mcp`, and the routes beside it, all behind the same guards."""
        # Room for an oversized call to reach the dispatcher, which refuses and records it.
        largest = 4 * LIMITS.argument_bytes
        app = server.streamable_http_app(
            streamable_http_path=f"{self.prefix}/mcp",
            json_response=True,
            transport_security=self._security,
            max_request_body_size=largest,
            **options,
        )
        app.router.routes.append(Mount(self.prefix, routes=routes))
        app.add_exception_handler(HTTPException, explained)
        limited = RequestBodyLimitMiddleware(app, largest)

        async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
            refusal = await self._refusal(Request(scope)) if scope["type"] == "http" else None
            origin = None if refusal else dict(scope.get("headers", ())).get(b"origin")

            async def readably(message: Message) -> None:
                """A page that may call, such as an add-in's task pane, may read the reply."""
                if origin and message["type"] == "http.response.start":
                    message["headers"] = [*message["headers"], (_ALLOW_ORIGIN, origin)]
                await send(message)

            await (refusal or limited)(scope, receive, readably)

        return guarded

    @cached_property
    def _security(self) -> TransportSecuritySettings:
        own = (*_LOOPBACK, self.host_in_url) if self.is_loopback else _LOOPBACK
        hosts = [host + port for host in own for port in ("", ":*")]
        pages = [f"{scheme}://{host}" for scheme in ("http", "https") for host in hosts]
        return TransportSecuritySettings(
            # Elsewhere the server goes by names that it cannot know, and the token guards it.
            validate_host=not self.token,
            allowed_hosts=hosts,
            allowed_origins=[*pages, *(origin.rstrip("/") for origin in self.origins)],
        )

    async def _refusal(self, request: Request) -> Response | None:
        headers = request.headers
        if self.token:
            scheme, _, sent = headers.get("authorization", "").partition(" ")
            matches = hmac.compare_digest(sent.strip().encode("latin-1"), self.token.encode())
            if scheme.lower() != "bearer" or not matches:
                challenge = {"WWW-Authenticate": "Bearer"}
                return PlainTextResponse("A valid bearer token is needed.", 401, challenge)
        # A link or an image on another site sends no Origin, and could begin a session.
        # To fetch a script begins none, and a page on localhost is another site to 127.0.0.1.
        is_script = request.method == "GET" and request.scope["path"].endswith(".js")
        is_foreign = headers.get("sec-fetch-site") == "cross-site" and "origin" not in headers
        if is_foreign and not is_script:
            return PlainTextResponse("Other sites may not call this server.", 403)
        return await TransportSecurityMiddleware(self._security).validate_request(request)


@contextmanager
def listening(app: ASGIApp, endpoint: Endpoint) -> Iterator[str]:
    """Gives the root URL. The socket is bound by then, so a client may connect at once."""
    family = socket.AF_INET6 if ":" in endpoint.host else socket.AF_INET
    try:
        listener = socket.create_server((endpoint.host, endpoint.port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        where = f"{endpoint.host_in_url}:{endpoint.port}"
        raise InputError(f"Cannot listen on {where}: {error}. Try --port 0.") from error
    # Accepted sockets inherit this. Without it, each reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    server = uvicorn.Server(
        uvicorn.Config(app, log_config=None, access_log=False, ws="none", loop="asyncio")
    )
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        yield f"http://{endpoint.host_in_url}:{listener.getsockname()[1]}{endpoint.prefix}"
    finally:
        server.should_exit = True
        thread.join(1)  # a client that holds a stream open must not hold the process
