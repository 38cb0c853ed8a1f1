// The lanes, their zoom and the cursor. Only lanes in sight are drawn, and moving the cursor draws none.
import { byId, clamp, element, grouped, rounded, shortened } from "./dom.js";
import { drawAxis, drawLane } from "./draw.js";

/** @typedef {{signal: import("./model.js").Signal, row: HTMLElement, now: HTMLElement, scale: HTMLElement, canvas: HTMLCanvasElement}} Lane */

const leastSpan = 4;

export class Timeline {
  axis = byId("axis", HTMLCanvasElement);
  position = 0;
  /** @type {Map<Element, Lane>} */ lanes = new Map();
  /** @type {Set<Lane>} */ inSight = new Set();
  /** @type {Lane | undefined} */ chosen;
  frame = 0;

  /** @param {import("./model.js").Run} run @param {(position: number) => void} go */
  constructor(run, go) {
    this.run = run;
    this.view = { start: 0, span: run.length };
    const section = byId("timeline", HTMLElement);
    const sight = new IntersectionObserver((entries) => this.see(entries), { root: section, rootMargin: "200px" });
    for (const signal of run.signals) sight.observe(this.addLane(signal));
    new ResizeObserver(() => this.redraw()).observe(this.axis);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.redraw());

    section.addEventListener("pointerdown", (event) => {
      if (!(event.target instanceof HTMLCanvasElement) || event.button !== 0) return;
      section.setPointerCapture(event.pointerId);
      go(Math.floor(this.positionUnder(event)));
    });
    section.addEventListener("pointermove", (event) => {
      if (section.hasPointerCapture(event.pointerId)) go(Math.floor(this.positionUnder(event)));
    });
    section.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  /** @param {import("./model.js").Signal} signal */
  addLane(signal) {
    const now = element("span", "now");
    const scale = element("span", "scale");
    const label = element("button", "label", element("span", "name", signal.name), now, scale);
    label.title = signal.type ? `${signal.name}: ${signal.type}` : signal.name;
    const canvas = element("canvas", "");
    canvas.width = canvas.height = 0;
    const row = element("div", `lane ${signal.kind} ${signal.role}`, label, element("div", "track", canvas));
    const lane = { signal, row, now, scale, canvas };
    for (const type of ["pointerdown", "focusin"]) row.addEventListener(type, () => this.choose(lane));
    this.lanes.set(row, lane);
    byId("lanes", HTMLElement).append(row);
    return row;
  }

  /** @param {Lane} lane */
  choose(lane) {
    this.chosen?.row.classList.remove("chosen");
    this.chosen = lane;
    lane.row.classList.add("chosen");
  }

  /** @param {IntersectionObserverEntry[]} entries */
  see(entries) {
    for (const { target, isIntersecting } of entries) {
      const lane = /** @type {Lane} */ (this.lanes.get(target));
      if (isIntersecting) {
        this.inSight.add(lane);
        this.draw(lane);
      } else {
        this.inSight.delete(lane);
        lane.canvas.width = 0; // frees its pixels
      }
    }
    this.showCursor();
  }

  /** @param {(name: string) => boolean} wanted */
  filter(wanted) {
    for (const { row, signal } of this.lanes.values()) row.hidden = !wanted(signal.name);
  }

  /** @param {MouseEvent} event */
  positionUnder(event) {
    const { left, width } = this.axis.getBoundingClientRect();
    return this.view.start + ((event.clientX - left) / width) * this.view.span;
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    const { start, span } = this.view;
    if (event.ctrlKey || event.metaKey) {
      this.zoom(Math.exp(clamp(event.deltaY, -50, 50) / 100), this.positionUnder(event));
    } else if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
      this.look(start + ((event.deltaX || event.deltaY) / this.axis.clientWidth) * span, span);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** Multiplies the span, and keeps one position in its place. @param {number} factor @param {number} fixed */
  zoom(factor, fixed = this.position + 0.5) {
    const { start, span } = this.view;
    const wanted = Math.min(this.run.length, Math.max(leastSpan, span * factor));
    this.look(fixed - clamp((fixed - start) / span, 0, 1) * wanted, wanted);
  }

  /** @param {number} start @param {number} span */
  look(start, span) {
    this.view = { start: clamp(start, 0, this.run.length - span), span };
    this.redraw();
  }

  /** Moves the cursor, and the view if it must. @param {number} position */
  show(position) {
    this.position = position;
    const { start, span } = this.view;
    if (position + 1 <= start || position >= start + span) this.look(position + 0.5 - span / 2, span);
    this.showCursor();
  }

  showCursor() {
    const { start, span } = this.view;
    const [left, right] = [0, 1].map((edge) => clamp((this.position + edge - start) / span, 0, 1) * 100);
    const cursor = byId("cursor", HTMLElement);
    cursor.hidden = left === right;
    cursor.style.left = `${left}%`;
    cursor.style.width = `${right - left}%`;
    for (const { signal, now } of this.inSight) {
      const value = signal.changes.values[signal.changes.find(this.position)];
      if (Array.isArray(value)) now.textContent = `≈ ${rounded(value[0])}`;
      else if (signal.kind !== "memory") now.textContent = shortened(signal.textAt(this.position) ?? "–", 40);
    }
  }

  /** @param {Lane} lane */
  draw({ canvas, signal, scale }) {
    scale.replaceChildren(...drawLane(canvas, this.view, signal).map((x) => element("span", "", rounded(x))));
  }

  redraw() {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      const { indexes, length } = this.run;
      const last = Math.min(length, Math.ceil(this.view.start + this.view.span)) - 1;
      byId("window", HTMLElement).textContent = `${grouped(indexes[Math.floor(this.view.start)])} – ${grouped(indexes[last])}`;
      byId("overlay", HTMLElement).classList.toggle("ends", last === length - 1);
      drawAxis(this.axis, this.view, indexes);
      for (const lane of this.inSight) this.draw(lane);
      this.showCursor();
    });
  }
}
