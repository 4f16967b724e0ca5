// Runs pieces of add-in code, each with a fresh copy of the runtime. Its requests go to Python as
// lines of JSON, so that a test needs neither a server nor a new process.
import { createInterface } from "node:readline";
import { runInNewContext } from "node:vm";

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const say = (message) => process.stdout.write(`${JSON.stringify(message)}\n`);
const hear = async () => (await lines.next()).value ?? process.exit(0);

async function fetch(tool, { body }) {
  say({ tool, body });
  const text = await hear();
  return { text: async () => text };
}

const runtime = JSON.parse(await hear());
for (;;) {
  const code = JSON.parse(await hear());
  const page = { fetch, setTimeout, atob, btoa };
  runInNewContext(`(${runtime})({ tools: "", headers: {} })`, page);
  const outcome = await runInNewContext(`(async () => { ${code}\n})()`, page).then(
    (value) => ({ value }),
    ({ code, message, debugInfo }) => ({ error: { code, message, debugInfo } }),
  );
  await page.Mootbox.idle();
  say(outcome);
}
