// Picking cards up and putting them down, however it is done. Python judges every move.

import { COLUMNS, HOMES, pileName, spokenName } from "./names.js";

export class Hand {
  constructor(felt, link, notices) {
    Object.assign(this, { felt, link, notices });
  }

  /** A click, a tap or a key on a pile, and on one of its pieces unless it is empty. */
  press(pile, piece) {
    const { felt } = this;
    const held = felt.piece(felt.held);
    if (this.picker) this.pick(null, { pile, card: piece?.card });
    else if (pile === "draw") this.send("draw");
    else if (held && held === piece) this.putBack();
    else if (held && held.pile !== pile && pile !== "turned") this.put(held.card, pile);
    else if (!felt.canLift(piece)) this.outOfReach(piece);
    else if (felt.board.switches.one_tap && !HOMES.includes(pile)) this.tap(piece.card);
    else this.pickUp(piece);
  }

  /** With a `picker`, the next press moves nothing and tells it the place. Null calls that off. */
  pick(picker, place = null) {
    const waiting = this.picker;
    this.picker = picker;
    this.putBack();
    this.felt.node.closest(".kt-table").classList.toggle("kt-picking", Boolean(picker));
    waiting?.(place);
  }

  pickUp(piece) {
    const { felt } = this;
    felt.held = piece.card;
    felt.decorate();
    this.notices.dismiss();
    const places = (felt.board.targets[piece.card] ?? []).map(pileName).join(", or ");
    const where = places ? `It can go to ${places.toLowerCase()}.` : "It has nowhere to go.";
    this.notices.announce(`Picked up the ${spokenName(piece.card)}. ${where}`);
  }

  putBack() {
    if (!this.felt.held) return;
    this.notices.announce(`Put the ${spokenName(this.felt.held)} back.`);
    this.felt.held = null;
    this.felt.draw();
  }

  /** Put a card on a column, on a suit's home pile, or "home". */
  put(card, pile) {
    const { felt } = this;
    const count = this.send("put", { card, pile });
    // A move that Python has listed is drawn at once, and stays unless Python says otherwise.
    const target = COLUMNS.includes(pile) ? pile : card[1];
    if (this.accepts(card, pile) && !this.link.gone)
      felt.promised.push({ count, card, pile: target });
    felt.draw();
  }

  accepts(card, pile) {
    const home = pile === "home" || HOMES.includes(pile);
    return (this.felt.board.targets[card] ?? []).includes(home ? card[1] : pile);
  }

  tap(card) {
    this.send("tap", { card });
  }

  outOfReach(piece) {
    const { felt } = this;
    this.putBack();
    if (!piece) return;
    if (piece.card && !felt.isHidden(piece)) this.tap(piece.card);
    else if (felt.isAwaited(piece)) this.notices.say("Say which card this is first.", piece);
    else this.notices.say("That card is hidden. It turns once the cards on it have moved.", piece);
  }

  /** An intention about this game, which Python drops if another has been dealt meanwhile. */
  send(action, data = {}) {
    // Sent first, so that Python works while the page draws.
    const count = this.link.send("board", action, { ...data, serial: this.felt.board.serial });
    this.felt.held = null;
    this.felt.decorate();
    this.notices.dismiss();
    return count;
  }
}
