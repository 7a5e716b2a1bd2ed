// Keeps the ground and the labels that have been worked out at each scale, since a turn goes to and fro between a few.
import { Ground } from "./board-ground.js";
import { settingsOf } from "./board-labels.js";
import { Label } from "./board-placing.js";

/**
 * @typedef {import("./board-ground.js").Drawing} Drawing
 * @typedef {import("./board-ground.js").Scale} Scale
 * @typedef {import("./board-ground.js").Space} Space
 * @typedef {import("./board-labels.js").Held} Held
 * @typedef {import("./board-labels.js").Setting} Setting
 * @typedef {import("./board-labels.js").Tags} Tags
 * @typedef {{ground: Ground, element: SVGGElement, labels: Map<string, Label>}} Layer
 */

export const SVG = "http://www.w3.org/2000/svg";
const SCALES_KEPT = 12;
const LABELS_KEPT = 300;
const SETTINGS_KEPT = 600;

/**
 * What is kept under a key, or else is made now. The one that has gone longest unused gives way.
 * @template Value
 * @param {Map<string, Value>} values @param {number} most @param {string} key @param {() => Value} make
 */
function kept(values, most, key, make) {
  const value = values.get(key) ?? make();
  values.delete(key);
  values.set(key, value);
  const [oldest] = values.keys();
  if (values.size > most) values.delete(oldest);
  return value;
}

export class Layers {
  /** @param {string} source The drawing, as the page gives it. */
  constructor(source) {
    this.source = source;
    /** @type {Drawing} */
    this.drawing = JSON.parse(source);
    /** @type {Map<string, Layer>} */
    this.byScale = new Map();
    /** @type {Map<string, Setting[]>} These hold at every scale. */
    this.settings = new Map();
  }

  /** @param {Scale} scale */
  at(scale) {
    return kept(this.byScale, SCALES_KEPT, `${scale.x} ${scale.y}`, () => {
      const [ground, element] = [new Ground(this.drawing, scale), document.createElementNS(SVG, "g")];
      element.innerHTML = ground.markup();
      return { ground, element, labels: new Map() };
    });
  }

  /**
   * @param {Layer} layer @param {Space} space @param {Held} held @param {Tags} tags @param {number} size
   * @param {import("./board-placing.js").Claim} claim
   */
  label({ ground, labels }, space, held, tags, size, claim) {
    const key = JSON.stringify([space.id, held, tags, size]);
    const settings = () => kept(this.settings, SETTINGS_KEPT, key, () => settingsOf(space, held, tags, size));
    const make = () => new Label(ground, space, settings(), claim);
    return kept(labels, LABELS_KEPT, `${key} ${claim}`, make);
  }

  forget() {
    this.byScale.clear();
    this.settings.clear();
  }
}
