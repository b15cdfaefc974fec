/** Which part of the map is on screen. Map units come from analysis/atlas.py; screen units are CSS pixels. */

const MARGIN = 36;
const MAX_ZOOM = 60;

/** @typedef {{x: number[], y: number[]}} Points */

/** The middle and the sides of the box round some rows. */
function bounds({ x, y }, rows) {
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const row of rows) {
    [left, right] = [Math.min(left, x[row]), Math.max(right, x[row])];
    [top, bottom] = [Math.min(top, y[row]), Math.max(bottom, y[row])];
  }
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left || 1, height: bottom - top || 1 };
}

const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export class View {
  width = 1;
  height = 1;
  /** 1 shows the whole map. */
  zoom = 1;

  /** @param {Points} points @param {() => void} onChange */
  constructor(points, onChange) {
    this.points = points;
    this.onChange = onChange;
    this.whole = bounds(points, points.x.keys());
    this.x = this.whole.x;
    this.y = this.whole.y;
  }

  // The whole map is stretched to the canvas: only nearness means something on it, not its shape.
  get scaleX() {
    return (this.zoom * Math.max(1, this.width - 2 * MARGIN)) / this.whole.width;
  }

  get scaleY() {
    return (this.zoom * Math.max(1, this.height - 2 * MARGIN)) / this.whole.height;
  }

  screenX = (x) => (x - this.x) * this.scaleX + this.width / 2;
  screenY = (y) => (y - this.y) * this.scaleY + this.height / 2;

  /** Keeps the middle of the screen over the map, so that a reader cannot lose it. */
  moveTo(x, y, zoom = this.zoom) {
    const { whole } = this;
    this.zoom = clamp(zoom, 1, MAX_ZOOM);
    this.x = clamp(x, whole.x - whole.width / 2, whole.x + whole.width / 2);
    this.y = clamp(y, whole.y - whole.height / 2, whole.y + whole.height / 2);
    this.onChange();
  }

  pan(right, down) {
    this.moveTo(this.x - right / this.scaleX, this.y - down / this.scaleY);
  }

  /** What lies under the given place on screen stays there. */
  zoomBy(factor, atX = this.width / 2, atY = this.height / 2) {
    const zoom = clamp(this.zoom * factor, 1, MAX_ZOOM);
    const share = 1 - this.zoom / zoom;
    const x = this.x + (share * (atX - this.width / 2)) / this.scaleX;
    this.moveTo(x, this.y + (share * (atY - this.height / 2)) / this.scaleY, zoom);
  }

  /** Shows these rows as large as they fit, up to `mostZoom`. */
  frame(rows, mostZoom = MAX_ZOOM) {
    const box = bounds(this.points, rows);
    this.moveTo(box.x, box.y, Math.min(mostZoom, this.whole.width / box.width, this.whole.height / box.height));
  }

  reset() {
    this.moveTo(this.whole.x, this.whole.y, 1);
  }

  /** @returns {number | undefined} the row nearest to a place on screen, within `reach` pixels */
  nearest(atX, atY, reach, eligible = () => true) {
    const { x, y } = this.points;
    let [best, least] = [undefined, reach];
    for (let row = 0; row < x.length; row++) {
      const distance = Math.hypot(this.screenX(x[row]) - atX, this.screenY(y[row]) - atY);
      if (distance < least && eligible(row)) [best, least] = [row, distance];
    }
    return best;
  }
}
