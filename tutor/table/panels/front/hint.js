// The hint, in steps.
import { h } from "../../front/dom.js";
import { action, actions, aside, closeAction, mainAction, note, waiting } from "./parts.js";

const NEXT_STEP = ["Which card?", "Show the move"];

export function askForHint(ui) {
  if (ui.state.puzzle && !ui.state.puzzle.answered) ui.send("puzzle", "hint");
  else ui.send("hint", "more");
}

export function hintView(ui) {
  const hint = ui.state.hint;
  ui.speak("hint", hint?.steps.at(-1));
  if (!hint) return null;
  const close = closeAction("Close the hint", () => ui.send("hint", "close"));
  const play = () => {
    if (ui.state.line?.whatIf) ui.send("line", "leave");
    ui.table.play(hint.move);
  };
  const why = () => {
    ui.open("moves");
    ui.send("why", "ask", { move: hint.move });
  };
  return note(
    { name: "hint", title: "Hint", close },
    hint.thinking
      ? waiting("Thinking")
      : hint.steps.map((text, index) =>
          h("p", { key: index, class: index < hint.steps.length - 1 ? "kt-soft" : null }, text),
        ),
    hint.habitsOnly && hint.move && aside("By the habits alone: the tutor is still warming up."),
    actions(
      hint.more &&
        mainAction(NEXT_STEP[hint.steps.length - 1], () => askForHint(ui), { key: "on" }),
      hint.move && mainAction("Play it", play, { key: "on" }),
      hint.hasPlan && action("Show the plan", () => ui.send("hint", "follow")),
      hint.move && action("Why?", why),
    ),
  );
}
