// Draws each board in turn, and measures what the browser made of it. It takes nothing from the layout's own sums.
async (boards) => {
  const { prepareBoard } = await import("/static/board.js");
  await document.fonts.ready;
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const centreOf = (box) => [box.x + box.width / 2, box.y + box.height / 2];
  const overlap = (one, other) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > 0.5 &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 0.5;

  // A line of text is taller than its figures, which stand on the pieces in any case.
  const withoutFigures = new CSSStyleSheet();
  withoutFigures.replaceSync(".pile text, .diamond text, .worth text { display: none }");
  document.adoptedStyleSheets = [withoutFigures];
  const boxOf = (item) => item.getBoundingClientRect();
  let origin, discs;

  function isIn(id, [x, y]) {
    const ground = document.querySelector(`.ground[data-space="${id}"]`);
    const covers = (shape, dx, dy) => shape.isPointInFill(new DOMPoint(x + dx - origin.x, y + dy - origin.y));
    if (ground.matches(".line"))
      return ground.querySelector(".reach").isPointInStroke(new DOMPoint(x - origin.x, y - origin.y));
    const above = ground.matches(".disc") ? [] : discs;
    const withinABorder = [
      [0, 0],
      [2, 2],
      [2, -2],
      [-2, 2],
      [-2, -2],
    ];
    return withinABorder.some(
      (off) => covers(ground.querySelector(".fill"), ...off) && !above.some((disc) => covers(disc, ...off)),
    );
  }

  // From afar, each stack has its own shape and number, or is counted in its side's mixed stack.
  function* misread(id, piles, forces) {
    const shown = piles.map((pile) => `${pile.textContent || 1} ${pile.dataset.look}`);
    const [truth, mixed] = [[], new Map()];
    for (const { look, count, side } of forces.filter((stack) => !stack.look.startsWith("pawn"))) {
      const isMixed = !look.startsWith("disc") && piles.some((pile) => pile.dataset.look === `mixed ${side}`);
      if (isMixed) mixed.set(side, (mixed.get(side) ?? 0) + count);
      else truth.push(`${count} ${look}`);
    }
    for (const [side, count] of mixed) truth.push(`${count} mixed ${side}`);
    if (`${shown.sort()}` !== `${truth.sort()}`) yield `${id} shows ${shown} for ${truth}`;
  }

  function* faultsOf(wanted) {
    const world = document.querySelector(".world").getBoundingClientRect();
    [origin, discs] = [boxOf(document.querySelector(".sheet")), all(".ground.disc .fill")];
    const taken = all("#map .overlay").map((part) => ["the boxes or buttons", part.getBoundingClientRect()]);
    for (const label of all(".label")) {
      const id = label.dataset.space;
      const boxes = all(".item", label).map(boxOf);
      if (!label.matches(".line") && !label.querySelector(".name text")) yield `${id} has no name`;
      const forces = wanted[id].filter((stack) => stack.side);
      const [drawn, sides] = [all(".pile", label).length, new Set(forces.map((stack) => stack.side)).size];
      if (drawn < sides) yield `${id} shows ${drawn} stacks for ${sides} factions`;
      if (!label.querySelector("[data-piece]")) yield* misread(id, all("[data-look]", label), forces);
      for (const name of all(".name", label)) {
        const [text, plate] = [name.querySelector("text"), name.querySelector(".back")].map((part) =>
          part.getBoundingClientRect(),
        );
        if (text.left < plate.left || text.right > plate.right) yield `${id}'s name runs off its plate`;
      }
      for (const box of boxes) {
        if (
          box.left < world.left ||
          box.right > world.right ||
          box.top < world.top ||
          box.bottom > world.bottom
        )
          yield `${id} is clipped`;
        for (const [other, its] of taken) if (overlap(box, its)) yield `${id} covers ${other}`;
        taken.push([id, box]);
      }
      if (boxes.every((box) => isIn(id, centreOf(box)))) continue;
      const dot = document.querySelector(`.pointer[data-for="${id}"] circle`);
      const { e, f } = label.getScreenCTM();
      const anchor = dot ? centreOf(dot.getBoundingClientRect()) : [e, f];
      if (!label.querySelector(".tray") || !isIn(id, anchor))
        yield `${id} lies outside its space, with no pointer`;
    }
  }

  const faults = [];
  for (const [index, { markup, stacks }] of boards.entries()) {
    const fresh = Object.assign(document.createElement("template"), { innerHTML: markup }).content;
    for (const part of ["#map-held", ".trays"])
      document.querySelector(part).replaceWith(fresh.querySelector(part));
    prepareBoard();
    faults.push(...[...faultsOf(stacks)].map((fault) => `${index}: ${fault}`));
  }
  document.adoptedStyleSheets = [];
  return faults;
};
