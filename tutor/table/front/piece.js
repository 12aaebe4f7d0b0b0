// One piece of card. It lasts the whole game, so moving it is gliding and showing it is turning.

import { el, setProp } from "./dom.js";

export const GLIDE_MS = 240;
const ABOVE_ALL = 100;

export class Piece {
  constructor(deck) {
    this.deck = deck;
    this.node = el("div", { class: "kt-card" }, deck.back());
    this.card = null;
    this.face = null;
    this.spot = null;
    this.dragged = false;
  }

  /** Turn to show `card`, or the back for null. */
  show(card) {
    if (card === this.card) return;
    this.card = card;
    clearTimeout(this.forgetting);
    if (card) {
      this.face?.remove();
      this.face = this.node.appendChild(this.deck.face(card));
    } else {
      // The face is needed while it turns away. After that the page must not hold it.
      this.forgetting = setTimeout(() => this.face?.remove(), GLIDE_MS);
    }
    this.node.classList.toggle("kt-up", Boolean(card));
  }

  /** Lie at `spot` in `pile`, as its card number `depth`. */
  lay(pile, depth, spot, { delay = 0, still = false } = {}) {
    const travels = this.spot && pile !== this.pile;
    Object.assign(this, { pile, depth, spot });
    if (this.dragged) return;
    this.node.style.setProperty("--kt-delay", `${delay}ms`);
    this.node.style.zIndex = depth + 1;
    this.moveTo(spot);
    if (travels && !still) this.fly(delay);
  }

  moveTo({ x, y }) {
    this.node.style.transform = `translate(${x}px, ${y}px)`;
  }

  /** Stay above the other cards while on the way. */
  fly(delay = 0) {
    const zIndex = ABOVE_ALL + this.depth;
    this.node.animate({ zIndex: [zIndex, zIndex] }, { delay, duration: GLIDE_MS });
  }

  lift() {
    this.dragged = true;
    this.node.classList.add("kt-dragged");
    this.node.style.zIndex = 2 * ABOVE_ALL + this.depth;
  }

  release() {
    this.dragged = false;
    this.node.classList.remove("kt-dragged");
    this.fly();
  }

  shake() {
    this.node.animate({ translate: ["0", "-5px", "5px", "-3px", "2px", "0"] }, 300);
  }

  /** Name the card on its element only while some of it can be seen. */
  label(visible) {
    setProp(this.node, "data-card", visible ? this.card : null);
    setProp(this.node, "data-in", this.pile);
  }

  mark(marks) {
    for (const [name, on] of Object.entries(marks)) this.node.classList.toggle(name, Boolean(on));
  }
}
