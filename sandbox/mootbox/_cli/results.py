"""Shows results as they arrive, for every command that grades, and works out the exit status."""

import sys
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import TextIO

from mootbox._output.gate import Gate
from mootbox._output.json_lines import as_json, json_output
from mootbox._output.tally import Tally
from mootbox._output.text import note, printable
from mootbox._session.model import Result, worst
from mootbox._session.store import RunFolder
from mootbox.kit._record import Verdict

EXIT_STATUS = {"pass": 0, "fail": 1, "undecided": 3, "error": 3}
_FULL_TABLES_UP_TO = 12
_MOST_EXAMPLES = 20


def show_results(results: Iterable[Result], total: int, json: bool) -> int:
    """`results` should be lazy: under `--json` it runs while standard output is reserved."""
    with display(total, json) as shown:
        for result in results:
            shown.show(result)
            shown.advance()
    return shown.conclude()


def outcomes_line(noun: str, outcomes: Mapping[Verdict, int]) -> str:
    total = sum(outcomes.values())
    counts = ", ".join(f"{count} {each}" for each, count in sorted(outcomes.items()))
    return f"{total} {noun}{'s' * (total != 1)}: {counts or 'none run'}."


class Display:
    def __init__(
        self,
        total: int,
        repeat: int,
        print_json: Callable[[object], None] | None,
        advance: Callable[[], None],
    ) -> None:
        self.tally = Tally()
        self.advance = advance
        self._total, self._repeat, self._print_json = total, repeat, print_json
        self._examples: set[Hashable] = set()
        self._left_out = 0

    def show(self, result: Result) -> None:
        self.tally.add(result)
        if self._print_json:
            self._print_json(as_json(result))
        elif self._repeat == 1 or self._is_a_new_example(result):
            _print_result(result, in_full=self._repeat == 1 and self._total <= _FULL_TABLES_UP_TO)

    def _is_a_new_example(self, result: Result) -> bool:
        """Of repeated sessions, the first to go wrong in each way is shown."""
        if result.outcome == "pass":
            return False
        session = result.session
        verdicts = tuple(grade.verdict for grade in result.grades.values())
        way = session.scenario.id, session.agent.name, session.ended_by, verdicts
        if way in self._examples or len(self._examples) >= _MOST_EXAMPLES:
            self._left_out += 1
            return False
        self._examples.add(way)
        return True

    def conclude(self, rates: bool = False, gate: Gate | None = None) -> int:
        """Print the totals, and give the exit status."""
        stream = sys.stderr if self._print_json else sys.stdout
        outcomes = self.tally.outcomes
        if self._left_out:
            print(f"Not shown: {self._left_out} more that did not pass.\n", file=stream)
        if rates:
            from mootbox._output.summary import summary
            from mootbox._output.verdicts import console

            for part in summary(self.tally, self._repeat):
                console(stream).print(part)
        print(outcomes_line("session", outcomes), file=stream)
        if self.tally.on_the_small_judge:
            print(
                f"Passes that rest on the small embedded judge: {self.tally.on_the_small_judge} "
                f"of {outcomes['pass']}.",
                file=stream,
            )
        if self.tally.left_open:
            print(
                f"Undecided verdicts: {self.tally.left_open}. An LLM judge would settle more of "
                "them: add --judge PROVIDER:MODEL.",
                file=stream,
            )
        return EXIT_STATUS[self._gated(gate, stream) if gate else worst(outcomes)]

    def _gated(self, gate: Gate, stream: TextIO) -> Verdict:
        verdicts = []
        for group in self.tally.groups.values():
            verdicts.append(gate.verdict(group.outcomes))
            if verdicts[-1] != "pass":
                line = f"{group.scenario} ({group.agent}): {gate.explain(group.outcomes)}."
                print(printable(line), file=stream)
        passed = verdicts.count("pass")
        print(
            f"Gate {'passed' if worst(verdicts) == 'pass' else 'not passed'}: a rate of {gate} "
            f"with no error holds in {passed} of {len(verdicts)}.",
            file=stream,
        )
        return worst(verdicts)


def unless_unfinished(status: int, *folders: RunFolder) -> int:
    """The sessions that a run lacks might have failed."""
    for notice in dict.fromkeys(folder.unfinished() for folder in folders):
        if notice:
            note(notice)
            status = status or EXIT_STATUS["undecided"]
    return status


@contextmanager
def display(total: int, json: bool, repeat: int = 1) -> Iterator[Display]:
    with ExitStack() as stack:
        print_json = stack.enter_context(json_output()) if json else None
        yield Display(total, repeat, print_json, stack.enter_context(progress(total, "Sessions")))


def _print_result(result: Result, in_full: bool) -> None:
    from mootbox._output.verdicts import console, headline, verdict_table

    table = verdict_table(result, passes=in_full)
    if in_full or table.row_count:
        # Rich would write past the progress bar's hold on standard output, and into the bar.
        with (terminal := console()).capture() as rendered:
            terminal.print(headline(result), table, sep="\n")
        print(rendered.get(), flush=True)


@contextmanager
def progress(total: int, description: str) -> Iterator[Callable[[], None]]:
    """A bar on standard error, where that is a terminal. Gives the function that advances it."""
    if not (total and sys.stderr.isatty()):
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    console = Console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        task = bar.add_task(description, total=total)
        yield lambda: bar.advance(task)
