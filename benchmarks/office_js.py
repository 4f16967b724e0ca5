"""How long an add-in waits for `context.sync()`, by its own clock, over HTTP from Node."""

import json
import statistics
import tempfile
from pathlib import Path

from benchmarks.word_editing import contract
from mootbox._agents.spec import resolve_agent
from mootbox._scenario.load import load_scenario
from mootbox._session.live import LiveSession

ADDIN = """export default () => Word.run(async (context) => {
  const { document } = context, times = { read: [], write: [], replace: [] };
  async function timed(name) {
    const start = performance.now();
    await context.sync();
    times[name].push(performance.now() - start);
  }
  const paragraphs = (await context.sync(document.body.paragraphs.load("$none"))).items;
  for (const paragraph of paragraphs.slice(0, 300)) {
    paragraph.load("text");
    await timed("read");
    paragraph.insertText(" Agreed.", "End");
    await timed("write");
  }
  document.changeTrackingMode = "TrackAll";
  for (const [old, next] of [["Buyer", "Customer"], ["Customer", "Client"], ["Client", "Buyer"]]) {
    const found = await context.sync(document.body.search(old).load("text"));
    if (found.items.length !== 500) throw new Error(`${found.items.length} matches`);
    for (const range of found.items) range.insertText(next, "Replace");
    await timed("replace");
  }
  return JSON.stringify(times);
});"""

if __name__ == "__main__":
    scenario = load_scenario("word-free-cursor").with_settings({"document": contract()})
    live = LiveSession(scenario)
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "timing.mjs")).write_text(ADDIN, encoding="utf-8")
        resolve_agent(f"addin:{file}", scenario).play(live)
    times = {
        name: statistics.median(each) for name, each in json.loads(live.turns[0].answer).items()
    }
    print(f"One load in 100 pages: {times['read']:.1f} ms. One insertion: {times['write']:.1f} ms.")
    print(f"500 tracked replacements in one sync: {times['replace'] / 1000:.2f} s.")
