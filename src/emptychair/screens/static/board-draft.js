// The board editor: what is entered outlasts a reload, and a trip to another screen.
import { $, on } from "./dom.js";
import { showAddress } from "./transport.js";

const FORM = "form#correction[data-draft]";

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
  sessionStorage.setItem(keyOf(form), address);
  return address;
}

function prepare() {
  const form = $(FORM);
  if (savedKey && !form) sessionStorage.removeItem(savedKey);
  savedKey = "";
  if (!form) return;
  const [resume, kept] = [$("a#resume"), sessionStorage.getItem(keyOf(form))];
  if (resume && kept) {
    resume.href = `${kept}&${resume.dataset.also}`;
    setTimeout(() => resume.click());
  } else if (!resume) keep(form);
}

on("input", FORM, (form) => showAddress(keep(form), { isNew: false }));
on("submit", FORM, (form) => {
  savedKey = keyOf(form);
});
on("click", "a", (link) => {
  const form = $(FORM);
  savedKey = form && link.id === "cancel" ? keyOf(form) : "";
});
document.addEventListener("shown", prepare);
prepare();
