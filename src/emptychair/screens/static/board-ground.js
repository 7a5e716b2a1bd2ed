// Draws the parts of the map that lie under the pieces, and says which space a point is in.

/**
 * @typedef {[number, number]} Point
 * @typedef {{form: string, centre: Point, points: string, radius: number, ground: string, names: string[], worth: string}} Shape
 * @typedef {object} Drawing The fields of core/drawing.py's Map.
 * @property {number[]} frame
 * @property {Record<string, Shape>} shapes
 * @property {number} stretch
 * @property {string[]} land
 * @property {[string, number, number, string][]} captions
 * @property {string[]} walls
 * @property {[string, string][]} links
 * @typedef {{x: number, y: number}} Scale Pixels for each of the map's units, across and down.
 * @typedef {Omit<Shape, "points"> & {id: string, points: Point[]}} Space A shape, in pixels.
 */

const CELL = 3;
const LEAST_RADIUS = 19;
const FINGER_RADIUS = 22;
const GLYPH_GAP = 74;
/** @type {Record<string, string>} */
const GLYPHS = {
  peaks: "m-9 4l5-8l4 6l3-4l5 6",
  palms: "m0 7q1-6 0-11m0 0q-4-3-7 1m7-1q4-3 7 1m-7-1q-2-4-5-4m5 4q2-4 5-4",
  reeds: "m-7 3h14m-11 0l-1-4m5 4v-6m4 6l1-4",
};
const PATTERNS = `<defs>
<pattern id="hatch" width="7" height="7" patternUnits="userSpaceOnUse"><path d="M-1 8L8-1M-1 1L1-1M6 8L8 6"/></pattern>
<pattern id="stipple" width="10" height="10" patternUnits="userSpaceOnUse"><path d="M2 2h1.3M7 7h1.3"/></pattern>
</defs>`;

/** @param {string} text */
export const escaped = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** @param {Point} one @param {Point} other */
export const distance = (one, other) => Math.sqrt((one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2);

/** @param {Point[]} points */
const written = (points) => points.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");

/** The map at one scale. It may be stretched, but a City stays round. */
export class Ground {
  /** @param {Drawing} drawing @param {Scale} scale */
  constructor(drawing, scale) {
    this.drawing = drawing;
    this.scale = scale;
    const [left, top, width, height] = drawing.frame;
    this.columns = Math.ceil(((left + width) * scale.x) / CELL) + 12;
    this.rows = Math.ceil(((top + height) * scale.y) / CELL) + 12;
    /** @type {Space[]} */
    this.spaces = Object.entries(drawing.shapes).map(([id, shape]) => ({
      ...shape,
      id,
      centre: this.inPixels(shape.centre),
      points: this.parsed(shape.points),
      radius: Math.max(LEAST_RADIUS, shape.radius * Math.sqrt(scale.x * scale.y)),
    }));
    this.byId = new Map(this.spaces.map((space) => [space.id, space]));
    /** For each cell, one more than the index of the space that shows there. */
    this.owners = new Uint8Array(this.columns * this.rows);
    for (const space of [...this.inForm("area"), ...this.inForm("disc")]) this.fill(space);
  }

  /** @param {Point} point @returns {Point} */
  inPixels([x, y]) {
    return [x * this.scale.x, y * this.scale.y];
  }

  /** @param {string} text */
  parsed(text) {
    const pairs = text.split(" ").filter(Boolean);
    return pairs.map((pair) => this.inPixels(/** @type {Point} */ (pair.split(",").map(Number))));
  }

  /** @param {string} form */
  inForm(form) {
    return this.spaces.filter((space) => space.form === form);
  }

  /** The area or disc that shows at a point, if any. @param {number} x @param {number} y @returns {Space | undefined} */
  spaceAt(x, y) {
    const [column, row] = [Math.floor(x / CELL), Math.floor(y / CELL)];
    if (column < 0 || column >= this.columns) return undefined;
    const owner = this.owners[row * this.columns + column];
    return owner ? this.spaces[owner - 1] : undefined;
  }

  /** @param {Space} space */
  fill(space) {
    const owner = this.spaces.indexOf(space) + 1;
    const { top, bottom } = extentOf(space);
    for (let row = Math.max(0, Math.floor(top / CELL)); row <= bottom / CELL && row < this.rows; row++) {
      const crossings = crossingsOf(space, (row + 0.5) * CELL).map(
        (x) => row * this.columns + Math.max(0, Math.min(this.columns, Math.round(x / CELL))),
      );
      for (let index = 1; index < crossings.length; index += 2) {
        this.owners.fill(owner, crossings[index - 1], crossings[index]);
      }
    }
  }

  markup() {
    const { land, captions, walls, links } = this.drawing;
    const areas = this.inForm("area");
    const insets = areas.filter((area) => area.ground.includes("inset"));
    const flat = areas.filter((area) => !insets.includes(area));
    const around = land.map((points) => `M${written(this.parsed(points))}z`).join("");
    const shores = around + flat.map((area) => `M${written(area.points)}z`).join("");
    const joins = links.map((pair) => `M${written(pair.map((id) => this.byId.get(id)?.centre ?? [0, 0]))}`);
    const walled = walls.map((points) => `M${written(this.parsed(points))}`).join("");
    const named = captions.map(([text, x, y, on]) => {
      const place = `x="${x * this.scale.x}" y="${y * this.scale.y}"`;
      return `<text class="caption on-${on}" ${place}>${escaped(text)}</text>`;
    });
    return [
      PATTERNS,
      `<path class="shallows" d="${shores}"/><path class="land" d="${around}"/>`,
      ...named,
      ...flat.map((area) => this.area(area)),
      `<path class="wall" d="${walled}"/><path class="wall-core" d="${walled}"/>`,
      ...this.inForm("line").map(line),
      `<path class="link" d="${joins.join("")}"/>`,
      ...insets.map((area) => this.area(area)),
      ...this.inForm("disc").map(disc),
      ...walls.map((points) => wallNote(this.parsed(points))),
    ].join("");
  }

  /** @param {Space} space */
  area(space) {
    const outline = `points="${written(space.points)}"`;
    const edge = `<polygon class="edge" points="${written(inset(space.points, 3.5))}"/>`;
    const parts = `<polygon class="fill" ${outline}/><polygon class="texture" ${outline}/>`;
    return group(space, `${parts}<path class="glyphs" d="${this.glyphs(space)}"/>${edge}`);
  }

  /** Faint signs of the terrain, scattered well inside a space. @param {Space} space */
  glyphs(space) {
    const glyph = GLYPHS[space.ground.split(" ").find((word) => word in GLYPHS) ?? ""];
    if (!glyph || this.scale.x < 0.6) return "";
    const { left, top, right, bottom } = extentOf(space);
    let path = "";
    for (let row = 0, y = top + 16; y < bottom; row++, y += GLYPH_GAP * 0.42) {
      for (let x = left + 16 + ((row * 47) % GLYPH_GAP); x < right; x += GLYPH_GAP * 1.25) {
        const isInside = [-13, 13].every((dx) =>
          [-12, 12].every((dy) => this.spaceAt(x + dx, y + dy) === space),
        );
        if (isInside) path += `M${Math.round(x)} ${Math.round(y)}${glyph}`;
      }
    }
    return path;
  }
}

/** @param {Space} space */
export function extentOf({ form, centre: [x, y], radius, points }) {
  if (form === "disc") return { left: x - radius, top: y - radius, right: x + radius, bottom: y + radius };
  const [xs, ys] = [points.map((point) => point[0]), points.map((point) => point[1])];
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

/** Where a level line enters and leaves a space, from left to right. @param {Space} space @param {number} y */
function crossingsOf({ form, centre, radius, points }, y) {
  if (form === "disc") {
    const half = Math.sqrt(radius ** 2 - (y - centre[1]) ** 2);
    return half > 0 ? [centre[0] - half, centre[0] + half] : [];
  }
  const crossings = [];
  for (let index = 0, last = points.length - 1; index < points.length; last = index++) {
    const [one, other] = [points[last], points[index]];
    if (one[1] > y === other[1] > y) continue;
    crossings.push(one[0] + ((y - one[1]) * (other[0] - one[0])) / (other[1] - one[1]));
  }
  return crossings.sort((one, other) => one - other);
}

/**
 * An outline that runs just inside a polygon. Clipping a stroke to the polygon is far slower to paint.
 * @param {Point[]} outline @param {number} depth @returns {Point[]}
 */
function inset(outline, depth) {
  const points = [outline[0]];
  for (const point of outline) {
    if (distance(point, points[points.length - 1]) > depth * 2 && distance(point, points[0]) > depth * 2)
      points.push(point);
  }
  const at = (/** @type {number} */ index) => points[(index + points.length) % points.length];
  const turn = Math.sign(
    points.reduce((sum, [x, y], index) => sum + x * at(index + 1)[1] - y * at(index + 1)[0], 0),
  );
  /** @type {(from: Point, to: Point) => Point} */
  const inward = (from, to) => [
    (turn * (from[1] - to[1])) / distance(from, to),
    (turn * (to[0] - from[0])) / distance(from, to),
  ];
  return points.map((point, index) => {
    const [before, after] = [inward(at(index - 1), point), inward(point, at(index + 1))];
    const reach = depth / Math.max(0.4, 1 + before[0] * after[0] + before[1] * after[1]);
    return [point[0] + reach * (before[0] + after[0]), point[1] + reach * (before[1] + after[1])];
  });
}

/** @param {Space} space @param {string} markup */
const group = (space, markup) =>
  `<g class="ground ${space.form} ${space.ground}" data-space="${escaped(space.id)}">${markup}</g>`;

/** Says what a wall means, under its middle. @param {Point[]} points */
function wallNote(points) {
  const [x, y] = points[Math.floor(points.length / 2)];
  return `<text class="wall-note" x="${x.toFixed(1)}" y="${(y + 14).toFixed(1)}">not adjacent</text>`;
}

/** @param {Space} space */
function line(space) {
  const points = written(space.points);
  const strokes = ["reach", "bed", "way"].map((name) => `<polyline class="${name}" points="${points}"/>`);
  return group(space, strokes.join(""));
}

/** @param {Space} space */
function disc(space) {
  const { centre, radius } = space;
  const radii = {
    reach: Math.max(FINGER_RADIUS, radius),
    rim: radius + 2,
    fill: radius,
    texture: radius,
    edge: radius + 2,
  };
  const circles = Object.entries(radii).map(
    ([name, size]) => `<circle class="${name}" cx="${centre[0]}" cy="${centre[1]}" r="${size}"/>`,
  );
  return group(space, circles.join(""));
}
