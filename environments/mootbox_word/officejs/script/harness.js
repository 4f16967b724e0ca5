// What a test needs besides: the user's message, and a way to answer it.

async function harness(tool, body = {}) {
  const reply = await inTurn(() => post(tool, body));
  if (reply.error) throw new Error(reply.error);
  return reply;
}

// It waits for work that the add-in began and did not await, until that falls quiet.
async function idle() {
  for (let seen; seen !== line; await new Promise((resolve) => later(resolve))) await (seen = line);
}

const Mootbox = {
  actions,
  idle,
  task: async () => (await harness("get_task")).task,
  askUser: async (question) => (await harness("ask_user", { question })).reply,
  finish: async (answer = "") => (await idle().then(() => harness("finish", { answer }))).user_message ?? null,
};

Object.assign(globalThis, { Office, Word, OfficeExtension, OfficeRuntime, Mootbox });
