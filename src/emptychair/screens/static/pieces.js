// Draws the wooden pieces. A look is a shape, a colour and any marks, as in "cylinder blue wave star".
// A page shows some with <piece-stack look="cube red" count="5">, which takes its size from the font.
import { parse } from "./patch.js";

/**
 * @typedef {object} Shape
 * @property {number} width
 * @property {number} height
 * @property {number} across
 * @property {number} up
 * @property {boolean} [isUpright]
 * @property {[number, number]} [figures] How far across and up a number on it stands.
 * @property {(colours: string[], marks: string[]) => string} body
 * @property {Record<string, (ink: string) => string>} marks
 * @typedef {{shape: Shape, colours: string[], marks: string[]}} Look
 */

/**
 * The top, the face, the shaded side, the outline, and a mark or number on the face.
 * @type {Record<string, string[]>}
 */
const COLOURS = {
  olive: ["#8ba03f", "#5f7424", "#435317", "#26300b", "#f4f8dc"],
  yellow: ["#ffe67d", "#f5c72e", "#cc9c12", "#5e4704", "#2e2200"],
  orange: ["#ffb067", "#f0832a", "#c05f12", "#5f2c05", "#4a2203"],
  red: ["#ee6a5c", "#cc332a", "#98211b", "#530f0b", "#fff"],
  blue: ["#5b97e6", "#2463b8", "#184788", "#0b2448", "#eef4ff"],
  cream: ["#fffdf6", "#eadfc6", "#c3b491", "#54492e", "#a82a22"],
  white: ["#fff", "#fff", "#d8dcd8", "#23282a", "#23282a"],
  ink: ["#6b777b", "#394346", "#23282a", "#101314", "#fff"],
};

/** @param {string} d @param {string} colour */
const fill = (d, colour) => `<path d="${d}" fill="${colour}"/>`;
/** @param {string} d @param {string} colour */
const line = (d, colour, width = 0.8) =>
  `<path d="${d}" fill="none" stroke="${colour}" stroke-width="${width}"/>`;
/** @param {string} d @param {string} colour @param {string} edge */
const solid = (d, colour, edge, width = 0.8) =>
  `<path d="${d}" fill="${colour}" stroke="${edge}" stroke-width="${width}"/>`;

/**
 * Each stands on the origin with its left foot. Its neighbour in a heap is `across` from it, or `up`.
 * @type {Record<string, Shape>}
 */
const SHAPES = {
  cube: {
    width: 15,
    height: 15,
    across: 11.6,
    up: 11.4,
    body: ([top, face, side, edge]) =>
      fill("M0 0V-11l4-4h11v11l-4 4Z", face) +
      fill("M0-11l4-4h11l-4 4Z", top) +
      fill("M11 0V-11l4-4v11Z", side) +
      line("M0 0V-11l4-4h11v11l-4 4Z", edge),
    marks: {
      chevron: (ink) => line("M2.8-4l2.7-3l2.7 3", ink, 1.2),
      band: (ink) => fill("M0-6.7h11v2.4H0Z", ink),
    },
  },
  cylinder: {
    width: 13,
    height: 21.5,
    across: 11.5,
    up: 9,
    isUpright: true,
    body: ([top, face, side, edge], marks) =>
      fill("M0-3V-15H13V-3L9.2 0H3.8Z", face) +
      fill("M9.2-15H13V-3L9.2 0Z", side) +
      solid(
        "M0-14.5V-18.5L3.8-21.5H9.2L13-18.5V-14.5L9.2-11.5H3.8Z",
        marks.includes("star") && top !== COLOURS.yellow[0] ? side : top,
        edge,
        0.5,
      ) +
      line("M0-3V-18.5L3.8-21.5H9.2L13-18.5V-3L9.2 0H3.8Z", edge),
    marks: {
      chevron: (ink) => line("M3.8-4l2.7-3l2.7 3", ink, 1.2),
      wave: (ink) => line("M0-8L3.8-5H9.2L13-8", ink, 1.3),
      star: (ink) => fill("M6.5-21.2l1.6 3.3 4 .2-3.1 2.3 1 3.4-3.5-1.8L3-12l1-3.4L.9-17.7l4-.2Z", ink),
    },
  },
  disc: {
    width: 22,
    height: 16.5,
    across: 0,
    up: 5,
    body: ([top, , side, edge]) =>
      solid("M0-10.5v4.5a11 6 0 0 0 22 0v-4.5Z", side, edge) +
      solid("M0-10.5a11 6 0 0 0 22 0a11 6 0 0 0-22 0", top, edge),
    marks: {
      chevron: (ink) => line("M7-9l4-3.5l4 3.5", ink, 1.4),
      wave: (ink) => line("M4.5-10.5a6.5 3.2 0 0 0 13 0a6.5 3.2 0 0 0-13 0", ink, 1.1),
      arch: () => solid("M5.5-8v-4a5.5 5 0 0 1 11 0v4Z", "#14181a", "#fff", 1.6),
    },
  },
  pawn: {
    width: 14,
    height: 27,
    across: 13,
    up: 9,
    isUpright: true,
    body: ([, face, , edge]) =>
      solid("M0 0c1-6 4-9 4.5-16h5c.5 7 3.5 10 4.5 16Z", face, edge, 1) +
      solid("M1.5-21a5.5 5.5 0 0 0 11 0a5.5 5.5 0 0 0-11 0", face, edge, 1),
    marks: {
      glasses: (ink) =>
        line(
          "M3-21a1.8 1.8 0 0 0 3.6 0a1.8 1.8 0 0 0-3.6 0M7.4-21a1.8 1.8 0 0 0 3.6 0a1.8 1.8 0 0 0-3.6 0",
          ink,
        ),
    },
  },
  placard: {
    width: 17,
    height: 24,
    across: 14,
    up: 9,
    isUpright: true,
    figures: [8.5, 12],
    body: ([, face, , edge]) => line("M8.5 0v-9", "#8a6a3c", 2) + solid("M0-24h17v15H0Z", face, edge, 1),
    marks: {
      shout: (ink) => line("M8.5-21.5v6.5m0 1.5v2", ink, 2),
      crescent: (ink) => fill("M10-21.5a5 5 0 1 0 3 7.8a4.2 4.2 0 0 1-3-7.8Z", ink),
    },
  },
  // A cube in front of a cylinder stands for pieces of several kinds.
  mixed: {
    width: 16.5,
    height: 19,
    across: 15,
    up: 9,
    body: (colours) =>
      placed(7.4, -4, SHAPES.cylinder.body(colours, []), 0.7) +
      placed(0, 0, SHAPES.cube.body(colours, []), 0.9),
    figures: [5, 1.2],
    marks: {},
  },
  counter: {
    width: 16,
    height: 17,
    across: 10,
    up: 9,
    isUpright: true,
    figures: [8, 4.6],
    body: ([, , side]) => solid("M0-9a8 8 0 0 0 16 0a8 8 0 0 0-16 0", side, "#fff", 1),
    marks: {
      bolt: () => fill("M9.5-15L4-8h3.3L6.5-3L12-10H8.7Z", "#fff"),
    },
  },
};

const COUNTED_FROM = 3;
/** @param {number} number */
const round = (number) => Math.round(number * 10) / 10;
/** @param {number} x @param {number} y @param {string} markup */
const placed = (x, y, markup, scale = 1) =>
  `<g transform="translate(${round(x)} ${round(y)}) scale(${scale.toFixed(2)})">${markup}</g>`;

/** @param {string} look @returns {Look} */
function parsed(look) {
  const [shape, colour, ...marks] = look.split(" ");
  return { shape: SHAPES[shape], colours: COLOURS[colour] ?? COLOURS.ink, marks };
}

/** @param {Look} look */
function piece({ shape, colours, marks }) {
  return shape.body(colours, marks) + marks.map((mark) => shape.marks[mark]?.(colours[4])).join("");
}

/**
 * How many pieces stand in each row of a heap, from the bottom.
 * @param {Shape} shape @param {number} count @param {number} mostRows @returns {number[]}
 */
function rowsOf(shape, count, mostRows) {
  if (!shape.across) return Array(count).fill(1);
  const squareRows = count < 3 ? 1 : Math.max(2, Math.round(Math.sqrt(count * 0.85)));
  const rows = shape.isUpright ? Math.ceil(Math.sqrt(count / 3)) : squareRows;
  const across = Math.ceil(count / Math.min(rows, mostRows));
  return Array.from({ length: Math.ceil(count / across) }, (_, row) =>
    Math.min(across, count - row * across),
  );
}

/** @param {number} width @param {number} height @param {string} markup */
const drawing = (width, height, markup) => ({
  width: Math.ceil(width + 1),
  height: Math.ceil(height + 1),
  markup: `<g transform="translate(.5 ${round(height + 0.5)})" stroke-linejoin="round" text-anchor="middle" font-weight="700">${markup}</g>`,
});

/**
 * Every piece of a heap. From three pieces on it has its count, unless `isBare`.
 * @param {string} look @param {number} count
 */
export function heap(look, count, { isBare = false, mostRows = 5 } = {}) {
  const parts = parsed(look);
  const { shape } = parts;
  const rows = rowsOf(shape, count, mostRows);
  const shift = (/** @type {number} */ row) =>
    shape.isUpright && row % 2 && rows[row] < rows[0] ? shape.across / 2 : 0;
  const drawnRows = rows.map((number, row) =>
    Array.from({ length: number }, (_, index) =>
      placed(index * shape.across + shift(row), -row * shape.up, piece(parts)),
    ).join(""),
  );
  // Upright pieces stand behind each other, and the rest lie on top.
  let markup = (shape.isUpright ? drawnRows.reverse() : drawnRows).join("");
  let width = shape.width + (rows[0] - 1) * shape.across;
  if (count >= COUNTED_FROM && !isBare) {
    const radius = count > 9 ? 9.5 : 7.5;
    const [x, y] = [width + radius - 7, -radius];
    markup += `<circle cx="${round(x)}" cy="${y}" r="${radius}" fill="#fff" stroke="#23282a" stroke-width=".9"/>`;
    markup += `<text x="${round(x)}" y="${y + 4.4}" font-size="12.5" fill="#14181a">${count}</text>`;
    width = x + radius;
  }
  return drawing(width, Math.max(shape.height + (rows.length - 1) * shape.up, count > 9 ? 19 : 0), markup);
}

/**
 * One piece that bears a number and grows with it, for a whole stack seen from afar.
 * It keeps only the marks that its colour does not imply.
 * @param {string} look @param {number} count
 */
export function numbered(look, count) {
  const { shape, colours, marks } = parsed(look);
  const growth = Math.min(0.62, 0.16 * Math.sqrt(count - 1)) + (count > 9 ? 0.1 : 0);
  const scale = shape.isUpright ? 0.88 + growth * 0.7 : 1.06 + growth * 0.85;
  const [across, up] = shape.figures ?? [shape.isUpright ? 6.3 : 5.5, 1.8];
  const size = (shape.isUpright ? 12.6 : 11) * (count > 9 ? 0.86 : 1);
  const place = `x="${round(across * scale)}" y="${round(-up * scale)}"`;
  const markup =
    placed(0, 0, piece({ shape, colours, marks: marks.filter((mark) => mark === "star") }), scale) +
    `<text ${place} font-size="${round(size * scale)}" fill="${colours[4]}">${count}</text>`;
  return drawing(shape.width * scale, shape.height * scale, markup);
}

/** Discs seen from afar: one, with the number of them if there are more. @param {string} look @param {number} count */
export function numberedDisc(look, count) {
  const { shape, colours, marks } = parsed(look);
  const isArched = marks.includes("arch");
  const scale = count > 1 ? 0.95 : 0.8;
  let markup = piece({ shape, colours, marks: count > 1 ? [] : marks });
  if (count > 1) {
    if (isArched) markup += solid("M4-2.5v-7a7 6.5 0 0 1 14 0v7Z", "#14181a", "#fff", 1.4);
    const rim = `stroke="${isArched ? "none" : colours[2]}" stroke-width="2" paint-order="stroke"`;
    markup += `<text x="11" y="-4" font-size="13" fill="${colours[4]}" ${rim}>${count}</text>`;
  }
  return drawing(shape.width * scale, shape.height * scale, placed(0, 0, markup, scale));
}

/** @type {Map<string, Node>} Every screen shows much the same heaps, and copying one is quicker than parsing it. */
const pictures = new Map();

/** @param {string} look @param {number} count @param {boolean} isBare @param {number} mostRows */
function pictureOf(look, count, isBare, mostRows) {
  const key = [look, count, isBare, mostRows].join();
  let picture = pictures.get(key);
  if (!picture) {
    const { width, height, markup } = heap(look, count, { isBare, mostRows });
    const size = `width="${width / 16}em" height="${height / 16}em" viewBox="0 0 ${width} ${height}"`;
    picture = parse(`<svg ${size} display="block" aria-hidden="true">${markup}</svg>`);
    pictures.set(key, picture);
  }
  return picture.cloneNode(true);
}

class PieceStack extends HTMLElement {
  static observedAttributes = ["look", "count", "bare", "rows"];

  root = this.attachShadow({ mode: "open" });

  connectedCallback() {
    const look = this.getAttribute("look") ?? "cube ink";
    const [count, rows] = [Number(this.getAttribute("count") ?? 1), Number(this.getAttribute("rows") ?? 5)];
    this.root.replaceChildren(pictureOf(look, count, this.hasAttribute("bare"), rows));
  }

  attributeChangedCallback() {
    if (this.root.firstChild) this.connectedCallback();
  }
}

customElements.define("piece-stack", PieceStack);
