/** Paints the map: a dot a paper, then as many names as fit without touching. */

/**
 * @typedef {{name: string, size: number, x: number, y: number}} Place
 * @typedef {object} Atlas the first five have one entry a paper
 * @property {string[]} ids
 * @property {string[]} titles
 * @property {number[]} x
 * @property {number[]} y
 * @property {number[]} region
 * @property {Place[]} regions
 * @property {Place[]} districts
 * @typedef {{matches?: Set<number>, selected?: number, hovered?: number}} Marks rows to stand out
 */

const DISTRICT_ZOOM = 2.2;
// Papers show their own titles once each has about this many square pixels to itself.
const ROOM_FOR_TITLE = 5000;
const TITLE_LETTERS = 34;
const LINE_HEIGHT = 1.25;
const TURN = 2 * Math.PI;

/** Hues a golden angle apart, so that no two of a few are alike. Legible on light and on dark. */
export const regionColour = (region) => `oklch(64% 0.14 ${(250 + region * 137.508) % 360})`;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Atlas} atlas
 * @param {import("./view.js").View} view
 * @returns {(marks: Marks) => void}
 */
export function painter(canvas, atlas, view) {
  const pen = canvas.getContext("2d");
  const rowsOf = atlas.regions.map(() => []);
  atlas.region.forEach((region, row) => rowsOf[region].push(row));
  const largestFirst = (places) => places.filter((place) => place.name).sort((a, b) => b.size - a.size);
  const [regions, districts] = [largestFirst(atlas.regions), largestFirst(atlas.districts)];
  const onScreen = (x, y) => x > -10 && y > -10 && x < view.width + 10 && y < view.height + 10;

  /** One path for all the dots of a colour: a fill for each dot is what would make this slow. */
  function dots(rows, radius) {
    pen.beginPath();
    for (const row of rows) {
      const [x, y] = [view.screenX(atlas.x[row]), view.screenY(atlas.y[row])];
      if (!onScreen(x, y)) continue;
      pen.moveTo(x + radius, y);
      pen.arc(x, y, radius, 0, TURN);
    }
  }

  /** Writes `lines` round a place on screen, unless that would touch a box in `taken`. */
  function write(lines, x, y, size, taken) {
    if (!onScreen(x, y)) return;
    const width = Math.max(...lines.map((line) => pen.measureText(line).width)) + 8;
    const height = lines.length * size * LINE_HEIGHT + 2;
    x = Math.max(width / 2, Math.min(view.width - width / 2, x));
    const touches = (box) =>
      Math.abs(box.x - x) < (box.width + width) / 2 && Math.abs(box.y - y) < (box.height + height) / 2;
    if (taken.some(touches)) return;
    taken.push({ x, y, width, height });
    lines.forEach((line, number) => {
      const lineY = y + (number - (lines.length - 1) / 2) * size * LINE_HEIGHT;
      pen.strokeText(line, x, lineY);
      pen.fillText(line, x, lineY);
    });
  }

  function names(style, marks, radius, room) {
    const taken = [];
    const size = view.width < 500 ? 11.5 : 13;
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 4 });
    Object.assign(pen, { strokeStyle: style.backgroundColor, fillStyle: style.color });
    pen.font = `600 ${size}px ${style.fontFamily}`;
    for (const { name, x, y } of districts.length && view.zoom >= DISTRICT_ZOOM ? districts : regions) {
      write(name.split(/(?<=,) /), view.screenX(x), view.screenY(y), size, taken);
    }
    if (room < ROOM_FOR_TITLE) return;
    pen.font = `${size - 1}px ${style.fontFamily}`;
    pen.fillStyle = style.getPropertyValue("--pp-muted");
    for (const row of marks.matches ?? atlas.ids.keys()) {
      const [x, y] = [view.screenX(atlas.x[row]), view.screenY(atlas.y[row])];
      if (onScreen(x, y)) write([shorten(atlas.titles[row])], x, y + radius + size * 0.8, size - 1, taken);
    }
  }

  return (marks) => {
    const style = getComputedStyle(canvas);
    const room = (view.width * view.height * view.zoom ** 2) / atlas.ids.length;
    const radius = Math.min(7, Math.max(1.2, room ** 0.3 / 2));
    pen.setTransform(canvas.width / view.width, 0, 0, canvas.height / view.height, 0, 0);
    pen.clearRect(0, 0, view.width, view.height);
    pen.globalAlpha = marks.matches ? 0.2 : 0.85;
    rowsOf.forEach((rows, region) => {
      dots(rows, radius);
      pen.fillStyle = regionColour(region);
      pen.fill();
    });
    pen.globalAlpha = 1;
    dots(marks.matches ?? [], radius + 1.2);
    pen.fillStyle = style.getPropertyValue("--pp-accent");
    pen.fill();
    names(style, marks, radius, room);
    dots([marks.selected, marks.hovered].filter((row) => row !== undefined), radius + 4);
    Object.assign(pen, { strokeStyle: style.color, lineWidth: 2 });
    pen.stroke();
  };
}

function shorten(title) {
  const letters = [...title];
  return letters.length > TITLE_LETTERS ? `${letters.slice(0, TITLE_LETTERS - 1).join("").trimEnd()}…` : title;
}
