// The memory strip: the draw pile's cards in order, as far as they have been seen.

import { el, whenChanged } from "./dom.js";
import { shortName, spokenName } from "./names.js";

export function memoryStrip() {
  const node = el("div", { class: "kt-memory", hidden: true });
  const draw = whenChanged(([cards, turned, threes]) => {
    node.hidden = !cards;
    if (!cards) return;
    const chips = cards.map((entry, index) => chip(entry, index === turned - 1, threes));
    const key = threes ? " Drawing can reach the underlined ones." : "";
    node.replaceChildren(
      el(
        "span",
        {},
        chips.length ? `The pile in order, as seen so far.${key}` : "No cards are left to draw.",
      ),
      el("ol", {}, chips),
    );
  });
  const update = (board) => draw([board.memory, board.piles.turned.length, board.draw === 3]);
  return { node, update };
}

function chip({ card, reach }, onTop, threes) {
  const marked = threes && card && (reach ? "kt-reach" : "kt-beyond");
  const words = [
    card ? spokenName(card) : "not seen",
    onTop && "on top",
    threes && reach && "in reach",
  ];
  return el(
    "li",
    { class: `kt-chip ${marked || ""}`, "data-suit": card?.[1], "aria-current": onTop },
    el("span", { "aria-hidden": true }, card ? shortName(card) : ""),
    el("span", { class: "kt-sr" }, words.filter(Boolean).join(", ")),
  );
}
