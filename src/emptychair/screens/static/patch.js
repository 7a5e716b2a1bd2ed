// Turns one screen into the next by changing only what differs. Parsing and laying out a whole map is slow.
import { $, $$, one } from "./dom.js";

// A part is a named element that fills one line of the page's source.
const PART = /\n<(\w+) data-part="([^"]+)"[^\n]*/g;

// Taking these off only to put them back would have the browser style the whole map twice.
const SET_BY_SCRIPT = ["style", "data-zoom", "data-detail"];

/** @type {Map<string, string>} */
let shownParts = new Map();

/**
 * A template parses faster than DOMParser, which sets up a whole document.
 * @param {string} text
 */
export const parse = (text) => Object.assign(document.createElement("template"), { innerHTML: text }).content;

/**
 * Shows a screen, and returns its title.
 * @param {string} text
 */
export function swap(text) {
  const parts = new Map();
  /** @type {(line: string, tag: string, name: string) => string} */
  const stub = (line, tag, name) => {
    parts.set(name, line);
    return line === shownParts.get(name) ? `\n<${tag} data-same="${name}"></${tag}>` : line;
  };
  const page = parse(text.replace(PART, stub));
  shownParts = parts;
  if ($("#map") && $("#map", page)) patch(one("#app"), one("#app", page));
  else one("#app").replaceWith(one("#app", page));
  for (const moved of $$("[data-same]")) moved.outerHTML = parts.get(moved.dataset.same).trim();
  return one("title", page).textContent;
}

/**
 * `main` is always new, so that nothing typed, ticked or scrolled carries over. What a script has drawn, in an
 * element marked `data-drawn`, is left to that script.
 * @param {ChildNode} old
 * @param {ChildNode} fresh
 */
function patch(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (!old.isEqualNode(fresh)) old.replaceWith(fresh);
    return;
  }
  if (old.hasAttribute("data-drawn") && fresh.hasAttribute("data-drawn")) return;
  const same = fresh.getAttribute("data-same");
  if (same && old.getAttribute("data-part") === same) return;
  if (same || old.nodeName !== fresh.nodeName || old.nodeName === "MAIN") return old.replaceWith(fresh);
  if (old.isEqualNode(fresh)) return;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !SET_BY_SCRIPT.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  for (const [index, node] of freshes.entries()) {
    if (index < olds.length) patch(olds[index], node);
    else old.append(node);
  }
  for (const node of olds.slice(freshes.length)) node.remove();
}
