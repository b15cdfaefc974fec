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
const NUDGES = [0, -0.25, 0.25, -0.5, 0.5, -0.75, 0.75, -1, 1, -1.25, 1.25];
const BELOW_OR_ABOVE = [1.1, -1.1];
const LINE_HEIGHT = 1.25;
const LEAST_ROUND = 2;
const TURN = 2 * Math.PI;

/**
 * A colour for each region, legible on light and on dark. Each takes the free hue least like its neighbours'.
 * @param {Place[]} regions
 */
export function regionColours(regions) {
  const free = new Set(regions.map((_, step) => (250 + (360 * step) / regions.length) % 360));
  const hues = [];
  for (const region of regions) {
    const likeness = (hue) =>
      hues.reduce((sum, other, number) => {
        const turn = 180 - Math.abs(180 - Math.abs(hue - other));
        return sum + 1 / (turn * Math.hypot(region.x - regions[number].x, region.y - regions[number].y) ** 2 + 1);
      }, 0);
    hues.push([...free].sort((a, b) => likeness(a) - likeness(b))[0]);
    free.delete(hues.at(-1));
  }
  return hues.map((hue) => `oklch(66% 0.14 ${hue})`);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Atlas} atlas
 * @param {import("./view.js").View} view
 * @returns {(marks: Marks) => void}
 */
export function painter(canvas, atlas, view) {
  const pen = canvas.getContext("2d");
  const colours = regionColours(atlas.regions);
  const rowsOf = atlas.regions.map(() => []);
  atlas.region.forEach((region, row) => rowsOf[region].push(row));
  const largestFirst = (places) => places.filter((place) => place.name).sort((a, b) => b.size - a.size);
  const [regions, districts] = [largestFirst(atlas.regions), largestFirst(atlas.districts)];
  const onScreen = (x, y) => x > -10 && y > -10 && x < view.width + 10 && y < view.height + 10;

  /** @returns {{row: number, x: number, y: number}[]} those of `rows` that are on screen */
  function visible(rows) {
    const all = Array.from(rows, (row) => ({ row, x: view.screenX(atlas.x[row]), y: view.screenY(atlas.y[row]) }));
    return all.filter(({ x, y }) => onScreen(x, y));
  }

  function circle({ x, y }, radius) {
    pen.beginPath();
    pen.arc(x, y, radius, 0, TURN);
  }

  /** Browsers draw many simple shapes faster than one path of many, and a tiny square passes for a disc. */
  function dots(rows, radius, colour) {
    pen.fillStyle = colour;
    for (const dot of visible(rows)) {
      if (radius < LEAST_ROUND) {
        pen.fillRect(dot.x - radius * 0.8, dot.y - radius * 0.8, radius * 1.6, radius * 1.6);
      } else {
        circle(dot, radius);
        pen.fill();
      }
    }
  }

  /**
   * Writes `lines` round a place on screen, moved down by the first of `nudges` (in heights) that clears `taken`.
   * @returns {{x: number, y: number, width: number, height: number} | undefined} the box it took
   */
  function write(lines, place, size, nudges, taken) {
    const width = Math.max(...lines.map((line) => pen.measureText(line).width)) + 8;
    const height = lines.length * size * LINE_HEIGHT + 2;
    const x = Math.max(width / 2, Math.min(view.width - width / 2, place.x));
    const inColumn = taken.filter((box) => Math.abs(box.x - x) < (box.width + width) / 2);
    const clearAt = (y) => inColumn.every((box) => Math.abs(box.y - y) > (box.height + height) / 2);
    const y = nudges.map((nudge) => place.y + nudge * height).find(clearAt);
    if (y === undefined) return undefined;
    lines.forEach((line, number) => {
      const lineY = y + (number - (lines.length - 1) / 2) * size * LINE_HEIGHT;
      pen.strokeText(line, x, lineY);
      pen.fillText(line, x, lineY);
    });
    return { x, y, width, height };
  }

  function names(style, marks, radius, room) {
    // Where dots are few enough to be told apart, names keep off them if they can.
    const spacious = room >= ROOM_FOR_TITLE;
    const side = 2 * radius - 4;
    const dotBoxes = spacious ? visible(atlas.ids.keys()).map((dot) => ({ ...dot, width: side, height: side })) : [];
    const written = [];
    const size = view.width < 500 ? 12 : 13;
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 4 });
    Object.assign(pen, { strokeStyle: style.backgroundColor, fillStyle: style.color });
    pen.font = `600 ${size}px ${style.fontFamily}`;
    for (const { name, x, y } of districts.length && view.zoom >= DISTRICT_ZOOM ? districts : regions) {
      const place = { x: view.screenX(x), y: view.screenY(y) };
      if (!onScreen(place.x, place.y)) continue;
      const clearOf = (taken) => write(wrap(name), place, size, NUDGES, taken);
      const box = (spacious && clearOf([...written, ...dotBoxes])) || clearOf(written);
      if (box) written.push(box);
    }
    if (!spacious) return;
    pen.font = `${size - 1}px ${style.fontFamily}`;
    pen.fillStyle = style.getPropertyValue("--pp-muted");
    for (const dot of visible(marks.matches ?? atlas.ids.keys())) {
      const box = write([shorten(atlas.titles[dot.row])], dot, size - 1, BELOW_OR_ABOVE, [...written, ...dotBoxes]);
      if (box) written.push(box);
    }
  }

  return (marks) => {
    const style = getComputedStyle(canvas);
    const room = (view.width * view.height * view.zoom ** 2) / atlas.ids.length;
    const radius = Math.min(7, Math.max(1.2, room ** 0.3 / 2));
    pen.setTransform(canvas.width / view.width, 0, 0, canvas.height / view.height, 0, 0);
    pen.clearRect(0, 0, view.width, view.height);
    pen.globalAlpha = marks.matches ? 0.2 : 0.85;
    rowsOf.forEach((rows, region) => dots(rows, radius, colours[region]));
    pen.globalAlpha = 1;
    dots(marks.matches ?? [], radius + 1.2, style.getPropertyValue("--pp-accent"));
    names(style, marks, radius, room);
    Object.assign(pen, { strokeStyle: style.color, lineWidth: 2 });
    for (const dot of visible([marks.selected, marks.hovered].filter((row) => row !== undefined))) {
      circle(dot, radius + 4);
      pen.stroke();
    }
  };
}

/** Two lines: one a phrase, or else the halves of a long phrase. */
function wrap(name) {
  if (name.includes(", ")) return name.replace(", ", ",\n").split("\n");
  const space = name.length > 18 ? name.indexOf(" ", name.length / 3) : -1;
  return space < 0 ? [name] : [name.slice(0, space), name.slice(space + 1)];
}

function shorten(title) {
  const letters = [...title];
  return letters.length > TITLE_LETTERS ? `${letters.slice(0, TITLE_LETTERS - 1).join("").trimEnd()}…` : title;
}
