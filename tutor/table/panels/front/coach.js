// The coach's "Are you sure?".
import { h } from "../../front/dom.js";
import { action, actions, aside, mainAction, note } from "./parts.js";

export function coachView(ui) {
  const doubt = ui.state.coach;
  ui.speak("coach", doubt && `Are you sure? ${doubt.text}`);
  if (!doubt) return null;
  return note(
    { name: "coach", title: "Are you sure?", tone: "warn" },
    aside(`${doubt.words}.`),
    h("p", {}, doubt.text),
    actions(
      mainAction(doubt.played ? "Take it back" : "Think again", () => ui.send("coach", "withdraw")),
      action(doubt.played ? "Keep it" : "Play it anyway", () => ui.send("coach", "insist")),
    ),
  );
}
