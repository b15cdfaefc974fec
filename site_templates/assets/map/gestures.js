/** Mouse, touch and keyboard on the map's canvas. */

export const ZOOM_STEP = 1.6;
const KEY_PAN = 60;
// A press that moves less than this is a click. A finger also aims less well than a mouse.
const SLOP = 6;
const REACH = { mouse: 12, touch: 24 };

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./view.js").View} view
 * @param {{hover(row?: number): void, select(row?: number): void, step(by: number): void, open(): void}} on
 */
export function listen(canvas, view, on) {
  /** @type {Map<number, {x: number, y: number}>} the pointers that are down */
  const down = new Map();
  let travelled = 0;

  const place = (event) => ({ x: event.offsetX, y: event.offsetY });
  const rowUnder = (event) => view.nearest(event.offsetX, event.offsetY, REACH[event.pointerType] ?? REACH.touch);

  /** The middle of the fingers, and how far apart the first two are. */
  function grip() {
    const [a, b = a] = down.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, place(event));
    travelled = down.size > 1 ? Infinity : 0;
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!down.has(event.pointerId)) return on.hover(rowUnder(event));
    const before = grip();
    down.set(event.pointerId, place(event));
    const after = grip();
    travelled += Math.hypot(after.x - before.x, after.y - before.y);
    on.hover();
    view.pan(after.x - before.x, after.y - before.y);
    if (before.spread && after.spread) view.zoomBy(after.spread / before.spread, after.x, after.y);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (down.delete(event.pointerId) && travelled < SLOP) on.select(rowUnder(event));
  });
  canvas.addEventListener("pointercancel", (event) => down.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () => on.hover());
  canvas.addEventListener("dblclick", (event) => view.zoomBy(ZOOM_STEP, event.offsetX, event.offsetY));

  canvas.addEventListener(
    "wheel",
    (event) => {
      // With nothing left to zoom out of, the wheel scrolls the page as usual.
      if (event.deltaY > 0 && view.zoom === 1 && !event.ctrlKey) return;
      event.preventDefault();
      // A pinch on a trackpad comes as small steps with the control key.
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
      on.hover();
      view.zoomBy(2 ** (-pixels / 300), event.offsetX, event.offsetY);
    },
    { passive: false },
  );

  const keys = new Map([
    ["ArrowLeft", () => view.pan(KEY_PAN, 0)],
    ["ArrowRight", () => view.pan(-KEY_PAN, 0)],
    ["ArrowUp", () => view.pan(0, KEY_PAN)],
    ["ArrowDown", () => view.pan(0, -KEY_PAN)],
    ["+", () => view.zoomBy(ZOOM_STEP)],
    ["=", () => view.zoomBy(ZOOM_STEP)],
    ["-", () => view.zoomBy(1 / ZOOM_STEP)],
    ["0", () => view.reset()],
    ["n", () => on.step(1)],
    ["p", () => on.step(-1)],
    ["Enter", () => on.open()],
    ["Escape", () => on.select()],
  ]);
  canvas.addEventListener("keydown", (event) => {
    const action = keys.get(event.key) ?? keys.get(event.key.toLowerCase());
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}
