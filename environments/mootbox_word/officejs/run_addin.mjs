// Runs one turn of `--agent addin:FILE`: the task comes on standard input, and the answer goes out.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { runInThisContext } from "node:vm";

const NOT_THE_AGENTS_FAULT = 75;
const file = process.argv[2];
// Standard output is the answer, so what the add-in prints joins the log.
const writeAnswer = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

try {
  const script = await fetch(process.env.MOOTBOX_OFFICE_JS);
  runInThisContext(await script.text(), { filename: "office.js" });
  await Office.onReady();
} catch (error) {
  console.error(`Office.js could not be loaded. It needs Node 18 or later, and this is ${process.version}.`, error);
  process.exit(NOT_THE_AGENTS_FAULT);
}

async function crash(error) {
  await Mootbox.idle(); // The report of a missing member may still be on its way.
  console.error(error instanceof OfficeExtension.Error ? `${error} (${error.debugInfo.errorLocation})` : error);
  process.exit(1);
}
process.on("uncaughtException", crash);

const { default: agent } = await import(pathToFileURL(file)).catch((error) => {
  console.error(`${file} could not be loaded.`, error);
  return Mootbox.idle().then(() => process.exit(NOT_THE_AGENTS_FAULT));
});
if (typeof agent !== "function") {
  console.error(`${file} must have a default export: async (task) => answer.`);
  process.exit(NOT_THE_AGENTS_FAULT);
}

try {
  const history = JSON.parse(readFileSync(process.env.MOOTBOX_HISTORY, "utf8"));
  const answer = (await agent(readFileSync(0, "utf8"), { history, askUser: Mootbox.askUser })) ?? "";
  if (typeof answer !== "string") throw `An add-in must return text, not ${typeof answer}.`;
  await Mootbox.idle();
  writeAnswer(answer, () => process.exit(0));
} catch (error) {
  await crash(error);
}
