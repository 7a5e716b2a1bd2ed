// Keeps the screen on during a game, unless the player has switched that off. The switch shows what is so.
import { $, on, one } from "./dom.js";

const REFUSED = "The device refused, as it may when saving power. Tap to try again.";
const TOO_OLD = "A home-screen app needs iOS 18.4 for this. Until then, change Auto-Lock in Settings.";

// Before iOS 18.4, a home-screen app is granted a lock that does nothing. Such an app may not state its
// version, so the test is for `Iterator`, which came to Safari in that same release.
const isHomeScreenApp = "standalone" in navigator && navigator.standalone && navigator.maxTouchPoints > 0;
const isUseless = Boolean(isHomeScreenApp) && !("Iterator" in globalThis);

/** @type {Promise<WakeLockSentinel | void> | undefined} The lock that is held or has been asked for. */
let lock;

const isWanted = () => localStorage.awake !== "off";

function showSwitch() {
  const box = $("input#awake");
  if (!box) return;
  box.checked = Boolean(lock);
  box.disabled = isUseless;
  box.closest(".switches")?.removeAttribute("hidden");
  const refusal = isWanted() && !lock ? REFUSED : "";
  one("#awake-note").textContent = isUseless ? TOO_OLD : refusal;
}

/** The system may refuse a lock or take it back, as on a low battery. The next screen then asks for another. */
function request() {
  function forget() {
    if (lock === asked) lock = undefined;
    showSwitch();
  }
  const asked = navigator.wakeLock
    .request("screen")
    .then((held) => Object.assign(held, { onrelease: forget }), forget);
  return asked;
}

function settle() {
  if (one("#app").dataset.game && !document.hidden && isWanted() && !isUseless) {
    lock ??= request();
  } else {
    lock?.then((held) => held?.release());
    lock = undefined;
  }
  showSwitch();
}

if (navigator.wakeLock) {
  on("change", "input#awake", (box) => {
    localStorage.awake = box.checked ? "on" : "off";
    settle();
  });
  for (const type of ["shown", "visibilitychange"]) document.addEventListener(type, settle);
  settle();
}
