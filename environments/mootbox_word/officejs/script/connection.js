// Requests to Mootbox, which has the document and every rule about it.

// Taken now, since an add-in's tests often replace fetch and the clock.
const fetchNow = globalThis.fetch?.bind(globalThis);
const later = setTimeout.bind(globalThis);

let page = null;
let line = Promise.resolve();

// Of objects that can no longer be used. Word is told with the next request.
const expiredIds = [];

function postAndWait(tool, body) {
  const request = new XMLHttpRequest();
  request.open("POST", connection.tools + tool, false);
  for (const header of Object.entries(connection.headers)) request.setRequestHeader(...header);
  request.send(JSON.stringify(body));
  return request.responseText;
}

// Node's own client takes half the time that its fetch does.
const http = globalThis.process?.getBuiltinModule?.("node:http");
const agent = http && new http.Agent({ keepAlive: true });

async function exchange(tool, body) {
  const [url, options] = [connection.tools + tool, { method: "POST", headers: connection.headers }];
  if (!http && !fetchNow) return postAndWait(tool, body);
  if (!http) return (await fetchNow(url, { ...options, body: JSON.stringify(body) })).text();
  return new Promise((resolve, reject) => {
    const request = http.request(url, { ...options, agent }, (response) => {
      let text = "";
      response.setEncoding("utf8").on("data", (piece) => (text += piece));
      response.on("end", () => resolve(text)).on("error", reject);
    });
    // The server closes an idle connection, unnoticed if the add-in was busy at the time.
    request.on("error", (error) => (request.reusedSocket ? resolve(exchange(tool, body)) : reject(error)));
    request.end(JSON.stringify(body));
  });
}

// It gives the tool's result, or `{ error, code, details }`.
async function post(tool, body) {
  try {
    return JSON.parse(await exchange(tool, body));
  } catch (cause) {
    const advice = "It answers only while its session lasts, and only pages served from this machine.";
    return { code: "ConnectionFailure", error: `Mootbox could not be reached (${cause}). ${advice}` };
  }
}

// One request at a time, since the order of operations is graded.
function inTurn(work) {
  const done = line.then(work);
  line = done.catch(() => {});
  return done;
}

function officeCode(code) {
  const key = keyOf(code ?? "GeneralException");
  return Word.ErrorCodes[key] ?? OfficeExtension.ErrorCodes[key] ?? "GeneralException";
}

function send(operations) {
  const forget = expiredIds.splice(0);
  return inTurn(async () => {
    const reply = await post("office_js", { page, operations, ...(forget.length && { forget }) });
    const result = reply.error ? (reply.details ?? {}) : reply;
    if (result.page) opened(result);
    for (const event of result.events ?? []) later(() => handlers.get(event.to)?.(event.args));
    const failure = reply.error && { code: officeCode(reply.code), message: reply.error };
    return { results: result.results ?? [], failure };
  });
}
