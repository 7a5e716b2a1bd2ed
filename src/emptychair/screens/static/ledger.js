// The list of moves: its ticks, the way down a long list, and the small map that shows where a space lies.
import { $, $$, on, one, say } from "./dom.js";
import { ask } from "./transport.js";

/** Counts ticks made here, so that a poll that one has overtaken can be told. */
export const ticking = { sent: 0, saved: Promise.resolve() };

export function prepareLedger() {
  for (const list of $$("[data-ticks]")) {
    const ticked = JSON.parse(sessionStorage.getItem(list.dataset.ticks ?? "") ?? "[]");
    for (const box of $$("input", list)) box.checked = ticked.includes(box.value);
  }
  countLeft();
  // Under the map there is room for few lines, and the latest is the one to do.
  if ($(".map-first #panel > .checklist"))
    $$("#panel > .checklist > li").at(-1)?.scrollIntoView({ block: "nearest" });
  sizes.disconnect();
  if ($("#more-lines")) for (const part of $$("#panel, .batch")) sizes.observe(part);
}

/** @param {string[]} ids */
export function showTicks(ids) {
  for (const box of $$("input[data-line]")) box.checked = ids.includes(box.dataset.line ?? "");
  countLeft();
}

function countLeft() {
  const [left, done] = [":not(:checked)", ":checked"].map((state) => $$(`[data-line]${state}`).length);
  $("#left")?.replaceChildren(left && done ? `Go on, with ${left} still to do` : "✓ All moved");
}

on("change", "input[data-line]", (box) => {
  const address = `${one("#app").dataset.game}/tick`;
  const body = new URLSearchParams({ line: box.dataset.line ?? "", done: String(box.checked) });
  ticking.sent++;
  ticking.saved = ticking.saved
    .then(() => ask(address, { body }))
    .then(({ status, text }) => {
      if (status >= 500) say(text);
    })
    .catch(() => say("That tick could not be saved."));
  countLeft();
});

on("change", "[data-ticks]", (list) =>
  sessionStorage.setItem(
    list.dataset.ticks ?? "",
    JSON.stringify($$("input:checked", list).map((box) => box.value)),
  ),
);

on("click", "#matches", () => sessionStorage.clear());

/** The lines whose steps are not all in sight yet. */
function linesBelow() {
  const edge = one("#panel").getBoundingClientRect().bottom;
  return $$(".batch .checklist > li").filter(
    (line) => ($(".steps", line) ?? line).getBoundingClientRect().bottom > edge + 4,
  );
}

/**
 * The button that goes on is always in sight, so the one beside it says how much of the list is not. Once shown
 * it keeps its place, or a tap too many would land on its neighbour.
 */
function countBelow() {
  const button = $("button#more-lines");
  if (!button) return;
  const below = linesBelow().length;
  button.hidden &&= !below;
  button.disabled = !below;
  button.textContent = below ? `↓ ${below}\nmore` : "End";
}

const sizes = new ResizeObserver(countBelow);
document.addEventListener("scroll", countBelow, { capture: true, passive: true });

on("click", "#more-lines", () => {
  const [panel, [next]] = [one("#panel"), linesBelow()];
  const distance = next.getBoundingClientRect().top - panel.getBoundingClientRect().top - 6;
  // A line that is taller than the screen is at the top already.
  const top = distance > 20 ? distance : panel.clientHeight * 0.8;
  panel.scrollBy({ top, behavior: matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth" });
});

/** @typedef {{form: string, centre: number[], points: string, radius: number}} Shape */

/** @type {{text: string, frame: number[], shapes: Record<string, Shape>, ground: string} | undefined} */
let drawing;

/** @param {Shape} shape @param {string} part */
function outline({ form, centre: [x, y], points, radius }, part) {
  if (form === "disc") return `<circle part="${part}" cx="${x}" cy="${y}" r="${radius * 1.3}"/>`;
  return form === "line"
    ? `<polyline part="${part}-line" points="${points}"/>`
    : `<polygon part="${part}" points="${points}"/>`;
}

function theDrawing() {
  const text = $("#map-drawing")?.textContent;
  if (text && text !== drawing?.text) {
    const { frame, shapes } = JSON.parse(text);
    const areas = Object.values(shapes).filter((shape) => shape.form === "area");
    const ground = `<path part="ground" d="${areas.map((shape) => `M${shape.points}z`).join("")}"/>`;
    drawing = { text, frame, shapes, ground };
  }
  return text ? drawing : undefined;
}

class SpaceLocator extends HTMLElement {
  // The map's data stands later in the page, and may not be in place until the whole screen is.
  connectedCallback() {
    queueMicrotask(() => this.draw());
  }

  draw() {
    const map = theDrawing();
    if (!map || this.shadowRoot) return;
    const own = (this.getAttribute("spaces") ?? "").split(" ").flatMap((id) => map.shapes[id] ?? []);
    const markup = map.ground + own.map((shape) => outline(shape, "own")).join("");
    const size = `viewBox="${map.frame.join(" ")}" width="100%" height="100%"`;
    this.attachShadow({ mode: "open" }).innerHTML = `<svg ${size} aria-hidden="true">${markup}</svg>`;
  }
}

customElements.define("space-locator", SpaceLocator);
