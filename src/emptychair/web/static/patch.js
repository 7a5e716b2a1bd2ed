// Turns one screen into the next by changing only what differs. Parsing and laying out a whole map is slow.
import { $ } from "./dom.js";

const MAP_LINES = /( id="drawn">\n)([^]*?)(?=\n<\/svg>)/;
const UNCHANGED = "<!--unchanged-->";

let shownLines = [];

// A template parses faster than DOMParser, which sets up a whole document.
export const parse = (text) => Object.assign(document.createElement("template"), { innerHTML: text }).content;

/** Show a screen, and return its title. */
export function swap(text) {
  const lines = text.match(MAP_LINES)?.[2].split("\n") ?? [];
  const changed = lines.map((line, index) => (line === shownLines[index] ? UNCHANGED : line));
  const page = parse(text.replace(MAP_LINES, (_, start) => start + changed.join("\n")));
  shownLines = lines;
  if ($("#map") && $("#map", page)) patch($("#app"), $("#app", page));
  else $("#app").replaceWith($("#app", page));
  return $("title", page).textContent;
}

/** `main` is always new, so that nothing typed, ticked or scrolled carries over. */
function patch(old, fresh) {
  if (fresh.nodeType === Node.COMMENT_NODE) return;
  if (old.nodeName !== fresh.nodeName || old.nodeName === "MAIN") return old.replaceWith(fresh);
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) return old.replaceWith(fresh);
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "style") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  freshes.forEach((node, index) => (index < olds.length ? patch(olds[index], node) : old.append(node)));
  for (const node of olds.slice(freshes.length)) node.remove();
}
