// The board's editors: what is entered outlasts a closed tab, and a trip to another screen.
import { shownBoard, showScene } from "./board.js";
import { $, $$, on, one } from "./dom.js";
import { showAddress } from "./transport.js";

const FORM = "form[data-draft]";

let savedKey = "";

/** @param {HTMLFormElement} form */
const keyOf = (form) => `board ${form.getAttribute("action")} ${form.dataset.draft}`;

/**
 * The editor fills itself in from its address, so the address is the draft.
 * @param {HTMLFormElement} form
 */
function keep(form) {
  const query = new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]));
  const address = `${form.getAttribute("action")}?${query}`;
  localStorage.setItem(keyOf(form), address);
  return address;
}

/**
 * The map shows a space's pieces as they are tapped in.
 * @param {HTMLFormElement} form
 */
function drawSpace(form) {
  const [board, space] = [shownBoard(), form.dataset.at ?? ""];
  if (!board) return;
  const number = (/** @type {HTMLElement} */ row) => Number(one("input:checked", row).value);
  const stacks = $$("[data-look]", form)
    .filter(number)
    .map((row) => {
      const { counts, look = "", side } = row.dataset;
      return { look, count: number(row), ...(side ? { id: counts, side } : {}) };
    });
  const support = $$("[data-counts=support]", form).map(number)[0] ?? 0;
  showScene({ ...board.pageScene, holds: { [space]: { ...board.held[space], stacks, support } } });
}

function prepare() {
  for (const row of $$(".tray-row > div")) {
    const chosen = $(":checked", row)?.parentElement;
    if (chosen) row.scrollLeft = chosen.offsetLeft + 2 * chosen.offsetWidth - row.clientWidth;
  }
  const form = $(FORM);
  if (savedKey && !form) localStorage.removeItem(savedKey);
  savedKey = "";
  if (!form) return;
  const [resume, kept] = [$("a#resume"), localStorage.getItem(keyOf(form))];
  if (resume && kept) {
    resume.href = `${kept}&${resume.dataset.also}`;
    setTimeout(() => resume.click());
  } else if (!resume) keep(form);
}

on("input", FORM, (form) => showAddress(keep(form), { isNew: false }));
on("input", "form[data-at]", drawSpace);
on("submit", FORM, (form) => {
  savedKey = keyOf(form);
});
on("click", "a", (link) => {
  const form = $(FORM);
  savedKey = form && link.id === "cancel" ? keyOf(form) : "";
});
document.addEventListener("shown", prepare);
prepare();
