// Turns one screen into the next by changing only what differs. Laying out a whole new map is slow.

const SELDOM_EQUAL = new Set(["app", "map", "world"]);

/** `main` is always new, so that nothing typed, ticked or scrolled carries over. */
export function patch(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.nodeName === "MAIN") return old.replaceWith(fresh);
  if (!SELDOM_EQUAL.has(old.id || old.classList?.value) && old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) return old.replaceWith(fresh);
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  freshes.forEach((node, index) => (index < olds.length ? patch(olds[index], node) : old.append(node)));
  for (const node of olds.slice(freshes.length)) node.remove();
}
