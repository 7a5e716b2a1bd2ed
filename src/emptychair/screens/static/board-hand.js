// Pieces in the hand: where they may go and at what cost, and the move that puts them down.
// A screen offers moves with the script `#routes` and the form `#straight`. Pieces picked up are the form `#hand`.
import { $, $$, one } from "./dom.js";

/**
 * @typedef {Record<string, number>} Amounts
 * @typedef {{origin: string, amounts: Amounts}} Hand
 * @typedef {{pool: Amounts, most: number, reach: number}} Way
 * @typedef {{origins: Record<string, {usual: Amounts, ways: Way[]}>, reach: Record<string, string>[], looks: Record<string, string>}} Routes
 */

/** @returns {Routes} */
const routes = () => JSON.parse($("script#routes")?.text ?? '{"origins": {}, "reach": []}');

/** What the sheet says is picked up. @returns {Hand | null} */
export function held() {
  if (!$("#hand")) return null;
  const counts = $$("input:checked", one("#hand")).map(({ name, value }) => [
    name.replace("amount.", ""),
    Number(value),
  ]);
  return { origin: one("input[name=from]", one("#hand")).value, amounts: Object.fromEntries(counts) };
}

/** What a drag from a place picks up, if anything there may move. @param {string} origin @param {string} [piece] @returns {Hand | null} */
export function grabbed(origin, piece = "") {
  const [hand, from] = [held(), routes().origins[origin]];
  if (!from) return null;
  if (hand?.origin === origin && (!piece || hand.amounts[piece])) return hand;
  const way = from.ways.find((way) => piece in way.pool);
  if (piece && !way) return null;
  return { origin, amounts: way ? { [piece]: Math.min(way.most, way.pool[piece]) } : from.usual };
}

/** The places to which every piece in a hand may go, each with its cost. @param {Hand} hand */
export function destinations({ origin, amounts }) {
  const { origins, reach } = routes();
  const ways = origins[origin].ways.filter((way) => Object.keys(way.pool).some((id) => amounts[id]));
  const [first = {}, ...others] = ways.map((way) => reach[way.reach]);
  return Object.fromEntries(
    Object.entries(first).filter(([id]) => id !== origin && others.every((costs) => id in costs)),
  );
}

/** @param {Hand} hand */
export function sceneOf(hand) {
  const costs = destinations(hand);
  return { lit: [hand.origin], legal: Object.keys(costs), costs, fades: true };
}

/** @param {Hand} hand @param {string} destination */
export function putDown({ origin, amounts }, destination) {
  const counts = Object.entries(amounts).map(([id, number]) => [`amount.${id}`, `${number}`]);
  const value = `${new URLSearchParams([["from", origin], ["to", destination], ...counts])}`;
  const form = one("form#straight");
  form.requestSubmit(
    form.appendChild(Object.assign(document.createElement("button"), { name: "with", value })),
  );
}

/** @param {string} piece */
export const lookOf = (piece) => routes().looks[piece];
