// Messages on the felt, announcements for screen readers, and word that Python is not answering.

import { cardText, el, setText } from "./dom.js";
import { origin } from "./layout.js";
import { aloud } from "./names.js";

const HEALTH = {
  well: "",
  waiting: "Waiting for Python. If nothing happens, reload the page.",
  gone: "This table has stopped. Reload the page to go on.",
};

export class Notices {
  constructor(felt, signal) {
    this.felt = felt;
    this.onSay = () => {};
    this.toast = el("div", { class: "kt-toast", hidden: true });
    this.health = el("div", { class: "kt-health", role: "alert" });
    this.live = el("div", { class: "kt-sr", role: "log", "aria-live": "polite" });
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  update(board) {
    const { message, turn } = board;
    if (this.turn !== undefined && turn !== this.turn) {
      this.dismiss();
      this.announce(board.said);
    }
    this.turn = turn;
    if (!message || message.id === this.shown) return;
    this.shown = message.id;
    const piece = this.felt.piece(message.by);
    if (piece && !this.felt.motion.matches) this.felt.run(piece).forEach((each) => each.shake());
    this.say(message.text, piece ?? (message.by && { pile: "draw" }));
  }

  announce(text) {
    this.live.append(el("p", {}, aloud(text)));
    while (this.live.children.length > 4) this.live.firstChild.remove();
  }

  /** Show a message, next to a piece or a pile if it is about one. */
  say(text, by = null) {
    this.dismiss();
    this.toast.replaceChildren(cardText(text));
    this.toast.hidden = false;
    this.toast.classList.toggle("kt-by-card", Boolean(by && this.felt.size));
    if (by && this.felt.size) this.place(by);
    this.announce(text);
    this.onSay();
    // Time enough for a slow reader. The next move takes it away sooner.
    this.timer = setTimeout(() => this.dismiss(), 6000 + 90 * text.length);
  }

  place({ pile, spot }) {
    const { size } = this.felt;
    const { offsetWidth: width, offsetHeight: height, style } = this.toast;
    const { x, y } = spot ?? origin(size, pile);
    const below = (this.felt.top(pile)?.spot.y ?? y) + size.tall + 10;
    const fitsBelow = below + height < size.height;
    const middle = x + size.card / 2;
    const left = Math.max(6, Math.min(middle - width / 2, size.width - width - 6));
    style.left = `${left}px`;
    style.top = `${fitsBelow ? below : Math.max(0, y - height - 10)}px`;
    style.setProperty("--kt-tip", `${middle - left}px`);
    this.toast.classList.toggle("kt-above", !fitsBelow);
  }

  dismiss() {
    clearTimeout(this.timer);
    this.toast.hidden = true;
    this.toast.removeAttribute("style");
  }

  showHealth(health) {
    setText(this.health, HEALTH[health]);
  }
}
