// Pieces that many panels are made of.
import { h } from "../../front/dom.js";

let lastPressed = null;

/** The second half of a double click must not press a button that has just taken the first's place. */
function guarded(label, run) {
  return (event) => {
    if (event.detail > 1 && label !== lastPressed) return;
    lastPressed = label;
    run(event);
  };
}

/** A button. One that is `off` stays focusable, so that the keyboard does not lose its place. */
export function action(label, run, { look = "", off = false, ...props } = {}) {
  return h(
    "button",
    {
      type: "button",
      key: label,
      class: `kt-button ${look && `kt-${look}`}`,
      "aria-disabled": off || null,
      onclick: off || !run ? null : guarded(label, run),
      ...props,
    },
    label,
  );
}

export function mainAction(label, run, props = {}) {
  return action(label, run, { look: "primary", ...props });
}

export function quietAction(label, run, props = {}) {
  return action(label, run, { look: "quiet", ...props });
}

/** It shows only in a lesson of the course, whose page hears the click. */
export function readOn() {
  return action("Read on", null, { class: "kt-button kt-primary kt-read-on" });
}

/** In JupyterLab the course hears the click, and the app follows the address. Elsewhere, no link. */
export function pageLink({ file, cell }, label, props = {}) {
  const config = document.getElementById("jupyter-config-data")?.textContent;
  if (!document.body.dataset.voila && !(config && JSON.parse(config).klondikeTutor)) return null;
  const href = cell ? `${file}#cell-id=${cell}` : file;
  return h("a", { href, "data-kt-file": file, "data-kt-cell": cell, ...props }, label);
}

export function closeAction(name, run) {
  return quietAction("×", run, {
    "aria-label": name,
    title: name,
    class: "kt-button kt-quiet kt-close",
  });
}

export function actions(...buttons) {
  return buttons.some(Boolean) && h("div", { class: "kt-actions" }, buttons);
}

/** A titled box in the side panel. `tone` is "good", "bad" or "warn", and never the only sign. */
export function note({ name, title, tone, close, ...props }, ...children) {
  return h(
    "div",
    {
      key: name,
      class: `kt-box kt-${name}`,
      role: "group",
      "aria-label": title,
      "data-tone": tone,
      ...props,
    },
    h("div", { class: "kt-box-head" }, h("strong", {}, title), close),
    children,
  );
}

/** Text whose paragraphs are split by a blank line, or a list of paragraphs. */
export function paragraphs(text, className) {
  const all = Array.isArray(text) ? text : (text ?? "").split(/\n\s*\n/);
  return all.filter(Boolean).map((each) => h("p", { class: className }, each));
}

export function aside(text) {
  return text && h("p", { class: "kt-soft" }, text);
}

/** What the solver says is always set apart: it has seen cards that the learner has not. */
export function solverSays(text) {
  return text && h("p", { class: "kt-solver-says" }, text);
}

export function waiting(text) {
  return h("p", { class: "kt-soft kt-waiting" }, text);
}

export function progressBar(label, [done, total]) {
  return h(
    "label",
    { class: "kt-working" },
    h("span", { class: "kt-soft" }, label),
    h("progress", { max: Math.max(total, 1), value: done }),
  );
}

/** Back, a slider and Next, for the panel `name`. */
export function stepper(ui, name, { at, count, unit, back, next, nextOff = at >= count }) {
  const step = (by) => () => ui.send(name, "step", { by });
  return h(
    "div",
    { class: "kt-stepper" },
    action("Back", back ?? step(-1), { off: !back && at === 0 }),
    h("input", {
      type: "range",
      min: 0,
      max: count,
      // While the thumb is held, a late answer from Python must not pull it back.
      value: ui.local.sliding?.name === name ? ui.local.sliding.at : at,
      "aria-label": unit,
      "aria-valuetext": `${unit} ${at} of ${count}`,
      oninput: ({ target }) => {
        ui.set({ sliding: { name, at: target.valueAsNumber } });
        ui.send(name, "go", { at: target.valueAsNumber });
      },
      onchange: () => ui.set({ sliding: null }),
    }),
    h("span", { class: "kt-step-count", "aria-hidden": true }, `${at} / ${count}`),
    mainAction("Next", next ?? step(1), { off: nextOff }),
  );
}

/** A one-line form that hands over its text on Enter and then empties itself. */
export function textForm({ label, placeholder, submit, keep = false, blank = keep }, run) {
  const onsubmit = (event) => {
    event.preventDefault();
    const input = event.currentTarget.querySelector("input");
    if (input.value.trim() || blank) run(input.value);
    if (!keep) input.value = "";
  };
  return h(
    "form",
    { class: "kt-form", onsubmit },
    h("input", {
      class: "kt-input",
      type: "text",
      maxlength: 300,
      autocomplete: "off",
      "aria-label": label,
      placeholder,
    }),
    mainAction(submit, null, { type: "submit" }),
  );
}

/** In the learner's own time zone, which a kernel far away does not know. */
export function dayAndTime(when) {
  const date = new Date(when);
  const thisYear = date.getFullYear() === new Date().getFullYear();
  const more = thisYear ? { hour: "numeric", minute: "2-digit" } : { year: "numeric" };
  return date.toLocaleString("en-GB", { day: "numeric", month: "short", ...more });
}
