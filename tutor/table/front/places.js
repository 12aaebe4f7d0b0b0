// The thirteen places under the cards: outlines to the eye, buttons to the keyboard.

import { el, icon, setProp, setText } from "./dom.js";
import { origin } from "./layout.js";
import { COLUMNS, HOMES, PILES, counted, pileName, spokenName } from "./names.js";

const TURN_BACK = "M15.5 10a5.5 5.5 0 1 1-1.8-4.1M14.2 2.6v3.8h-3.8";
const NO_MORE = "M5.5 5.5l9 9m0-9-9 9";

// Each zone's first pile, how many places it spans, and its names in both vocabularies.
const ZONES = [
  ["draw", 1, ["Draw pile", "stock"]],
  ["turned", 2, ["Turned-over pile", "waste"]],
  ["C", 4, ["Home piles", "foundations"]],
  ["1", 7, ["Columns", "tableau"], ["Hidden cards", "face-down"]],
];

export class Places {
  constructor(deck) {
    const sign = (pile) => {
      if (pile === "draw") return [icon(TURN_BACK), icon(NO_MORE)];
      if (COLUMNS.includes(pile)) return el("span", { class: "kt-number" }, pile);
      return HOMES.includes(pile) && deck.sign(pile);
    };
    const place = (pile) =>
      el("div", { class: "kt-place", role: "button", tabindex: -1, "data-pile": pile }, sign(pile));
    this.nodes = new Map(PILES.map((pile) => [pile, place(pile)]));
    this.nodes.get("draw").tabIndex = 0;
    this.count = el("span", { class: "kt-count", "aria-hidden": true });
    const both = ([plain, other]) => [el("b", {}, plain), " ", el("i", {}, other)];
    this.zones = ZONES.map(([pile, , ...names]) =>
      el("div", { class: "kt-zone", "data-zone": pile }, names.map(both)),
    );
  }

  get all() {
    return [...this.nodes.values(), this.count, ...this.zones];
  }

  draw(size, board, piles, targets) {
    for (const [pile, node] of this.nodes) {
      put(node, origin(size, pile));
      node.classList.toggle("kt-empty", !piles[pile].length);
      node.classList.toggle("kt-target", targets.includes(pile));
      const offer = targets.includes(pile) ? " Your card can go here." : "";
      setProp(node, "aria-label", `${pileName(pile)}: ${contents(board, piles, pile)}.${offer}`);
    }
    this.nodes.get("draw").classList.toggle("kt-spent", !board.canDraw);
    put(this.count, origin(size, "draw"));
    setText(this.count, String(piles.draw.length || ""));
    ZONES.forEach(([pile, span], index) => {
      const node = this.zones[index];
      node.hidden = !board.switches.zones;
      node.style.width = `${size.card + (span - 1) * size.pitch}px`;
      const { x, y } = origin(size, pile);
      put(node, { x: pile === "turned" ? Math.round(x - size.turnedShift) : x, y });
    });
  }
}

function put(node, { x, y }) {
  node.style.left = `${x}px`;
  node.style.top = `${y}px`;
}

function contents(board, piles, pile) {
  const cards = piles[pile].map(([, card]) => card);
  const say = (card) => {
    if (!card) return "a card not yet named";
    return spokenName(card) + (board.safe.includes(card) ? " (safe to send home)" : "");
  };
  if (pile === "draw") {
    if (cards.length) return counted(cards.length, "card");
    return board.canDraw ? "empty. Press to turn the pile back" : "empty";
  }
  if (!cards.length) return "empty";
  if (HOMES.includes(pile)) return say(cards.at(-1));
  if (pile === "turned") return cards.slice(-board.draw).reverse().map(say).join(", on ");
  const hidden = board.hidden[pile - 1];
  const seenThrough = cards.slice(0, hidden).filter(Boolean).map(say).join(", ");
  const under = counted(hidden, "hidden card") + (seenThrough && ` (${seenThrough})`);
  return [hidden && under, ...cards.slice(hidden).map(say)].filter(Boolean).join(", ");
}
