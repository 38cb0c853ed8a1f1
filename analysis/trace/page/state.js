// The side panel: what led to the chosen step, what it changed, and the state after it.
import { byId, clamp, counted, element, grouped } from "./dom.js";
import { Memory } from "./model.js";

const maxListedChanges = 200;
const cellsPerPage = 32;
const maxNarrowCell = 10;

/** @param {string} name @param {...(Node | string)} content */
const stateRow = (name, ...content) => element("div", "row", element("span", "name", name), element("span", "value", ...content));

/** @param {import("./model.js").Difference} difference */
function differenceRow({ name, before, after }) {
  const old = before === null ? [] : [element("span", "before", before), element("span", "arrow", " → ")];
  return stateRow(name, ...old, element("span", "after", after ?? "removed"));
}

/** One page of a memory's cells. It turns to the latest write, unless the reader has named a cell. */
class MemoryView {
  page = 0;
  position = 0;
  cells = element("div", "cells");
  otherwise = element("div", "note");
  wanted = element("input", "");
  back = element("button", "", "‹");
  forward = element("button", "", "›");

  /** @param {Memory} memory */
  constructor(memory) {
    this.memory = memory;
    this.lastPage = Math.max(0, Math.ceil(memory.size / cellsPerPage) - 1);
    this.wanted.placeholder = this.wanted.ariaLabel = "Go to cell";
    this.back.ariaLabel = "Earlier cells";
    this.forward.ariaLabel = "Later cells";
    this.wanted.addEventListener("input", () => this.show(this.position));
    this.back.addEventListener("click", () => this.turnTo(this.page - 1));
    this.forward.addEventListener("click", () => this.turnTo(this.page + 1));
    const size = element("span", "note", counted(memory.size, memory.keys ? "written cell" : "cell"));
    const paging = this.lastPage > 0 ? [this.wanted, element("div", "buttons", this.back, this.forward)] : [];
    const bar = element("div", "bar", element("span", "name", memory.name), size, ...paging);
    this.root = element("div", "memory-view", bar, this.cells, this.otherwise);
  }

  /** @param {number} position */
  show(position) {
    this.position = position;
    const { changes } = this.memory;
    const key = this.wanted.value.trim() || (position > 0 ? changes.values[changes.find(position)] : null);
    const offset = typeof key === "string" ? this.memory.offsetOf(key) : -1;
    this.turnTo(offset < 0 ? this.page : Math.floor(offset / cellsPerPage));
  }

  /** @param {number} page */
  turnTo(page) {
    const { memory, position } = this;
    this.page = clamp(page, 0, this.lastPage);
    this.back.disabled = this.page === 0;
    this.forward.disabled = this.page === this.lastPage;
    const cells = [];
    let widest = 0;
    for (let offset = this.page * cellsPerPage; offset < memory.size && cells.length < cellsPerPage; offset++) {
      const key = memory.keyAt(offset);
      const text = memory.cellAt(key, position);
      const changed = position > 0 && text !== memory.cellAt(key, position - 1);
      widest = Math.max(widest, key.length, text?.length ?? 0);
      cells.push(element("div", changed ? "cell changed" : "cell", element("span", "key", key), element("span", "value", text ?? "–")));
    }
    this.cells.classList.toggle("wide", widest > maxNarrowCell);
    this.cells.replaceChildren(...cells);
    const { otherwise } = memory.groundAt(position);
    this.otherwise.textContent = otherwise === undefined ? "" : `Other cells: ${otherwise}`;
  }
}

export class StatePanel {
  /** @type {(name: string) => boolean} */ wanted = () => true;
  position = 0;

  /** @param {import("./model.js").Run} run */
  constructor(run) {
    this.run = run;
    this.rows = run.signals
      .filter((signal) => signal.role === "state" && signal.kind !== "memory")
      .map((signal) => {
        const text = new Text();
        return { signal, text, root: stateRow(signal.name, text) };
      });
    this.memories = run.signals.filter((signal) => signal instanceof Memory).map((memory) => new MemoryView(memory));
    for (const { root } of this.rows) byId("state", HTMLElement).append(root);
    for (const { root } of this.memories) byId("memories", HTMLElement).append(root);
  }

  /** @param {(name: string) => boolean} wanted */
  filter(wanted) {
    this.wanted = wanted;
    for (const { signal, root } of this.rows) root.hidden = !wanted(signal.name);
    for (const { memory, root } of this.memories) root.hidden = !wanted(memory.name);
    this.show(this.position);
  }

  /** @param {number} position */
  show(position) {
    this.position = position;
    byId("heading", HTMLElement).textContent = `Step ${grouped(this.run.indexes[position])}`;
    this.showCause();
    this.showChanges();
    for (const { signal, text, root } of this.rows) {
      const i = signal.changes.find(position);
      const now = signal.textOf(i) ?? "–";
      if (text.data !== now) text.data = now;
      root.classList.toggle("changed", position > 0 && signal.changes.positions[i] === position);
    }
    for (const view of this.memories) view.show(position);
  }

  showCause() {
    const { run, position } = this;
    const causes = run.signals.flatMap((signal) => {
      const text = signal.role === "state" || signal.kind === "memory" ? null : signal.textAt(position);
      return !text ? [] : signal.role === "action" ? [text] : [`${signal.name} = ${text}`];
    });
    const ending = position === run.length - 1 ? run.message : "";
    byId("cause", HTMLElement).replaceChildren(causes.join(", "), element("div", "ending", ending));
  }

  showChanges() {
    const rows = [];
    let total = 0;
    for (const signal of this.position > 0 ? this.run.signals : []) {
      if (signal.role !== "state" || !this.wanted(signal.name)) continue;
      const { from, to } = signal.changesAt(this.position);
      total += to - from;
      for (let i = from; i < to && rows.length < maxListedChanges; i++) rows.push(differenceRow(signal.difference(i)));
    }
    if (total > rows.length) rows.push(element("div", "note", `and ${counted(total - rows.length, "more change")}`));
    if (total === 0) rows.push(element("div", "note", this.position === 0 ? "This is the first state." : "Nothing changed."));
    byId("changes", HTMLElement).replaceChildren(...rows);
  }
}
