"""`mootbox serve`."""

import argparse
import os
import shutil
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from pathlib import Path

from mootbox._cli import options
from mootbox._cli.results import show_results
from mootbox._cli.saving import announce
from mootbox._output.json_lines import reserved_stdout
from mootbox._output.text import note
from mootbox._recorder import Recorder
from mootbox._run.naming import names_for
from mootbox._scenario.load import load_scenarios
from mootbox._scenario.model import Scenario
from mootbox._session.live import LiveSession
from mootbox._session.store import RunFolder
from mootbox.kit import InputError

_PORT = 8765
_IDLE = 300
_HTTP_OPTIONS = ("http", "host", "port", "token", "allow_origin", "idle", "sessions")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "scenarios",
        nargs="+",
        metavar="SCENARIO",
        help="a built-in id or a path; several over HTTP",
    )
    parser.add_argument(
        "--timeout", type=float, metavar="SECONDS", help="for one session (default 900)"
    )
    parser.add_argument("--out", type=Path, metavar="DIR", help="the run to add the sessions to")
    options.add_map_option(parser)
    options.add_tag_option(parser)
    options.add_set_option(parser)
    options.add_json_option(parser)
    http = parser.add_argument_group("MCP and a plain API over HTTP (without these: MCP on stdio)")
    http.add_argument("--http", action="store_true", default=None, help="serve over HTTP")
    http.add_argument("--host", help="default 127.0.0.1; any but loopback needs a token")
    http.add_argument("--port", type=int, help=f"default {_PORT}; 0 takes a free one")
    http.add_argument("--token", help="the bearer token to require (or set MOOTBOX_TOKEN)")
    http.add_argument(
        "--allow-origin", action="append", metavar="ORIGIN", help="accept this Origin header too"
    )
    http.add_argument(
        "--idle",
        type=options.positive,
        metavar="SECONDS",
        help=f"a client has vanished after this long with nothing open (default {_IDLE})",
    )
    http.add_argument("--sessions", type=options.positive, metavar="N", help="stop after N")
    options.add_grading_options(parser)


def main(arguments: argparse.Namespace) -> int:
    from mootbox._serving.http import Endpoint
    from mootbox._serving.lobby import Lobby
    from mootbox._serving.transports import serve_stdio, serving_http

    endpoint = None
    if any(getattr(arguments, name) is not None for name in _HTTP_OPTIONS):
        endpoint = Endpoint(
            host="127.0.0.1" if arguments.host is None else arguments.host.strip("[]"),
            port=_PORT if arguments.port is None else arguments.port,
            token=(arguments.token or os.environ.get("MOOTBOX_TOKEN", "")).strip(),
            origins=tuple(arguments.allow_origin or ()),
        )
    with reserved_stdout():  # a judge's module may print, and stdio is the protocol's
        scenarios = [each for name in arguments.scenarios for each in load_scenarios(name)]
        scenarios = options.with_assignments(scenarios, arguments.set)
        if arguments.timeout is not None:
            scenarios = [scenario.replace(timeout=arguments.timeout) for scenario in scenarios]
        grader = options.grader_from(arguments)
    if scenarios[1:] and not endpoint:
        raise InputError(
            f"Standard input and output serve one scenario, and these are {len(scenarios)}. "
            f"Name one, such as {scenarios[0].id}, or add --http."
        )
    for scenario in scenarios:
        LiveSession(scenario)  # bad input is refused before a folder is made
    names = names_for(arguments.map, scenarios)
    folder = _run_folder(arguments.out, dict(arguments.tag))
    idle = (arguments.idle or _IDLE) if endpoint else None
    lobby = Lobby(scenarios, Recorder(grader, folder.root), idle, names)
    with ExitStack() as stack:
        stack.enter_context(_on_first_signal(lobby.stop))
        if endpoint:
            _say_where(scenarios, stack.enter_context(serving_http(lobby, endpoint)))
        else:
            serve_stdio(lobby)
            stack.enter_context(redirect_stdout(sys.stderr))
            note(f"Serving {scenarios[0].id} on standard input and output")
        note(f"Saving in {folder.root}")
        lobby.prepare_judge()
        results = lobby.results(arguments.sessions)
        status = show_results(results, arguments.sessions or 0, arguments.json)
    if arguments.out or any(folder.root.glob("*/*")):
        announce(folder)
    else:  # a desktop client starts its servers at every launch
        shutil.rmtree(folder.root, ignore_errors=True)
    return status


def _say_where(scenarios: Sequence[Scenario], root: str) -> None:
    if len(scenarios) == 1:
        note(f"Serving {scenarios[0].id} at {root}/mcp")
        note(f"Plain HTTP, with a new NAME for each session: {root}/api/1/NAME")
        if bridge := scenarios[0].environment_type.bridge:
            note(f"For an add-in's own tests: {root}/api/1/NAME/{bridge.file_name}")
        return
    note(f"Serving {len(scenarios)} scenarios at {root}/mcp?scenario=NUMBER")
    note(f"Plain HTTP, with a new NAME for each session: {root}/api/NUMBER/NAME")
    for number, scenario in enumerate(scenarios, 1):
        note(f"{number:4} {scenario.id}")


def _run_folder(out: Path | None, tags: dict[str, str]) -> RunFolder:
    try:
        return RunFolder(RunFolder.create(out, reuse=True, tags=tags).root.absolute())
    except InputError as error:
        # Desktop clients start their servers in a folder that cannot be written.
        raise InputError(f"{error} Name a folder with --out.") from error


@contextmanager
def _on_first_signal(stop: Callable[[], None]) -> Iterator[None]:
    """Open sessions are saved and graded before the server exits. A second Ctrl-C does not wait."""

    def handle(number: int, _: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        stop()

    names = [name for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
    numbers = [getattr(signal, name) for name in names]
    # Under `nohup`, a hang-up is to stay ignored.
    numbers = [n for n in numbers if n.name != "SIGHUP" or signal.getsignal(n) != signal.SIG_IGN]
    before = {number: signal.signal(number, handle) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
