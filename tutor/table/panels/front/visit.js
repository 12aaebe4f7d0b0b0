// The way back to the learner's game, from a link's, a file's or another of their own.
import { h } from "../../front/dom.js";
import { action, closeAction } from "./parts.js";

export function visitView(ui) {
  const { text, back } = ui.state.visit ?? {};
  ui.speak("visit", text);
  if (!text) return null;
  return h(
    "div",
    { class: "kt-visit", role: "group", "aria-label": "Another game" },
    h("span", { class: "kt-soft" }, text),
    action(back, () => ui.send("visit", "back")),
    closeAction("Stay with this game", () => ui.send("visit", "stay")),
  );
}
