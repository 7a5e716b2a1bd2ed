// Calls a worker as a function, one call at a time.

/**
 * The worker starts at the first call. If it fails, the calls under way reject and the next starts another.
 * @template Message, Result
 * @param {URL} url
 * @returns {(message: Message) => Promise<Result>}
 */
export function workerAt(url) {
  /** @type {Worker | undefined} */
  let worker;
  /** @type {{resolve: (result: Result) => void, reject: (error: Error) => void}[]} */
  const waiting = [];

  /** @param {string} reason */
  function fail(reason) {
    worker?.terminate();
    worker = undefined;
    for (const { reject } of waiting.splice(0)) reject(new Error(reason));
  }

  function start() {
    const started = new Worker(url, { type: "module" });
    started.onmessage = ({ data }) => {
      if ("failure" in data) fail(data.failure);
      else waiting.shift()?.resolve(data.result);
    };
    started.onerror = (event) => {
      event.preventDefault();
      fail(event.message ?? "its files did not load");
    };
    return started;
  }

  return (message) =>
    new Promise((resolve, reject) => {
      worker ??= start();
      waiting.push({ resolve, reject });
      worker.postMessage(message);
    });
}

/**
 * The worker's side. Calls that come before `starting` has given the function wait for it.
 * @template Message
 * @param {Promise<(message: Message) => unknown>} starting
 */
export function answerCalls(starting) {
  /** @type {Promise<unknown>} */
  let turn = starting.catch(() => {});
  addEventListener("message", ({ data }) => {
    turn = turn.then(async () => {
      try {
        const answer = await starting;
        postMessage({ result: await answer(data) });
      } catch (error) {
        // Python's message is a traceback, whose last line names the cause.
        postMessage({ failure: messageOf(error).trim().split("\n").at(-1) });
      }
    });
  });
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
