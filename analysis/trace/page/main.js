// Reads the run from the page, and wires the controls to the timeline and the state panel.
import { byId, clamp, counted } from "./dom.js";
import { Run } from "./model.js";
import { StatePanel } from "./state.js";
import { Timeline } from "./timeline.js";

/** @param {Run} run */
function showOutcome(run) {
  const steps = run.indexes[run.length - 1] - run.indexes[0];
  const sampled = steps >= run.length ? `, ${counted(run.length, "state")} shown` : "";
  byId("summary", HTMLElement).textContent = run.length === 0 ? "The run has no state." : counted(steps, "step") + sampled;
  const outcome = byId("outcome", HTMLElement);
  outcome.textContent = run.message;
  outcome.hidden = run.message === "";
  document.body.classList.toggle("failed", run.failed);
  document.body.classList.toggle("cut", run.cut);
}

/** @param {Run} run */
function browse(run) {
  const last = run.length - 1;
  const [slider, step, filter] = ["slider", "step", "filter"].map((id) => byId(id, HTMLInputElement));
  const timeline = new Timeline(run, go);
  const panel = new StatePanel(run);
  let position = 0;

  /** @param {number} wanted */
  function go(wanted) {
    position = clamp(wanted, 0, last);
    slider.value = String(position);
    step.value = slider.ariaValueText = String(run.indexes[position]);
    timeline.show(position);
    panel.show(position);
  }

  /** Goes to the next or previous change of the chosen lane, or of any. @param {1 | -1} direction */
  function seek(direction) {
    const signals = timeline.chosen ? [timeline.chosen.signal] : run.signals;
    const distances = signals.flatMap(({ changes }) => {
      const found = changes.positions[direction > 0 ? changes.find(position) + 1 : changes.find(position - 1)];
      return found === undefined ? [] : [Math.abs(found - position)];
    });
    if (distances.length > 0) go(position + direction * distances.reduce((a, b) => Math.min(a, b)));
  }

  function goToAddress() {
    const index = /^#step=(\d+)$/.exec(location.hash)?.[1];
    go(index ? run.positionOf(Number(index)) : run.failed ? last : 0);
  }

  /** @type {[button: string | null, keys: string[], act: (stride: number) => void][]} */
  const commands = [
    ["first", ["Home"], () => go(0)],
    ["back", ["ArrowLeft"], (stride) => go(position - stride)],
    ["forward", ["ArrowRight"], (stride) => go(position + stride)],
    ["last", ["End"], () => go(last)],
    ["outcome", [], () => go(last)],
    ["zoom-in", ["+", "="], () => timeline.zoom(1 / 2)],
    ["zoom-out", ["-"], () => timeline.zoom(2)],
    ["fit", ["0"], () => timeline.look(0, run.length)],
    [null, ["n"], () => seek(1)],
    [null, ["p"], () => seek(-1)],
  ];
  for (const [button, , act] of commands) if (button) byId(button, HTMLElement).addEventListener("click", () => act(1));
  addEventListener("keydown", (event) => {
    const typing = event.target instanceof HTMLInputElement && event.target !== slider;
    const command = commands.find(([, keys]) => keys.includes(event.key));
    if (!command || typing || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    command[2](event.shiftKey ? 10 : 1);
  });

  slider.max = String(last);
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  step.addEventListener("change", () => {
    const index = step.valueAsNumber;
    // The field's arrows add 1, which may fall short of the next step on the page.
    go(Number.isNaN(index) ? position : index === run.indexes[position] + 1 ? position + 1 : run.positionOf(index));
  });
  filter.addEventListener("input", () => {
    const wanted = (/** @type {string} */ name) => name.toLowerCase().includes(filter.value.trim().toLowerCase());
    timeline.filter(wanted);
    panel.filter(wanted);
  });
  addEventListener("hashchange", goToAddress);
  goToAddress();
}

function start() {
  const data = byId("data", HTMLScriptElement);
  const run = new Run(JSON.parse(data.text));
  data.remove();
  showOutcome(run);
  if (run.length > 0) browse(run);
  else for (const part of document.querySelectorAll("nav, main, footer")) part.remove();
}

start();
