// The tutor's panel, with a tab each for the moves, questions and the review.
import { h } from "../../front/dom.js";
import { askView } from "./questions.js";
import { movesView } from "./explainer.js";
import { aside, closeAction } from "./parts.js";
import { reviewView } from "./review.js";

const QUESTION = ".kt-tab-page input";
const TABS = [
  { name: "moves", label: "Moves", needs: "explainer", view: movesView },
  { name: "ask", label: "Ask", needs: "ask", view: askView },
  { name: "review", label: "Review", needs: "review", view: reviewView },
];

export function toggleTutor(ui) {
  ui.table.setSwitch("explainer", !ui.board.switches.explainer);
}

export function tutorView(ui) {
  const explainer = ui.state.explainer;
  if (!explainer) return null;
  if (explainer.withheld) return h("div", { class: "kt-withheld" }, aside(explainer.note));
  // A lesson's game is not the learner's own, so it has nothing to review.
  const tabs = TABS.filter(
    (tab) => ui.state[tab.needs] && !(ui.board.fixed && tab.name === "review"),
  );
  const chosen = tabs.find((tab) => tab.name === ui.local.tab) ?? tabs[0];
  return h(
    "div",
    { class: "kt-tutor", ...(chosen.name === "ask" && { tabindex: -1, onkeydown: typeQuestion }) },
    h(
      "div",
      { class: "kt-tabs" },
      h(
        "div",
        { role: "tablist", "aria-label": "Tutor", onkeydown: (event) => turnTabs(event) },
        tabs.map((tab) => tabView(ui, tab, tab === chosen)),
      ),
      closeAction("Close the tutor’s panel", () => toggleTutor(ui)),
    ),
    h(
      "div",
      { key: chosen.name, class: "kt-tab-page", role: "tabpanel", "aria-label": chosen.label },
      chosen.view(ui),
    ),
  );
}

function tabView(ui, { name, label }, chosen) {
  const props = {
    key: name,
    type: "button",
    role: "tab",
    class: "kt-tab",
    tabindex: chosen ? 0 : -1,
  };
  // A finger would bring up its keyboard, and the arrow keys are to stay among the tabs.
  const onclick = ({ pointerType }) =>
    ui.set({ tab: name, focus: name === "ask" && pointerType === "mouse" ? QUESTION : null });
  return h("button", { ...props, "aria-selected": chosen, onclick }, label);
}

/** Anywhere on the Ask tab, a letter begins a question and is no shortcut. */
function typeQuestion(event) {
  const isLetter = /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
  if (!isLetter) return;
  event.stopPropagation();
  event.currentTarget.querySelector(QUESTION)?.focus();
}

function turnTabs(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  event.stopPropagation();
  const tabs = [...event.currentTarget.children];
  const next = tabs.at((tabs.indexOf(event.target) + step) % tabs.length);
  next.focus();
  next.click();
}
