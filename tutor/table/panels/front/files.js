// Opening a deal of your own, and downloading a game.
import { h } from "../../front/dom.js";
import { action, actions, aside, closeAction, mainAction, note } from "./parts.js";
import { openEditor } from "./editor.js";
import { openMaker } from "./maker.js";
import { toggleGames } from "./my_games.js";
import { askForLink } from "./share.js";
import { startCorrecting } from "./real_cards.js";
import { outcomeOf, outcomeView, request, uploadAction } from "./transfer.js";

const EXAMPLE = "Talon: 4H AC 4D 7S …\nQH\n?? TS\n?? ?? 5C\n…";

export function filesMenu(ui) {
  if (!ui.state.files || ui.board.fixed) return null;
  const item = (label, run) =>
    action(label, () => {
      ui.table.closeMenu();
      run();
    });
  return h(
    "div",
    { class: "kt-files-menu", role: "group", "aria-label": "Your own games" },
    item("My games…", () => toggleGames(ui, true)),
    item("Open a deal…", () => ui.set({ opening: true, request: null, focus: "textarea" })),
    item("Set up a position…", () => openEditor(ui)),
    item("Make a puzzle…", () => openMaker(ui)),
    item("Play with real cards", () => {
      ui.send("real", "begin");
      ui.set({ focus: ".kt-real input" });
    }),
    ui.state.real && item("Correct a card…", () => startCorrecting(ui)),
    item("Download this game", () => request(ui, "files", "save")),
    item("Download with notes", () => request(ui, "files", "annotate")),
    ui.state.share?.offered && item("Link to this game", () => askForLink(ui)),
  );
}

/** How the text of an opened deal was understood, to be checked before playing it. */
export function readingView(ui) {
  const reading = !ui.local.opening && ui.state.files?.reading;
  ui.speak("reading", reading);
  if (!reading) return null;
  const close = closeAction("Close this note", () => ui.send("files", "seen"));
  return note({ name: "reading", title: "How your deal was read", close }, h("p", {}, reading));
}

export function openDealView(ui) {
  if (ui.local.opening && outcomeOf(ui, "files")?.failed === false) ui.local.opening = false;
  if (!ui.local.opening) return null;
  const close = closeAction("Close", () => ui.set({ opening: false, tooLarge: null }));
  const open = ({ currentTarget }) => {
    const text = currentTarget.closest(".kt-box").querySelector("textarea").value;
    request(ui, "files", "open", { text });
  };
  return note(
    { name: "open-deal", title: "Open a deal", close },
    aside("Paste a deal or a saved game, or choose a file. Write ?? for a card you cannot see."),
    h("textarea", {
      class: "kt-input",
      rows: 5,
      wrap: "off",
      spellcheck: "false",
      maxlength: ui.state.files.maxBytes + 1,
      "aria-label": "The deal",
      placeholder: EXAMPLE,
    }),
    outcomeView(ui, "files"),
    actions(mainAction("Open", open), uploadAction(ui, "Choose a file…", "files", "open")),
  );
}
