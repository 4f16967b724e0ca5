"""`--agent cmd:COMMAND`: any program, given the task and the URLs of its tools."""

import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from mootbox._agents.base import Agent
from mootbox._agents.process import running
from mootbox._output.text import note
from mootbox._serving.turn import ServedTurn, serving_turn
from mootbox._session.live import LiveSession
from mootbox._session.model import AgentIdentity
from mootbox._session.secrets import redacted, redacted_spec
from mootbox.kit import LIMITS, InputError, Step, decode_text
from mootbox.kit._errors import ProviderError
from mootbox.kit._limits import mebibytes

_TASK_ARGUMENT = re.compile(r"(--?[\w-]+=)?\{task\}")
_LONGEST_VARIABLE = 30_000
_LOG_BYTES = 20_000
_TICK = 0.05
_SECONDS_TO_EXIT = 2
_EX_TEMPFAIL = 75
_ESCAPE = "" if os.name == "nt" else "\\"  # on Windows a backslash belongs to a path


class CommandAgent(Agent):
    """Starts the program once for each message from the user. Its output is its answer."""

    def __init__(self, command: str) -> None:
        self._words = _parsed(command)
        self._cwd = Path.cwd()
        name = redacted_spec(f"cmd:{command}")
        self.identity = AgentIdentity(name=name, fingerprint=_fingerprint(command, self._words))

    def play(self, live: LiveSession) -> None:
        while live.message is not None:
            with tempfile.TemporaryDirectory(
                prefix="mootbox-", ignore_cleanup_errors=True
            ) as files:
                self._take_turn(live, live.message, Path(files))

    def _take_turn(self, live: LiveSession, task: str, files: Path) -> None:
        (files / "stdin").write_bytes(task.encode(errors="replace"))
        history = [turn.model_dump() for turn in live.turns]
        (files / "history.json").write_text(json.dumps(history), encoding="utf-8")
        try:
            with serving_turn(live) as turn:
                words = [_filled(word, task, turn.variables) for word in self._words]
                variables = _variables(task, files) | turn.variables
                with running(words, variables, self._cwd, files) as process:
                    status = _wait(process, turn, files)
        except (OSError, ValueError, InputError) as error:
            raise ProviderError(f"Cannot start {self._words[0]}: {error}") from error
        log = _tail(files / "stderr")
        if log:
            note(log)
        if turn.given is not None:
            live.answer(turn.given)
        elif _is_too_long(files):
            live.end("crash", f"The output is over the limit, {mebibytes(LIMITS.answer_bytes)}.")
        elif status == 0:
            live.answer(_decoded((files / "stdout").read_bytes()))
        else:
            detail = f"The program ended with status {status}. {log[-1000:]}".strip()
            # A program may give up on the scenario's own 503 as it would on its provider's.
            met_a_fault = any(step.injected and not step.ok for step in _last_call(live))
            is_excused = status == _EX_TEMPFAIL and not met_a_fault
            live.end("provider_error" if is_excused else "crash", detail)


def _last_call(live: LiveSession) -> list[Step]:
    return [each for step in live.steps[-1:] for each in (step, *step.inner)]


def _wait(process: subprocess.Popen[bytes], turn: ServedTurn, files: Path) -> int | None:
    """The exit status, or `None` where the program is to be killed."""
    while turn.live.message is not None and not _is_too_long(files):
        answered = turn.given is not None
        with suppress(subprocess.TimeoutExpired):
            return process.wait(_SECONDS_TO_EXIT if answered else _TICK)
        if answered:
            break
    return None


def _is_too_long(files: Path) -> bool:
    return (files / "stdout").stat().st_size > LIMITS.answer_bytes


def _parsed(command: str) -> list[str]:
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", _ESCAPE
    try:
        words = list(lexer)
    except ValueError as error:
        raise InputError(f"cmd:{command} cannot be split into words: {error}.") from error
    if not words:
        raise InputError("cmd: names no program. Write cmd:COMMAND.")
    program = shutil.which(Path(words[0]).expanduser() if words[0][:1] == "~" else words[0])
    if program is None:
        raise InputError(f"cmd: there is no program '{words[0]}', or it cannot be executed.")
    if operator := next((w for w in words if w in ("|", "&&", "||", ";", "<", ">", ">>")), None):
        raise InputError(f"cmd: no shell runs the command, so '{operator}' cannot work.")
    takes_task = [word for word in words if "{task}" in word]
    is_batch_file = os.fspath(program).lower().endswith((".bat", ".cmd"))
    if takes_task and (is_batch_file or not all(map(_TASK_ARGUMENT.fullmatch, takes_task))):
        raise InputError(
            "cmd: {task} must be a whole argument, of a program that is no batch file, so that "
            "no shell can take it for code. A script can read MOOTBOX_TASK or standard input."
        )
    return [str(Path(program).absolute()), *words[1:]]


def _filled(word: str, task: str, served: dict[str, str]) -> str:
    word = word.replace("{url}", served["MOOTBOX_URL"]).replace("{api}", served["MOOTBOX_API"])
    return word.replace("{task}", task)


def _variables(task: str, files: Path) -> dict[str, str]:
    variables = {"MOOTBOX_HISTORY": str(files / "history.json")}
    if len(task) <= _LONGEST_VARIABLE and "\0" not in task:
        variables["MOOTBOX_TASK"] = task
    # A company's proxy cannot reach this machine's loopback.
    direct = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
    if direct != "*":
        direct = ",".join(filter(None, [direct, "127.0.0.1"]))
        variables |= {"no_proxy": direct, "NO_PROXY": direct}
    return variables


def _fingerprint(command: str, words: list[str]) -> str:
    """The command, and the content of each file that it names."""
    digest = hashlib.sha256(command.encode(errors="replace"))
    for word in words:
        with suppress(OSError, ValueError):
            if Path(word).is_file():
                with Path(word).open("rb") as stream:
                    digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()


def _decoded(output: bytes) -> str:
    try:
        return decode_text(output, "The output").strip()
    except InputError:
        return output.decode(errors="replace").strip()


def _tail(path: Path) -> str:
    with path.open("rb") as stream:
        stream.seek(max(0, path.stat().st_size - _LOG_BYTES))
        return redacted(stream.read(_LOG_BYTES).decode(errors="replace").strip())
