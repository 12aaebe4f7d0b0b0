// Two plans side by side, in a dialog that has the whole window.
import { h } from "../../front/dom.js";
import { chip } from "../../front/memory.js";
import { aloud } from "../../front/names.js";
import { action, actions, aside, closeAction, stepper, waiting } from "./parts.js";

const MARKS = { better: "★ Better", either: "= Either will do", habits: "The habits’ pick" };

/** Asks `panel` to open the dialog. It opens only in the view whose button was pressed. */
export function compareButton(ui, panel, props, data) {
  const open = () => {
    ui.set({ comparing: true });
    ui.send(panel, "compare", data);
  };
  return action("Compare plans", open, { "aria-haspopup": "dialog", ...props });
}

export function comparisonView(habit, text, ...buttons) {
  return h(
    "div",
    { class: "kt-comparison" },
    habit && h("strong", { class: "kt-habit" }, habit),
    text && h("p", {}, text),
    actions(...buttons),
  );
}

/** After each drawing. The browser then keeps the focus inside, and hands it back on closing. */
export function showCompared(ui) {
  const dialog = ui.table.root.querySelector(".kt-compare");
  if (dialog && !dialog.open && ui.local.comparing) dialog.showModal();
  const { sides, at } = ui.state.compare ?? {};
  if (!dialog?.open || !sides) return;
  const last = dialog.dataset;
  if (!last.at) dialog.querySelector(".kt-stepper .kt-primary").focus({ preventScroll: true });
  // A phone has room for the paragraph or for both tables, and a step is about the tables.
  else if (last.at !== `${at}`)
    dialog.querySelector(".kt-plan:last-child").scrollIntoView({ block: "nearest" });
  last.at = at;
}

export function compareView(ui) {
  const compare = ui.state.compare;
  if (!compare || !ui.local.comparing) return null;
  const close = ({ currentTarget }) => {
    currentTarget.closest("dialog").close();
    ui.set({ comparing: false });
    ui.send("compare", "close");
  };
  const onkeydown = (event) => {
    event.stopPropagation(); // The table's keys would play on the cards behind.
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && !event.target.matches("input, select")) ui.send("compare", "step", { by });
  };
  return h(
    "dialog",
    { class: "kt-compare", "aria-label": "Two plans side by side", oncancel: close, onkeydown },
    h(
      "div",
      { class: "kt-compare-head" },
      h("strong", { class: "kt-headline" }, "Two plans"),
      compare.sides && rivalsView(ui, compare),
      closeAction("Close the comparison", close),
    ),
    compare.sides ? plansView(ui, compare) : nothingYet(compare),
  );
}

function nothingYet({ thinking }) {
  return thinking ? waiting("Thinking") : aside("There is no other plan to compare it with.");
}

function rivalsView(ui, { against, usual, others }) {
  const option = ({ move, words }) =>
    h("option", { key: move, value: move, selected: move === against }, words);
  const onchange = ({ target }) => ui.send("compare", "against", { move: target.value });
  return h(
    "label",
    {},
    "Compare with",
    h(
      "select",
      { class: "kt-input", onchange },
      [{ move: "", words: usual }, ...others].map(option),
    ),
  );
}

function plansView(ui, compare) {
  const { habit, text, habitsOnly, thinking, sides, at, count, parting, lit } = compare;
  const steps = sides.map((side) => `${side.name}. ${side.step}: ${side.text}`).join(" ");
  return [
    h(
      "div",
      {
        class: "kt-compare-body",
        tabindex: 0,
        role: "group",
        "aria-label": "The two plans",
        "aria-busy": thinking && !habitsOnly,
      },
      comparisonView(habit, text),
      habitsOnly && aside("By the habits alone: the tutor is still warming up."),
      sides.map((side) => sideView(side, lit)),
    ),
    h(
      "div",
      { class: "kt-strip" },
      h("span", { class: "kt-soft kt-compare-stage" }, stageOf(at, parting, count)),
      stepper(ui, "compare", { at, count, unit: "Moves made" }),
    ),
    // The table's own announcements are behind the dialog, where a screen reader cannot hear them.
    h(
      "div",
      { class: "kt-sr", "aria-live": "polite" },
      h("p", { key: "text" }, aloud(text)),
      h("p", { key: "steps" }, aloud(steps)),
    ),
  ];
}

function stageOf(at, parting, count) {
  if (at < parting) return "So far they are the same.";
  if (at === parting) return "Here the plans part.";
  return at < count ? "The plans have parted." : "Both plans have ended.";
}

function sideView({ name, mark, tally, pile, threes, src, alt, step, text }, lit) {
  return h(
    "div",
    { class: "kt-plan", role: "group", "aria-label": aloud(name), "data-mark": mark },
    h(
      "div",
      { class: "kt-plan-head" },
      h("strong", {}, name),
      mark && h("span", { class: "kt-mark" }, MARKS[mark]),
      tally &&
        h("span", { class: "kt-soft kt-tally" }, `${tally.label}: `, h("b", {}, `${tally.number}`)),
    ),
    h("p", { class: "kt-plan-step" }, h("span", { class: "kt-soft" }, `${step}: `), text),
    h("img", { src, alt: aloud(alt) }),
    pile && pileView(pile, threes, lit),
  );
}

function pileView(pile, threes, lit) {
  const key = threes ? " Draws show the underlined cards." : "";
  return h(
    "div",
    { class: "kt-memory", "data-threes": threes },
    pile.length ? `The pile afterwards.${key}` : "This plan leaves no cards to draw.",
    h(
      "ol",
      {},
      pile.map((entry) => chip({ ...entry, lit: lit.includes(entry.card) }, false, threes)),
    ),
  );
}
