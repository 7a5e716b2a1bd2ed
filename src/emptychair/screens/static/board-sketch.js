// The pack editor's map. A tap places a space or joins it to another, and the drawing follows the form.
import { prepareBoard, shownBoard } from "./board.js";
import { $, on, one } from "./dom.js";
import { parse } from "./patch.js";
import { ask } from "./transport.js";

let latest = 0;

async function redraw() {
  const [map, mine] = [one("#map"), ++latest];
  const fields = /** @type {string[][]} */ ([...new FormData(one("form.stack"))]);
  map.ariaBusy = "true";
  // Without the server there is nothing to draw, and saving will say so.
  const reply = await ask(map.dataset.sketch ?? "", { body: new URLSearchParams(fields) }).catch(() => null);
  if (mine !== latest || !map.isConnected) return;
  const fresh = reply && $("#sketch", parse(reply.text));
  if (fresh) one("#sketch").replaceWith(fresh);
  prepareBoard();
  map.ariaBusy = null;
}

/**
 * @param {string | undefined} space The space that was tapped, if it was not the sea.
 * @param {{x: number, y: number}} point In the window.
 */
export function tapSketch(space, point) {
  const spot = shownBoard()?.inUnits(point);
  if ($("[name=tap][value=place]:checked") && spot) {
    one("input[name=spot]").value = spot.map(Math.round).join(",");
    one("input[name=tap][value=join]").checked = true;
  } else {
    const box = $(`input[name=next_to][value="${CSS.escape(JSON.stringify(space ?? ""))}"]`);
    if (!box) return;
    box.checked = !box.checked;
  }
  redraw();
}

on("input", "main:has([data-sketch]) form.stack", redraw);
