// Turns fingers, the mouse and keys on the board into pans, zooms, taps on spaces and dragged pieces.
import { liftedStack, movePieces, prepareBoard, shownBoard, showScene } from "./board.js";
import { destinations, grabbed, held, lookOf, putDown, sceneOf } from "./board-hand.js";
import { tapSketch } from "./board-sketch.js";
import { $, $$, on, one, targetOf } from "./dom.js";

/**
 * @typedef {import("./board-hand.js").Hand} Hand
 * @typedef {{hand: Hand, stack?: HTMLElement}} Carried Pieces under a finger. They are lifted once it moves.
 */

const DRAG_PIXELS = 8;
const WHEEL_REST_MS = 140;
/** @type {Record<string, [number, number]>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(address: string) => unknown} */
let visit;
/** @type {Map<number, {x: number, y: number}>} */
const pointers = new Map();
/** @type {Carried | null} */
let carried = null;
let hasDragged = false;
let wheelRest = 0;

/** @param {typeof visit} visitor */
export function prepareTouch(visitor) {
  visit = visitor;
  pointers.clear();
  carried?.stack?.remove();
  carried = null;
  for (const chosen of $$(".how-many :checked"))
    chosen.scrollIntoView({ block: "nearest", inline: "nearest" });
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

/** The space or box that an element is part of, and the kind of piece that it shows. @param {EventTarget | null} target */
function touched(target) {
  const part = (/** @type {string} */ name) =>
    (target instanceof Element && target.closest(`[data-${name}]`)?.getAttribute(`data-${name}`)) ||
    undefined;
  return { place: part("space") ?? part("box"), piece: part("piece") };
}

on("pointerdown", "#map", (_, event) => {
  hasDragged = pointers.size > 0;
  const { place, piece } = touched(event.target);
  const hand = place && !hasDragged && targetOf(event, ".pile, [data-piece]") ? grabbed(place, piece) : null;
  carried?.stack?.remove();
  carried = hand && { hand };
  if (hand || targetOf(event, ".world"))
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
});

document.addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last) return;
  hasDragged ||= Math.hypot(event.clientX - last.x, event.clientY - last.y) > DRAG_PIXELS;
  if (!hasDragged) return;
  if (carried) return carry(carried, event);
  const before = grip();
  pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  const after = grip();
  const factor = before.gap ? after.gap / before.gap : 1;
  shownBoard()?.move([after.x - before.x, after.y - before.y], factor, fromCentre(before));
});

/** The pieces follow the finger, and the map holds still under it. @param {Carried} load @param {PointerEvent} event */
function carry(load, event) {
  const board = shownBoard();
  if (!board) return;
  if (!load.stack) {
    const lots = Object.entries(load.hand.amounts).sort((one, other) => other[1] - one[1]);
    const total = lots.reduce((sum, [, count]) => sum + count, 0);
    load.stack = liftedStack(lookOf(lots[0][0]), total);
    board.world.setPointerCapture(event.pointerId);
    board.show(sceneOf(load.hand), { holdsStill: true });
  }
  load.stack.style.translate = `${event.x}px ${event.y}px`;
  pointOut(dropAt(load.hand, event));
}

/** The destination under a point, if it is one. @param {Hand} hand @param {{x: number, y: number}} point */
function dropAt(hand, { x, y }) {
  const open = destinations(hand);
  return document
    .elementsFromPoint(x, y)
    .slice(0, 3)
    .map((part) => touched(part).place)
    .find((id) => id && id in open);
}

/** @param {PointerEvent} event */
function lift(event) {
  if (!pointers.delete(event.pointerId) || pointers.size) return;
  const load = carried;
  carried = null;
  if (!load?.stack) return hasDragged && shownBoard()?.draw();
  const destination = event.type === "pointerup" && dropAt(load.hand, event);
  load.stack.remove();
  pointOut();
  if (destination) putDown(load.hand, destination);
  else showScene(null);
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

/** @param {string} space @param {string} [piece] The kind of piece that was touched, if one was. */
function tap(space, piece) {
  const hand = held();
  if (hand && space in destinations(hand)) {
    const lots = Object.entries(hand.amounts).filter(([, count]) => count);
    movePieces(lots.map(([id, count]) => ({ from: hand.origin, to: space, look: lookOf(id), count })));
    return putDown(hand, space);
  }
  const about = `[data-about="${CSS.escape(space)}"]`;
  const isOpen =
    $("#sheet")?.dataset.for === space && !(piece && grabbed(space, piece) && !hand?.amounts[piece]);
  const button = isOpen ? $("#close-sheet") : ($(`button${about}`) ?? $(`a.button${about}`));
  const { game, tap } = one("#app").dataset;
  if (button) button.click();
  else if (tap) visit(tap + space + (piece && grabbed(space, piece) ? `&piece=${piece}` : ""));
  else if (game && shownBoard()?.held[space]) visit(`${game}/spaces/${space}`);
}

on("click", "#map", (map, event) => {
  if (hasDragged) return;
  const { place, piece } = touched(event.target);
  if (map.dataset.sketch) tapSketch(place, event);
  else if (place && (targetOf(event, ".world") || (targetOf(event, ".box") && $("#routes"))))
    tap(place, piece);
});

on("change", "#hand", () => {
  const hand = held();
  if (!hand) return;
  const scene = sceneOf(hand);
  for (const button of $$("button[name=to]")) button.disabled = !scene.legal.includes(button.value);
  if (`${scene.legal}` !== `${shownBoard()?.scene.legal}`) prepareBoard(scene);
});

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

/** @param {Element} label */
function clickOn(label) {
  const { x, y, width, height } = label.getBoundingClientRect();
  hasDragged = false;
  return new MouseEvent("click", { bubbles: true, clientX: x + width / 2, clientY: y + height / 2 });
}

on("keydown", "g.label", (label, event) => {
  if (event.key in WAYS) nextTo(label, WAYS[event.key])?.focus({ preventScroll: true });
  else if (event.key === "Enter" || event.key === " ") label.dispatchEvent(clickOn(label));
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
  const lit = row.dataset.light?.split(" ");
  showScene({ ...shownBoard()?.pageScene, lit, fades: true, zooms: true, needs_room: false });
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

/** @param {string} [id] */
function pointOut(id) {
  for (const part of $$("g.pointed")) part.classList.toggle("pointed", part.dataset.space === id);
  for (const part of id ? $$(`g[data-space="${CSS.escape(id)}"]`) : []) part.classList.add("pointed");
}

// A button about a space points that space out.
for (const type of ["mouseover", "focusin"]) {
  document.addEventListener(type, (event) => {
    const about = targetOf(event, "[data-about], [data-points]")?.dataset;
    if (!carried) pointOut(about?.about ?? about?.points);
  });
}

// A button with `data-opens` shows or hides one part of the frame, which a tap elsewhere closes.
document.addEventListener("click", (event) => {
  const [app, button] = [one("#app"), targetOf(event, "button[data-opens]")];
  if (!button && targetOf(event, ".opened") && !targetOf(event, "[data-piece]")) return;
  const name = button?.dataset.opens;
  openPart(app.dataset.open === name ? undefined : name);
});

/** @param {string | undefined} name Without one, whatever is open closes. */
export function openPart(name) {
  const app = one("#app");
  if (name) app.dataset.open = name;
  else delete app.dataset.open;
  for (const each of $$("button[data-opens]")) each.ariaExpanded = `${each.dataset.opens === name}`;
}
