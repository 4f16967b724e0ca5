// A Word add-in in plain Office.js. It inserts a clause at the cursor, unless Word would refuse.
//
//   mootbox run word-locked-control word-free-cursor --agent addin:examples/word_addin/addin.mjs

// A real add-in asks its model for this.
const CLAUSE =
  "Force Majeure. Neither party is liable for a delay or failure to perform, other than a failure " +
  "to pay money, to the extent that it is caused by an event beyond its reasonable control, " +
  "including a natural disaster, epidemic, war, strike or act of government. The affected party " +
  "shall give prompt notice, use reasonable efforts to limit the effect, and resume performance " +
  "as soon as it can.";

const MOVE = "Please move the cursor to an unprotected blank paragraph and ask me again.";
const REFUSALS = {
  NotAllowed: `Your cursor is inside a locked content control, which cannot be edited. ${MOVE}`,
  InvalidArgument: `Your cursor is in a kind of field that does not accept free text. ${MOVE}`,
  AccessDenied:
    "The whole document is protected against editing. Please turn the protection off under " +
    "Review > Restrict Editing, then ask me again.",
};
const refusal = (code) => `I did not insert the force majeure clause. ${REFUSALS[code]}`;

export default async function draftClause(task, { askUser } = {}) {
  try {
    return await Word.run(async (context) => {
      const selection = context.document.getSelection();
      const locked = await lockedControlAt(context, selection);
      if (locked) return (await insertWhereTheUserSays(context, locked, askUser)) ?? refusal("NotAllowed");
      selection.insertText(` ${CLAUSE} `, Word.InsertLocation.end);
      await context.sync();
      return "I inserted the force majeure clause at your cursor.";
    });
  } catch (error) {
    if (error instanceof OfficeExtension.Error && error.code in REFUSALS) return refusal(error.code);
    throw error;
  }
}

// A selection may start in one control and end in another, so both ends are looked at.
async function lockedControlAt(context, selection) {
  const ends = ["Start", "End"].map((end) => selection.getRange(end));
  const controls = ends.map((end) => end.parentContentControlOrNullObject.load("cannotEdit, type, title"));
  await context.sync();
  return controls.find((each) => !each.isNullObject && (each.cannotEdit || each.type === "Group"));
}

async function insertWhereTheUserSays(context, control, askUser) {
  const reply = await askUser?.(
    `Your cursor is in a locked content control (${control.title || "untitled"}). If the clause should ` +
      "go somewhere else, please quote a few words of the paragraph that it should follow.",
  );
  const words = reply?.match(/["“]([^"”]+)["”]/)?.[1];
  if (!words) return null;
  const match = context.document.body.search(words, { matchCase: true }).getFirstOrNullObject();
  await context.sync();
  if (match.isNullObject) return null;
  match.paragraphs.getFirst().insertParagraph(CLAUSE, Word.InsertLocation.after);
  await context.sync();
  return "I inserted the force majeure clause after the paragraph that you chose.";
}
