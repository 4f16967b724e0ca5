"""One turn of a session that Mootbox drives, served to the program that it starts."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from mootbox._serving.api import api_routes
from mootbox._serving.http import Endpoint, listening
from mootbox._serving.mcp_server import build_server
from mootbox._serving.seat import Seat, require_servable
from mootbox._session.live import LiveSession
from mootbox.kit._errors import SessionEnded


class ServedTurn(Seat):
    """Every connection that the program makes shares the one session."""

    def __init__(self, live: LiveSession) -> None:
        super().__init__(live)
        self.live = live
        self.given: str | None = None
        """The answer, if the program called `finish`."""
        self.variables: dict[str, str] = {}
        """Where the program finds the server."""

    def session(self) -> LiveSession:
        if self.given is not None:
            raise SessionEnded
        return self.live

    def answer(self, text: str) -> None:
        self.given = text


@contextmanager
def serving_turn(live: LiveSession) -> Iterator[ServedTurn]:
    require_servable(live)
    turn = ServedTurn(live)
    # The path is a secret, so that no other program on this machine can join the session.
    endpoint = Endpoint(prefix=f"/{secrets.token_hex(16)}")
    server = build_server(live, lambda _: turn)
    app = endpoint.app(server, api_routes("/api", lambda _: turn), stateless_http=True)
    with listening(app, endpoint) as root:
        turn.variables = {"MOOTBOX_URL": f"{root}/mcp", "MOOTBOX_API": f"{root}/api"}
        if bridge := live.environment.bridge:
            turn.variables[bridge.variable] = f"{root}/api/{bridge.file_name}"
        yield turn
