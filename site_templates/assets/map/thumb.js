/** Zooming with one finger, as on a phone's own maps: tap twice, or tap, then press and slide. */

const SECOND_TAP_MS = 350;
const SAME_SPOT = 32; // pixels
const SLIDE_TO_DOUBLE = 90; // pixels
const SLOP = 6; // a second tap that slides less than this is a double tap

/**
 * Call it before the canvas's other listeners are added, which then see nothing of a second tap.
 * @param {HTMLCanvasElement} canvas
 * @param {(factor: number, x: number, y: number) => void} zoomBy
 */
export function listenToThumb(canvas, zoomBy) {
  /** @type {PointerEvent | undefined} the last press, while it may still be a first tap */
  let first;
  /** @type {{press: PointerEvent, y: number, travelled: number} | undefined} */
  let second;
  let tappedAt = -Infinity;

  /** @param {PointerEvent} event */
  const isNearFirst = (event) =>
    first !== undefined && Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < SAME_SPOT;

  canvas.addEventListener("pointerdown", (event) => {
    if (event.pointerType !== "touch") return;
    if (event.isPrimary && event.timeStamp - tappedAt < SECOND_TAP_MS && isNearFirst(event)) {
      second = { press: event, y: event.clientY, travelled: 0 };
      event.stopImmediatePropagation();
    }
    first = event.isPrimary && !second ? event : undefined;
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerId !== second?.press.pointerId) return;
    event.stopImmediatePropagation();
    zoomBy(2 ** ((event.clientY - second.y) / SLIDE_TO_DOUBLE), second.press.offsetX, second.press.offsetY);
    second.travelled += Math.abs(event.clientY - second.y);
    second.y = event.clientY;
  });
  canvas.addEventListener("pointerup", (event) => {
    tappedAt = isNearFirst(event) ? event.timeStamp : -Infinity;
    if (event.pointerId !== second?.press.pointerId) return;
    if (second.travelled < SLOP) zoomBy(2, event.offsetX, event.offsetY);
    second = undefined;
  });
  canvas.addEventListener("pointercancel", () => (second = undefined));
  // Some browsers follow a double tap with a double click, which would zoom again.
  canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
}
