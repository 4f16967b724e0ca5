"""Times every built-in scenario with its reference agent and the embedded judge. POSIX only.

    python -m benchmarks.library

The first run warms the caches. The figures are the medians of three fresh processes after it.
"""

from statistics import median

from benchmarks.speed import process
from mootbox._scenario.load import builtin_ids

TARGET = 30

if __name__ == "__main__":
    runs = [process("run", "--all") for _ in range(4)]
    wall, cpu = map(median, zip(*runs[1:], strict=True))
    verdict = "met" if wall < TARGET else "**missed**"
    work = f"All {len(builtin_ids())} scenarios pass with their reference agents, with the report"
    print(f"| {work} | {wall:.1f} s ({cpu:.1f} s of CPU) | {TARGET} s: {verdict} |")
