// "Why?": what one move gains and costs.
import { h } from "../../front/dom.js";
import { compareButton, comparisonView } from "./compare.js";
import { action, actions, paragraphs, quietAction, solverSays, waiting } from "./parts.js";
import { askButton } from "./questions.js";

export const LAST_MOVE = "last";

export function whyButton(ui, about, words, props = {}) {
  const open = ui.state.why?.about === about;
  const toggle = () => (open ? ui.send("why", "close") : ui.send("why", "ask", { move: about }));
  return quietAction("Why?", toggle, {
    class: "kt-button kt-quiet kt-why-button",
    "aria-label": `Why? ${words}`,
    "aria-expanded": open,
    ...props,
  });
}

export function inWords({ thinking, headline, gains, costs, comparison, better, odds, solver }) {
  const later = thinking ? [] : [comparison, better, odds, solver];
  return [headline, ...gains, ...costs, ...later].filter(Boolean).join(" ");
}

export function whyView(ui, why, { headline = true } = {}) {
  const play = () => {
    ui.send("why", "close");
    ui.table.play(why.about);
  };
  return h(
    "div",
    { class: "kt-why" },
    headline && h("p", { class: "kt-headline" }, why.headline),
    reasonsView([
      ...why.gains.map((text) => ({ text, weight: 1 })),
      ...why.costs.map((text) => ({ text, weight: -1 })),
    ]),
    why.canCompare &&
      comparisonView(why.habit, why.comparison, compareButton(ui, "why", { look: "primary" })),
    paragraphs([why.better, why.odds]),
    solverSays(why.solver),
    why.thinking && waiting("Working out the odds"),
    actions(
      why.hasLine && action("Show what follows", () => ui.send("why", "follow")),
      why.about !== LAST_MOVE && [askButton(ui, why.about), action("Play it", play)],
    ),
  );
}

export function reasonsView(reasons) {
  return reasons.length > 0 && h("ul", { class: "kt-reasons" }, reasons.map(reasonView));
}

function reasonView({ text, weight, warns }) {
  const side = weight > 0 ? ["+", "For"] : weight < 0 ? ["−", "Against"] : ["·", "Note"];
  const [sign, meaning] = warns ? ["!", "Warning"] : side;
  return h(
    "li",
    { "data-side": meaning },
    h("span", { class: "kt-side-sign", role: "img", "aria-label": `${meaning}:` }, sign),
    h("span", { key: "text" }, text),
  );
}
