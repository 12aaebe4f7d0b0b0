// A link to the game on the table, and what was wrong with the link that the learner came by.
import { h } from "../../front/dom.js";
import { actions, aside, closeAction, mainAction, note } from "./parts.js";

export function askForLink(ui) {
  ui.set({ copied: null });
  ui.send("share", "make");
}

/** On the site, the table of Free play opens the link in the address, now and when it changes. */
export function watchSiteLinks(ui) {
  const links = window.klondikeSite?.links;
  if (!links || !ui.state.games?.prominent || ui.board.switches.my_games) return;
  let sent = null;
  const open = () => {
    const link = links.waiting();
    if (link) sent = ui.table.send("share", "open", { link });
  };
  // Until Python has it, the link must outlive a reload.
  ui.table.watchBoard(() => {
    if (sent === null || ui.table.answered < sent) return;
    sent = null;
    links.opened();
  });
  window.addEventListener("klondike-link", open, { signal: ui.table.signal });
  open();
}

export function shareView(ui) {
  const { address, problem } = ui.state.share ?? {};
  const close = closeAction("Close", () => ui.send("share", "close"));
  ui.speak("share", problem ?? (address && (ui.local.copied ?? "The link is ready.")));
  if (problem) {
    const title = "That link did not work";
    return note({ name: "share", title, tone: "warn", close }, h("p", {}, problem));
  }
  if (!address) return null;
  const copy = async ({ currentTarget }) => {
    currentTarget.closest(".kt-box").querySelector("input").select();
    try {
      await navigator.clipboard.writeText(address);
      ui.set({ copied: "Copied." });
    } catch {
      ui.set({ copied: "The link is selected. Copy it as you would any text." });
    }
  };
  return note(
    { name: "share", title: "A link to this game", close },
    aside("Whoever opens it gets this deal, these rules and the moves so far."),
    h("input", {
      class: "kt-input",
      type: "text",
      readonly: true,
      value: address,
      "aria-label": "The link",
      onfocus: ({ target }) => target.select(),
    }),
    ui.local.copied && h("p", { class: "kt-outcome" }, ui.local.copied),
    actions(mainAction("Copy", copy)),
  );
}
