// A space's label is its name plate and its pieces. Each can be set out in several ways, from full to brief.
import { escaped } from "./board-ground.js";
import { heap, numbered, numberedDisc } from "./pieces.js";

/**
 * @typedef {import("./board-ground.js").Space} Space
 * @typedef {{id?: string, look: string, count: number, side?: string}} Stack A marker has no id and no side.
 * @typedef {{stacks: Stack[], support: number, control: string, words: string}} Held
 * @typedef {{cost?: string, note?: string, isOffered?: boolean}} Tags
 * @typedef {{width: number, height: number, markup: string, kind: string, piece?: string, look?: string}} Item
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {object} Setting One way to set a label out, about its centre.
 * @property {(Box & {item: Item})[]} items
 * @property {Box[]} rows
 * @property {number} width
 * @property {number} height
 * @property {number} size How much its items are enlarged.
 * @property {number} penalty How much less well it reads than the best.
 */

const GAP = 1.5;
/** How much less well a label reads with a side's kinds of piece counted together. */
const MIXED_PENALTY = 9;
const LONE_NAME_MARGIN = 10;
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** @param {string} text @param {number} size */
function widthOf(text, size, weight = 600) {
  ruler.font = `${weight} ${size}px Barlow, "Arial Narrow", sans-serif`;
  return Math.ceil(ruler.measureText(text).width);
}

/** @param {number} x @param {number} y @param {string} words @param {number} size */
const text = (x, y, words, size) => `<text x="${x}" y="${y}" font-size="${size}">${escaped(words)}</text>`;

/** Triangles that point up for Support and down for Opposition. @param {number} support @param {number} x @param {number} middle */
function arrows(support, x, middle) {
  const rise = 6.5 * Math.sign(support);
  const each = Array.from(
    { length: Math.abs(support) },
    (_, index) => `M${x + index * 7.5} ${middle + rise / 2}h7l-3.5 ${-rise}z`,
  );
  return support ? `<path class="arrows" d="${each.join("")}"/>` : "";
}

/** @param {Space} space @param {Held} held @param {string} name @param {boolean} isBrief @returns {Item} */
function plate({ worth }, { support, control }, name, isBrief) {
  const [size, height, margin] = isBrief ? [11.5, 14, 3] : [13.5, 17, 4.5];
  const [baseline, arrowsWidth] = [height / 2 + size * 0.35, support ? Math.abs(support) * 7.5 + 1.5 : 0];
  const leaning = support > 0 ? "for" : support < 0 ? "against" : "neutral";
  let [markup, left] = ["", 0];
  if (!isBrief && worth) {
    const number = widthOf(worth, size, 700);
    left = number + arrowsWidth + 9;
    markup = `<g class="worth ${leaning}"><rect width="${left - 1}" height="${height}" rx="3.5"/>${text(4, baseline, worth, size)}${arrows(support, number + 5.5, height / 2)}</g>`;
  }
  const words = widthOf(name, size);
  const width = words + 2 * margin + (isBrief ? arrowsWidth : 0) + (control === "flag" ? 5 : 0);
  const back =
    control === "flag"
      ? `<path class="back" d="M${left} 0h${width}l-5 ${height / 2}l5 ${height / 2}h${-width}z"/>`
      : `<rect class="back" x="${left}" width="${width}" height="${height}" rx="3.5"/>`;
  const style = control || "open";
  const marks = isBrief ? arrows(support, margin + words + 2, height / 2) : "";
  markup += `<g class="name ${style} ${leaning}">${back}${text(left + margin, baseline, name, size)}${marks}</g>`;
  return { width: left + width, height, markup, kind: "title" };
}

/** @returns {Item} */
const dot = () => ({
  width: 10,
  height: 10,
  kind: "title",
  markup: '<g class="diamond"><path d="M0 5L5 0L10 5L5 10z"/></g>',
});

/** The sign on a line, with its value. @param {string} worth @returns {Item} */
function diamond(worth) {
  const half = 9.5;
  const sign = `<path d="M0 ${half}L${half} 0L${2 * half} ${half}L${half} ${2 * half}z"/>`;
  const markup = `<g class="diamond">${sign}${text(half, half * 1.42, worth, half * 1.2)}</g>`;
  return { width: 2 * half, height: 2 * half, markup, kind: "title" };
}

/** A cost or a note. A cost in figures has a coin. @param {string} words @param {string} kind @param {boolean} isBrief @returns {Item} */
function tag(words, kind, isBrief) {
  const [size, height] = isBrief ? [12, 15] : [15, 20];
  const hasCoin = kind === "cost" && /^\d+$/.test(words);
  const start = hasCoin ? height - 1 : height / 3;
  const width = start + widthOf(words, size, 700) + height / 3;
  const coin = hasCoin ? `<circle cx="${height / 2}" cy="${height / 2}" r="${height * 0.26}"/>` : "";
  const back = `<rect width="${width}" height="${height}" rx="${height / 2}"/>`;
  return { width, height, kind, markup: back + coin + text(start, height / 2 + size * 0.35, words, size) };
}

/** @param {Stack} stack @param {number} mostRows @returns {Item} */
function whole({ id, look, count }, mostRows) {
  return { ...heap(look, count, { mostRows }), kind: "pile", piece: id };
}

/** A stack as one numbered piece. @param {Stack} stack @returns {Item} */
function brief({ look, count, side }) {
  if (look.startsWith("disc")) return { ...numberedDisc(look, count), kind: "pile", look };
  if (side && !look.startsWith("pawn")) return { ...numbered(look, count), kind: "pile", look };
  return shrunk({ ...(count > 1 ? numbered(look, count) : heap(look, 1)), kind: "pile" }, 0.84);
}

/**
 * The stacks, with one mixed stack for each side that has several kinds of cube and cylinder.
 * Discs, markers and a figure that stands for one person keep their own shapes.
 * @param {Stack[]} stacks @returns {Stack[]}
 */
function mixed(stacks) {
  const forces = stacks.filter((stack) => stack.side && /^(cube|cylinder) /.test(stack.look));
  return stacks.flatMap((stack) => {
    const own = forces.filter((other) => other.side === stack.side);
    if (own.length < 2 || !own.includes(stack)) return [stack];
    const count = own.reduce((sum, other) => sum + other.count, 0);
    return stack === own[0] ? [{ look: `mixed ${stack.side}`, count, side: stack.side }] : [];
  });
}

/** @param {Item[]} row */
const lengthOf = (row) => row.reduce((sum, item) => sum + item.width + GAP, -GAP);

/** In their order, in rows that are as even as can be. @param {Item[]} items @param {number} count */
function wrapped(items, count) {
  for (let most = lengthOf(items) / count; ; most += 3) {
    /** @type {Item[][]} */
    const rows = [];
    for (const item of items) {
      const last = rows.at(-1);
      if (last && lengthOf([...last, item]) <= most) last.push(item);
      else rows.push([item]);
    }
    if (rows.length <= count) return rows;
  }
}

/** @param {Item[][]} lines @param {number} size @param {number} penalty @returns {Setting} */
function setOut(lines, size, penalty) {
  const heights = lines.map((line) => Math.max(...line.map((item) => item.height)) * size);
  const height = heights.reduce((sum, each) => sum + each + 1, -1);
  /** @type {Setting} */
  const setting = {
    items: [],
    rows: [],
    width: Math.max(...lines.map(lengthOf)) * size,
    height,
    size,
    penalty,
  };
  let y = -height / 2;
  for (const [index, line] of lines.entries()) {
    let x = (-lengthOf(line) * size) / 2;
    setting.rows.push({ x, y, width: -2 * x, height: heights[index] });
    for (const item of line) {
      const spare = heights[index] - item.height * size;
      const box = {
        x,
        y: y + (item.kind === "pile" ? spare : spare / 2),
        width: item.width * size,
        height: item.height * size,
      };
      setting.items.push({ ...box, item });
      x += (item.width + GAP) * size;
    }
    y += heights[index] + 1;
  }
  return setting;
}

/** A name with no pieces keeps clear of its neighbours', which would be read as its own. @param {Setting} setting */
function apart(setting) {
  const width = setting.width + 2 * LONE_NAME_MARGIN;
  return { ...setting, width, rows: [{ ...setting.rows[0], x: -width / 2, width }] };
}

/**
 * The ways to set out a label, best first.
 * @param {Space} space @param {Held} held @param {Tags} tags
 * @param {number} size How large the pieces should be drawn, or 0 for the brief form alone.
 */
export function settingsOf(space, held, tags, size) {
  /** @type {Setting[]} */
  const settings = [];
  /** @type {(title: Item, piles: Item[], isBrief: boolean, size: number, penalty: number) => void} */
  const add = (title, piles, isBrief, size, penalty) => {
    const items = [...piles];
    if (tags.cost) items.push(tag(tags.cost, "cost", isBrief));
    if (tags.note) items.push(tag(tags.note, "note", isBrief));
    const inOneRow = space.form === "line" || !items.length ? 0 : 2.5;
    if (!items.length && space.form !== "line") settings.push(apart(setOut([[title]], size, penalty - 2)));
    if (items.length <= 4 || space.form === "line")
      settings.push(setOut([[title, ...items]], size, penalty + inOneRow));
    for (let rows = 1; rows <= Math.min(items.length, isBrief ? 2 : 4); rows++) {
      const lines =
        space.form === "line" ? wrapped([title, ...items], rows + 1) : [[title], ...wrapped(items, rows)];
      settings.push(setOut(lines, size, penalty + (space.form === "disc" ? 1.1 : 0.6) * (rows - 1)));
    }
  };
  /** @type {(name: string, isBrief: boolean) => Item} */
  const titled = (name, isBrief) =>
    space.form === "line" ? diamond(space.worth) : plate(space, held, name, isBrief);
  const [name, shortName] = space.names;
  if (size) {
    const piles = held.stacks.map((stack) => whole(stack, 4));
    const smaller = piles.map((pile) => shrunk(pile, 0.82));
    add(titled(name, false), piles, false, size, 0);
    if (piles.length) add(titled(name, false), smaller, false, Math.min(size, 0.95), 3);
  }
  /** @type {(stacks: Stack[], penalty: number) => void} */
  const addBrief = (stacks, penalty) => {
    const forces = stacks.map(brief);
    if (size) add(titled(name, false), forces, false, Math.min(size, 1), penalty - 2);
    const smaller = (/** @type {number} */ by) => forces.map((force) => shrunk(force, by));
    if (space.form === "line") {
      // From afar, a line's pieces matter more than its value, and an empty line needs only a dot to tap.
      const [first = dot(), ...rest] = smaller(0.8);
      add(first, rest, true, 1, penalty);
    } else {
      add(titled(name, true), forces, true, 1, penalty);
      if (shortName) add(titled(shortName, true), forces, true, 1, penalty + 2);
      if (forces.length) add(titled(shortName ?? name, true), smaller(0.86), true, 1, penalty + 2.5);
      if (forces.length > 1) add(titled(shortName ?? name, true), smaller(0.76), true, 1, penalty + 6);
    }
  };
  const [fewer, penalty] = [mixed(held.stacks), size ? 11 : 0];
  addBrief(held.stacks, penalty);
  if (fewer.length < held.stacks.length) addBrief(fewer, penalty + MIXED_PENALTY);
  return settings.sort((one, other) => one.penalty - other.penalty);
}

/** @param {Item} item @param {number} by @returns {Item} */
const shrunk = (item, by) => ({
  ...item,
  width: item.width * by,
  height: item.height * by,
  markup: `<g transform="scale(${by})">${item.markup}</g>`,
});

/** @param {Box} box */
const rectangle = ({ x, y, width, height }, margin = 0) =>
  `x="${(x - margin).toFixed(1)}" y="${(y - margin).toFixed(1)}" width="${(width + 2 * margin).toFixed(1)}" height="${(height + 2 * margin).toFixed(1)}"`;

/** A tray under the rows, in the space's own colour, holds together a label that its space cannot. @param {Setting} setting @param {boolean} hasTray */
export function labelMarkup({ rows, items, size }, hasTray) {
  /** @type {(name: string, margin: number) => string} */
  const backs = (name, margin) =>
    rows.map((row) => `<rect class="${name}" ${rectangle(row, margin)} rx="6"/>`).join("");
  const drawn = items.map(({ x, y, item }) => {
    const piece = item.piece ? ` data-piece="${escaped(item.piece)}"` : "";
    const look = item.look ? ` data-look="${escaped(item.look)}"` : "";
    return `<g class="item ${item.kind}"${piece}${look} transform="translate(${x.toFixed(1)} ${y.toFixed(1)}) scale(${size})">${item.markup}</g>`;
  });
  return (hasTray ? backs("tray-rim", 2.3) + backs("tray", 1.5) : backs("reach", 1)) + drawn.join("");
}
