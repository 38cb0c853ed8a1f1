// Draws the axis and the lanes. Whatever the number of changes, a lane takes a few strokes a pixel.
import { grouped, shortened } from "./dom.js";

/** @typedef {import("./model.js").Signal} DrawnSignal */
/** The positions in sight: span of them, from start. Each step is one wide. @typedef {{start: number, span: number}} View */

const fontSize = 11;
/** Of a pixel with several changes in it. */
const crowdedOpacity = 0.4;

/** A canvas, cleared, with the colours of the day and a scale from positions to pixels. */
class Sheet {
  /** @param {HTMLCanvasElement} canvas @param {View} view */
  constructor(canvas, view) {
    this.view = view;
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    this.style = getComputedStyle(canvas);
    canvas.width = Math.round(this.width * devicePixelRatio);
    canvas.height = Math.round(this.height * devicePixelRatio);
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.pen.font = `${fontSize}px ${this.token("mono")}`;
    this.pen.textBaseline = "middle";
  }

  /** @param {string} name */
  token(name) {
    return this.style.getPropertyValue(`--${name}`);
  }

  /** @param {number} position */
  x(position) {
    return Math.max(0, Math.min(this.width, ((position - this.view.start) / this.view.span) * this.width));
  }

  /**
   * Calls visit for each stretch of pixels, with the changes from..to (inclusive) that begin in its first pixel.
   * The last of them holds for the rest of it.
   * @param {DrawnSignal} signal
   * @param {(left: number, right: number, from: number, to: number) => void} visit
   */
  stretches({ changes }, visit) {
    const { start, span } = this.view;
    const { positions } = changes;
    for (let from = Math.max(0, changes.find(start)); from < positions.length && positions[from] < start + span; ) {
      const left = Math.floor(this.x(positions[from]));
      const to = Math.max(from, changes.find(Math.ceil(start + ((left + 1) / this.width) * span) - 1));
      visit(left, Math.max(left + 1, Math.floor(this.x(positions[to + 1] ?? Infinity))), from, to);
      from = to + 1;
    }
  }

  /** Writes as much of a text as fits. @param {string} text @param {number} left @param {number} right */
  caption(text, left, right) {
    const room = Math.floor((right - left - 10) / (fontSize * 0.61));
    if (room < Math.min(text.length, 6)) return;
    this.pen.fillStyle = this.token("ink");
    this.pen.fillText(text.length > room ? shortened(text, room - 1) : text, left + 6, this.height / 2 + 0.5, right - left - 8);
  }
}

/** Returns the round positions in sight, far enough apart for their labels. @param {Sheet} sheet */
function ticks({ view: { start, span }, width }) {
  const least = Math.max(1, (span * 90) / Math.max(1, width));
  const power = 10 ** Math.floor(Math.log10(least));
  const gap = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const positions = [];
  for (let position = Math.ceil(start / gap) * gap; position < start + span; position += gap) positions.push(position);
  return positions;
}

/** @param {HTMLCanvasElement} canvas @param {View} view @param {Float64Array} indexes */
export function drawAxis(canvas, view, indexes) {
  const sheet = new Sheet(canvas, view);
  const { pen } = sheet;
  pen.fillStyle = sheet.token("faint");
  for (const position of ticks(sheet)) {
    const x = Math.floor(sheet.x(position));
    const text = grouped(indexes[position]);
    pen.fillRect(x, sheet.height - 7, 1, 7);
    if (x + 4 + pen.measureText(text).width <= sheet.width) pen.fillText(text, x + 4, sheet.height / 2);
  }
}

/**
 * @param {HTMLCanvasElement} canvas @param {View} view @param {DrawnSignal} signal
 * @returns {number[]} The values at the top and the bottom of a plot that has a scale.
 */
export function drawLane(canvas, view, signal) {
  const sheet = new Sheet(canvas, view);
  sheet.pen.fillStyle = sheet.token("rule");
  sheet.pen.globalAlpha = 0.55;
  for (const position of ticks(sheet)) sheet.pen.fillRect(Math.floor(sheet.x(position)), 0, 1, sheet.height);
  sheet.pen.globalAlpha = 1;
  if (signal.kind === "number" || signal.kind === "boolean") return drawPlot(sheet, signal);
  (signal.kind === "memory" ? drawWrites : drawBands)(sheet, signal);
  return [];
}

/** Draws a staircase. Each pixel spans the least and the greatest value in it, so that no spike is lost. @param {Sheet} sheet @param {DrawnSignal} signal */
function drawPlot(sheet, signal) {
  /** @type {{left: number, right: number, low: number, high: number, from: number, to: number}[]} */
  const stairs = [];
  let [least, most] = signal.kind === "boolean" ? [0, 1] : [Infinity, -Infinity];
  sheet.stretches(signal, (left, right, from, to) => {
    let [low, high] = [Infinity, -Infinity];
    for (let i = left > 0 ? Math.max(0, from - 1) : from; i <= to; i++) {
      const value = signal.numberOf(i);
      if (value < low) low = value;
      if (value > high) high = value;
    }
    [least, most] = [Math.min(least, low), Math.max(most, high)];
    stairs.push({ left, right, low, high, from, to });
  });
  const { pen, height } = sheet;
  const [top, bottom] = [8, height - 8];
  // Halves keep the difference of two huge doubles finite.
  const y = (/** @type {number} */ value) => Math.round(most > least ? bottom - ((value / 2 - least / 2) / (most / 2 - least / 2)) * (bottom - top) : height / 2);
  const [line, wash] = (signal.role === "state" ? ["accent", "wash"] : ["input", "input-wash"]).map((name) => sheet.token(name));
  for (const { left, right, low, high, from, to } of stairs) {
    const value = signal.numberOf(to);
    const crowded = right - left === 1 && to > from && y(low) - y(high) > 8;
    if (Number.isNaN(value)) {
      drawBand(sheet, signal.textOf(to), left, right, sheet.token("rule"));
    } else if (!crowded) {
      pen.fillStyle = wash;
      pen.fillRect(left, y(value), right - left, bottom - y(value));
      pen.fillStyle = line;
      pen.fillRect(left, y(value) - 0.5, right - left, 1.5);
    }
    pen.fillStyle = line;
    pen.globalAlpha = crowded ? crowdedOpacity : 1;
    if (low < high) pen.fillRect(left, y(high) - 0.5, 1, y(low) - y(high) + 1.5);
    pen.globalAlpha = 1;
  }
  return signal.kind === "number" && least < most ? [most, least] : [];
}

/** @param {Sheet} sheet @param {string | null} text @param {number} left @param {number} right @param {string} colour */
function drawBand(sheet, text, left, right, colour) {
  if (text === null) return;
  const { pen } = sheet;
  const roomy = right - left > 5;
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(left, sheet.height / 2 - 11, right - left - (roomy ? 1 : 0), 22, roomy ? 3 : 0);
  pen.fill();
  sheet.caption(text, left, right);
}

/** Draws each value as a coloured band, and a pixel with several in grey. @param {Sheet} sheet @param {DrawnSignal} signal */
function drawBands(sheet, signal) {
  const tint = sheet.token("tint");
  const grey = sheet.token("crowded");
  sheet.stretches(signal, (left, right, from, to) => {
    const colour = `oklch(${tint} ${(255 + signal.shadeOf(to) * 137.5) % 360})`; // the golden angle keeps hues apart
    drawBand(sheet, signal.textOf(to), left, right, colour);
    if (to > from) drawBand(sheet, "", left, left + 1, grey);
  });
}

/** Marks each write to a memory. @param {Sheet} sheet @param {DrawnSignal} signal */
function drawWrites(sheet, signal) {
  const colour = sheet.token("accent");
  sheet.stretches(signal, (left, right, from, to) => {
    if (signal.changes.positions[to] < Math.max(1, Math.floor(sheet.view.start))) return;
    sheet.pen.fillStyle = colour;
    sheet.pen.globalAlpha = right - left === 1 ? crowdedOpacity : 1;
    sheet.pen.fillRect(left, 9, right - left > 3 ? 2 : 1, sheet.height - 18);
    if (right - left > 30) sheet.caption(to > from ? `${to - from + 1} writes` : (signal.textOf(to) ?? ""), left + 1, right);
  });
}
