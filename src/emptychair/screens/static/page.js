// Follows links and sends forms without a reload, and keeps the page in step with the saved game.
import { prepareControls, showTicks, ticking } from "./controls.js";
import { prepareMap } from "./map.js";
import { $, $$, on, say } from "./dom.js";
import { parse, swap } from "./patch.js";
import "./pieces.js";
import { ask, showAddress, shownAddress } from "./transport.js";

const POLL_MS = 1000;
const DOUBLE_TAP_MS = 350;
const SLOW = "Empty Chair has not answered yet. Trying again…";

let latest = 0;
let isSending = false;
let isTouch = false;
let sentAt = -Infinity;
let sending = Promise.resolve();
const scrolls = new Map(); // How far down each list of turns was left.

const isChanged = (field) =>
  field.options ? !field.selectedOptions[0]?.defaultSelected : field.value !== (field.defaultValue ?? field.value) || field.checked !== field.defaultChecked;

/** What was half filled in outlasts a move on another device. */
function typeAgain(old) {
  const fresh = $$(`main [name="${CSS.escape(old.name)}"]`).find((field) => old.type !== "checkbox" || field.value === old.value);
  if (!fresh) return;
  Object.assign(fresh, { value: old.value, checked: old.checked });
  fresh.closest("details")?.setAttribute("open", "");
  say("The game has moved on at another device. What you entered is kept.");
}

function prepare() {
  $("#app").dataset.shown = shownAddress();
  prepareControls();
  prepareMap(visit);
}

function show(text, url, { isQuiet }) {
  const focused = document.activeElement;
  const isSameScreen = url === shownAddress();
  if ($(".turns")) scrolls.set($("#app").dataset.shown, $("#panel").scrollTop);
  const scrolled = isQuiet && isSameScreen && url === $("#app").dataset.shown ? $("#panel").scrollTop : url.includes("/history") && scrolls.get(url);
  const typed = isQuiet && isSameScreen ? $$("#correction [name], form[action$=facts] [name]").filter(isChanged) : [];
  const card = $("aside .event strong")?.textContent;
  const title = swap(text);
  if (title !== document.title) document.title = title;
  $("#spoken").textContent = $("#headline")?.textContent ?? "";
  document.dispatchEvent(new Event("shown"));
  if (!isSameScreen) showAddress(url, { isNew: !isQuiet });
  typed.forEach(typeAgain);
  prepare();
  if (!isQuiet && !$("#app.board")) scrollTo(0, 0);
  if (scrolled) $("#panel").scrollTop = scrolled;
  const kept = focused?.id && document.getElementById(focused.id);
  const heading = $("[aria-labelledby=prompt]") ?? $("#prompt") ?? $("#go") ?? $("#headline") ?? $("#panel");
  const target = (!isTouch && $("#card-search")) || (kept && !kept.disabled ? kept : heading);
  if (!target.matches("a, button, input, [tabindex]")) target.tabIndex = -1;
  if (!isQuiet || focused !== document.body) target.focus({ preventScroll: true });
  if (card !== $("aside .event strong")?.textContent) $("aside")?.scrollTo(0, 0);
}

function setOffline(isOffline) {
  $("#offline").textContent = isOffline ? "Cannot reach Empty Chair. Your game is saved. Trying again…" : "";
}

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
      if (body && $("#app").dataset.game) await catchUp();
    }
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    say("Cannot reach Empty Chair, so that tap may not have counted.");
  } finally {
    if (mine === latest) document.body.ariaBusy = null;
    if (mine === latest && $("#offline").textContent === SLOW) setOffline(false);
  }
}

async function catchUp() {
  const { game, revision } = $("#app").dataset;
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
  if (document.hidden || document.body.ariaBusy || !$("#app").dataset.game) return;
  await catchUp().then(
    () => setOffline(false),
    () => setOffline(true),
  );
}

async function send(url, body) {
  if (isSending) return;
  isSending = true;
  sentAt = performance.now();
  sending = visit(url, { body }).finally(() => (isSending = false));
  await sending;
}

document.addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"), true);

// The reply to a first tap can arrive before the second lands, and put another move under the finger.
document.addEventListener(
  "click",
  (event) => {
    const isRepeat = (event.detail > 1 || (isTouch && event.detail > 0)) && !event.target.closest(".bar form");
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
  if (!isSending) visit(link.getAttribute("href"));
});

on("submit", "form", async (form, event) => {
  event.preventDefault();
  if (form.closest(".bar")) {
    // Undo and Redo stay where they are, so every tap on them counts, each in its turn.
    while (isSending) await sending;
    form = $(`#${event.submitter.id}:enabled`)?.form;
    if (!form) return;
  }
  const body = new URLSearchParams(new FormData(form));
  if (event.submitter?.name) body.append(event.submitter.name, event.submitter.value);
  if (event.submitter?.formMethod === "get") visit(`${form.getAttribute("action")}?${body}`);
  else send(form.getAttribute("action"), body);
});

on("change", "[data-upload]", async (input) => {
  const [file] = input.files;
  const most = Number(input.dataset.most);
  if (!file) return;
  if (file.size > most) say(`The file is over the limit of ${most.toLocaleString("en")} bytes`);
  else await send(`${input.dataset.upload}?file=${encodeURIComponent(file.name)}`, file);
  input.value = "";
});

addEventListener("popstate", () => visit(shownAddress(), { isQuiet: true }));
document.addEventListener("slow", () => ($("#offline").textContent = SLOW));
document.addEventListener("visibilitychange", poll);
(async function keepPolling() {
  await poll();
  setTimeout(keepPolling, POLL_MS);
})();
prepare();
