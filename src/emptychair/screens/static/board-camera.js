// Which part of the map is in sight, and how large. The whole map may be stretched to fill a phone.

/**
 * @typedef {import("./board-ground.js").Drawing} Drawing
 * @typedef {import("./board-ground.js").Scale} Scale
 * @typedef {{x: number, y: number, scale: Scale}} View Its centre is in the map's units.
 */

/** From this scale on, every piece is drawn. */
export const DETAIL_FROM = 0.7;
const CLOSEST = 1.7;
/** The steps at which the map zooms to the action. Staying on one saves drawing everything again. */
const STEPS = [1.25, 1, 0.85, 0.72, 0.6];
/** Below this the names no longer fit, so a low window shows only part of the map's height. */
export const LEAST_SCALE_DOWN = 0.5;
const LEAST_SQUEEZED = 0.4;
const STEPS_DOWN = [0.64, 0.61, 0.58, 0.55, 0.52];
const WIDEST = 1.12;
const MARGIN = 12;

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

export class Camera {
  /** @param {Drawing} drawing @param {number} width @param {number} height
   * @param {boolean} mustFit Whether to squeeze the map further, because any part of it may have to be tapped. */
  constructor({ frame, stretch }, width, height, mustFit = false) {
    this.frame = frame;
    this.width = width;
    this.height = height;
    // A sheet that opens or closes should seldom rescale a phone's map, so that goes in steps.
    const fitting = height / frame[3];
    const squeezed = clamp(Math.floor(fitting * 25) / 25, LEAST_SQUEEZED, LEAST_SCALE_DOWN);
    const down =
      fitting >= DETAIL_FROM
        ? fitting
        : (STEPS_DOWN.find((step) => step <= fitting) ?? (mustFit ? squeezed : LEAST_SCALE_DOWN));
    const across = Math.min(width / frame[2], down * WIDEST);
    /** @type {Scale} */
    this.least = { x: across, y: Math.min(down, across * stretch) };
  }

  /** The stretch eases off as the map is enlarged. @param {number} across @returns {Scale} */
  scaleAt(across) {
    const { least } = this;
    const x = clamp(across, least.x, Math.max(CLOSEST, least.x));
    const share = Math.max(0, 1 - (x - least.x) / Math.max(0.3, 1 - least.x));
    return x === least.x ? least : { x, y: x * (1 + (least.y / least.x - 1) * share) };
  }

  /** The nearest view to this that shows no more sea than it must. @param {number} x @param {number} y @param {number} across @returns {View} */
  view(x, y, across) {
    const [left, top, width, height] = this.frame;
    const scale = this.scaleAt(across);
    /** @type {(centre: number, start: number, length: number, shown: number) => number} */
    const within = (centre, start, length, shown) => {
      const slack = Math.max(0, (length - shown) / 2);
      return clamp(centre, start + length / 2 - slack, start + length / 2 + slack);
    };
    return {
      x: within(x, left, width, this.width / scale.x),
      y: within(y, top, height, this.height / scale.y),
      scale,
    };
  }

  /** @param {View} view */
  isWhole(view) {
    return view.scale.x === this.least.x;
  }

  /** The whole map, or as much as fits around a height on it. @param {number} y */
  whole(y = this.frame[3] * 0.6) {
    return this.view(0, y, 0);
  }

  /**
   * A view of these points, with room for their labels. The present one is kept if it will do.
   * @param {[number, number][]} points @param {View | null} present
   */
  showing(points, present) {
    const [xs, ys] = [points.map((point) => point[0]), points.map((point) => point[1])];
    const [x, y] = [xs, ys].map((values) => (Math.min(...values) + Math.max(...values)) / 2);
    /** @param {View} view */
    const shows = ({ x, y, scale }) =>
      points.every((point) => {
        const room = [
          this.width / 2 - Math.abs(point[0] - x) * scale.x,
          this.height / 2 - Math.abs(point[1] - y) * scale.y,
        ];
        return room[0] >= MARGIN + 26 * scale.x && room[1] >= MARGIN + 26 * scale.y;
      });
    // A map that can be read in full as it is needs no zoom.
    const steps = this.least.x < DETAIL_FROM ? STEPS.filter((step) => step > this.least.x * 1.2) : [];
    const views = steps.slice(points.length > 1 ? 0 : 1).map((step) => this.view(x, y, step));
    const closest = views.find(shows) ?? this.whole(y);
    const stays =
      present &&
      !this.isWhole(closest) &&
      present.scale.x >= Math.min(closest.scale.x, 0.85) &&
      shows(present);
    return stays ? present : closest;
  }

  /** Where the map's origin is on the screen. @param {View} view @returns {[number, number]} */
  origin({ x, y, scale }) {
    return [Math.round(this.width / 2 - x * scale.x), Math.round(this.height / 2 - y * scale.y)];
  }

  /** How to show a view with a map that was drawn at some scale. @param {View} view @param {Scale} drawn */
  transform(view, drawn) {
    const [x, y] = this.origin(view);
    return `translate(${x}px, ${y}px) scale(${view.scale.x / drawn.x}, ${view.scale.y / drawn.y})`;
  }

  /** After a drag, and a zoom about a point that is given from the centre of the screen. @param {View} view @param {number[]} drag @param {number} factor @param {number[]} about */
  moved({ x, y, scale }, drag, factor, about) {
    const next = this.scaleAt(scale.x * factor);
    return this.view(
      x + about[0] / scale.x - (about[0] + drag[0]) / next.x,
      y + about[1] / scale.y - (about[1] + drag[1]) / next.y,
      next.x,
    );
  }
}
