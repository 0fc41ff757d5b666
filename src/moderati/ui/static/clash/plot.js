/** A tap on the close view of the table puts the chosen unit there; with none chosen, it chooses one. */
import { go, send } from "/static/live.js";

document.addEventListener("click", async (event) => {
  const map = event.target instanceof Element && event.target.closest("#plot svg");
  if (!(map instanceof SVGSVGElement)) return;
  const { unit, quarter, movable } = map.parentElement.dataset;
  const here = `?tab=score&quarter=${quarter}`;
  if (!unit) {
    const tapped = event.target.closest(".squad")?.dataset.unit;
    if (movable.split(" ").includes(tapped)) go(`${here}&unit=${tapped}`, { replace: true });
    return;
  }
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(map.getScreenCTM().inverse());
  const [width, depth] = [Number(map.dataset.width), Number(map.dataset.depth)];
  const spot = map.dataset.turned === "true" ? [width - x, y] : [x, depth - y];
  const at = spot.map((inches, axis) => Math.round(10 * Math.min(Math.max(inches, 0), axis ? depth : width)) / 10);
  const { ok } = await send("edit", { unit, set: { at } });
  if (ok) go(here, { replace: true }); // the next unit that is not on the map is chosen by itself
});
