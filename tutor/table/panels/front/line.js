// A line of moves to step through.
import { h } from "../../front/dom.js";
import { action, actions, stepper } from "./parts.js";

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
