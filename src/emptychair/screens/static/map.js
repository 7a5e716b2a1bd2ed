// Pans, zooms and lights the map, and turns a tap on it into an answer or a space's details.
import { $, $$, on, one, say, targetOf } from "./dom.js";

const READABLE_SCALE = 0.42; // Pixels for each map unit at which names can be read.
const CLOSEST_SCALE = 1.8;
const DRAG_PIXELS = 8;
const MARGIN = 90;

/** @type {{x: number, y: number, scale: number} | null} The centre in map units, and the scale. */
let camera = null;
let isMovedByHand = false;
let isTall = false;
let hasDragged = false;
/** @type {(url: string) => unknown} */
let visit;
const pointers = new Map();
const watcher = new ResizeObserver(() => aim(focus()));

const world = () => one("#map .world");
/** @param {string} name */
const listed = (name) => one("#map").dataset[name]?.split(" ") ?? [];
const frame = () => listed("frame").map(Number);
const focus = () => listed("focus").filter(Boolean);
/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @param {typeof visit} visitor */
export function prepareMap(visitor) {
  visit = visitor;
  watcher.disconnect();
  pointers.clear();
  if (!$("#map")) return;
  one("#app").classList.toggle("tall-map", isTall);
  if (!$("#map.choosing") && focus().length) isMovedByHand = false;
  watcher.observe(one("#map"));
  for (const name of ["lit", "legal"]) mark(name, listed(name));
  mark("pointed", []);
}

/** @type {(name: string, ids: (string | undefined)[]) => void} */
function mark(name, ids) {
  for (const part of $$("#map [data-space]")) part.classList.toggle(name, ids.includes(part.dataset.space));
}

function size() {
  const { width, height } = world().getBoundingClientRect();
  const [, , frameWidth, frameHeight] = frame();
  return { width, height, whole: Math.min(width / frameWidth, height / frameHeight) };
}

/** @type {(x: number, y: number, scale: number) => void} */
function look(x, y, scale) {
  const { width, height, whole } = size();
  if (!width || !height) return;
  const [left, top, frameWidth, frameHeight] = frame();
  scale = clamp(scale, whole, CLOSEST_SCALE);
  const [across, down] = [width / scale, height / scale];
  /** @type {(centre: number, start: number, length: number, shown: number) => number} */
  const within = (centre, start, length, shown) => {
    const slack = Math.max(0, (length - shown) / 2);
    return clamp(centre, start + length / 2 - slack, start + length / 2 + slack);
  };
  camera = { x: within(x, left, frameWidth, across), y: within(y, top, frameHeight, down), scale };
  one("#map .sheet").style.transform =
    `scale(${scale}) translate(${across / 2 - camera.x}px, ${down / 2 - camera.y}px)`;
}

/**
 * Show these spaces at a readable size: all if they fit, and otherwise the first and those near it.
 * @param {string[]} ids
 */
function aim(ids, { mustFit = false } = {}) {
  const { width, height, whole } = size();
  if (camera && isMovedByHand) return look(camera.x, camera.y, camera.scale);
  const labels = whole < READABLE_SCALE ? ids.map((id) => $(`g.label[data-space="${CSS.escape(id)}"]`)) : [];
  const centres = labels.filter((label) => label !== null).map((label) => label.transform.baseVal[0].matrix);
  const [left, top, frameWidth, frameHeight] = frame();
  if (whole < READABLE_SCALE && !centres.length && camera) return look(camera.x, camera.y, camera.scale);
  if (whole >= READABLE_SCALE || !centres.length) {
    const scale = whole >= READABLE_SCALE ? whole : width / frameWidth;
    return look(left + frameWidth / 2, camera?.y ?? top + frameHeight * 0.62, scale);
  }
  /** @param {number[]} values */
  const span = (values) => [Math.min(...values) - MARGIN, Math.max(...values) + MARGIN];
  const [x0, x1] = span(centres.map((centre) => centre.e));
  const [y0, y1] = span(centres.map((centre) => centre.f + 30));
  const fitting = Math.min(width / (x1 - x0 + MARGIN), height / (y1 - y0));
  const least = mustFit ? 0 : $("#map.choosing") ? width / frameWidth : READABLE_SCALE;
  // A change of scale lays every label out again, and is harder to follow than a pan.
  const wanted = clamp(fitting, least, READABLE_SCALE * 1.4);
  const scale = !mustFit && camera && camera.scale >= least && camera.scale <= wanted ? camera.scale : wanted;
  const isInView =
    camera &&
    camera.scale >= least &&
    Math.abs((x0 + x1) / 2 - camera.x) * 2 + x1 - x0 <= width / camera.scale &&
    Math.abs((y0 + y1) / 2 - camera.y) * 2 + y1 - y0 <= height / camera.scale;
  if (camera && isInView && !mustFit) return look(camera.x, camera.y, camera.scale);
  /** @type {(first: number, from: number, to: number, shown: number) => number} */
  const near = (first, from, to, shown) =>
    to - from <= shown ? (from + to) / 2 : clamp(first, from + shown / 2, to - shown / 2);
  look(near(centres[0].e, x0, x1, width / scale), near(centres[0].f, y0, y1, height / scale), scale);
}

/**
 * @param {number} dx
 * @param {number} dy
 * @param {{x: number, y: number}} [about]
 */
function move(dx, dy, factor = 1, about) {
  if (!camera) return;
  const box = world().getBoundingClientRect();
  const scale = clamp(camera.scale * factor, size().whole, CLOSEST_SCALE);
  const drift = 1 / camera.scale - 1 / scale;
  const [offX, offY] = about ? [about.x - box.x - box.width / 2, about.y - box.y - box.height / 2] : [0, 0];
  isMovedByHand = true;
  look(camera.x + offX * drift - dx / scale, camera.y + offY * drift - dy / scale, scale);
}

function grip() {
  const [a, b = a] = pointers.values();
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, gap: Math.hypot(a.x - b.x, a.y - b.y) };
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
  move(after.x - before.x, after.y - before.y, before.gap ? after.gap / before.gap : 1, after);
});

for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
  document.addEventListener(type, (event) => pointers.delete(event.pointerId));
}

on("wheel", "#map .world", (_, event) =>
  move(0, 0, Math.exp(-event.deltaY / 400), { x: event.clientX, y: event.clientY }),
);

on("keydown", "#map .world", (_, event) => {
  const way = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] }[event.key];
  if (way) move(way[0], way[1]);
});

on("click", "#zoom-in", () => move(0, 0, 1.5));
on("click", "#zoom-out", () => move(0, 0, 1 / 1.5));
on("click", "#zoom-fit", () => move(0, 0, 0));
on("click", "#map-grow", () => {
  isTall = one("#app").classList.toggle("tall-map");
});

on("click", "#map [data-space]", ({ dataset: { space = "" } }) => {
  if (hasDragged) return;
  const answer =
    $(`button[data-about="${CSS.escape(space)}"]`) ?? $(`a.button[data-about="${CSS.escape(space)}"]`);
  const reason = JSON.parse(one("#map").dataset.refusals ?? "{}")[space];
  const { game, tap } = one("#app").dataset;
  if (answer) answer.click();
  else if (reason) say(reason);
  else if (game) visit(tap ? tap + space : `${game}/spaces/${space}`);
});

/** @param {HTMLElement} row */
function light(row) {
  const ids = row.dataset.light?.split(" ") ?? [];
  for (const other of $$("button[data-light]")) other.ariaPressed = String(other === row);
  mark("lit", ids);
  one("#map").classList.add("narrowing");
  isMovedByHand = false;
  aim(ids, { mustFit: true });
}

on("click", "button[data-light]", (row) => light(row));

/** The map follows the first line that is still to do. */
function showCurrentLine() {
  const line = $$(".batch [data-light]").find((row) => row.dataset.light && !$(":checked", row));
  if (line && $("#map")) light(line);
}

on("change", "[data-line]", showCurrentLine);

on("click", "#show-map", (button) => {
  button.ariaPressed = String(one("#app").classList.toggle("with-map"));
  requestAnimationFrame(() => requestAnimationFrame(showCurrentLine));
});

for (const type of ["mouseover", "focusin"]) {
  document.addEventListener(type, (event) => {
    mark("pointed", [targetOf(event, "[data-about]")?.dataset.about]);
  });
}
