// Python's card art, turned into elements.

import { svg, uniqueName } from "./dom.js";
import { rankIndex } from "./names.js";

export class Deck {
  constructor(art) {
    this.art = art;
    // Ids are shared by the whole page, and another table's shapes may be hidden or removed.
    this.prefix = uniqueName();
    this.shapes = this.picture("kt-shapes", art.definitions);
  }

  back() {
    return this.picture("kt-back", this.art.back);
  }

  face(card) {
    const { heads, bodies, plainBodies, edge } = this.art;
    const rank = rankIndex(card);
    const markup =
      `${heads[rank]}<g class="kt-pips">${bodies[rank]}</g>` +
      `<g class="kt-plain">${plainBodies[rank]}</g><g class="kt-edge">${edge}</g>`;
    return this.picture("kt-face", markup, card[1]);
  }

  sign(suit) {
    return this.picture("kt-sign", this.art.sign, suit);
  }

  picture(kind, markup, suit) {
    const frame = { class: kind, viewBox: "0 0 100 140", "aria-hidden": true, "data-suit": suit };
    const node = svg("svg", frame);
    node.innerHTML = markup
      .replaceAll(this.art.suit, suit)
      .replace(/(id="|href="#)/g, `$1${this.prefix}`);
    return node;
  }
}
