// The solver's light, and the offer of a winning line.
import { h } from "../../front/dom.js";
import { action, aside, quietAction, waiting } from "./parts.js";

export function outlookView(ui) {
  const outlook = ui.state.outlook;
  if (!outlook) return null;
  const { status, light: answer, seeking, said } = outlook;
  const { light, winning_line: offersLine } = ui.board.switches;
  ui.speak("outlook", said);
  if (light && status) ui.speak("light", `Can this still be won? ${answer[1]}.`);
  if (!light && !offersLine && !seeking && !said) return null;
  return h(
    "div",
    { class: "kt-strip kt-outlook" },
    light && [
      h("span", { key: "question" }, "Can this still be won?"),
      h(
        "span",
        { class: "kt-verdict kt-light", "data-verdict": status ?? "pending" },
        answer?.join(" ") ?? "checking",
      ),
      aside("The solver has seen every card."),
    ],
    (light || said) &&
      status === "unwinnable" &&
      !ui.state.knot &&
      quietAction("Why not?", () => ui.send("knot", "show")),
    offersLine &&
      !ui.state.line &&
      !ui.board.won &&
      status !== "unwinnable" &&
      action("Show a winning line", () => ui.send("outlook", "line")),
    seeking && waiting(seeking === "fork" ? "Looking for the last fork" : "Looking for a line"),
    said && h("p", { class: "kt-solver-says" }, said),
  );
}
