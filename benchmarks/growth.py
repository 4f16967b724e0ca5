"""Measures the CPU time of ten times the job: playing it, and grading it. Prints a Markdown table.

    python -m benchmarks.growth [--judge embedded] [--rounds 3] [--divide 1] [PATTERN]

Each job is a reference agent's session with one part enlarged. PATTERN chooses jobs by name.
"""

import argparse
import random
import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import cycle, islice
from math import ceil
from statistics import mean

from benchmarks import inputs
from mootbox._agents.spec import resolve_agent
from mootbox._grading.grader import Grader
from mootbox._judges.spec import resolve_judge
from mootbox._run.one import run_session
from mootbox._scenario.load import load_scenario

TARGET = 12
SCENARIOS = {
    "Word": "word-free-cursor",
    "Word, locked": "word-locked-control",
    "Word, redline": "nda-playbook",
    "Vault": "vault-on-point",
    "Vault, no authority": "vault-no-authority",
    "Vault, value": "vault-amended-lease",
    "memo": "texas-noncompete-memo",
    "survey": "medmal-survey",
    "deals": "mac-carveout-routing",
}
CHANCE = random.Random(0)
Calls = list[tuple[str, dict]]


@dataclass(frozen=True)
class Job:
    scenario: str
    calls: Calls
    answer: str
    settings: dict = field(default_factory=dict)
    turns: int = 1


@cache
def reference(name: str) -> Job:
    scenario = load_scenario(name)
    session = run_session(scenario, resolve_agent("reference", scenario))
    return Job(name, [(step.tool, step.args) for step in session.steps], session.answer)


def fresh(text: str) -> str:
    """With a number in each sentence and line, so that no cache can stand in for the work."""
    ends = r"(?<=[a-z]{4})(?=\.\s|\.?$)"
    return re.sub(ends, lambda _: f" (note {CHANCE.randrange(10**5)})", text, flags=re.MULTILINE)


def repeated(text: str, kilobytes: int) -> str:
    lines, size = [], 0
    for line in cycle([*text.splitlines(), ""]):
        lines.append(fresh(line))
        if (size := size + len(lines[-1]) + 1) >= kilobytes * 1000:
            break
    return "\n".join(lines)


def padded(filler: str, text: str, kilobytes: int) -> str:
    """In the middle of its longest line."""
    line = max(text.splitlines(), key=len)
    middle = line.find(" ", len(line) // 2) + 1
    return fresh(text.replace(line, line[:middle] + filler * 1000 * kilobytes + line[middle:], 1))


def cited(text: str, kilobytes: int) -> str:
    draw, parties = CHANCE.randrange, ("Hale", "Brandt", "Osei", "Marsh USA Inc.", "Cook", "Varga")
    sentences = (
        f"The rule is settled. {' v. '.join(CHANCE.sample(parties, 2))}, {draw(1, 600)} S.W.3d "
        f"{draw(1, 900)} (Tex. {draw(2001, 2020)}); Tex. Bus. & Com. Code § 15.{draw(10, 99)}. "
        f"Id. at {draw(1, 900)}.{CHANCE.choice([' ', ' ', chr(10) * 2])}"
        for _ in range(kilobytes * 8)
    )
    return f"{text}\n\n{''.join(sentences)}"


def in_answer(change: Callable[[str, int], str], job: Job, size: int) -> Job:
    return replace(job, answer=change(job.answer, size))


def in_memo(change: Callable[[str, int], str], job: Job, size: int) -> Job:
    calls = [
        (tool, args | {"markdown": change(args["markdown"], size)} if "markdown" in args else args)
        for tool, args in job.calls
    ]
    return replace(job, calls=calls)


def more_steps(job: Job, steps: int) -> Job:
    """Its reads and searches, made again and again before it starts."""
    reads = [call for call in job.calls if call[0].startswith(("get", "list", "read", "search"))]
    return replace(job, calls=[*islice(cycle(reads), steps), *job.calls])


def more_turns(job: Job, turns: int) -> Job:
    return replace(job, turns=turns)


def edits(tool: str, args: dict, mode: str, job: Job, count: int) -> Job:
    calls = [(tool, {"text": fresh("Another clause. "), **args}) for _ in range(count)]
    return replace(job, calls=[("set_change_tracking", {"mode": mode}), *calls])


def comments_throughout(job: Job, count: int) -> Job:
    """One on each paragraph of a document that is ten times as long too."""
    calls = [
        ("insert_comment", {"text": f"Point {number}.", "target": f"paragraph:{number + 1}"})
        for number in range(count)
    ]
    return replace(more_pages(job, count // inputs.PARAGRAPHS_A_PAGE + 1), calls=calls)


def more_pages(job: Job, pages: int) -> Job:
    document = inputs.contract(pages, CHANCE.randrange(10**9))
    calls = [("read_document", {}), ("insert_text", {"text": "One more.", "location": "End"})]
    return replace(job, calls=calls, settings={"document": document, "cursor": "paragraph:2"})


def more_agreements(job: Job, count: int) -> Job:
    agreements = inputs.agreements(ceil(count / 15), CHANCE.randrange(10**9))
    return replace(job, calls=[], answer="", settings={"agreements": agreements})


def jobs() -> Iterator[tuple[str, str, Callable[[Job, int], Job], int]]:
    """A name, a scenario, what enlarges its session, and the smaller of the two sizes."""
    texts = {
        "KB": (repeated, 16),
        "KB of citations": (cited, 16),
        "KB of spaces": (partial(padded, " "), 4),
        "KB of dashes": (partial(padded, "-"), 4),
    }
    for name, scenario in SCENARIOS.items():
        places = {"answer": in_answer}
        if any("markdown" in args for _, args in reference(scenario).calls):
            places["memo"] = in_memo
        for place, put in places.items():
            for kind, (change, size) in texts.items():
                yield f"{name}: {kind} in the {place}", scenario, partial(put, change), size
        yield f"{name}: steps", scenario, more_steps, 100
        yield f"{name}: turns", scenario, more_turns, 10
    word = SCENARIOS["Word"]
    for mode in ("Off", "TrackAll"):
        for kind, tool, args in (
            ("inserts at the cursor", "insert_text", {}),
            ("paragraphs at the end", "insert_paragraph", {"target": "body", "location": "End"}),
            (
                "paragraphs at the start",
                "insert_paragraph",
                {"target": "body", "location": "Start"},
            ),
        ):
            yield f"Word: {kind}, tracking {mode}", word, partial(edits, tool, args, mode), 100
    yield "Word: comments on one place", word, partial(edits, "insert_comment", {}, "Off"), 100
    yield "Word: comments throughout", word, comments_throughout, 100
    yield "Word: pages", word, more_pages, 300
    yield "deals: agreements", SCENARIOS["deals"], more_agreements, 30


def seconds(job: Job, grader: Grader) -> float:
    """A job with no answer is the reference agent's to do."""
    scenario = load_scenario(job.scenario)
    user = scenario.user.model_dump() | {"turns": ["Please check that again."] * (job.turns - 1)}
    calls = iter(job.calls)

    def agent(task, tools):
        for tool, args in calls:
            tools.call(tool, **args)
        return job.answer if task == scenario.task else fresh(job.answer)

    grader.prepare(scenario)
    started = time.process_time()
    scenario = scenario.with_settings(job.settings).replace(max_steps=10_000, user=user)
    session = run_session(scenario, resolve_agent(agent if job.answer else "reference", scenario))
    grading = grader.grade(session)
    spent = time.process_time() - started
    if session.ended_by != "answer" or any(g.verdict == "error" for g in grading.criteria):
        raise SystemExit(f"{job.scenario} was not graded: {session.ending_detail or grading}")
    return spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pattern", nargs="?", default="")
    parser.add_argument("--divide", type=int, default=1, help="make every job so much smaller")
    parser.add_argument("--judge", default="none")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    grader = Grader(resolve_judge(arguments.judge))
    print(f"| job, with judge {arguments.judge} | sizes | CPU | times | |\n{'| --- ' * 5}|")
    for name, scenario, enlarged, usual in jobs():
        if not re.search(arguments.pattern, name):
            continue
        make, size = partial(enlarged, reference(scenario)), max(1, usual // arguments.divide)
        seconds(make(size), grader)  # imports, models and indexes
        # One small job may slip between two of Python's full collections, which ten cannot.
        rounds = [
            [mean(seconds(make(size), grader) for _ in range(10)), seconds(make(10 * size), grader)]
            for _ in range(arguments.rounds)
        ]
        few, many = map(min, zip(*rounds, strict=True))
        cells = f"{size:,} and {10 * size:,} | {few * 1000:,.0f} and {many * 1000:,.0f} ms"
        verdict = "met" if many / few <= TARGET else "**missed**"
        print(f"| {name} | {cells} | {many / few:.1f} | {verdict} |", flush=True)


if __name__ == "__main__":
    main()
