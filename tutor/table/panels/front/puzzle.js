// A puzzle or a drill. Its task stands above the cards; its help and its answer stand here.
import { h } from "../../front/dom.js";
import { action, actions, aside, mainAction, note, paragraphs, readOn, waiting } from "./parts.js";

const HEADLINES = {
  solved: "Solved.",
  wrong: "Not that one.",
  shown: "The answer",
  copied: "That is the answer.",
};
const OWN_WAY = "Solved, in a way of your own.";
const SIGNS = { solved: "✓ ", wrong: "✕ " };
const TONES = { solved: "good", wrong: "bad" };
const UNCOUNTED = "You were shown it, so it does not count as solved.";
const COMES_BACK = "It counts as a miss, and will come back in a few minutes.";

export function puzzleView(ui) {
  const puzzle = ui.state.puzzle;
  if (!puzzle) return null;
  if (puzzle.loading) return waiting("Setting out a drill of your own");
  const { heading, status, busy, text, clue, done } = puzzle;
  const body = text.split("\n\n");
  const untouched = status === "going" && ui.board.moves === 0;
  const headline = headlineOf(puzzle, untouched);
  const sign = done && untouched ? "solved" : status;
  const uncounted = puzzle.uncounted && status !== "wrong" && UNCOUNTED;
  const ranking = ui.local.ranking === heading && ui.board.switches.explainer && !ui.state.line;
  const marks = {
    "data-explained": puzzle.answered && status !== "wrong",
    // The learner has asked for the ranking, so the explanation is no longer the news.
    "data-read": Boolean(ranking) && status !== "wrong",
  };
  ui.speak("puzzle", [headline, uncounted, ...body, clue].filter(Boolean).join(" "));
  return note(
    { name: "puzzle", title: heading, tone: TONES[sign], ...marks },
    headline && h("p", { class: "kt-headline", "data-status": sign }, SIGNS[sign], headline),
    paragraphs(body),
    done && untouched && aside("The cards are set out again, if you would like another go."),
    paragraphs(clue, "kt-clue"),
    !text && !clue && !done && aside("Answer by moving the cards. Press Hint if you want help."),
    aside([uncounted, puzzle.comesBack && COMES_BACK].filter(Boolean).join(" ")),
    buttons(ui, puzzle),
    busy && !puzzle.answered && waiting("Checking"),
  );
}

function headlineOf({ status, ownWay, done }, untouched) {
  if (done && untouched) return "You have solved this one.";
  return status === "solved" && ownWay ? OWN_WAY : HEADLINES[status];
}

function buttons(ui, { status, busy, answered, done, uncounted, hasNext, drill }) {
  const send = (what) => () => ui.send("puzzle", what);
  const wrong = status === "wrong";
  const again = uncounted && !drill && !wrong;
  // The second half of a double click would land on the next puzzle's button.
  const next = (event) => event.detail < 2 && ui.send("puzzle", "next");
  return actions(
    wrong && mainAction("Try again", send("again")),
    again && mainAction("Solve it yourself", send("alone")),
    hasNext &&
      (answered || done) &&
      action(drill ? "Next drill" : "Next puzzle", next, {
        look: wrong || again ? "" : "primary",
        off: busy,
      }),
    !hasNext && !wrong && !again && (status === "solved" || done) && readOn(),
    !ui.state.line && action(answered ? "Replay the answer" : "Show me", send("show")),
    answered &&
      !ui.board.switches.explainer &&
      action("Rank the moves", () => rankFromTheStart(ui)),
  );
}

function rankFromTheStart(ui) {
  ui.send("puzzle", "rewind");
  ui.set({ ranking: ui.state.puzzle.heading });
  ui.open("moves");
}
