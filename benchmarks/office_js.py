"""What a `context.sync()` costs over HTTP from Node: the add-in's wait, and both sides' CPU."""

import json
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.word_editing import contract
from mootbox._agents.spec import resolve_agent
from mootbox._scenario.load import load_scenario
from mootbox._session.live import LiveSession
from mootbox.kit import Step

ADDIN = """export default (task, { askUser }) => Word.run(async (context) => {
  const { document } = context, timings = {};
  async function timed(name, items, queue) {
    await askUser("Start your clock.");
    const before = process.cpuUsage(), waits = [];
    for (const item of items) {
      await queue(item);
      const start = performance.now();
      await context.sync();
      waits.push(performance.now() - start);
    }
    const { user, system } = process.cpuUsage(before);
    timings[name] = { waits, cpu: (user + system) / 1000 };
  }
  const paragraphs = (await context.sync(document.body.paragraphs.load("$none"))).items;
  await timed("One load", paragraphs, (each) => { each.load("text"); });
  await timed("One insertion", paragraphs, (each) => { each.insertText(" Agreed.", "End"); });
  document.changeTrackingMode = "TrackAll";
  const swaps = [["Buyer", "Customer"], ["Customer", "Client"], ["Client", "Buyer"]];
  await timed("500 tracked replacements", swaps, async ([old, next]) => {
    const found = await context.sync(document.body.search(old).load("text"));
    if (found.items.length !== 500) throw new Error(`${found.items.length} matches`);
    for (const range of found.items) range.insertText(next, "Replace");
  });
  await askUser("Stop it.");
  return JSON.stringify(timings);
});"""


class Clocked(LiveSession):
    marks: tuple[float, ...] = ()

    def call(self, name: str, args: object) -> Step:
        if name == "ask_user":
            self.marks += (time.process_time() * 1000,)
        return super().call(name, args)


if __name__ == "__main__":
    live = Clocked(load_scenario("word-free-cursor").with_settings({"document": contract()}))
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "timing.mjs")).write_text(ADDIN, encoding="utf-8")
        resolve_agent(f"addin:{file}", live.scenario).play(live)
    for number, (name, timing) in enumerate(json.loads(live.turns[0].answer).items()):
        waits, ours = timing["waits"], live.marks[number + 1] - live.marks[number]
        wait, cpu = statistics.median(waits), (ours + timing["cpu"]) / len(waits)
        print(f"{name} in 100 pages: median wait {wait:,.1f} ms, mean CPU {cpu:,.1f} ms")
