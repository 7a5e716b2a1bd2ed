// Shows the last screen at once, starts the engine behind it, and deals with a start that fails.
import "./page.js";
import "./files.js";
import { messageOf } from "./calls.js";
import { $, on, one } from "./dom.js";
import { askToKeepStorage, notice, watchForNews } from "./notices.js";
import { fetchAgain, installed, takeUpdate, waitingUpdate } from "./release.js";
import { RELEASE } from "./runtime.js";
import { readNotes, storageFault } from "./storage.js";
import { keepLastScreen, showAddress, shownAddress, started } from "./transport.js";

/** Set for the one start that follows a repair, so that a fault which it does not cure cannot reload for ever. */
const REPAIRED = "repaired";

/** @param {number} bytes */
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

addEventListener("downloaded", (event) => {
  const { done, total } = /** @type {CustomEvent} */ (event).detail;
  const progress = $("progress#progress");
  if (!progress) return;
  Object.assign(progress, { max: total, value: done });
  one("#stage").textContent =
    `Downloading, so that it works offline: ${megabytes(done)} of ${megabytes(total)} MB`;
});

async function start() {
  const [{ state, screen }, update] = await Promise.all([readNotes(), waitingUpdate()]);
  if (update && !state.isMidTurn) await takeUpdate(update);
  if (!location.hash && screen) showAddress(screen.address, { isNew: false });
  const isScreenCurrent =
    screen?.address === shownAddress() && screen.release === RELEASE && screen.stamp === state.stamp;
  if (isScreenCurrent) keepLastScreen(screen);
  const show = () => dispatchEvent(new PopStateEvent("popstate"));
  if (isScreenCurrent) show();
  await installed;
  $("#progress")?.removeAttribute("value");
  $("#stage")?.replaceChildren("Starting…");
  watchForNews();
  await started;
  sessionStorage.removeItem(REPAIRED);
  document.documentElement.dataset.engine = "ready";
  if (!isScreenCurrent) show();
  askToKeepStorage();
}

/**
 * A browser may drop or damage any file that it keeps, so a failed start fetches the release again.
 * @param {unknown} error
 */
async function repair(error) {
  if (error instanceof DOMException || sessionStorage.getItem(REPAIRED)) throw error;
  await installed;
  await fetchAgain();
  sessionStorage.setItem(REPAIRED, "yes");
  location.reload();
}

/** @param {unknown} error */
function causeOf(error) {
  if (error instanceof DOMException) return storageFault(error);
  if (error instanceof TypeError)
    return "It needs to download its files, and cannot reach the site. Check the connection.";
  const message = messageOf(error);
  return `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
}

/** @param {unknown} error */
function explain(error) {
  document.documentElement.dataset.engine = "failed";
  one("#cause", notice("failed")).textContent = causeOf(error);
  sessionStorage.removeItem(REPAIRED);
}

// A link that the browser opens by itself, as in a new tab, needs its address on this site.
for (const type of /** @type {const} */ (["click", "auxclick", "contextmenu"])) {
  on(type, "a[href^='/']:not([download])", (link, event) => {
    if (!event.defaultPrevented) link.href = `#${link.getAttribute("href")}`;
  });
}

// If the start ends early, these two fail for the same cause.
for (const step of [installed, started]) step.catch(() => {});
if (!document.documentElement.dataset.unfit) start().catch(repair).catch(explain);
