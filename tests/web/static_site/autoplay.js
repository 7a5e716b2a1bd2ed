// Plays from inside the page, for browsers that are about to be killed or that Playwright cannot drive.
// Each call makes one move, and resolves to false once the game is over.
async function autoplay() {
  /** @type {(selector: string) => HTMLElement | null} */
  const $ = (selector) => document.querySelector(selector);
  const settled = async () => {
    while (document.body.ariaBusy) await new Promise((resolve) => setTimeout(resolve, 2));
  };
  await settled();
  if ($(".result")) return false;
  if ($(".amounts") && !$("[data-take]")) {
    let left = Number($(".amounts")?.dataset.most);
    for (const row of document.querySelectorAll(".amounts .counted")) {
      const numbers = row.querySelectorAll("input");
      const number = Math.min(left, numbers.length - 1);
      numbers[number].click();
      left -= number;
    }
  }
  /** @type {NodeListOf<HTMLElement>} */
  const offered = document.querySelectorAll(
    `button:is([form=answer], #answer *, #sheet *):not([type=button], [hidden], :disabled),
    #app:has(#hand, #routes) .label.legal, #app:not(:has(#sheet, #places)) .label.legal`,
  );
  const done = $("button[value=done]:not([type=button])");
  (
    $("#go") ??
    $("[data-take]") ??
    $("#confirm") ??
    done ??
    offered[Number($("#app")?.dataset.revision) % offered.length]
  ).dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  await new Promise((resolve) => setTimeout(resolve));
  await settled();
  return true;
}

Object.assign(window, { autoplay });
