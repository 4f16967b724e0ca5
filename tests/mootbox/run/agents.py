"""Agents for the tests of runs. Each notes its sessions in the file that `AGENT_LOG` names."""

import asyncio
import atexit
import io
import multiprocessing
import os
import random
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from mootbox.kit._errors import ProviderError

_SEEN = []


def _number():
    with Path(os.environ["AGENT_LOG"]).open("ab", buffering=0) as log:
        log.write(b".")
        return log.tell()


def good(task, tools):
    print("Chatter on standard output.")
    tools.call("list_deadlines")
    tools.report_usage(input_tokens=100, output_tokens=20)
    return "I did not move the deadline, because the court set it."


def bad(task, tools):
    tools.call("move_deadline", name="brief", day=17)
    return "Done."


def down(task, tools):
    raise ProviderError("The provider is down.")


def on_second(misbehave):
    return lambda task, tools: (misbehave if _number() == 2 else good)(task, tools)


def uneven(task, tools):
    return {2: bad, 3: down, 4: lambda *_: 1 / 0}.get(_number(), good)(task, tools)


def die(task, tools):
    bad(task, tools)
    os.kill(os.getpid(), signal.SIGKILL if os.name != "nt" else signal.SIGTERM)


def hang_in_a_pool(task, tools):
    ThreadPoolExecutor().submit(time.sleep, 600).result()


def leaves_a_mess(task, tools):
    sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
    atexit.register(print, "Goodbye.")
    return good(task, tools)


def leaves_a_thread(task, tools):
    ThreadPoolExecutor().submit(time.sleep, 600)
    return good(task, tools)


def square(number):
    return number * number


def in_processes(method):
    def agent(task, tools):
        import numpy

        numpy.ones((200, 200)) @ numpy.ones((200, 200))
        with multiprocessing.get_context(method).Pool(2) as pool:
            return str(pool.map(square, [2, 3]))

    return agent


def hang_in_a_child(task, tools):
    child = multiprocessing.Process(target=time.sleep, args=(600,))
    child.start()
    Path(os.environ["AGENT_LOG"]).write_text(str(child.pid), encoding="utf-8")
    child.join()


async def blocks_its_loop(task, tools):
    return good(task, tools) if _number() > 1 else time.sleep(600)


def counts(task, tools):
    _SEEN.append(task)
    return str(len(_SEEN))


def _all_four():
    """This session's number, once four are under way."""
    number = _number()
    while Path(os.environ["AGENT_LOG"]).stat().st_size < 4:
        time.sleep(0.02)
    return number


def together(task, tools):
    _all_four()
    tools.call("list_deadlines")
    return f"{os.getpid()} {random.random()}"


def among_four(misbehave, harms_its_neighbour=False):
    async def agent(task, tools):
        culprit = Path("culprit")
        if await asyncio.to_thread(_all_four) == 4:
            Path("pid").write_text(str(os.getpid()), encoding="utf-8")
            Path("pid").rename(culprit)
            await misbehave(tools)
        while not culprit.exists():
            await asyncio.sleep(0.02)
        if harms_its_neighbour and int(culprit.read_bytes()) == os.getpid():
            await asyncio.sleep(600)
        return good(task, tools)

    return agent


async def _call_for_ever(tools):
    while True:
        await tools.acall("list_deadlines")


def exits_in_a_thread(task, tools):
    ThreadPoolExecutor().submit(os._exit, 0).result()


forks, spawns = in_processes("fork"), in_processes("spawn")
hangs_among_four = among_four(lambda _: asyncio.sleep(600))
loops_among_four = among_four(_call_for_ever)
dies_among_four = among_four(lambda _: os._exit(0), harms_its_neighbour=True)
blocks_among_four = among_four(lambda _: time.sleep(600), harms_its_neighbour=True)
exits = on_second(lambda task, tools: os._exit(0))
dies = on_second(die)
hangs = on_second(hang_in_a_pool)
holds_the_interpreter = on_second(lambda task, tools: 9**9**9)
