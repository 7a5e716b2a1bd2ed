// How the page reaches the screens. Every address in the page starts at the app's own root, and only this
// file knows how one is fetched or kept in the address bar.

const WAITS_MS = [5000, 10_000];
const LAST_WAIT_MS = 30_000;
const SLOWEST_BYTES_PER_MS = 100;

// The token stays in the address bar, because a scanner hands its browser the address and not the cookie.
const TOKEN = /[?&]token=(\w*)$/;
const token = location.search.match(TOKEN)?.[1];

/**
 * @typedef {{ok: boolean, status: number, text: string, address: string}} Reply
 * Its `address` is the screen that a redirect led to.
 */

/**
 * @param {string} address
 * @param {URLSearchParams | Blob | undefined} body
 * @param {number} timeout
 * @returns {Promise<Reply>}
 */
async function askOnce(address, body, timeout, headers = {}) {
  const signal = AbortSignal.timeout(Math.ceil(timeout));
  try {
    const method = body === undefined ? "GET" : "POST";
    const response = await fetch(address, {
      method,
      body,
      signal,
      headers: { Prefer: "return=representation", ...headers },
    });
    const { ok, status } = response;
    return {
      ok,
      status,
      text: await response.text(),
      address: response.headers.get("Content-Location") ?? address,
    };
  } catch (error) {
    throw signal.aborted ? new TypeError("no answer", { cause: "timeout" }) : error;
  }
}

/**
 * Rejects with a TypeError if the server cannot be reached. Without a `timeout`, a request that hangs is sent
 * again, and the event `slow` says so.
 * @param {string} address
 * @param {{body?: URLSearchParams | Blob, timeout?: number}} options
 */
export async function ask(address, { body, timeout } = {}) {
  if (timeout) return askOnce(address, body, timeout);
  // The server does once what it is sent under one key.
  const headers = { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
  const toSend = body instanceof Blob ? body.size / SLOWEST_BYTES_PER_MS : 0;
  for (const wait of WAITS_MS) {
    try {
      return await askOnce(address, body, wait + toSend, headers);
    } catch (error) {
      if (!(error instanceof TypeError && error.cause === "timeout")) throw error;
      document.dispatchEvent(new Event("slow"));
    }
  }
  return askOnce(address, body, LAST_WAIT_MS + toSend, headers);
}

export const shownAddress = () => location.pathname + location.search.replace(TOKEN, "");

/**
 * @param {string} address
 * @param {{isNew: boolean}} options
 */
export function showAddress(address, { isNew }) {
  const url = new URL(address, location.href);
  if (token) url.search += `${url.search ? "&" : ""}token=${token}`;
  history[isNew ? "pushState" : "replaceState"](null, "", url);
}
