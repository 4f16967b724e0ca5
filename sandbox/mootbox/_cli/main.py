"""The command line. Only the chosen command is imported, so that `--help` answers at once."""

import argparse
import atexit
import errno
import gc
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from importlib import import_module

# Each is a module here with `configure(parser)` and `main(arguments) -> exit status`.
_COMMANDS = {
    "run": "Run an agent on scenarios, and grade it.",
    "replay": "Run the calls of recorded sessions, scripts or transcripts again, and grade them.",
    "grade": "Grade saved sessions again, or grade what a closed product gave back.",
    "diff": "Print what changed between two documents.",
    "list": "List the scenarios, or an environment's tools, checks and settings.",
    "report": "Write a run's HTML report, or export it as JUnit, CSV or Markdown.",
    "compare": "List the regressions and fixes between two runs.",
    "trend": "Show pass rates, tokens, time and cost across runs.",
    "fuzz": "Search a scenario's states for one that breaks the agent, and shrink it.",
    "serve": "Serve scenarios to an agent, over MCP or plain HTTP.",
    "play": "Play a scenario by hand.",
    "export": "Write a scenario's task and documents, to feed to a closed product.",
    "new": "Write a new scenario, from nothing or from a rubric.",
    "audit": "Test a scenario itself.",
    "calibrate": "Measure how often a judge agrees with labelled sessions.",
}
_STATUS = (
    "Exit status: 0 every session passed; 1 some session failed; 2 bad usage or input; "
    "3 nothing failed, but something is undecided or in error."
)
_INTERRUPTED = 130
_SECONDS_FOR_THREADS = 5
_OF_THE_DISK = (errno.EROFS, errno.EACCES, errno.EPERM, errno.ENOSPC, errno.EDQUOT)


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(
        prog="mootbox", description="Test legal AI agents in fake environments.", epilog=_STATUS
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    parsers = {
        name: commands.add_parser(name, help=summary, description=summary)
        for name, summary in _COMMANDS.items()
    }
    if words and words[0] in parsers:
        name, is_process = words[0], argv is None
        if is_process:
            _tune_for_a_short_life()
        try:
            status = _run(name, parsers[name], words[1:], is_process)
            if sys.stdout:
                sys.stdout.flush()
        except _Usage as stop:
            raise SystemExit(stop.args[0]) from None
        except BaseException as error:
            if is_process:  # a second Ctrl-C ends it at once
                signal.signal(signal.SIGINT, signal.SIG_DFL)
            status = _status_after(error)
        if is_process:
            _prepare_to_exit(status)
        return status
    if parser.parse_args(words).version:
        from importlib.metadata import version

        print(f"mootbox {version('mootbox')}")
        return 0
    parser.print_help(sys.stderr)
    return 2


def _tune_for_a_short_life() -> None:
    # Imports make many objects and no garbage, and Python would search them hundreds of times.
    gc.set_threshold(200_000)
    # NumPy's threads would spin for a tenth of a second when it loads.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")


def _arguments(name: str, parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    """What was typed, with `[tool.mootbox]` for what was not."""
    from pathlib import Path

    from mootbox._config import command_defaults, find_config

    arguments = parser.parse_intermixed_args(words)
    if defaults := command_defaults(name, vars(arguments), Path.cwd()):
        # A parser leaves alone what a namespace already holds, unless it was typed.
        typed = parser.parse_intermixed_args(words, argparse.Namespace(**dict.fromkeys(defaults)))
        for key, value in defaults.items():
            if not getattr(typed, key):
                setattr(arguments, key, value)
    if "checks" in arguments:
        arguments.checks = [*find_config(Path.cwd()).checks, *arguments.checks]
    return arguments


class _Usage(BaseException):
    """The parser's exit, as against a `sys.exit` in somebody's code."""


def _run(name: str, parser: argparse.ArgumentParser, words: list[str], is_process: bool) -> int:
    from mootbox._output.text import tolerate_any_encoding

    tolerate_any_encoding()
    command = import_module(f"mootbox._cli.{name}")
    if is_process:  # no user's code has run yet, and what is loaded lasts until the end
        gc.freeze()
    command.configure(parser)
    try:
        arguments = _arguments(name, parser, words)
    except SystemExit as stop:
        raise _Usage(stop.code) from None
    with ExitStack() as stack:
        # Where a user's code runs, it may print at any time. `serve` speaks a protocol there.
        if "judge" in arguments and arguments.json and name != "serve":
            from mootbox._output.json_lines import reserved_stdout

            stack.enter_context(reserved_stdout(for_good=is_process))
        if getattr(arguments, "checks", None):
            from mootbox._rules.catalogue import add_checks

            add_checks(arguments.checks)
        status: int = command.main(arguments)
    return status


def _status_after(error: BaseException) -> int:
    """Says what happened. Python's own status would be 1, which blames the agent, or even 0."""
    # Libraries turn these two into errors of their own: Ctrl-C in an import, rich's closed pipe.
    kinds = {type(each) for each in _chain(error)}
    if KeyboardInterrupt in kinds:
        with suppress(OSError):
            print("mootbox: interrupted.", file=sys.stderr)
        return _INTERRUPTED
    from mootbox.kit import InputError

    if isinstance(error, InputError):
        _complain(f"mootbox: {error}")
        return 2
    if BrokenPipeError in kinds:
        return _INTERRUPTED
    if isinstance(error, OSError) and error.errno in _OF_THE_DISK:
        _complain(f"mootbox: {error.filename or 'Cannot write'}: {error.strerror}.")
        return 2
    import traceback

    _complain(f"{traceback.format_exc()}mootbox: this is a fault in Mootbox or an environment.")
    return 3


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__context__


def _complain(text: str) -> None:
    from mootbox._output.text import note

    with suppress(OSError):
        note(text)


def _prepare_to_exit(status: int) -> None:
    """Python would complain of a stream that nobody reads, and wait for a hung judge's thread."""
    import threading

    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())

    timer = threading.Timer(_SECONDS_FOR_THREADS, os._exit, [status])
    timer.daemon = True
    timer.start()
    atexit.register(timer.cancel)  # exit handlers run once the threads have ended
