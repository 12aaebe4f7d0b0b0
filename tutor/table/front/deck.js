// Python's card art, turned into elements.

import { el, svg, uniqueName } from "./dom.js";
import { rankIndex } from "./names.js";

export class Deck {
  constructor(art) {
    this.art = art;
    // Ids are shared by the whole page, and another table's shapes may be hidden or removed.
    this.prefix = uniqueName();
    this.shapes = this.picture("kt-shapes", art.definitions);
  }

  // One image for all 52, which is far cheaper to paint than 52 drawings.
  back() {
    return el("img", { class: "kt-back", src: this.art.back, alt: "" });
  }

  face(card) {
    const { faces, smallFaces, edge } = this.art;
    const group = (kind, markup) => `<g class="kt-art-${kind}">${markup}</g>`;
    const face = (kind, [head, body]) => group(kind, head + group("body", body));
    const rank = rankIndex(card);
    const markup =
      face("full", faces[rank]) + face("small", smallFaces[rank]) + group("edge", edge);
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
