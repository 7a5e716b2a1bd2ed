// Searches as the player types.

import { $, on, one } from "./dom.js";
import { parse } from "./patch.js";
import { ask, showAddress } from "./transport.js";

const PAUSE_MS = 150;

let waiting = 0;

/** @param {HTMLInputElement} box */
async function searchFor(box) {
  const { form, value } = box;
  if (!form) return;
  const query = new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]));
  // If the server is out of reach, the Search button says so.
  const reply = await ask(`${form.getAttribute("action")}?${query}`).catch(() => null);
  if (!reply?.ok || !box.isConnected || box.value !== value) return;
  one("#found").replaceWith(one("#found", parse(reply.text)));
  showAddress(reply.address, { isNew: false });
}

on("input", "input#sought", (box) => {
  clearTimeout(waiting);
  waiting = setTimeout(() => box.isConnected && searchFor(box), PAUSE_MS);
});

// The page puts the focus on a new screen's heading just after this event.
document.addEventListener("shown", () => queueMicrotask(() => $("#sought[data-waits]")?.focus()));
