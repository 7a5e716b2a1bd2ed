// Keeps the screen on during a game, where the browser allows it and the player has not switched that off.
import { $, on, one } from "./dom.js";

/** @type {Promise<WakeLockSentinel | void> | undefined} */
let lock;

const isWanted = () => localStorage.awake !== "off";

/** The system may take a lock back, as on a low battery. The next screen then asks for another. */
function request() {
  const forget = () => {
    if (lock === asked) lock = undefined;
  };
  const asked = navigator.wakeLock
    .request("screen")
    .then((held) => Object.assign(held, { onrelease: forget }), forget);
  return asked;
}

async function settle() {
  const box = $("input#awake");
  if (box) box.checked = isWanted();
  box?.closest(".switches")?.removeAttribute("hidden");
  if (one("#app").dataset.game && !document.hidden && isWanted()) {
    // A phone that is saving power refuses, and Safari does until the first tap.
    lock ??= request();
  } else {
    lock?.then((held) => held?.release());
    lock = undefined;
  }
}

if (navigator.wakeLock) {
  on("change", "input#awake", (box) => {
    localStorage.awake = box.checked ? "on" : "off";
    settle();
  });
  for (const type of ["shown", "visibilitychange"]) document.addEventListener(type, settle);
  settle();
}
