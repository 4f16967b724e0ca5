"""CPU time of many edits in one session, and of saving the file and making its diff."""

import io
import time
from collections.abc import Callable

import docx

from mootbox._scenario.load import load_scenario
from mootbox._session.live import LiveSession
from mootbox._session.model import AgentIdentity
from mootbox.kit import File

SENTENCE = "The Supplier shall deliver the goods described in the order on the agreed date. "


def contract() -> File:
    """About 100 pages: 1,000 paragraphs of 56 words in five runs, with 500 that name the Buyer."""
    document, buffer = docx.Document(), io.BytesIO()
    for number in range(1000):
        paragraph = document.add_paragraph()
        paragraph.add_run(f"{number + 1}. ").bold = True
        for text in [SENTENCE] * 3 + [SENTENCE if number % 2 else "The Buyer shall pay."]:
            paragraph.add_run(text).font.name = "Georgia"
    document.save(buffer)
    return File("contract.docx", buffer.getvalue())


def seconds(work: Callable[[LiveSession], None], **settings: File) -> tuple[float, float]:
    """For the work, and then for the end of the session."""
    scenario = load_scenario("word-free-cursor").with_settings(settings).replace(max_steps=10_000)
    live, start = LiveSession(scenario), time.process_time()
    work(live)
    worked = time.process_time()
    live.finish("benchmark", AgentIdentity(name="benchmark"))
    return worked - start, time.process_time() - worked


def replacing(live: LiveSession) -> None:
    live.tools.call("set_change_tracking", mode="TrackAll")
    while matches := live.tools.call("search", text="Buyer")["matches"]:
        for match in matches:
            live.tools.call("insert_text", text="Customer", target=match["target"])


if __name__ == "__main__":
    edits, ending = seconds(replacing, document=contract())
    print(f"500 tracked replacements in 100 pages: {edits:.2f} s, and {ending:.2f} s for the diff")
