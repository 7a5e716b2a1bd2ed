// Draws the board from the data in the page, and changes only what differs from one screen to the next.
import { arrow, endsOf } from "./board-arrows.js";
import { Camera, DETAIL_FROM, LEAST_SCALE_DOWN } from "./board-camera.js";
import { escaped, extentOf } from "./board-ground.js";
import { labelMarkup } from "./board-labels.js";
import { Layers, SVG } from "./board-layers.js";
import { boxesOf, placeAll } from "./board-placing.js";
import { $, $$, one } from "./dom.js";

/**
 * @typedef {import("./board-camera.js").View} View
 * @typedef {import("./board-ground.js").Ground} Ground
 * @typedef {import("./board-layers.js").Layer} Layer
 * @typedef {import("./board-ground.js").Point} Point
 * @typedef {import("./board-labels.js").Held} Held
 * @typedef {import("./board-placing.js").Spot} Spot
 * @typedef {import("./board-placing.js").Room} Room
 * @typedef {import("./board-ground.js").Space} Space
 * @typedef {{from: string, to: string, colour?: string, label?: string}} Arrow
 * @typedef {object} Scene What the board points out. The page's own comes from screens/board.py's Marks.
 * @property {string[]} [lit]
 * @property {string[]} [legal]
 * @property {Record<string, string>} [costs]
 * @property {Record<string, string>} [notes] A few characters to show in a space.
 * @property {Record<string, Held>} [holds] What to draw in a space, in place of what it holds.
 * @property {Arrow[]} [arrows]
 * @property {string} [colour]
 * @property {boolean} [fades]
 * @property {boolean} [zooms]
 * @property {boolean} [needs_room] On a small map, nothing is pointed out.
 * @property {string} [around] A space to keep in the middle.
 */

/** With more spaces on offer than this, their outlines would hide a small map. Fading the rest is enough. */
const MOST_OUTLINED = 12;
const GLIDE_MS = 220;
const FLIGHT_MS = 520;
const SUPPORT = ["against-2", "against-1", "neutral", "for-1", "for-2"];
const LAYERS = `<div class="sheet"><svg class="under" aria-hidden="true"></svg>
<svg class="over"><g class="pointers" aria-hidden="true"></g><g class="labels"></g></svg></div>`;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const watcher = new ResizeObserver(() => board?.resize());
/** @type {Board | null} */
let board = null;
/** @type {Layers | null} They outlast a screen that has no board. */
let layers = null;

/** @param {string} id */
const textOf = (id) => one(`script#${id}`).text;

class Board {
  /** @param {HTMLElement} world @param {Layers} layers */
  constructor(world, layers) {
    this.world = world;
    this.layers = layers;
    this.drawing = layers.drawing;
    world.innerHTML = LAYERS;
    this.sheet = one(".sheet", world);
    /** @type {Record<string, Held>} */
    this.held = {};
    /** @type {Scene} */
    this.pageScene = {};
    this.scene = this.pageScene;
    this.camera = new Camera(this.drawing, 0, 0);
    /** @type {View | null} */
    this.view = null;
    /** @type {Ground | null} */
    this.ground = null;
    /** @type {Map<string, Spot>} */
    this.spots = new Map();
    /** @type {Map<string, {element: SVGGElement, setting?: object, hasTray?: boolean}>} */
    this.shown = new Map();
    this.isMovedByHand = false;
  }

  /** @param {Scene | null} scene */
  read(scene) {
    this.held = JSON.parse(textOf("map-held"));
    /** @type {Scene & {moves: [string, string][], numbers: string[]}} */
    const marks = JSON.parse(textOf("map-marks"));
    const wasChoosing = this.pageScene.legal?.length;
    this.pageScene = scene ?? {
      ...marks,
      arrows: marks.moves.map(([from, to], index) => ({
        from,
        to,
        colour: marks.colour,
        label: marks.numbers[index],
      })),
    };
    // Whoever has zoomed in to choose among spaces stays there until the choosing is over.
    if (!(wasChoosing && this.pageScene.legal?.length)) this.isMovedByHand = false;
    this.show(this.pageScene);
  }

  /** @param {Scene} scene */
  show(scene, { holdsStill = false } = {}) {
    this.scene = scene;
    const { clientWidth: width, clientHeight: height } = this.world;
    if (!width || !height) return;
    const before = this.view && { camera: this.camera, view: this.view };
    this.camera = new Camera(this.drawing, width, height, Boolean(scene.legal?.length));
    if (scene.needs_room && this.camera.least.x < DETAIL_FROM) this.scene = { ...scene, lit: [], arrows: [] };
    this.view = holdsStill ? this.view : this.aimed();
    this.draw();
    if (before) this.glideFrom(before.camera, before.view);
  }

  resize() {
    const { clientWidth, clientHeight } = this.world;
    if (clientWidth !== this.camera.width || clientHeight !== this.camera.height) this.show(this.scene);
  }

  aimed() {
    const { camera, view, scene } = this;
    const present = view && camera.view(view.x, view.y, view.scale.x);
    if (scene.around) {
      const across = present && this.isMovedByHand ? present.scale.x : 0;
      return camera.view(...this.drawing.shapes[scene.around].centre, across);
    }
    if (present && this.isMovedByHand) return present;
    const ids = scene.zooms === false ? [] : [...(scene.lit ?? []), ...(scene.legal ?? [])];
    const points = ids.filter((id) => id in this.drawing.shapes).map((id) => this.drawing.shapes[id].centre);
    return points.length ? camera.showing(points, present) : camera.whole(view?.y);
  }

  /** @param {Camera} camera @param {View} view */
  glideFrom(camera, view) {
    if (!this.view || stillness.matches) return;
    const transform = [
      camera.transform(view, this.view.scale),
      this.camera.transform(this.view, this.view.scale),
    ];
    if (transform[0] !== transform[1])
      this.sheet.animate({ transform }, { duration: GLIDE_MS, easing: "ease-out" });
  }

  /** Moves what is drawn, for as long as a hand is on it. @param {number[]} drag @param {number} factor @param {number[]} about */
  move(drag, factor = 1, about = [0, 0]) {
    if (!this.view || !this.ground) return;
    this.view = this.camera.moved(this.view, drag, factor, about);
    this.isMovedByHand = !this.camera.isWhole(this.view);
    this.sheet.style.transform = this.camera.transform(this.view, this.ground.scale);
  }

  /** @param {number} factor */
  zoom(factor) {
    const { camera, view } = this;
    this.move([0, 0], factor);
    this.isMovedByHand = true;
    this.draw();
    if (view) this.glideFrom(camera, view);
  }

  draw() {
    const { camera, view, world } = this;
    if (!view) return;
    const { scale } = view;
    const layer = this.layers.at(scale);
    const map = one("#map");
    change(map, "data-zoom", camera.isWhole(view) ? "whole" : "close");
    change(map, "data-detail", scale.x >= DETAIL_FROM ? "full" : "brief");
    const room = this.room(view);
    if (this.ground !== layer.ground) one(".under", world).replaceChildren(layer.element);
    this.ground = layer.ground;
    this.sheet.style.transform = camera.transform(view, scale);
    const waiting = layer.ground.spaces.filter((space) => this.canWait(space, view));
    const wanted = layer.ground.spaces.filter((space) => !waiting.includes(space));
    const spots = placeAll(this.labelsFor(layer, wanted), room);
    this.drawSpots(layer.ground, spots, waiting);
    // Zoomed in, most labels are out of sight, so they are left until the screen has been painted.
    const drawTheRest = () => {
      if (board !== this || spots !== this.spots) return;
      const obstacles = [...room.obstacles, ...[...spots.values()].flatMap(boxesOf)];
      const rest = placeAll(this.labelsFor(layer, waiting), { ...room, obstacles });
      this.drawSpots(layer.ground, new Map([...spots, ...rest]), []);
    };
    if (waiting.length) requestAnimationFrame(() => setTimeout(drawTheRest));
  }

  /** @param {Ground} ground @param {Map<string, Spot>} spots @param {Space[]} waiting */
  drawSpots(ground, spots, waiting) {
    this.spots = spots;
    this.drawLabels(ground, waiting);
    this.drawStates();
    one(".pointers", this.world).innerHTML = this.pointers() + this.arrows();
  }

  /** Where labels may stand: clear of the boxes and buttons, and in sight if they matter. @param {View} view @returns {Room} */
  room(view) {
    const { camera, scene } = this;
    const [left, top, across, down] = this.drawing.frame;
    const [width, height] = [
      Math.max(camera.width, across * view.scale.x),
      Math.max(camera.height, down * view.scale.y),
    ];
    const [x, y] = [
      (left + across / 2) * view.scale.x - width / 2,
      (top + down / 2) * view.scale.y - height / 2,
    ];
    const bounds = { x, y, width, height };
    const [originX, originY] = camera.origin(view);
    const window = { x: -originX, y: -originY, width: camera.width, height: camera.height };
    const world = this.world.getBoundingClientRect();
    const overlays = $$("#map .overlay").map((overlay) => overlay.getBoundingClientRect());
    const obstacles = overlays
      .filter((box) => box.width)
      .map((box) => ({
        x: window.x + box.x - world.x,
        y: window.y + box.y - world.y,
        width: box.width,
        height: box.height,
      }));
    const matter = [...(scene.lit ?? []), ...(scene.legal ?? [])];
    /** @param {Space} space */
    const isInSight = ({ centre: [x, y] }) =>
      x > window.x && x < window.x + window.width && y > window.y && y < window.y + window.height;
    return {
      obstacles,
      boundsOf: (space) => (matter.includes(space.id) && isInSight(space) ? window : bounds),
    };
  }

  /** @param {string} id */
  holding(id) {
    return this.scene.holds?.[id] ?? this.held[id];
  }

  /** @param {string} id */
  isFaded(id) {
    const { fades, lit, legal } = this.scene;
    return Boolean(fades) && !lit?.includes(id) && !legal?.includes(id);
  }

  /** @param {Layer} layer @param {Space[]} spaces */
  labelsFor(layer, spaces) {
    const { ground } = layer;
    const { costs, notes, legal, lit } = this.scene;
    const size = ground.scale.x < DETAIL_FROM ? 0 : Math.min(1.25, Math.max(0.92, ground.scale.x));
    return spaces.flatMap((space) => {
      const { id } = space;
      const [held, tags] = [this.holding(id), { cost: costs?.[id], note: notes?.[id] }];
      const isIdle =
        space.form === "line" && !held.stacks.length && !legal?.includes(id) && !lit?.includes(id);
      const ownSize = this.isFaded(id) && !this.camera.isWhole(this.view ?? this.camera.whole()) ? 0 : size;
      if (isIdle && !ownSize) return [];
      // On a squeezed map, a faded label gives way to those that matter. Pieces are never left out.
      const givesWay = isIdle || (this.isFaded(id) && ground.scale.y < LEAST_SCALE_DOWN);
      const claim = givesWay ? (held.stacks.length ? "late" : "optional") : "firm";
      return [this.layers.label(layer, space, held, tags, ownSize, claim)];
    });
  }

  /** Whether a space is out of sight, and not pointed out. @param {Space} space @param {View} view */
  canWait(space, view) {
    const { camera } = this;
    const { lit = [], legal = [], arrows = [] } = this.scene;
    const [[x, y], { left, top, right, bottom }] = [camera.origin(view), extentOf(space)];
    const isInSight = x + right > 0 && x + left < camera.width && y + bottom > 0 && y + top < camera.height;
    const pointedOut = [...lit, ...legal, ...arrows.flatMap(({ from, to }) => [from, to])];
    return !(camera.isWhole(view) || isInSight || pointedOut.includes(space.id));
  }

  /** A label that waits is hidden, and stays as it was drawn. @param {Ground} ground @param {Space[]} waiting */
  drawLabels(ground, waiting) {
    for (const space of [...ground.spaces].sort((one, other) => one.centre[1] - other.centre[1])) {
      const { id, form } = space;
      const shown = this.shown.get(id) ?? { element: this.newLabel(id, form) };
      const spot = this.spots.get(id);
      shown.element.classList.toggle("unplaced", waiting.includes(space));
      this.shown.set(id, shown);
      if (waiting.includes(space)) continue;
      const hasTray = Boolean(spot && (spot.spills || (form === "line" && this.holding(id).stacks.length)));
      if (shown.setting !== spot?.setting || shown.hasTray !== hasTray) {
        shown.element.innerHTML = spot ? labelMarkup(spot.setting, hasTray) : "";
      }
      const [x, y] = spot ? [spot.x, spot.y] : (ground.byId.get(id)?.centre ?? [0, 0]);
      change(shown.element, "transform", `translate(${x.toFixed(1)} ${y.toFixed(1)})`);
      this.shown.set(id, { element: shown.element, setting: spot?.setting, hasTray });
    }
  }

  /** @param {string} id @param {string} form */
  newLabel(id, form) {
    const element = document.createElementNS(SVG, "g");
    const attributes = {
      class: `label ${form} ${this.drawing.shapes[id].ground}`,
      "data-space": id,
      role: "button",
    };
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return one(".labels", this.world).appendChild(element);
  }

  drawStates() {
    const { lit = [], legal = [], costs = {}, colour = "" } = this.scene;
    change(
      this.sheet,
      "class",
      `sheet ${colour} ${this.scene.fades && legal.length > MOST_OUTLINED ? "many" : ""}`,
    );
    const first = [...lit, ...this.shown.keys()].find((id) => this.shown.has(id));
    for (const part of $$("g[data-space]", this.world)) {
      const id = part.dataset.space ?? "";
      const { support, control, words } = this.holding(id);
      const states = { lit: lit.includes(id), legal: legal.includes(id), faded: this.isFaded(id) };
      for (const [name, isOn] of Object.entries(states)) part.classList.toggle(name, isOn);
      change(part, "data-support", SUPPORT[support + 2]);
      change(part, "data-control", control);
      if (!part.classList.contains("label")) continue;
      const price = /^\d/.test(costs[id] ?? "") ? `costs ${costs[id]}` : costs[id];
      change(part, "aria-label", [words, states.legal && "can be chosen", price].filter(Boolean).join("; "));
      change(part, "tabindex", states.legal || id === first ? "0" : "-1");
    }
  }

  pointers() {
    const lines = [...this.spots].map(([id, { x, y, pointsTo }]) => {
      if (!pointsTo) return "";
      const [toX, toY] = pointsTo;
      const faded = this.isFaded(id) ? "faded" : "";
      return `<g class="pointer ${faded}" data-for="${escaped(id)}"><path d="M${x} ${y}L${toX} ${toY}"/><circle cx="${toX}" cy="${toY}" r="2.5"/></g>`;
    });
    return lines.join("");
  }

  arrows() {
    const { ground, spots } = this;
    const drawn = (this.scene.arrows ?? []).map(({ from, to, colour = "", label }) => {
      const ends = ground && from !== to && endsOf(ground, spots, from, to);
      return ends ? `<g class="arrow ${colour}">${arrow(...ends, label)}</g>` : "";
    });
    return drawn.join("");
  }

  /** The nearest point of the map to one of the window. @param {{x: number, y: number}} point */
  inUnits({ x, y }) {
    const [origin, [left, top, width, height]] = [this.sheet.getBoundingClientRect(), this.drawing.frame];
    const scale = this.view?.scale ?? this.camera.least;
    return [
      Math.max(left, Math.min(left + width, (x - origin.x) / scale.x)),
      Math.max(top, Math.min(top + height, (y - origin.y) / scale.y)),
    ];
  }

  /** Where a space's label or a box is in the window. @param {string} id @returns {Point} */
  whereIs(id) {
    const places = [
      this.shown.get(id)?.element,
      $(`.box[data-box="${CSS.escape(id)}"]`),
      $("#show-boxes"),
      this.world,
    ];
    const box = places.map((place) => place?.getBoundingClientRect()).find((box) => box?.x || box?.width);
    return box ? [box.x + box.width / 2, box.y + box.height / 2] : [0, 0];
  }
}

/** Setting an attribute to what it is already would still have the browser style it again. @param {Element} element @param {string} name @param {string} value */
function change(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** The board of the present screen, if it has one. */
export const shownBoard = () => board;

/** Draws the board of a new screen. @param {Scene | null} scene What to point out, in place of its marks. */
export function prepareBoard(scene = null) {
  const world = $("#map .world");
  watcher.disconnect();
  if (!world) {
    board = null;
    return;
  }
  if (layers?.source !== textOf("map-drawing")) layers = new Layers(textOf("map-drawing"));
  if (board?.world !== world || board.layers !== layers) board = new Board(world, layers);
  board.read(scene);
  watcher.observe(world);
}

/** Points something out until the next screen, or goes back to what the page points out. @param {Scene | null} scene */
export function showScene(scene) {
  if (!board) return;
  if (scene && scene.zooms !== false) board.isMovedByHand = false;
  board.show(scene ?? board.pageScene);
}

/**
 * Flies pieces between spaces or boxes, and resolves once they have landed.
 * @param {{from: string, to: string, look: string, count: number}[]} moves
 */
export async function movePieces(moves) {
  if (!board?.view || stillness.matches) return;
  await Promise.allSettled(board.sheet.getAnimations().map((glide) => glide.finished));
  const flights = moves.map(async ({ from, to, look, count }, index) => {
    if (!board) return;
    const stack = liftedStack(look, count);
    const translate = [board.whereIs(from), board.whereIs(to)].map(([x, y]) => `${x}px ${y}px`);
    const timing = { duration: FLIGHT_MS, delay: Math.min(index, 5) * 50, easing: "ease-in-out" };
    await stack.animate({ translate }, { ...timing, fill: "both" }).finished.finally(() => stack.remove());
  });
  await Promise.allSettled(flights);
}

/** Pieces in the air, above everything. Their `translate` says where. @param {string} look @param {number} count */
export function liftedStack(look, count) {
  const stack = document.createElement("piece-stack");
  for (const [name, value] of Object.entries({ class: "lifted", look, count }))
    stack.setAttribute(name, `${value}`);
  return document.body.appendChild(stack);
}

// The labels are measured in their own font, so they are set out again once that has come.
Promise.allSettled([600, 700].map((weight) => document.fonts.load(`${weight} 12px Barlow`))).then(() => {
  layers?.forget();
  board?.draw();
});
