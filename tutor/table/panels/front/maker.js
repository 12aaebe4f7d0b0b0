// Making a puzzle: the tutor's proposal, in fields for the author to reword.
import { h } from "../../front/dom.js";
import { diagram } from "./diagram.js";
import { openEditor } from "./editor.js";
import { action, actions, aside, mainAction, quietAction, waiting } from "./parts.js";
import { choiceRow, sheet, turnTo, unfinishedView } from "./sheet.js";
import { outcomeOf, request } from "./transfer.js";

const TITLE = "Make a puzzle";
const KINDS = {
  "play or pass": "Play or pass",
  "turn a card": "Turn a card",
  "one move": "One move",
};
const LABELS = { title: "Title", task: "Task", idea: "First hint", explanation: "Explanation" };
const LETTERS_IN_A_ROW = 42;

export function openMaker(ui, how = "open") {
  ui.send("maker", how);
  turnTo(ui, "maker");
  if (how === "open") ui.set({ fromEditor: false });
}

export function makerView(ui) {
  const { maker } = ui.state;
  if (!maker?.open || maker.trying) return null;
  if (ui.local.sheet !== "maker") {
    const text = "The puzzle that you were making is kept.";
    return unfinishedView(ui, "maker", TITLE, text, () => openMaker(ui, "resume"));
  }
  const end = (what) => () => {
    ui.send("maker", what);
    turnTo(ui, null);
  };
  const off = !maker.kind;
  const outcome = outcomeOf(ui, "maker")?.text;
  const cardProps = (card) => ({ "data-lit": maker.lit?.includes(card) });
  const edit = () => {
    ui.send("maker", "change");
    openEditor(ui);
  };
  const tools = ui.local.fromEditor && quietAction("Change the cards", edit);
  return sheet(
    { name: "maker", title: TITLE, close: end("close"), tools },
    diagram(ui, maker, { cardProps }),
    h(
      "div",
      { class: "kt-sheet-side" },
      h("div", { role: "status" }, answerView(maker)),
      maker.kind && formView(ui, maker),
    ),
    actions(
      h("span", { class: "kt-soft", role: "status" }, outcome),
      action("Try it", end("try"), { off }),
      mainAction("Download", () => request(ui, "maker", "download"), { off }),
    ),
  );
}

/** Above the cards, while the author tries their puzzle. */
export function trialView(ui) {
  return (
    ui.state.maker?.trying &&
    h(
      "div",
      { class: "kt-visit kt-trial", role: "group", "aria-label": "Trying your puzzle" },
      h("span", { class: "kt-soft" }, "This is your puzzle as a learner gets it."),
      action("Back to the words", () => openMaker(ui, "resume")),
    )
  );
}

function answerView({ problem, answer, also, cautions }) {
  if (problem) return h("p", { class: "kt-outcome", "data-failed": true }, problem);
  if (!answer) return waiting("The tutor is looking for a puzzle here");
  return h(
    "div",
    { class: "kt-comparison" },
    h("strong", { class: "kt-habit" }, "The answer"),
    h("p", {}, answer),
    also.length > 0 && aside(`Also right: ${also.join(". ")}.`),
    cautions.map((text) => h("p", { class: "kt-caution" }, text)),
  );
}

function formView(ui, { kind, kinds, fields, mostLetters }) {
  const options = Object.entries(KINDS)
    .filter(([each]) => kinds.includes(each))
    .map(([each, words]) => [words, each]);
  const fieldView = ({ name, move, text, proposed }) => {
    const key = `${kind} ${name}`;
    // While the author types, a late answer from Python must not take letters back.
    const value = ui.local.typing?.key === key ? ui.local.typing.text : text;
    const oninput = ({ target }) => {
      ui.local.typing = { key, text: target.value };
      ui.send("maker", "word", { kind, name, text: target.value });
    };
    const onblur = () => (ui.local.typing = null);
    const rows = name === "title" ? null : Math.ceil(value.length / LETTERS_IN_A_ROW) + 1;
    const props = { value, rows, placeholder: proposed, maxlength: mostLetters, oninput, onblur };
    return h(
      "label",
      { key, class: "kt-field" },
      LABELS[name] ?? `Why not: ${move}`,
      h(rows ? "textarea" : "input", { class: "kt-input", ...props }),
    );
  };
  return [
    options.length > 1 &&
      h(
        "div",
        { class: "kt-section" },
        choiceRow("Goal", options, kind, (chosen) => ui.send("maker", "kind", { kind: chosen })),
      ),
    fields.map(fieldView),
  ];
}
