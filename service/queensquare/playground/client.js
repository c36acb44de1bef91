// One request to the service. Whatever goes wrong becomes a Problem with a plain sentence.

const TIMEOUT_MS = 20_000; // well over the 5 seconds that a search may take
const UPLOAD_BYTES_PER_MS = 100; // a file gets the extra time that a slow line needs

export class Problem extends Error {
  // `facts` are those of the service's problem document, or {retry: true} if asking again may help.
  constructor(message, facts = {}) {
    super(message);
    this.facts = facts;
  }

  static of(document) {
    return new Problem(document.detail, document);
  }
}

// Relative to the page, so that the service may live under any path. Empty parameters are left out.
export function address(path, parameters = {}) {
  const url = new URL(path, document.baseURI);
  for (const [name, value] of Object.entries(parameters)) {
    if (String(value).trim()) url.searchParams.set(name, String(value).trim());
  }
  return url.href;
}

// A GET, or with a body (text, a file or a list of files) a POST. `read` takes what is wanted from
// the response.
export async function request(url, { body, signal, read = readJson, patience = TIMEOUT_MS }) {
  const files = [body].flat().filter((part) => part instanceof File);
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  const timeout = AbortSignal.timeout(patience + Math.ceil(bytes / UPLOAD_BYTES_PER_MS));
  const sent = body === undefined ? {} : { method: "POST", body: asSent(body) };
  try {
    const response = await fetch(url, { ...sent, signal: AbortSignal.any([signal, timeout]) });
    if (response.ok) return await read(response);
    throw await problemOf(response);
  } catch (error) {
    if (error instanceof Problem) throw error;
    if (timeout.aborted) throw passing("The service took too long to answer.");
    if (error instanceof SyntaxError) throw passing("The answer did not come from the service.");
    await Promise.all(files.map(checkUnchanged));
    throw passing("The service cannot be reached. Check your connection.");
  }
}

function asSent(body) {
  if (!Array.isArray(body)) return body;
  const form = new FormData();
  for (const file of body) form.append("file", file);
  return form;
}

// A browser will not send a file that was saved again after it was opened.
async function checkUnchanged(file) {
  try {
    await file.slice(0, 1).arrayBuffer();
  } catch {
    throw new Problem(`${file.name} has changed or moved since it was opened. Open it again.`);
  }
}

// For `catch`: gives a refusal by the service as a value, and lets any other failure go on.
export function refusalOnly(problem) {
  if (!problem.facts?.type) throw problem;
  return problem;
}

const readJson = (response) => response.json();
const passing = (message) => new Problem(message, { retry: true });

async function problemOf(response) {
  if (response.status === 429) return passing("The service is busy. Wait a moment.");
  const facts = await response.json().catch(() => null); // a proxy may answer with a page
  if (response.status >= 500 || !facts?.detail) {
    return passing(`The service is not answering just now (error ${response.status}).`);
  }
  return Problem.of(facts);
}

export function asCurl(url, body) {
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  if (body === undefined) return `curl ${quoted(url)}`;
  if (body instanceof File) return `curl ${quoted(url)} --data-binary ${quoted(`@${body.name}`)}`;
  if (!Array.isArray(body)) return `curl ${quoted(url)} --data-raw ${quoted(body)}`;
  const fields = body.map(({ name }) => `-F ${quoted(`file=@${JSON.stringify(name)}`)}`);
  return `curl ${quoted(url)} ${fields.join(" ")}`;
}
