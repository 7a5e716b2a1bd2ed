// Draws an arrow from every City to every area, and asks the browser which ground lies under each tip.
async () => {
  const { showScene } = await import("/static/board.js");
  await document.fonts.ready;
  const idsOf = (form) => [...document.querySelectorAll(`.ground.${form}`)].map((part) => part.dataset.space);
  const arrows = idsOf("disc").flatMap((from) => idsOf("area").map((to) => ({ from, to })));
  showScene({ arrows, zooms: false });
  const paths = [...document.querySelectorAll(".arrow path")];
  const astray = arrows.filter(({ to }, index) => {
    const length = Number(paths[index].getAttribute("d").match(/L([\d.]+) 0L/)[1]);
    const tip = new DOMPoint(length, 0).matrixTransform(paths[index].transform.baseVal.consolidate().matrix);
    return !document.querySelector(`.ground[data-space="${to}"] .fill`).isPointInFill(tip);
  });
  return [paths.length, astray];
};
