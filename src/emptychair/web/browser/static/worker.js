// Answers the page's requests with the same Python as the local server. Nothing is shown before it is stored.
import { answerCalls, workerAt } from "./calls.js";
import { Folder } from "./folder.js";
import { startPython } from "./python.js";
import { RELEASE } from "./runtime.js";
import { isConnectionLost, readNotes, storageFault, transact } from "./storage.js";

/** @import { Reply, Request } from "./messages.js" */
/** @import { PyBuffer, PyCallable, PyProxy } from "pyodide/ffi" */

const SAVED = "/saved";

/** @type {(batch: Uint8Array) => Promise<Uint8Array>} */
const playOdds = workerAt(new URL("odds-worker.js", import.meta.url));

/** @type {import("pyodide").PyodideAPI} */
let python;
/** @type {Folder} */
let folder;
/** @type {PyProxy} The `Engine` of engine.py. */
let engine;

/**
 * @param {PyBuffer} batch
 * @param {PyCallable} callBack
 */
function playInWorker(batch, callBack) {
  const kept = /** @type {PyCallable} */ (callBack.copy());
  playOdds(batch.toJs())
    .then(
      (result) => kept(python.toPy(result), ""),
      (error) => kept(undefined, `the odds cannot be worked out here: ${error.message}`),
    )
    .finally(() => kept.destroy());
}

/**
 * @param {Request} request
 * @returns {Reply}
 */
function askPython({ method, address, body }) {
  const given = python.toPy(body);
  const answer = engine.answer(method, address, given);
  const { status, bytes, type, location, fileName } = answer.toJs({ dict_converter: Object.fromEntries });
  given.destroy();
  answer.destroy();
  const content = fileName
    ? { text: "", file: { bytes, type, name: fileName } }
    : { text: new TextDecoder().decode(bytes) };
  return {
    ok: status < 400,
    status,
    address: location || address,
    isRedirected: Boolean(location),
    ...content,
  };
}

/**
 * A whole screen that a later visit to its address would show again.
 * @param {Reply} reply
 * @param {Request} request
 */
function screenIn({ ok, address, isRedirected, text }, { method }) {
  const isScreen = ok && (method === "GET" || isRedirected) && text.startsWith("<!doctype");
  return isScreen ? { release: RELEASE, address, text } : undefined;
}

/** A tick changes the screen without showing it anew. */
async function lastScreenAgain() {
  const request = {
    method: "GET",
    address: (await readNotes()).screen?.address ?? "/",
    body: new Uint8Array(),
  };
  return screenIn(askPython(request), request);
}

/** @param {Request} request */
async function answer(request) {
  // If another tab saves first, the request is put again to what that tab left, which refuses an old move.
  for (;;) {
    if (!(await folder.isCurrent())) {
      engine.close();
      await folder.load();
    }
    const reply = askPython(request);
    const screen = screenIn(reply, request) ?? (folder.changes() && (await lastScreenAgain()));
    const changes = folder.changes();
    if (!changes && screen) {
      /** @param {import("./storage.js").Stores} stores */
      const keep = async ({ notes }) => notes.put({ ...screen, stamp: folder.state?.stamp }, "screen");
      // Without this note, coming back is only slower.
      await transact("readwrite", keep).catch(() => {});
    }
    if (!changes || (await folder.save(changes, engine.is_mid_turn(), screen))) return reply;
  }
}

/**
 * @param {unknown} error
 * @param {Request} request
 * @returns {Reply}
 */
function refuse(error, { method, address }) {
  if (!(error instanceof DOMException)) throw error;
  folder.state = undefined;
  const isStorageLost = isConnectionLost(error);
  const outcome = isStorageLost ? "may not have counted" : "did not count";
  const saved =
    method === "GET" ? "Your games are saved." : `That tap ${outcome}, and all before it is saved.`;
  const text = `${storageFault(error)} ${saved}`;
  return { ok: false, status: 507, address, text, isStorageLost };
}

async function start() {
  python = await startPython();
  folder = new Folder(python.FS, SAVED);
  // Starting makes no garbage to speak of. The engine takes the search up again with its first answer.
  python.runPython("gc.disable()");
  engine = python.pyimport("emptychair.web.browser.engine").Engine(SAVED, playInWorker);
  return async (/** @type {Request | undefined} */ request) =>
    request && answer(request).catch((error) => refuse(error, request));
}

answerCalls(start());
