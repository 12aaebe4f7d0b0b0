// The whole game by keyboard.

import { COLUMNS, HOMES, spokenName } from "./names.js";

const FIELDS = "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio])";

export class Keyboard {
  constructor(root, felt, hand, notices) {
    Object.assign(this, { felt, hand, notices });
    this.shortcuts = new Map();
    this.help = [
      ["← → ↑ ↓", "Go to a pile, or along a run"],
      ["Enter", "Pick up, or put down"],
      ["Esc", "Put the card back"],
      ["1 to 7", "Pick up from a column, or put down on it"],
    ];
    // Whether the held card stands for its whole column, as after pressing the column's number.
    this.anyOfRun = false;
    this.add("w", "Pick up the turned-over card", () => this.jump("turned"));
    this.add("f", "Send the card home", () => this.sendHome());
    this.add("d", "Draw", () => hand.press("draw"));

    root.addEventListener("keydown", (event) => this.onKey(event));
    felt.surface.addEventListener("focusin", (event) => this.onFocus(event.target));
    felt.surface.addEventListener("focusout", () => this.point(null));
    felt.surface.addEventListener("pointerdown", () => {
      this.anyOfRun = false;
      this.point(null);
    });
  }

  add(key, meaning, action) {
    this.shortcuts.set(key, action);
    this.help.push([key.toUpperCase(), meaning]);
  }

  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const pile = event.target.dataset?.pile;
    const action =
      (pile && this.felt.size && this.onFelt(key, pile)) || this.anywhere(key, event.target);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  anywhere(key, target) {
    if (target.matches(FIELDS) && target.type !== "range") return null;
    if (!this.felt.size || target.closest(".kt-menu")) return null;
    return COLUMNS.includes(key) ? () => this.jump(key) : this.shortcuts.get(key);
  }

  onFelt(key, pile) {
    const { topRow } = this.felt.size;
    const piles = [...new Set(topRow), ...COLUMNS];
    const sideways = (step) => this.go(piles.at((piles.indexOf(pile) + step) % piles.length));
    const press = () => this.press(pile, this.pieceAt(pile));
    return {
      ArrowLeft: () => sideways(-1),
      ArrowRight: () => sideways(1),
      ArrowUp: () => this.along(pile, -1) || this.go(topRow[COLUMNS.indexOf(pile)] ?? pile),
      ArrowDown: () => this.along(pile, 1) || this.go(COLUMNS[topRow.indexOf(pile)] ?? pile),
      Enter: press,
      " ": press,
      Escape: () => this.escape(),
    }[key];
  }

  escape() {
    this.notices.dismiss();
    this.hand.pick(null);
  }

  onFocus(node) {
    for (const place of this.felt.places.nodes.values()) place.tabIndex = place === node ? 0 : -1;
    if (node.matches(":focus-visible")) this.point({ pile: node.dataset.pile });
  }

  point(cursor) {
    if (!cursor && !this.felt.cursor) return;
    this.felt.cursor = cursor;
    this.felt.decorate();
  }

  go(pile) {
    this.felt.places.nodes.get(pile).focus({ preventScroll: true });
    this.point({ pile });
  }

  pieceAt(pile) {
    return this.felt.cursor?.pile === pile ? this.felt.pieceAtCursor() : this.felt.top(pile);
  }

  /** Step along a column's run, and say whether there was a card to step to. */
  along(pile, step) {
    if (!COLUMNS.includes(pile) || this.felt.held) return false;
    const next = this.felt.piecesOf(pile)[(this.pieceAt(pile)?.depth ?? 0) + step];
    if (!this.felt.canLift(next)) return false;
    this.point({ pile, card: next.card });
    this.notices.announce(spokenName(next.card));
    return true;
  }

  jump(pile) {
    this.go(pile);
    this.press(pile, this.felt.top(pile));
  }

  /** Taken from the end of a column, a card stands for whichever of its run fits the target. */
  press(pile, piece) {
    const { felt, hand } = this;
    const held = felt.piece(felt.held);
    if (held && this.anyOfRun && held.pile !== pile && COLUMNS.includes(pile)) {
      const run = felt.piecesOf(held.pile).filter((each) => felt.canLift(each));
      felt.held = (run.find((each) => hand.accepts(each.card, pile)) ?? held).card;
    }
    this.anyOfRun = piece === felt.top(pile);
    hand.press(pile, piece);
    if (!felt.held) this.point({ pile });
  }

  sendHome() {
    const pile = this.felt.cursor?.pile;
    const piece = this.felt.piece(this.felt.held) ?? (pile && this.pieceAt(pile));
    if (piece?.card && !HOMES.includes(piece.pile)) this.hand.put(piece.card, "home");
    else this.notices.say("Pick up a card first, then press F to send it home.");
  }
}
