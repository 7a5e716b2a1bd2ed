// Helpers for a page whose contents are replaced: listeners go on the document.

/**
 * The type of what a selector finds. Start the selector with a tag, as in "input#awake", to get that tag's type.
 * @template {string} Selector
 * @typedef {{[Tag in keyof Tags as Selector extends Tag | `${Tag}${"#" | "." | "[" | ":"}${string}` ? "tag" : never]: Tags[Tag]} extends {tag: infer Kind extends Element} ? Kind : HTMLElement} Found
 */
/** @typedef {HTMLElementTagNameMap & Pick<SVGElementTagNameMap, "svg" | "g" | "path" | "text" | "use">} Tags */

/**
 * The first match, or null.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {ParentNode} within
 * @returns {Found<Selector> | null}
 */
export const $ = (selector, within = document) => within.querySelector(selector);

/**
 * Every match.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {ParentNode} within
 */
export const $$ = (selector, within = document) =>
  /** @type {Found<Selector>[]} */ ([...within.querySelectorAll(selector)]);

/**
 * The first match, where the screen is sure to have one.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {ParentNode} within
 */
export function one(selector, within = document) {
  const found = $(selector, within);
  if (!found) throw new Error(`the screen has no ${selector}`);
  return found;
}

/**
 * The nearest match at or above the element that an event happened on, or null.
 * @template {string} Selector
 * @param {Event} event
 * @param {Selector} selector
 * @returns {Found<Selector> | null}
 */
export const targetOf = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/**
 * Handles an event on whatever matches, now or on a later screen.
 * @template {keyof DocumentEventMap} Type
 * @template {string} Selector
 * @param {Type} type
 * @param {Selector} selector
 * @param {(target: Found<Selector>, event: DocumentEventMap[Type]) => unknown} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = targetOf(event, selector);
    if (target) handle(target, event);
  });
}

let fading = 0;

/**
 * Shows a message for long enough to read it.
 * @param {string} message
 */
export function say(message = "") {
  one("#toast").textContent = message;
  clearTimeout(fading);
  if (message) fading = setTimeout(() => say(""), 4000 + 60 * message.length);
}

on("click", "#toast", () => say(""));
