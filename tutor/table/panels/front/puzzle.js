// A puzzle or a drill. Its task stands above the cards; its help and its answer stand here.
import { h } from "../../front/dom.js";
import { action, actions, aside, mainAction, note, paragraphs, waiting } from "./parts.js";

const HEADLINES = { wrong: "Not that one.", shown: "The answer" };
const SIGNS = { solved: "✓ ", wrong: "✕ " };
const TONES = { solved: "good", wrong: "bad" };

export function puzzleView(ui) {
  if (!ui.state.puzzle) return null;
  const { heading, status, busy, text, clue, hasNext, drill } = ui.state.puzzle;
  const send = (what) => () => ui.send("puzzle", what);
  const over = status === "solved" || status === "shown";
  const body = text.split("\n\n");
  const headline = status === "solved" ? body.shift() : HEADLINES[status];
  ui.speak("puzzle", [headline, ...body, clue].filter(Boolean).join(" "));
  return note(
    { name: "puzzle", title: heading, tone: TONES[status] },
    headline && h("p", { class: "kt-headline", "data-status": status }, SIGNS[status], headline),
    paragraphs(body),
    paragraphs(clue, "kt-clue"),
    !text && !clue && aside("Answer by moving the cards. Press Hint if you want help."),
    actions(
      status === "wrong" && mainAction("Try again", send("again")),
      hasNext &&
        over &&
        mainAction(drill ? "Next drill" : "Next puzzle", send("next"), { off: busy }),
      !ui.state.line && action(over ? "Replay the answer" : "Show me", send("show")),
      over && !ui.board.switches.explainer && action("Rank the moves", () => rankFromTheStart(ui)),
    ),
    busy && !over && waiting("Checking"),
  );
}

function rankFromTheStart(ui) {
  ui.send("puzzle", "rewind");
  ui.open("moves");
}
