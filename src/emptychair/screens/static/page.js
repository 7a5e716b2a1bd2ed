// Follows links and sends forms without a reload, and keeps the page in step with the saved game.

import { prepareBoard } from "./board.js";
import { held, sceneOf } from "./board-hand.js";
import { openPart, prepareTouch } from "./board-touch.js";
import { prepareControls } from "./controls.js";
import { $, $$, on, one, say, targetOf } from "./dom.js";
import { prepareLedger, showTicks, ticking } from "./ledger.js";
import { parse, swap } from "./patch.js";
import "./pieces.js";
import { ask, showAddress, shownAddress } from "./transport.js";

const POLL_MS = 1000;
const FILL_IN_MS = 250;
const DOUBLE_TAP_MS = 350;
const SLOW = "Empty Chair has not answered yet. Trying again…";

let latest = 0;
let fillingIn = 0;
let isSending = false;
let isTouch = false;
let sentAt = -Infinity;
let sending = Promise.resolve();
const scrolls = new Map(); // How far down each list of turns was left.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/** @param {string} selector */
const fields = (selector) => /** @type {Field[]} */ ($$(`${selector}:is(input, select, textarea)`));

/** @param {Field} field */
function isChanged(field) {
  if (field instanceof HTMLSelectElement) return !field.selectedOptions[0]?.defaultSelected;
  return field.value !== field.defaultValue || ("checked" in field && field.checked !== field.defaultChecked);
}

/**
 * What was half filled in outlasts a move on another device.
 * @param {Field} old
 */
function typeAgain(old) {
  const fresh = fields(`main [name="${CSS.escape(old.name)}"]`).find(
    (field) => old.type !== "checkbox" || field.value === old.value,
  );
  if (!fresh) return;
  fresh.value = old.value;
  if ("checked" in fresh && "checked" in old) fresh.checked = old.checked;
  fresh.closest("details")?.setAttribute("open", "");
  say("The game has moved on at another device. What you entered is kept.");
}

function prepare() {
  one("#app").dataset.shown = shownAddress();
  prepareControls();
  prepareLedger();
  const hand = held();
  prepareBoard(hand && sceneOf(hand));
  prepareTouch((address) => isSending || visit(address));
  clearTimeout(fillingIn);
  if ($("[data-fills-in]")) fillingIn = setTimeout(fillIn, FILL_IN_MS);
}

/** A screen that is still being worked out is asked for again, unless the player is leaving it. */
function fillIn() {
  if (!document.body.ariaBusy) visit(shownAddress(), { isQuiet: true });
}

/**
 * @param {string} text
 * @param {string} url
 * @param {{isQuiet: boolean}} options
 */
function show(text, url, { isQuiet }) {
  const focused = document.activeElement;
  const isSameScreen = url === shownAddress();
  if ($(".turns")) scrolls.set(one("#app").dataset.shown, one("#panel").scrollTop);
  const scrolled =
    isQuiet && isSameScreen && url === one("#app").dataset.shown
      ? one("#panel").scrollTop
      : url.includes("/history") && scrolls.get(url);
  const typed =
    isQuiet && isSameScreen ? fields(":is(#correction, form[action$=facts]) [name]").filter(isChanged) : [];
  const card = $("aside .event strong")?.textContent;
  // Losing the focus halfway through the swap would have the browser style the page an extra time.
  if (focused instanceof HTMLElement && focused.closest("main")) focused.blur();
  const opened = isQuiet && $("[data-fills-in]") && one("#app").dataset.open;
  const title = swap(text);
  if (opened) openPart(opened);
  if (title !== document.title) document.title = title;
  one("#spoken").textContent = $("#headline")?.textContent ?? "";
  document.dispatchEvent(new Event("shown"));
  if (!isSameScreen) showAddress(url, { isNew: !isQuiet });
  typed.forEach(typeAgain);
  prepare();
  if (!isQuiet && !$("#app.board")) scrollTo(0, 0);
  if (scrolled) one("#panel").scrollTop = scrolled;
  const kept = focused?.id && document.getElementById(focused.id);
  const heading =
    $("[aria-labelledby=prompt]") ?? $("#prompt") ?? $("#go") ?? $("#headline") ?? one("#panel");
  const target = (!isTouch && $("#card-search")) || (kept && !kept.matches(":disabled") ? kept : heading);
  if (!target.matches("a, button, input, [tabindex]")) target.tabIndex = -1;
  if (!isQuiet || focused !== document.body) target.focus({ preventScroll: true });
  if (card !== $("aside .event strong")?.textContent) $("aside")?.scrollTo(0, 0);
}

/** @param {boolean} isOffline */
function setOffline(isOffline) {
  one("#offline").textContent = isOffline
    ? "Cannot reach Empty Chair. Your game is saved. Trying again…"
    : "";
}

/**
 * A quiet visit follows a change made elsewhere, so it keeps the scroll and what was typed.
 * @param {string} url
 * @param {{isQuiet?: boolean, body?: URLSearchParams | Blob}} options
 */
async function visit(url, { isQuiet = false, body } = {}) {
  const mine = ++latest;
  document.body.ariaBusy = "true";
  try {
    await ticking.saved;
    const { ok, text, address } = await ask(url, { body });
    if (mine !== latest) return;
    if (!isQuiet) say("");
    if (ok || (isQuiet && $("#app", parse(text)))) {
      show(text, address, { isQuiet });
    } else {
      say($("#error", parse(text))?.textContent ?? text);
      if (body && one("#app").dataset.game) await catchUp();
    }
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    say("Cannot reach Empty Chair, so that tap may not have counted.");
  } finally {
    if (mine === latest) document.body.ariaBusy = null;
    if (mine === latest && one("#offline").textContent === SLOW) setOffline(false);
  }
}

async function catchUp() {
  const { game = "", revision } = one("#app").dataset;
  const [before, ticks] = [latest, ticking.sent];
  await ticking.saved;
  const { status, text } = await ask(`${game}/revision`, { timeout: 5000 });
  if (status === 403 || status >= 500) return say(text);
  const [current, ...ticked] = text.split(" ");
  if (current === revision && before === latest && ticks === ticking.sent) showTicks(ticked);
  if (current === revision || before !== latest) return;
  // Without its query, the game screen shows what was just played elsewhere and not an open card pad.
  await visit(shownAddress().startsWith(`${game}?`) ? game : shownAddress(), { isQuiet: true });
}

async function poll() {
  if (document.hidden || document.body.ariaBusy || !one("#app").dataset.game) return;
  await catchUp().then(
    () => setOffline(false),
    () => setOffline(true),
  );
}

/**
 * @param {string} url
 * @param {URLSearchParams | Blob} body
 */
async function send(url, body) {
  if (isSending) return;
  isSending = true;
  sentAt = performance.now();
  sending = visit(url, { body }).finally(() => {
    isSending = false;
  });
  await sending;
}

document.addEventListener(
  "pointerdown",
  (event) => {
    isTouch = event.pointerType === "touch";
  },
  true,
);

// The reply to a first tap can arrive before the second lands, and put another move under the finger.
document.addEventListener(
  "click",
  (event) => {
    const isRepeat = (event.detail > 1 || (isTouch && event.detail > 0)) && !targetOf(event, ".bar form");
    if (isRepeat && performance.now() - sentAt < DOUBLE_TAP_MS) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

on("click", "a[href^='/']:not([download])", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (!isSending) visit(link.getAttribute("href") ?? "");
});

on("submit", "form", async (submitted, event) => {
  event.preventDefault();
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  let form = submitted;
  if (form.closest(".bar")) {
    // Undo and Redo stay where they are, so every tap on them counts, each in its turn.
    while (isSending) await sending;
    const current = $(`button#${button?.id}:enabled`)?.form;
    if (!current) return;
    form = current;
  }
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const body = new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]));
  if (button?.name) body.append(button.name, button.value);
  if (button?.formMethod === "get") visit(`${action}?${body}`);
  else send(action, body);
});

on("change", "input[data-upload]", async (input) => {
  const file = input.files?.[0];
  const most = Number(input.dataset.most);
  if (!file) return;
  if (file.size > most) say(`The file is over the limit of ${most.toLocaleString("en")} bytes`);
  else await send(`${input.dataset.upload}?file=${encodeURIComponent(file.name)}`, file);
  input.value = "";
});

addEventListener("popstate", () => visit(shownAddress(), { isQuiet: true }));
document.addEventListener("slow", () => one("#offline").replaceChildren(SLOW));
document.addEventListener("visibilitychange", poll);
(async function keepPolling() {
  await poll();
  setTimeout(keepPolling, POLL_MS);
})();
prepare();
