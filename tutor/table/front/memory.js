// The memory strip: the draw pile's cards in order, as far as they have been seen.

import { el, h, render, whenChanged } from "./dom.js";
import { shortName, spokenName } from "./names.js";

export function memoryStrip() {
  const node = el("div", { class: "kt-memory", hidden: true });
  const draw = whenChanged(([cards, turned, threes]) => {
    node.hidden = !cards;
    if (!cards) return;
    const chips = cards.map((entry, index) => chip(entry, index === turned - 1, threes));
    const key = threes ? " Drawing can reach the underlined ones." : "";
    render(
      node,
      h(
        "span",
        {},
        chips.length ? `The pile in order, as seen so far.${key}` : "No cards are left to draw.",
      ),
      h("ol", {}, chips),
    );
  });
  const update = (board) => draw([board.memory, board.piles.turned.length, board.draw === 3]);
  return { node, update };
}

export function chip({ card, reach, lit }, onTop, threes) {
  const marked = threes && card && (reach ? "kt-reach" : "kt-beyond");
  const words = [
    card ? spokenName(card) : "not seen",
    onTop && "on top",
    threes && reach && "in reach",
  ];
  return h(
    "li",
    {
      class: `kt-chip ${marked || ""}`,
      "data-suit": card?.[1],
      "data-lit": lit,
      "aria-current": onTop,
    },
    h("span", { "aria-hidden": true }, card ? shortName(card) : ""),
    h("span", { class: "kt-sr" }, words.filter(Boolean).join(", ")),
  );
}
