// What only the site has to say: that storage may be cleared or is out of reach, that a backup is due,
// and that an update waits.
import { $, on, one } from "./dom.js";
import { fetchUpdate, takeUpdate, waitingUpdate } from "./release.js";
import { readNotes } from "./storage.js";

const CHANGES_PER_BACKUP = 120;

/** @type {string | undefined} The name of a release that is ready to take. */
let update;
/** @type {Event & {prompt?: () => unknown} | undefined} The browser's offer to install the site. */
let installing;

/**
 * Shows one of index.html's notices above the screen.
 * @param {string} id
 */
export function notice(id) {
  if (!$(`#${id}`)) document.body.prepend(one(`#${id}`, one("template#notices").content).cloneNode(true));
  return one(`#${id}`);
}

on("click", ".site-notice [data-dismiss]", (button) => button.closest(".site-notice")?.remove());

/** Some browsers put this to the player, so a refusal is taken as final until the app is installed. */
export async function askToKeepStorage() {
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  if (localStorage.warned && !isInstalled) return;
  if ((await navigator.storage?.persist?.()) || isInstalled) return;
  one("#install", notice("may-be-cleared")).hidden = !installing;
}

on("click", "#may-be-cleared [data-dismiss]", () => localStorage.setItem("warned", "yes"));
on("click", "#install", () => installing?.prompt?.());
addEventListener("beforeinstallprompt", (event) => {
  installing = event;
  $("#install")?.removeAttribute("hidden");
});

/** Puts off the next reminder. */
export async function noteBackup() {
  $("#backup-due")?.remove();
  localStorage.backedUp = (await readNotes()).state.changes;
}

on("click", "#backup-later", noteBackup);

/** Both notices wait for the end of a turn. */
async function review() {
  const { changes, isMidTurn } = (await readNotes()).state;
  if (update && !isMidTurn) notice("update-ready");
  else $("#update-ready")?.remove();
  if (!isMidTurn && changes - (localStorage.backedUp ?? 0) >= CHANGES_PER_BACKUP) notice("backup-due");
}

async function offerUpdate() {
  await fetchUpdate().catch(() => {});
  update = await waitingUpdate();
  await review();
}

on("click", "#update", () => update && takeUpdate(update));
on("click", "#update-later", () => {
  update = undefined;
});

document.addEventListener("storagelost", () => notice("storage-lost"));
document.addEventListener("storageworks", () => $("#storage-lost")?.remove());
on("click", "#try-again, #reload", () => location.reload());

export function watchForNews() {
  // If storage fails, the next tap says so.
  document.addEventListener("shown", () => review().catch(() => {}));
  const look = () => document.hidden || offerUpdate().catch(() => {});
  document.addEventListener("visibilitychange", look);
  look();
}
