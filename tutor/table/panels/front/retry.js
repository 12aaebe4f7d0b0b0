// Trying a move of a reviewed game again.
import { h } from "../../front/dom.js";
import { action, actions, aside, closeAction, mainAction, note, waiting } from "./parts.js";

const RETRY_TITLES = { sound: "That is sound", unsound: "Not that one" };
const HINDSIGHT_TITLES = { sound: "It can still be won", unsound: "That loses too" };
const RETRY_TONES = { sound: "good", unsound: "bad" };

export function retryView(ui) {
  const retry = ui.state.retry;
  const titles = retry?.byHindsight ? HINDSIGHT_TITLES : RETRY_TITLES;
  const title = retry && (titles[retry.status] ?? `Try move ${retry.index + 1} again`);
  ui.speak("retry", retry && `${title}. ${retry.text}`);
  if (!retry) return null;
  const { status, text } = retry;
  const close = closeAction("Stop trying", () => ui.send("retry", "close"));
  return note(
    { name: "retry", title, tone: RETRY_TONES[status], close },
    status === "checking" ? waiting("Checking your move") : h("p", {}, text),
    status === "sound" && aside("Play on from here, or try another move again."),
    actions(
      status === "unsound" && mainAction("Try again", () => ui.send("retry", "again")),
      !["sound", "shown"].includes(status) && action("Show me", () => ui.send("retry", "show")),
    ),
  );
}
