// Finds a place for every label: inside its space if it can be, and never on another label.
// Each way to set a label out, at each spot in its space, has a cost. A label takes the cheapest that is free.
import { distance, extentOf } from "./board-ground.js";

/**
 * @typedef {import("./board-ground.js").Ground} Ground
 * @typedef {import("./board-ground.js").Space} Space
 * @typedef {import("./board-ground.js").Point} Point
 * @typedef {import("./board-labels.js").Setting} Setting
 * @typedef {import("./board-labels.js").Box} Box
 * @typedef {{obstacles: Box[], boundsOf: (space: Space) => Box}} Room
 * @typedef {"firm" | "late" | "optional"} Claim The order in which labels choose. The last may go without.
 * @typedef {object} Spot
 * @property {Setting} setting
 * @property {number} x
 * @property {number} y
 * @property {number} cost
 * @property {boolean} spills Some of the label lies outside its space.
 * @property {Point} [pointsTo] A point of its space, if the label stands away from it.
 */

const SPOTS_TRIED = 130;
const CLEARANCE = 2;
const COSTS = {
  on: /** @type {Record<string, number>} */ ({ area: 26, disc: 70, nothing: 9 }),
  spilling: 6,
  away: 34,
  lineAway: 9,
  discShare: 0.4,
  pixelsForOne: /** @type {Record<string, number>} */ ({ area: 28, disc: 11.2, line: 40 }),
};
/** So many of the worst-placed labels get a second chance, if they have lost this much. */
const SECOND_CHANCES = { labels: 10, loss: 2, margin: 8 };

/** A label that wants a place. It keeps what it has worked out, for as long as its space holds the same. */
export class Label {
  /** @param {Ground} ground @param {Space} space @param {Setting[]} settings @param {Claim} claim */
  constructor(ground, space, settings, claim) {
    this.ground = ground;
    this.space = space;
    this.settings = settings;
    this.claim = claim;
    this.points = pointsIn(ground, space)
      .map((point) => ({ point, cost: offCentre(ground, space, point) }))
      .sort((one, other) => one.cost - other.cost);
    /** @type {Map<Setting, Spot[]>} The spots priced so far, in the order of the points. */
    this.spots = new Map(settings.map((setting) => [setting, []]));
  }

  /** @param {Setting} setting @param {Point} point @param {number} least @returns {Spot} */
  priced(setting, [x, y], least) {
    const { ground, space } = this;
    if (space.form === "line") return { setting, x, y, cost: least, spills: false };
    const spills = setting.items.some(
      (item) => ground.spaceAt(x + item.x + item.width / 2, y + item.y + item.height / 2) !== space,
    );
    const cost = least + this.trespass(setting, x, y) * (space.form === "disc" ? COSTS.discShare : 1);
    return { setting, x, y, cost: cost + (spills ? COSTS.spilling : 0), spills };
  }

  /** The cost of lying on other spaces, or off the map. @param {Setting} setting @param {number} x @param {number} y */
  trespass({ rows }, x, y) {
    let cost = 0;
    for (const row of rows) {
      for (let across = 0; across <= 4; across++) {
        for (let down = 0; down <= 1; down++) {
          const under = this.ground.spaceAt(
            x + row.x + (row.width * across) / 4,
            y + row.y + row.height * down,
          );
          if (under !== this.space) cost += COSTS.on[under?.form ?? "nothing"];
        }
      }
    }
    return cost / (10 * rows.length);
  }

  /** The cheapest spot that is free. @param {(spot: Spot) => boolean} isFree */
  best(isFree) {
    /** @type {Spot | undefined} */
    let best;
    for (const [setting, spots] of this.spots) {
      for (let index = 0; index < this.points.length; index++) {
        const { point, cost } = this.points[index];
        if (best && setting.penalty + cost >= best.cost) break;
        spots[index] ??= this.priced(setting, point, setting.penalty + cost);
        if ((!best || spots[index].cost < best.cost) && isFree(spots[index])) best = spots[index];
      }
    }
    return best ?? (this.claim === "optional" ? undefined : this.away(isFree));
  }

  /** With no room at home, it stands as near as it can, in its smallest form. @param {(spot: Spot) => boolean} isFree */
  away(isFree) {
    const setting = this.settings.reduce((one, other) =>
      other.width * other.height < one.width * one.height ? other : one,
    );
    const [centreX, centreY] = this.space.centre;
    const least = setting.penalty + (this.space.form === "line" ? COSTS.lineAway : COSTS.away);
    /** @type {Spot | undefined} */
    let best;
    for (let reach = 12; reach < 600 && (!best || least + reach / 4 < best.cost); reach += 7) {
      for (let turn = 0; turn < 2 * Math.PI; turn += 9 / reach) {
        const [x, y] = [centreX + reach * Math.cos(turn), centreY + reach * Math.sin(turn)];
        const spot = { setting, x, y, cost: least + reach / 4, spills: true };
        if (!isFree(spot)) continue;
        spot.cost += this.trespass(setting, x, y) / 3;
        if (!best || spot.cost < best.cost) best = spot;
      }
    }
    return best;
  }
}

/** What it costs to stand away from the centre. @param {Ground} ground @param {Space} space @param {Point} point */
const offCentre = (ground, space, point) =>
  distance(point, space.centre) / ground.scale.y / COSTS.pixelsForOne[space.form];

/** Where the centre of a space's label may be. @param {Ground} ground @param {Space} space @returns {Point[]} */
function pointsIn(ground, space) {
  /** @type {Point[]} */
  const points = [];
  if (space.form === "line") {
    for (const [index, to] of space.points.slice(1).entries()) {
      const from = space.points[index];
      const steps = Math.ceil(distance(from, to) / 4);
      for (let step = 0; step < steps; step++) {
        points.push([
          from[0] + ((to[0] - from[0]) * step) / steps,
          from[1] + ((to[1] - from[1]) * step) / steps,
        ]);
      }
    }
    // At a junction or in a City, it would not be clear which line is meant.
    const ends = [space.points[0], space.points[space.points.length - 1]].map((centre) => ({
      centre,
      radius: 0,
    }));
    const unclear = [...ground.inForm("disc"), ...ends];
    const clear = [space.centre, ...points].filter((point) =>
      unclear.every((disc) => distance(point, disc.centre) > disc.radius + 7),
    );
    return clear.length ? clear : [space.centre];
  }
  const { left, top, right, bottom } = extentOf(space);
  const step = Math.max(3, Math.sqrt(((right - left) * (bottom - top) * 0.6) / SPOTS_TRIED));
  const [centreX, centreY] = space.centre;
  for (let y = top + ((centreY - top) % (step * 0.7)); y < bottom; y += step * 0.7) {
    for (let x = left + ((centreX - left) % (step / 0.7)); x < right; x += step / 0.7) {
      if (ground.spaceAt(x, y) === space) points.push([x, y]);
    }
  }
  return points;
}

/** @param {Box} one @param {number} x @param {number} y @param {Box} other */
const meets = (one, x, y, other) =>
  x + one.x < other.x + other.width + CLEARANCE &&
  other.x < x + one.x + one.width + CLEARANCE &&
  y + one.y < other.y + other.height + CLEARANCE &&
  other.y < y + one.y + one.height + CLEARANCE;

/** @param {Spot} spot @returns {Box[]} */
export const boxesOf = ({ setting, x, y }) =>
  setting.rows.map((row) => ({ ...row, x: x + row.x, y: y + row.y }));

/** @param {Label[]} labels @param {Room} room @param {Box[]} taken This gains their boxes. */
function placeInTurn(labels, room, taken) {
  /** @param {Spot} spot @param {Box} bounds */
  const isFree = ({ setting: { width, height, rows }, x, y }, bounds) =>
    Math.abs(x - bounds.x - bounds.width / 2) + width / 2 + CLEARANCE <= bounds.width / 2 &&
    Math.abs(y - bounds.y - bounds.height / 2) + height / 2 + CLEARANCE <= bounds.height / 2 &&
    !taken.some(
      (box) =>
        Math.abs(box.y + box.height / 2 - y) < (box.height + height) / 2 + CLEARANCE &&
        Math.abs(box.x + box.width / 2 - x) < (box.width + width) / 2 + CLEARANCE &&
        rows.some((row) => meets(row, x, y, box)),
    );
  /** @type {Map<Label, Spot>} */
  const spots = new Map();
  for (const label of labels) {
    const bounds = room.boundsOf(label.space);
    const spot = label.best((spot) => isFree(spot, bounds));
    if (!spot) continue;
    spots.set(label, spot);
    taken.push(...boxesOf(spot));
  }
  return spots;
}

/**
 * Lifts a label and those in its way, and lets it choose first. That stands if they then cost less together.
 * @param {Label} label @param {Map<Label, Spot>} spots @param {Room} room
 */
function giveSecondChance(label, spots, room) {
  const wanted = label.best(() => true);
  if (!wanted) return;
  const [{ width, height }, margin] = [wanted.setting, SECOND_CHANCES.margin];
  const around = {
    x: -width / 2 - margin,
    y: -height / 2 - margin,
    width: width + 2 * margin,
    height: height + 2 * margin,
  };
  const isInTheWay = (/** @type {Spot} */ spot) =>
    boxesOf(spot).some((box) => meets(around, wanted.x, wanted.y, box));
  const lifted = [
    label,
    ...[...spots].filter(([other, spot]) => other !== label && isInTheWay(spot)).map(([other]) => other),
  ];
  const staying = [...spots]
    .filter(([other]) => !lifted.includes(other))
    .flatMap(([, spot]) => boxesOf(spot));
  const again = placeInTurn(lifted, room, [...room.obstacles, ...staying]);
  const costIn = (/** @type {Map<Label, Spot>} */ placed) =>
    lifted.reduce((sum, each) => sum + (placed.get(each)?.cost ?? Infinity), 0);
  if (costIn(again) < costIn(spots)) for (const [each, spot] of again) spots.set(each, spot);
}

/** The point of its space that a label should point to, if it does not stand there. @param {Label} label @param {Spot} spot @param {Box[]} taken */
function pointer(label, { x, y }, taken) {
  const [space, points] = [label.space, label.points.map(({ point }) => point)];
  if (points.some((point) => point[0] === x && point[1] === y)) return undefined;
  const dot = { x: -1, y: -1, width: 2, height: 2 };
  /** @type {(point: Point) => number} */
  const badness = (point) =>
    distance(point, [x, y]) +
    distance(point, space.centre) / 2 +
    (taken.some((box) => meets(dot, ...point, box)) ? 200 : 0);
  return points.reduce(
    (best, point) => (badness(point) < badness(best) ? point : best),
    points[0] ?? space.centre,
  );
}

/**
 * Cities choose first, then areas from the smallest up, then lines.
 * @param {Label[]} labels @param {Room} room
 */
export function placeAll(labels, room) {
  /** @param {Label} label */
  const rank = ({ space, claim }) => {
    const { left, top, right, bottom } = extentOf(space);
    const turn = ["disc", "area", "line", "late", "optional"].indexOf(claim === "firm" ? space.form : claim);
    return turn * 1e7 + (right - left) * (bottom - top);
  };
  const order = labels
    .map((label) => ({ label, rank: rank(label) }))
    .sort((one, other) => one.rank - other.rank);
  const spots = placeInTurn(
    order.map(({ label }) => label),
    room,
    [...room.obstacles],
  );
  const losses = [...spots].map(([label, spot]) => ({
    label,
    loss: spot.cost - (label.best(() => true)?.cost ?? 0),
  }));
  const worst = losses
    .filter(({ loss }) => loss > SECOND_CHANCES.loss)
    .sort((one, other) => other.loss - one.loss);
  for (const { label } of worst.slice(0, SECOND_CHANCES.labels)) giveSecondChance(label, spots, room);
  const taken = [...room.obstacles, ...[...spots.values()].flatMap(boxesOf)];
  return new Map(
    [...spots].map(([label, spot]) => [label.space.id, { ...spot, pointsTo: pointer(label, spot, taken) }]),
  );
}
