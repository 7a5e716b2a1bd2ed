// Draws the arrow of a move, from a point in one space to a point in another.
import { distance, escaped, extentOf } from "./board-ground.js";
import { boxesOf } from "./board-placing.js";

/**
 * @typedef {import("./board-ground.js").Ground} Ground
 * @typedef {import("./board-ground.js").Point} Point
 * @typedef {import("./board-labels.js").Box} Box
 * @typedef {import("./board-placing.js").Spot} Spot
 */

const STEP = 3;
/** How far inside its space an arrow should end. A narrow space gets the next. */
const DEPTHS = [7, 3];

/** The edge of a label, on the way to another. @param {Spot} spot @param {Spot} other @returns {Point} */
function edgeOf({ x, y, setting: { width, height } }, other) {
  const [across, down] = [other.x - x, other.y - y];
  const share = Math.min(0.36, 1 / Math.hypot(across / (width / 2 + 3), down / (height / 2 + 3)));
  return [x + across * share, y + down * share];
}

/**
 * The nearest point that is well inside a space and under no label. A label may reach into a neighbour.
 * @param {Ground} ground @param {string} id @param {Point} wanted @param {Box[]} covered @returns {Point}
 */
function inside(ground, id, wanted, covered) {
  const space = ground.byId.get(id);
  if (space?.form !== "area") return wanted;
  const { left, top, right, bottom } = extentOf(space);
  /** @type {Point[]} */
  const points = [];
  for (let y = top; y < bottom; y += STEP) {
    for (let x = left; x < right; x += STEP) if (ground.spaceAt(x, y) === space) points.push([x, y]);
  }
  points.sort((one, other) => distance(one, wanted) - distance(other, wanted));
  /** @type {(point: Point) => boolean} */
  const isCovered = ([x, y]) =>
    covered.some((box) => x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height);
  /** @type {(point: Point, depth: number) => boolean} */
  const isDeep = ([x, y], depth) =>
    [-depth, depth].every((dx) => [-depth, depth].every((dy) => ground.spaceAt(x + dx, y + dy) === space));
  for (const depth of DEPTHS) {
    const found = points.find((point) => isDeep(point, depth) && !isCovered(point));
    if (found) return found;
  }
  return points.find((point) => isDeep(point, STEP)) ?? space.centre;
}

/**
 * Where the arrow between two spaces starts and ends, if both have a label.
 * @param {Ground} ground @param {Map<string, Spot>} spots @param {string} from @param {string} to
 * @returns {[Point, Point] | undefined}
 */
export function endsOf(ground, spots, from, to) {
  const [start, end] = [spots.get(from), spots.get(to)];
  if (!start || !end) return undefined;
  const covered = [...spots.values()].flatMap(boxesOf);
  return [
    inside(ground, from, start.pointsTo ?? edgeOf(start, end), covered),
    inside(ground, to, end.pointsTo ?? edgeOf(end, start), covered),
  ];
}

/** A curved arrow that grows from its tail. @param {Point} from @param {Point} to @param {string} [label] */
export function arrow(from, to, label) {
  const span = distance(from, to);
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const head = Math.min(15, span * 0.6);
  const [neck, middle, bend] = [span - head, (span - head) / 2, span / 9];
  const flare = Math.min(bend / 3, 3);
  const path = `M0 1.2Q${middle} ${bend + 3} ${neck} ${flare + 4}v5L${span} 0L${neck} ${flare - 9}v5Q${middle} ${bend - 3} 0 -1.2z`;
  const shaft = `<path transform="translate(${from[0]} ${from[1]}) rotate(${(angle * 180) / Math.PI})" d="${path}"/>`;
  if (!label) return shaft;
  const [x, y] = [from[0] + 6 * Math.cos(angle), from[1] + 6 * Math.sin(angle)];
  return `${shaft}<circle cx="${x}" cy="${y}" r="9"/><text x="${x}" y="${y + 4.5}">${escaped(label)}</text>`;
}
