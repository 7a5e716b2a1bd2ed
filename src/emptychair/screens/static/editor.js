// The pack editor: says what an entry means as it is typed, and keeps what is not yet saved.
import { $, $$, on, one, targetOf } from "./dom.js";
import { parse } from "./patch.js";
import { ask } from "./transport.js";

const PAUSE_MS = 250;

let latest = 0;
let waiting = 0;
let sentKey = "";

/** @typedef {[name: string, value: string][]} Fields */

/** @param {HTMLFormElement} form */
const fieldsOf = (form) => /** @type {Fields} */ ([...new FormData(form)]);

/** @param {HTMLFormElement} form */
async function draw(form, fields = fieldsOf(form)) {
  const mine = ++latest;
  const body = new URLSearchParams([...fields, ["preview", "on"]]);
  const page = parse((await ask(form.getAttribute("action") ?? "", { body })).text);
  if (mine !== latest || !form.isConnected) return;
  const [drawing, fresh] = [one("#drawing"), $("#drawing", page)];
  const [isReplacing, across] = [$("input[name=replaces]")?.checked, $(".grid")?.scrollLeft ?? 0];
  $("#problem")?.remove();
  if (fresh) {
    drawing.replaceChildren(...fresh.children);
    takeNewText(form);
  } else {
    // A grid holds the owner's bullets, so a slip in its lines must not take it away.
    if (!(drawing.matches("[data-keeps]") || body.has("step"))) drawing.replaceChildren();
    drawing.prepend(
      Object.assign(document.createElement("p"), {
        id: "problem",
        className: "notice",
        textContent: $("#error", page)?.textContent,
      }),
    );
  }
  const replaces = $("input[name=replaces]");
  if (isReplacing && replaces) replaces.checked = true;
  $(".grid")?.scrollTo(across, 0);
  drawing.ariaBusy = null;
}

/**
 * @param {HTMLFormElement} form
 * @param {Fields} [fields]
 */
function drawSoon(form, fields) {
  clearTimeout(waiting);
  latest++;
  one("#drawing").ariaBusy = "true";
  // Without the server there is nothing to draw, and saving will say so.
  waiting = setTimeout(() => draw(form, fields).catch(() => {}), fields ? 0 : PAUSE_MS);
}

/**
 * What is typed outlasts a reload, and a trip to add a fact. It is dropped once the stored entry differs.
 * @param {HTMLFormElement} form
 */
function draftKey(form) {
  const stored = $$("input:is(form > [type=hidden]), textarea", form).map((field) => field.defaultValue);
  return `draft ${form.getAttribute("action")} ${stored}`;
}

/**
 * A new entry also outlasts its tab. An abandoned change does not, or it would later pass for what is stored.
 * @param {HTMLFormElement} form
 */
const storeOf = (form) =>
  $$("textarea", form).some((field) => field.defaultValue) ? sessionStorage : localStorage;

on("input", "form.previewed", (form, event) => {
  if (targetOf(event, "#own-words")) return;
  storeOf(form).setItem(draftKey(form), JSON.stringify(fieldsOf(form)));
  // A drawing that is on its way knows nothing of a bullet that was tapped since.
  if (!targetOf(event, "[type=checkbox]") || one("#drawing").ariaBusy) drawSoon(form);
});
/**
 * A choice for a step comes back as the whole text, with that step's line written anew.
 * @param {HTMLFormElement} form
 */
function takeNewText(form) {
  const [changed, text] = [$("input#new-text"), $("textarea[name=text]", form)];
  if (!changed || !text) return;
  text.value = changed.value;
  storeOf(form).setItem(draftKey(form), JSON.stringify(fieldsOf(form)));
}

/** @param {HTMLButtonElement} button */
async function build(button) {
  const step = button.closest("[data-built]")?.getAttribute("data-built");
  if (!button.form || !step) return;
  const part = button.dataset.part ?? "";
  const value = button.id === "use-words" ? one("input#own-words").value : button.dataset.value;
  const fields = fieldsOf(button.form);
  fields.push(["step", step], ["part", part]);
  if (value !== undefined) fields.push(["value", value]);
  clearTimeout(waiting);
  one("#drawing").ariaBusy = "true";
  const down = $(".built-options")?.scrollTop ?? 0;
  await draw(button.form, fields);
  // Several choices of one part are tapped in a row, so its list stays where it was.
  if ($(`.built-parts [aria-current=true][data-part="${part}"]`) && value !== undefined) {
    $(".built-options")?.scrollTo(0, down);
  }
  const focused = $(".built-parts [aria-current=true]") ?? $(`[data-built="${step}"] button`);
  focused?.focus({ preventScroll: true });
  ($("#problem") ?? $(".built-panel"))?.scrollIntoView({ block: "nearest" });
  $(".built-parts [aria-current=true]")?.scrollIntoView({ block: "nearest", inline: "center" });
}

on("click", "button[data-part]", (button) => build(button).catch(() => {}));
on("click", "button[data-appends]", (button) => {
  const text = one("textarea[name=text]");
  text.value = `${text.value.trimEnd()}\n${button.dataset.appends}`.trimStart();
  button.closest("details")?.removeAttribute("open");
  text.dispatchEvent(new Event("input", { bubbles: true }));
});
on("click", "button#close-step", (button) => button.form && drawSoon(button.form, fieldsOf(button.form)));
on("keydown", "input#own-words", (_, event) => {
  if (!(event instanceof KeyboardEvent) || event.key !== "Enter") return;
  // Enter would otherwise save the whole card.
  event.preventDefault();
  one("#use-words").click();
});
on("submit", "form.previewed", (form) => {
  sentKey = draftKey(form);
});
on("click", "a", () => {
  sentKey = "";
});

function prepare() {
  if (sentKey) for (const store of [sessionStorage, localStorage]) store.removeItem(sentKey);
  sentKey = "";
  const form = $("form.previewed");
  if (!form) return;
  /** @type {Fields | null} */
  const kept = JSON.parse(storeOf(form).getItem(draftKey(form)) ?? "null");
  for (const [name, value] of kept ?? []) {
    const field = $(`input:not([type])[name="${name}"], :is(textarea, select)[name="${name}"]`, form);
    if (field) field.value = value;
  }
  if (kept || !$("[data-keeps]")) drawSoon(form, kept ?? undefined);
}

document.addEventListener("shown", prepare);
prepare();
