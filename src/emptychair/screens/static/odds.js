// The odds are off until asked for. While they are on and in sight, they are fetched until they are final.
import { $$, on, one } from "./dom.js";
import { ask } from "./transport.js";

const POLL_MS = 400;

let shown = { game: "", revision: "", html: "", isFinal: false };
let isFetching = false;

const isOn = () => localStorage.odds === "on";

function draw() {
  const { game = "", revision = "" } = one("#app").dataset;
  for (const section of $$(".odds")) {
    const figures = one(".figures", section);
    one("button", section).textContent = isOn() ? "Hide odds" : "Show odds";
    // The last position's odds hold the place, so that the page does not jump after each tap.
    figures.innerHTML = isOn() && shown.game === game ? shown.html : "";
    figures.classList.toggle("stale", shown.revision !== revision);
  }
}

async function refresh() {
  const { game = "", revision = "" } = one("#app").dataset;
  const isInSight = !document.hidden && $$(".odds").some((section) => section.offsetParent);
  const isSettled = shown.isFinal && shown.game === game && shown.revision === revision;
  if (!isOn() || !isInSight || isSettled || isFetching || document.body.ariaBusy) return;
  isFetching = true;
  try {
    const { ok, text: html } = await ask(`${game}/odds`, { timeout: 5000 });
    if (!ok) return;
    shown = { game, revision, html, isFinal: html.includes('data-final="true"') };
    draw();
  } catch {
    // page.js says so when the app cannot be reached, and the next round tries again.
  } finally {
    isFetching = false;
  }
}

on("click", ".odds button", () => {
  if (isOn()) localStorage.removeItem("odds");
  else localStorage.odds = "on";
  draw();
  refresh();
});

document.addEventListener("shown", draw);
setInterval(refresh, POLL_MS);
draw();
