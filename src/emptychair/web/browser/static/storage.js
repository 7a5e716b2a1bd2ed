// The browser's storage: the blocks of every saved file, and two notes, "state" and "screen".
const FORMAT = 1;
const STORES = ["blocks", "notes"];

/**
 * @typedef {{stamp: string, sizes: Record<string, number>, changes: number, isMidTurn: boolean}} State
 * Each change gets a new stamp, and `sizes` lists the files.
 */
/**
 * @typedef {{release: string, address: string, text: string, stamp?: string}} Screen
 * The last screen, to show on return while the engine starts.
 */
/** @typedef {{blocks: IDBObjectStore, notes: IDBObjectStore}} Stores */

/** @type {State} */
const EMPTY = { stamp: "", sizes: {}, changes: 0, isMidTurn: false };

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
export const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function connect() {
  const opening = indexedDB.open("emptychair", FORMAT);
  opening.onupgradeneeded = () => {
    for (const name of STORES) opening.result.createObjectStore(name);
  };
  const database = await resultOf(opening);
  database.onversionchange = () => database.close();
  return database;
}

/**
 * Safari drops the connection of a page that has been in the background. That shows as a closed connection,
 * as a request that fails for no known cause, or as a transaction that ends unasked.
 * @param {unknown} error
 */
export const isConnectionLost = (error) =>
  error instanceof DOMException && ["InvalidStateError", "UnknownError", "AbortError"].includes(error.name);

/**
 * All of `work` happens or none. Resolves to its result once that is so, and if "strict", on the disk.
 * If the connection is lost, `work` is run once more on a new one.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(stores: Stores) => Promise<Result>} work
 * @param {IDBTransactionDurability} durability
 */
export async function transact(mode, work, durability = "relaxed") {
  for (let isLastTry = false; ; isLastTry = true) {
    connection ??= connect();
    const used = connection;
    try {
      return await complete((await used).transaction(STORES, mode, { durability }), work);
    } catch (error) {
      if (connection === used) connection = undefined;
      used.then((database) => database.close()).catch(() => {});
      if (isLastTry || !isConnectionLost(error)) throw error;
    }
  }
}

/**
 * @template Result
 * @param {IDBTransaction} transaction
 * @param {(stores: Stores) => Promise<Result>} work
 * @returns {Promise<Result>}
 */
function complete(transaction, work) {
  return new Promise((resolve, reject) => {
    const working = work({
      blocks: transaction.objectStore("blocks"),
      notes: transaction.objectStore("notes"),
    });
    transaction.oncomplete = () => resolve(working);
    transaction.onabort = () => reject(transaction.error ?? new DOMException("Aborted", "AbortError"));
    working
      .catch((error) => {
        reject(transaction.error ?? error);
        transaction.abort();
      })
      // The transaction may have ended already.
      .catch(() => {});
  });
}

/**
 * @param {IDBObjectStore} notes
 * @returns {Promise<State>}
 */
export const stateIn = async (notes) => (await resultOf(notes.get("state"))) ?? EMPTY;

/** @returns {Promise<{state: State, screen?: Screen}>} */
export const readNotes = () =>
  transact("readonly", async ({ notes }) => ({
    state: await stateIn(notes),
    screen: await resultOf(notes.get("screen")),
  }));

/**
 * Why storage failed, for the player.
 * @param {DOMException} error
 */
export function storageFault(error) {
  if (error.name === "QuotaExceededError") {
    return "This device has no room left for Empty Chair. Free some space, then try again.";
  }
  if (isConnectionLost(error)) {
    return "The browser has lost touch with its storage. Reload, and if that does not help, close it and open it again.";
  }
  return "This browser is not letting Empty Chair use its storage. Allow cookies and site data for this site, and leave private browsing.";
}
