// The run, indexed so that the value of anything at any step is a binary search away.
//
// Vocabulary:
//   - A position counts the steps on the page from 0. An index is a step's own number.
//   - A signal is a scalar, a text or a memory, with its history of changes.
//   - A memory is a function too large to be spread over signals. Its ground is what lies under its writes.
//
// In the data, a step is [rise of the index, signal, change, signal, change, ...].

/**
 * A whole number, a tag, [nearest double, exact text], any other text, or null for no value.
 * @typedef {number | [number, string] | string | null} Scalar
 */
/** @typedef {[key: string, text: string | null]} Write */
/** The cells of an array, or the term that gives unwritten cells, and their value if they have but one.
 * @typedef {{runs?: [first: number, last: number, text: string][], otherwise?: string, constant?: string}} Ground */
/**
 * @typedef {object} Declaration
 * @property {string} name
 * @property {string} type
 * @property {"action" | "input" | "state"} role
 * @property {"number" | "boolean" | "text" | "memory"} kind
 * @property {string[]} [labels] The name of each tag.
 */
/**
 * @typedef {object} Data
 * @property {Declaration[]} signals
 * @property {(Scalar | Write | Ground)[][]} steps
 * @property {boolean} failed
 * @property {boolean} cut The run went on after the page was full.
 * @property {string} message
 */
/** @typedef {{name: string, before: string | null, after: string | null}} Difference */

/**
 * Returns the last i below size for which get(i) <= x, or -1. The values rise with i.
 * @param {number} size @param {(i: number) => number} get @param {number} x
 */
export function lastAtMost(size, get, x) {
  let lo = 0;
  for (let hi = size; lo < hi; ) {
    const middle = (lo + hi) >>> 1;
    if (get(middle) <= x) lo = middle + 1;
    else hi = middle;
  }
  return lo - 1;
}

/** @template T */
export class Changes {
  /** @type {number[]} */ positions = [];
  /** @type {T[]} */ values = [];

  /** @param {number} position @param {T} value */
  add(position, value) {
    this.positions.push(position);
    this.values.push(value);
  }

  /** Returns the number of the last change up to a position, or -1. @param {number} position */
  find(position) {
    return lastAtMost(this.positions.length, (i) => this.positions[i], position);
  }
}

export class Signal {
  /** @type {Changes<Scalar>} A memory has the key of each write here, and null for each new ground. */
  changes = new Changes();
  /** @type {Map<string, number>} */ shades = new Map();

  /** @param {Declaration} declaration */
  constructor(declaration) {
    this.name = declaration.name;
    this.type = declaration.type;
    this.role = declaration.role;
    this.kind = declaration.kind;
    this.labels = declaration.kind === "boolean" ? ["FALSE", "TRUE"] : declaration.labels;
  }

  /** @param {number} position @param {Scalar | Write | Ground} change */
  add(position, change) {
    if (change !== this.changes.values.at(-1)) this.changes.add(position, /** @type {Scalar} */ (change));
  }

  /** Returns the value after change i, for a plot; NaN if it is unknown. @param {number} i */
  numberOf(i) {
    const value = this.changes.values[i];
    return typeof value === "number" ? value : Array.isArray(value) ? value[0] : NaN;
  }

  /** @param {number} i @returns {string | null} */
  textOf(i) {
    const value = i < 0 ? null : this.changes.values[i];
    if (typeof value === "number") return this.labels?.[value] ?? String(value);
    return Array.isArray(value) ? value[1] : value;
  }

  /** Returns a small number that values share if they have the same tag or constructor. @param {number} i */
  shadeOf(i) {
    const value = this.changes.values[i];
    if (typeof value === "number") return value;
    const head = String(value).slice(0, 40).split("(")[0];
    if (!this.shades.has(head)) this.shades.set(head, this.shades.size);
    return this.shades.get(head) ?? 0;
  }

  /** @param {number} position */
  textAt(position) {
    return this.textOf(this.changes.find(position));
  }

  /** Returns the numbers of the changes that a step made: from, and before to. @param {number} position */
  changesAt(position) {
    return { from: this.changes.find(position - 1) + 1, to: this.changes.find(position) + 1 };
  }

  /** Describes change i. @param {number} i @returns {Difference} */
  difference(i) {
    return { name: this.name, before: this.textOf(i - 1), after: this.textOf(i) };
  }
}

export class Memory extends Signal {
  /** @type {Changes<Ground>} */ grounds = new Changes();
  /** @type {Map<string, Changes<string | null>>} */ cells = new Map();
  /** @type {string[] | undefined} The written keys in order, unless the memory is an array. */ keys;
  first = Infinity;
  last = -Infinity;

  /** @override @param {number} position @param {Scalar | Write | Ground} change */
  add(position, change) {
    if (!Array.isArray(change)) {
      this.grounds.add(position, /** @type {Ground} */ (change));
      this.changes.add(position, null);
      return;
    }
    const [key, text] = /** @type {Write} */ (change);
    let cell = this.cells.get(key);
    if (!cell) this.cells.set(key, (cell = new Changes()));
    cell.add(position, text);
    this.changes.add(position, key);
  }

  /** Settles which cells there are to show, once every change is in. */
  finish() {
    for (const { runs } of this.grounds.values) {
      if (runs?.length) this.cover(runs[0][0], runs[runs.length - 1][1]);
    }
    const keys = [...this.cells.keys()];
    const numeric = keys.every((key) => Number.isSafeInteger(Number(key)));
    if (numeric && this.grounds.values.some((ground) => ground.runs)) {
      for (const key of keys) this.cover(Number(key), Number(key));
    } else {
      this.keys = numeric ? Array.from(Float64Array.from(keys, Number).sort(), String) : keys;
    }
  }

  /** @param {number} first @param {number} last */
  cover(first, last) {
    this.first = Math.min(this.first, first);
    this.last = Math.max(this.last, last);
  }

  get size() {
    return this.keys?.length ?? Math.max(0, this.last - this.first + 1);
  }

  /** @param {number} offset */
  keyAt(offset) {
    return this.keys?.[offset] ?? String(this.first + offset);
  }

  /** Returns -1 if there is no such cell. @param {string} key */
  offsetOf(key) {
    const offset = this.keys?.indexOf(key) ?? Number(key) - this.first;
    return Number.isInteger(offset) && offset >= 0 && offset < this.size ? offset : -1;
  }

  /** @param {number} position @returns {Ground} */
  groundAt(position) {
    return this.grounds.values[this.grounds.find(position)] ?? {};
  }

  /** Returns null for a cell that is not there, or is left to the ground's "otherwise". @param {string} key @param {number} position */
  cellAt(key, position) {
    const cell = this.cells.get(key);
    const write = cell?.find(position) ?? -1;
    if (cell && write >= 0 && cell.positions[write] >= this.grounds.positions[this.grounds.find(position)]) return cell.values[write];
    const { runs = [], constant = null } = this.groundAt(position);
    const run = runs[lastAtMost(runs.length, (i) => runs[i][0], Number(key))];
    return run && Number(key) <= run[1] ? run[2] : constant;
  }

  /** @override @param {number} i */
  textOf(i) {
    const key = i < 0 ? null : this.changes.values[i];
    return key === null ? null : `(${key}) := ${this.cellAt(String(key), this.changes.positions[i]) ?? "–"}`;
  }

  /** @override @param {number} i @returns {Difference} */
  difference(i) {
    const key = this.changes.values[i];
    const position = this.changes.positions[i];
    if (key === null) return { name: this.name, before: null, after: this.groundAt(position).otherwise ?? "replaced" };
    const [before, after] = [position - 1, position].map((at) => this.cellAt(String(key), at));
    return { name: `${this.name}(${key})`, before, after };
  }
}

export class Run {
  /** @param {Data} data */
  constructor(data) {
    this.failed = data.failed;
    this.cut = data.cut;
    this.message = data.message;
    this.length = data.steps.length;
    this.indexes = new Float64Array(this.length);
    const signals = data.signals.map((declaration) => new (declaration.kind === "memory" ? Memory : Signal)(declaration));
    let index = 0;
    data.steps.forEach((step, position) => {
      this.indexes[position] = index += /** @type {number} */ (step[0]);
      for (let i = 1; i < step.length; i += 2) signals[/** @type {number} */ (step[i])].add(position, step[i + 1]);
    });
    for (const signal of signals) if (signal instanceof Memory) signal.finish();
    this.signals = [...signals.filter((s) => s.role === "action"), ...signals.filter((s) => s.role !== "action")];
  }

  /** Returns the position of the last step up to an index. @param {number} index */
  positionOf(index) {
    return Math.max(0, lastAtMost(this.length, (i) => this.indexes[i], index));
  }
}
