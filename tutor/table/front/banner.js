// The end of a game: the banner for a win or a stuck table, and the offer to finish.

import { button, el, setText } from "./dom.js";
import { counted } from "./names.js";
import { celebrate } from "./celebrate.js";

export class Banner {
  constructor(felt, side, hand, notices, newDeal) {
    Object.assign(this, { felt, side, notices });
    const closing = { class: "kt-quiet kt-close", "aria-label": "Close this message" };
    this.close = button("×", () => (this.node.hidden = true), closing);
    this.title = el("strong", { class: "kt-banner-title" });
    this.text = el("p", {});
    this.slot = el("div", { class: "kt-slot-inline" });
    this.readOn = el("button", { type: "button", class: "kt-button kt-read-on" }, "Read on");
    this.node = el(
      "div",
      { class: "kt-banner", hidden: true },
      el("div", {}, this.title, this.text),
      this.close,
      el(
        "div",
        { class: "kt-actions" },
        this.slot,
        button("New deal", newDeal, { class: "kt-primary" }),
        this.readOn,
      ),
    );
    this.finish = button("Finish for me", () => hand.send("finish"), { class: "kt-finish" });
    this.stopCelebrating = () => {};
  }

  update(board) {
    const ending = board.won ? "won" : board.stuck ? "stuck" : "";
    const shown = board.fixed || board.previewing ? "" : ending;
    if (board.canFinish && this.finish.hidden) this.notices.announce("Finish for me is on offer.");
    this.finish.hidden = !board.canFinish;
    this.readOn.hidden = !board.won;
    if (shown) {
      setText(this.title, board.won ? "You won" : "You are stuck");
      setText(this.text, board.won ? summary(board) : STUCK);
    }
    if (shown === this.node.dataset.ending) return;
    const arrived = this.node.dataset.ending !== undefined;
    this.node.dataset.ending = shown;
    this.node.hidden = !shown;
    // A stuck table still has cards to look at, so its banner stands with the tutor's panels.
    if (board.won) this.felt.node.append(this.node);
    else this.side.prepend(this.node);
    this.stopCelebrating();
    if (!shown || !arrived) return;
    this.notices.announce(`${this.title.textContent}. ${this.text.textContent}`);
    const wait = Math.max(0, this.felt.restsAt - performance.now());
    this.node.style.animationDelay = `${board.won ? wait : 0}ms`;
    if (board.won && !this.felt.motion.matches) this.stopCelebrating = celebrate(this.felt, wait);
  }
}

const STUCK = "No move can turn a hidden card or get another card home.";

function summary({ moves, score }) {
  const points = score === null ? "" : `, with a score of ${score}`;
  return `All the cards are home, in ${counted(moves, "move")}${points}.`;
}
