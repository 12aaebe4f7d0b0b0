// Why the deal is lost. Pointing at an obstacle lights the cards that it is about.
import { h } from "../../front/dom.js";
import { shortName, spokenName } from "../../front/names.js";
import { action, actions, aside, closeAction, note, solverSays, waiting } from "./parts.js";

export function knotView(ui) {
  const knot = ui.state.knot;
  ui.speak("knot", knot?.summary);
  if (!knot) return null;
  const { moves, earlier, summary, obstacles, cards, pile } = knot;
  const close = () => {
    point(ui, null);
    ui.send("knot", "close");
  };
  const when = moves ? `after move ${moves}` : "from the deal";
  const title = earlier ? `Why it was lost ${when}` : "Why it is lost";
  return note(
    { name: "knot", title, close: closeAction("Hide the cause", close) },
    summary ? h("p", { class: cards && "kt-headline" }, summary) : waiting("Looking for the cause"),
    cards && [
      solverSays("The solver, seeing every card, has lit those that are stuck or in the way."),
      h(
        "ul",
        { class: "kt-obstacles" },
        obstacles.map((each) => obstacleView(ui, each)),
      ),
      pile && pileView(pile, ui.local.obstacle ?? cards),
    ],
    actions(earlier && action("Back to my game", close)),
  );
}

function point(ui, cards) {
  ui.point(cards && { cards });
  ui.set({ obstacle: cards });
}

function obstacleView(ui, { text, cards }) {
  const show = () => point(ui, cards);
  const hide = () => point(ui, null);
  const events = { onpointerenter: show, onpointerleave: hide, onfocus: show, onblur: hide };
  return h("li", { key: text, tabindex: 0, ...events }, text);
}

function pileView(pile, lit) {
  const chip = ({ card, reach }) =>
    h(
      "li",
      {
        key: card,
        class: `kt-chip ${reach ? "kt-reach" : "kt-beyond"}${lit.includes(card) ? " kt-lit" : ""}`,
        "data-suit": card[1],
        "aria-label": `${spokenName(card)}${reach ? ", in reach" : ""}`,
      },
      shortName(card),
    );
  return h(
    "div",
    { key: "pile" },
    aside("The pile in order. Underlined cards are in reach."),
    h("ol", { class: "kt-knot-pile" }, pile.map(chip)),
  );
}
