// The explainer: moves ranked by habit, with the solver's verdict beside each.
import { h } from "../../front/dom.js";
import { aside, solverSays, waiting } from "./parts.js";
import { LAST_MOVE, inWords, reasonsView, whyButton, whyView } from "./why.js";

export function movesView(ui) {
  const { note, lost, rows, lastMove, disagreement, solving, warming } = ui.state.explainer;
  const why = ui.state.why;
  ui.speak("why", why && inWords(why));
  const unlisted = why && why.about !== LAST_MOVE && !rows.some((row) => row.move === why.about);
  return [
    note && h("p", { key: "note" }, note),
    solverSays(lost),
    unlisted && h("div", { key: "unlisted" }, h("strong", {}, why.words), whyView(ui, why)),
    rows.length > 0 && [
      h(
        "div",
        { class: "kt-ranking-head" },
        h("span", {}, "Best habit first"),
        solving && h("span", { class: "kt-solver-head" }, "Solver, seeing every card"),
      ),
      h(
        "ol",
        { class: "kt-ranking" },
        rows.map((row, index) => rowView(ui, row, index)),
      ),
    ],
    solverSays(disagreement),
    warming && rows.length > 0 && waiting("The solver is warming up. You can play on"),
    lastMove && lastMoveView(ui, lastMove),
    solverSwitch(ui),
  ];
}

function rowView(ui, row, index) {
  const { solving, verdicts, verdictWords } = ui.state.explainer;
  const why = ui.state.why;
  const open = why?.about === row.move;
  const show = () => ui.point({ moves: [row.move], cards: row.cards });
  const hide = () => ui.point(null);
  return h(
    "li",
    {
      key: row.move,
      class: `kt-ranked${row.pointless ? " kt-pointless" : ""}`,
      "data-move": row.move,
      "data-chosen": row.chosen ? "" : null,
      tabindex: -1, // A tap focuses the row, which is how a finger points.
      onpointerenter: show,
      onpointerleave: ({ currentTarget, pointerType }) => {
        if (pointerType !== "touch" && !currentTarget.querySelector(":focus-visible")) hide();
      },
      onfocus: show,
      onblur: hide,
    },
    h("span", { class: "kt-order", "aria-hidden": true }, String(index + 1)),
    h(
      "strong",
      { class: "kt-ranked-words" },
      h("span", { key: "words" }, row.words),
      row.chosen && h("span", { class: "kt-chosen" }, "★ Tutor’s choice"),
    ),
    solving && verdictView(verdicts[row.move], verdictWords),
    // "Why?" gives the reasons again, with more.
    open
      ? h("span", { class: "kt-reasons kt-headline" }, why.headline)
      : reasonsView([...row.reasons, ...notesOn(row)]),
    whyButton(ui, row.move, row.words, { onfocus: show, onblur: hide }),
    open && whyView(ui, why, { headline: false }),
  );
}

function notesOn({ warning, misses, either }) {
  const notes = [{ text: warning, warns: true }, { text: misses }, { text: either }];
  return notes.filter(({ text }) => text);
}

function verdictView(status, words) {
  const [sign, text] = words[status] ?? ["", "checking"];
  return h(
    "span",
    { class: "kt-verdict", "data-verdict": status ?? "pending" },
    h("span", { class: "kt-sr" }, "The solver, seeing every card: "),
    sign && h("span", { "aria-hidden": true }, `${sign} `),
    h("span", { key: "text" }, text),
  );
}

function lastMoveView(ui, words) {
  return h(
    "div",
    { class: "kt-last-move" },
    aside(`Last move: ${words}`),
    whyButton(ui, LAST_MOVE, `Last move: ${words}`),
    ui.state.why?.about === LAST_MOVE && whyView(ui, ui.state.why),
  );
}

function solverSwitch(ui) {
  return h(
    "label",
    { class: "kt-solver-switch" },
    h("input", {
      type: "checkbox",
      checked: ui.board.switches.solver,
      onchange: ({ target }) => ui.table.setSwitch("solver", target.checked),
    }),
    "Show the solver’s verdicts",
  );
}
