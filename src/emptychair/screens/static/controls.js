// Steppers, real dice, the card pad and greyed options.
import { $, $$, on, one, say } from "./dom.js";

const MATCHES_SHOWN = 6;

export function prepareControls() {
  tally();
  askWhoPlays();
}

on("change", "form#roll", (form) => {
  if ($$(":checked", form).length === $$("[role=radiogroup]", form).length) form.requestSubmit();
});

function askWhoPlays() {
  const isPlayed = (faction = "") => one(`input[name=players][value="${faction}"]`).checked;
  for (const pair of $$("[data-pair]")) pair.hidden = !pair.dataset.pair?.split(" ").every(isPlayed);
  for (const field of $$("[data-bot]")) field.hidden = isPlayed(field.dataset.bot);
}

on("change", "[name=players]", askWhoPlays);

on("click", "abbr", (term) => say(term.title));
on("click", "button[data-refused]", (button) => say(button.dataset.refused));

function tally() {
  const group = $(".amounts");
  if (!group) return;
  const total = $$("input:checked", group).reduce((sum, input) => sum + Number(input.value), 0);
  one("output", group).value = String(total);
  one("button#confirm").disabled = total < Number(group.dataset.least) || total > Number(group.dataset.most);
}

on("input", ".amounts", tally);

on("click", "[data-step]", (button) => {
  const input = one("input", button.parentNode ?? document);
  const wanted = Number(input.value) + Number(button.dataset.step);
  input.value = String(Math.max(Number(input.min), Math.min(Number(input.max), wanted)));
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

// All the pieces, or the most of one kind, is a whole answer.
on("click", "button[data-take]", ({ dataset: { take }, form }) => {
  for (const row of $$(".amounts .counted")) {
    const numbers = $$("input", row);
    const takesAll = !take || numbers[0].name === take;
    numbers[takesAll ? numbers.length - 1 : 0].checked = true;
  }
  tally();
  form?.requestSubmit();
});

/** @param {string} text */
const folded = (text) =>
  text
    .normalize("NFD")
    .toLowerCase()
    .replace(/[^a-z0-9]/g, "");

function search() {
  const wanted = folded(one("input#card-search").value).replace(/^0+/, "");
  const cards = $$("[data-card]");
  const fits = (card = "") =>
    /^\d+$/.test(wanted) ? card.startsWith(wanted) : folded(card).includes(wanted);
  const found = cards.filter((card) => wanted && fits(card.dataset.card));
  found.sort(
    (first, second) => parseInt(first.dataset.card ?? "", 10) - parseInt(second.dataset.card ?? "", 10),
  );
  for (const card of cards) {
    card.hidden = true;
    card.classList.remove("best");
  }
  for (const card of found.slice(0, MATCHES_SHOWN)) {
    card.hidden = false;
    one("#no-match").before(card);
  }
  found[0]?.classList.add("best");
  one("#no-match").hidden = found.length > 0;
  if (wanted) one("#no-match").textContent = "No card matches that.";
  one("button#take-card").disabled = !found.length;
}

const takeCard = () => $("[data-card].best")?.click();

on("input", "#card-search", search);
on("keydown", "#card-search", (_, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  takeCard();
});
on("click", "#take-card", takeCard);
on("click", "[data-key]", ({ dataset: { key } }) => {
  const input = one("input#card-search");
  input.value = key ? input.value + key : input.value.slice(0, -1);
  search();
});
