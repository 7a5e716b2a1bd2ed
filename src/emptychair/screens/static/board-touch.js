// Turns fingers, the mouse and keys on the board into pans, zooms and taps on spaces.
import { shownBoard, showScene } from "./board.js";
import { $, $$, on, one, say, targetOf } from "./dom.js";

const DRAG_PIXELS = 8;
const WHEEL_REST_MS = 140;
/** @type {Record<string, [number, number]>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(address: string) => unknown} */
let visit;
/** @type {Map<number, {x: number, y: number}>} */
const pointers = new Map();
let hasDragged = false;
let wheelRest = 0;

/** @param {typeof visit} visitor */
export function prepareTouch(visitor) {
  visit = visitor;
  pointers.clear();
}

/** A point of the window, from the centre of the map. @param {{x: number, y: number}} point */
function fromCentre({ x, y }) {
  const box = one("#map .world").getBoundingClientRect();
  return [x - box.x - box.width / 2, y - box.y - box.height / 2];
}

function grip() {
  const [one, other = one] = pointers.values();
  return {
    x: (one.x + other.x) / 2,
    y: (one.y + other.y) / 2,
    gap: Math.hypot(one.x - other.x, one.y - other.y),
  };
}

on("pointerdown", "#map .world", (_, event) => {
  hasDragged = pointers.size > 0;
  pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
});

document.addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last) return;
  hasDragged ||= Math.hypot(event.clientX - last.x, event.clientY - last.y) > DRAG_PIXELS;
  if (!hasDragged) return;
  const before = grip();
  pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  const after = grip();
  shownBoard()?.move(
    [after.x - before.x, after.y - before.y],
    before.gap ? after.gap / before.gap : 1,
    fromCentre(before),
  );
});

/** @param {PointerEvent} event */
function lift(event) {
  if (pointers.delete(event.pointerId) && hasDragged && !pointers.size) shownBoard()?.draw();
}

document.addEventListener("pointerup", lift);
document.addEventListener("pointercancel", lift);

on("wheel", "#map .world", (_, event) => {
  shownBoard()?.move([0, 0], Math.exp(-event.deltaY / 400), fromCentre(event));
  clearTimeout(wheelRest);
  wheelRest = setTimeout(() => shownBoard()?.draw(), WHEEL_REST_MS);
});

on("click", "#zoom-in", () => shownBoard()?.zoom(one("#map").dataset.detail === "brief" ? 2.1 : 1.4));
on("click", "#zoom-fit", () => shownBoard()?.zoom(0));

/** @param {string} space */
function tap(space) {
  const about = `[data-about="${CSS.escape(space)}"]`;
  const answer = $(`button${about}`) ?? $(`a.button${about}`);
  const reason = JSON.parse(one("script#map-marks").text).refused[space];
  const { game, tap } = one("#app").dataset;
  if (answer) answer.click();
  else if (reason) say(reason);
  else if (game) visit(tap ? tap + space : `${game}/spaces/${space}`);
}

on("click", "#map [data-space]", ({ dataset: { space = "" } }) => hasDragged || tap(space));

/** The nearest label in one direction. @param {Element} from @param {[number, number]} way */
function nextTo(from, way) {
  const start = from.getBoundingClientRect();
  const effort = (/** @type {Element} */ label) => {
    const box = label.getBoundingClientRect();
    const [dx, dy] = [
      box.x + box.width / 2 - start.x - start.width / 2,
      box.y + box.height / 2 - start.y - start.height / 2,
    ];
    const ahead = dx * way[0] + dy * way[1];
    return ahead > 0 ? ahead + 2 * Math.abs(dx * way[1] - dy * way[0]) : Infinity;
  };
  const [nearest] = $$("g.label:not(:empty)").sort((one, other) => effort(one) - effort(other));
  return effort(nearest) < Infinity ? nearest : null;
}

on("keydown", "g.label", (label, event) => {
  if (event.key in WAYS) nextTo(label, WAYS[event.key])?.focus({ preventScroll: true });
  else if (event.key === "Enter" || event.key === " ") tap(label.dataset.space ?? "");
  else return;
  event.preventDefault();
});

// The map follows the keyboard to a space that is out of sight.
on("focusin", "g.label:focus-visible", (label) => {
  const [box, window] = [label, one("#map .world")].map((part) => part.getBoundingClientRect());
  if (
    box.left >= window.left &&
    box.right <= window.right &&
    box.top >= window.top &&
    box.bottom <= window.bottom
  )
    return;
  shownBoard()?.move(
    fromCentre({ x: box.x + box.width / 2, y: box.y + box.height / 2 }).map((offset) => -offset),
  );
});

/** @param {HTMLElement} row */
function light(row) {
  for (const other of $$("button[data-light]")) other.ariaPressed = `${other === row}`;
  showScene({ ...shownBoard()?.pageScene, lit: row.dataset.light?.split(" "), fades: true, zooms: true });
}

on("click", "button[data-light]", light);

/** The map follows the first line that is still to do. */
function showCurrentLine() {
  const line = $$(".batch [data-light]").find((row) => row.dataset.light && !$(":checked", row));
  if (line) light(line);
}

on("change", "[data-line]", showCurrentLine);

on("click", "#show-map", (button) => {
  button.ariaPressed = `${one("#app").classList.toggle("with-map")}`;
  showCurrentLine();
});

// A button about a space points that space out.
for (const type of ["mouseover", "focusin"]) {
  document.addEventListener(type, (event) => {
    const id = targetOf(event, "[data-about]")?.dataset.about;
    for (const part of $$("g.pointed")) part.classList.remove("pointed");
    for (const part of id ? $$(`g[data-space="${CSS.escape(id)}"]`) : []) part.classList.add("pointed");
  });
}

// A button with `data-opens` shows or hides one part of the frame, which a tap elsewhere closes.
document.addEventListener("click", (event) => {
  const [app, button] = [one("#app"), targetOf(event, "button[data-opens]")];
  if (!button && targetOf(event, ".opened")) return;
  const name = button?.dataset.opens;
  if (name && app.dataset.open !== name) app.dataset.open = name;
  else delete app.dataset.open;
  for (const each of $$("button[data-opens]"))
    each.ariaExpanded = `${each.dataset.opens === app.dataset.open}`;
});
