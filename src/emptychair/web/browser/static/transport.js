// Takes the place of the screens' own transport.js: requests go to a worker, and addresses follow a "#".
import { messageOf, workerAt } from "./calls.js";
import { installed } from "./release.js";

/** @import { Reply, Request } from "./messages.js" */

/** @type {(request?: Request) => Promise<Reply>} */
const worker = workerAt(new URL("worker.js", import.meta.url));

/** @type {import("./storage.js").Screen | undefined} */
let lastScreen;

/** Resolves once the engine can answer, and rejects if it cannot start. */
export const started = installed.then(() => worker());

/**
 * Answers the next request for this screen without waiting for the engine.
 * @param {import("./storage.js").Screen} screen
 */
export function keepLastScreen(screen) {
  lastScreen = screen;
}

/**
 * A request waits for as long as the engine takes to start or to think. For a file, `file` replaces `text`.
 * @param {string} address
 * @param {{body?: URLSearchParams | Blob}} options
 * @returns {Promise<Reply>}
 */
export async function ask(address, { body } = {}) {
  if (lastScreen?.address === address && body === undefined) {
    const { text } = lastScreen;
    lastScreen = undefined;
    return { ok: true, status: 200, text, address };
  }
  try {
    // A form goes at once. Reading it as a file is read would leave it waiting behind the next frame.
    const bytes =
      body instanceof Blob
        ? new Uint8Array(await body.arrayBuffer())
        : new TextEncoder().encode(body?.toString());
    await started;
    const reply = await worker({ method: body === undefined ? "GET" : "POST", address, body: bytes });
    document.dispatchEvent(new Event(reply.isStorageLost ? "storagelost" : "storageworks"));
    return reply;
  } catch (error) {
    return {
      ok: false,
      status: 500,
      address,
      text: `Empty Chair stopped: ${messageOf(error)}. What it showed is saved.`,
    };
  }
}

export const shownAddress = () => (location.hash.startsWith("#/") ? location.hash.slice(1) : "/");

/** @type {typeof import("../../../screens/static/transport.js").showAddress} */
export const showAddress = (address, { isNew }) =>
  history[isNew ? "pushState" : "replaceState"](null, "", `#${address}`);
