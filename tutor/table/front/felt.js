// The felt: lays out the pieces that Python describes, and knows what lies where.

import { el, setProp } from "./dom.js";
import { measure, spots } from "./layout.js";
import { Marks } from "./marks.js";
import { COLUMNS, HOMES, PILES } from "./names.js";
import { GLIDE_MS, Piece } from "./piece.js";
import { Places } from "./places.js";

const DEAL_STEP_MS = 22;
const TRAIL_STEP_MS = 110;
const LONGEST_TRAIL_MS = 2400;

export class Felt {
  constructor(deck, link, motion) {
    Object.assign(this, { deck, link, motion });
    this.pieces = new Map();
    this.places = new Places(deck);
    this.marks = new Marks(this);
    this.cards = el("div", { class: "kt-cards", "aria-hidden": true });
    this.surface = el(
      "div",
      { class: "kt-surface", role: "application", "aria-label": "Cards. Press ? for the keys." },
      deck.shapes,
      this.places.all,
      this.cards,
      this.marks.node,
    );
    this.node = el("div", { class: "kt-felt" }, this.surface);
    for (const type of ["pointerenter", "focusin"]) {
      this.surface.addEventListener(type, () => this.surface.classList.add("kt-touched"));
    }
    /** The card picked up, and the place that the keyboard is at. */
    this.held = null;
    this.cursor = null;
    /** Legal moves already drawn, that Python has yet to answer. */
    this.promised = [];
    this.space = null;
    this.restsAt = 0;
  }

  /** Lay the cards out in the `space` that `measure` describes. */
  resize(space) {
    if (JSON.stringify(space) === JSON.stringify(this.space)) return;
    const still = space.width !== this.space?.width || space.usual !== this.space.usual;
    this.space = space;
    this.draw({ still, afresh: true });
  }

  update(board) {
    const former = this.board;
    this.board = board;
    this.promised = this.promised.filter(({ count }) => count > this.link.answered);
    const dealt = former && former.serial !== board.serial;
    const resized = former?.switches.large_print !== board.switches.large_print;
    if (dealt) this.held = null;
    if (dealt && this.size && !this.motion.matches) this.deal();
    else {
      const delays = former?.turn === board.turn ? null : trailDelays(board.trail);
      this.draw({ delays, afresh: dealt || resized });
    }
  }

  draw({ still = false, afresh = still, delays = null } = {}) {
    const { board } = this;
    this.piles = this.promised.reduce(moved, board.piles);
    if (!this.space) return;
    const size = measure(board, this.piles, this.space, afresh ? null : this.size);
    this.size = size;
    const sizes = `height: ${size.height}px; --kt-card: ${size.card}px; --kt-tall: ${size.tall}px`;
    setProp(this.node, "style", sizes);
    this.node.classList.toggle("kt-small", size.small);
    this.node.classList.toggle("kt-still", still);
    this.layPieces(still || this.motion.matches, delays);
    if (this.held && !this.canLift(this.piece(this.held))) this.held = null;
    this.decorate();
    if (still) {
      // Reading a size applies the new places before gliding is allowed again.
      void this.node.offsetHeight;
      this.node.classList.remove("kt-still");
    }
  }

  layPieces(still, delays) {
    const left = new Map(this.pieces);
    for (const pile of PILES) {
      const where = spots(this.size, this.board, this.piles, pile);
      this.piles[pile].forEach(([label, card], depth) => {
        const piece = this.pieces.get(label) ?? this.addPiece(label);
        const delay = still ? 0 : (delays?.get(card) ?? delays?.get(label) ?? 0);
        left.delete(label);
        piece.show(card);
        piece.lay(pile, depth, where[depth], { delay, still });
        if (!still) this.restsAt = Math.max(this.restsAt, performance.now() + delay + GLIDE_MS);
      });
    }
    for (const [label, piece] of left) {
      piece.node.remove();
      this.pieces.delete(label);
    }
  }

  addPiece(label) {
    const piece = new Piece(this.deck);
    this.pieces.set(label, piece);
    this.cards.append(piece.node);
    return piece;
  }

  /** Gather the cards on the draw pile, and deal them out row by row. */
  deal() {
    const { board } = this;
    const gathered = Object.fromEntries(PILES.map((pile) => [pile, []]));
    gathered.draw = PILES.flatMap((pile) => board.piles[pile].map(([label]) => [label, null]));
    this.board = { ...board, piles: gathered };
    this.promised = [];
    this.draw({ still: true });
    this.board = board;
    const order = COLUMNS.flatMap((pile) => board.piles[pile].map(([label], row) => [row, label]));
    order.sort(([a], [b]) => a - b);
    this.draw({ delays: new Map(order.map(([, label], turn) => [label, turn * DEAL_STEP_MS])) });
  }

  /** Everything but where the cards lie: what is held, where it may go, focus and marks. */
  decorate() {
    if (!this.size) return;
    const { board } = this;
    const targets = board.targets[this.held] ?? [];
    const held = this.run(this.piece(this.held));
    const focused = this.cursor && this.pieceAtCursor();
    for (const piece of this.pieces.values()) {
      const { pile, depth, card } = piece;
      const above = this.piles[pile].length - 1 - depth;
      const showing = COLUMNS.includes(pile) || above < (pile === "turned" ? board.draw : 1);
      piece.label(showing);
      piece.mark({
        "kt-buried": !showing && depth > 0,
        "kt-fanned": pile === "turned" && showing && above > 0,
        "kt-xray": card && this.isHidden(piece),
        "kt-asked": this.isAwaited(piece),
        "kt-liftable": this.canLift(piece),
        "kt-held": held.includes(piece),
        "kt-target": !above && targets.includes(pile),
        "kt-safe": board.safe.includes(card),
        "kt-cursor": piece === focused,
      });
    }
    this.places.draw(this.size, board, this.piles, targets);
    this.marks.draw();
  }

  piece(card) {
    return card ? [...this.pieces.values()].find((piece) => piece.card === card) : undefined;
  }

  pieceFor(node) {
    return [...this.pieces.values()].find((piece) => piece.node.contains(node));
  }

  piecesOf(pile) {
    return this.piles[pile].map(([label]) => this.pieces.get(label));
  }

  top(pile) {
    return this.piecesOf(pile).at(-1);
  }

  pieceAtCursor() {
    const { pile, card } = this.cursor;
    return this.piecesOf(pile).find((piece) => card && piece.card === card) ?? this.top(pile);
  }

  /** A piece, with all that lie on it. */
  run(piece) {
    return piece ? this.piecesOf(piece.pile).slice(piece.depth) : [];
  }

  isHidden({ pile, depth }) {
    return COLUMNS.includes(pile) && depth < this.board.hidden[pile - 1];
  }

  /** Whether it has been turned in a game with real cards, and waits to be named. */
  isAwaited(piece) {
    const { card, pile } = piece;
    return !card && pile === this.board.awaited && (pile === "turned" || piece === this.top(pile));
  }

  /** Whether a hand can get at it. Whether it may go anywhere is for Python to say. */
  canLift(piece) {
    if (!piece?.card || this.isHidden(piece) || this.board.frozen) return false;
    if (HOMES.includes(piece.pile) && this.board.won) return false;
    return COLUMNS.includes(piece.pile) || piece === this.top(piece.pile);
  }
}

/** The piles after a card, with all on it, has gone to another. */
function moved(piles, { card, pile }) {
  const holds = ([, face]) => face === card;
  const source = PILES.find((name) => piles[name].some(holds));
  if (!source || source === pile) return piles;
  const depth = piles[source].findIndex(holds);
  const run = piles[source].slice(depth);
  return { ...piles, [source]: piles[source].slice(0, depth), [pile]: [...piles[pile], ...run] };
}

/** When several moves arrive at once, their cards set off one after another. */
function trailDelays(trail) {
  const step = Math.min(TRAIL_STEP_MS, LONGEST_TRAIL_MS / trail.length);
  return new Map(trail.map((card, turn) => [card, Math.round(turn * step)]));
}
