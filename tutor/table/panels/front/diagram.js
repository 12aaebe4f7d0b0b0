// A position drawn small, for the dialogs that set one up and make a puzzle of it.
import { h } from "../../front/dom.js";
import { COLUMNS, HOMES, counted, pileName, spokenName } from "../../front/names.js";

const drawings = new WeakMap();

export function nameOfPile(pile) {
  return pile === "home" ? "Home piles" : pileName(pile);
}

/** `propsOf` a pile makes it a button, and those of a card can light it or let it be dragged. */
export function diagram(ui, { piles, drawCount, draw }, { pileProps, cardProps }) {
  const card = (name) =>
    h("span", {
      key: name ?? "back",
      class: "kt-drawn",
      html: drawing(ui.table.deck, name),
      ...(name && cardProps(name)),
    });
  const slot = (content, props) => h("span", { class: "kt-space", ...props }, content);
  const fanned = (name) => slot(card(name), { key: name ?? "back", "data-back": !name });
  const pile = (name, words, ...children) =>
    h(
      pileProps ? "button" : "div",
      {
        key: name,
        class: "kt-spot",
        "data-spot": name,
        "aria-label": `${nameOfPile(name)}: ${words || "empty"}`,
        ...(pileProps ? { type: "button", ...pileProps(name) } : { role: "img" }),
      },
      children,
    );
  const badge = (count) => count > 0 && h("span", { class: "kt-pile-size" }, `${count}`);
  const home = (suit) => {
    const top = piles.home.find((each) => each[1] === suit);
    return slot(top ? card(top) : h("span", { html: drawing(ui.table.deck, suit) }), { key: suit });
  };
  const column = (number) =>
    pile(
      number,
      inWords(piles[number], "hidden card"),
      h("span", { class: "kt-spot-number" }, number),
      piles[number].length ? piles[number].map(fanned) : slot(null),
    );
  const turned = piles.turned.slice(-Math.max(draw, pileProps ? 3 : 1));
  return h(
    "div",
    { class: "kt-diagram kt-small", role: "group", "aria-label": "The position" },
    pile("draw", counted(drawCount, "card"), slot(drawCount > 0 && card(null)), badge(drawCount)),
    pile(
      "turned",
      inWords(piles.turned, "unknown card"),
      turned.length ? turned.map(fanned) : slot(null),
      badge(piles.turned.length),
    ),
    pile("home", inWords(piles.home), HOMES.map(home)),
    COLUMNS.map(column),
  );
}

function inWords(cards, unknown) {
  const seen = cards.filter(Boolean).map(spokenName);
  const unseen = cards.length - seen.length;
  return [...(unseen ? [counted(unseen, unknown)] : []), ...seen].join(", ");
}

/** The markup of a card's face, of a suit's sign, or for null of a back. */
function drawing(deck, name) {
  if (!drawings.has(deck)) drawings.set(deck, new Map());
  const known = drawings.get(deck);
  if (!known.has(name)) {
    const node = !name ? deck.back() : name[1] ? deck.face(name) : deck.sign(name);
    known.set(name, node.outerHTML);
  }
  return known.get(name);
}
