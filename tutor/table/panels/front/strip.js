// Under the cards: a line to step through, the timeline, and the solver's light.
import { h } from "./view.js";
import { action, actions, aside, quietAction, stepper, waiting } from "./parts.js";

export function lineView(ui) {
  const line = ui.state.line;
  const next = line?.next ? `Next: ${line.next}.` : "That is the end of the line.";
  ui.speak("line", line && `${line.text} ${next}`);
  if (!line) return null;
  return h(
    "div",
    { class: "kt-strip kt-line", role: "group", "aria-label": line.title },
    h(
      "p",
      { class: "kt-line-text" },
      h("strong", {}, `${line.title}. `),
      line.text,
      " ",
      h("span", { class: "kt-soft" }, next),
    ),
    stepper(ui, "line", { at: line.at, count: line.count, unit: "Move" }),
    actions(
      !line.whatIf && line.at > 0 && action("Play on from here", () => ui.send("line", "keep")),
      action(ui.state.puzzle && !line.whatIf ? "Try it myself" : "Back to my game", () =>
        ui.send("line", "leave"),
      ),
    ),
  );
}

export function timelineView(ui) {
  const timeline = ui.state.timeline;
  if (!timeline || (timeline.count === undefined && timeline.left === null)) return null;
  const { at, count, words, left } = timeline;
  ui.speak("timeline", at < count && `Move ${at} of ${count}. ${words ?? "The deal"}.`);
  return h(
    "div",
    { class: "kt-strip kt-timeline", role: "group", "aria-label": "Timeline" },
    count !== undefined && stepper(ui, "timeline", { at, count, unit: "Move" }),
    at < count && aside(`${words ?? "The deal"}. Make a move to try something else.`),
    left !== null &&
      actions(
        action(`Back to the game you left at move ${left}`, () => ui.send("timeline", "return")),
        quietAction("Keep this one", () => ui.send("timeline", "stay")),
      ),
  );
}

const LIGHTS = {
  winnable: "✓ Yes",
  unwinnable: "✕ No",
  unknown: "? Not sure",
  "needs cards": "? Not without knowing every card",
};

export function outlookView(ui) {
  const outlook = ui.state.outlook;
  if (!outlook) return null;
  const { status, seeking, said } = outlook;
  const { light, winning_line: offersLine } = ui.board.switches;
  ui.speak("outlook", said);
  if (light && status) ui.speak("light", `Can this still be won? ${LIGHTS[status].slice(2)}.`);
  if (!light && !offersLine && !seeking && !said) return null;
  return h(
    "div",
    { class: "kt-strip kt-outlook" },
    light && [
      h("span", { key: "question" }, "Can this still be won?"),
      h(
        "span",
        { class: "kt-verdict kt-light", "data-verdict": status ?? "pending" },
        LIGHTS[status] ?? "checking",
      ),
      aside("The solver has seen every card."),
    ],
    light &&
      status === "unwinnable" &&
      !said &&
      quietAction("Why not?", () => ui.send("outlook", "cause")),
    offersLine &&
      !ui.state.line &&
      !ui.board.won &&
      status !== "unwinnable" &&
      action("Show a winning line", () => ui.send("outlook", "line")),
    seeking && waiting(seeking === "fork" ? "Looking for the last fork" : "Looking for a line"),
    said && h("p", { class: "kt-solver-says" }, said),
  );
}
