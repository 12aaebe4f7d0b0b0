// Looking back through a game, and the way back to one that was left.
import { h } from "../../front/dom.js";
import { action, actions, aside, quietAction, stepper } from "./parts.js";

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
