// Arrows and highlights: the lasting ones from Python, or the passing ones of a panel.

import { svg, whenChanged } from "./dom.js";
import { origin } from "./layout.js";

export class Marks {
  constructor(felt) {
    this.felt = felt;
    this.node = svg("svg", { class: "kt-marks", "aria-hidden": true });
    this.passing = null;
    this.drawArrows = whenChanged((arrows) => this.node.replaceChildren(...arrows.map(arrow)));
  }

  show(marks) {
    this.passing = marks;
    if (this.felt.size) this.draw();
  }

  draw() {
    const { felt } = this;
    const { moves = [], cards = [] } = this.passing ?? felt.board.marks;
    const lit = new Set(cards.map((card) => this.inSight(card)));
    const arrows = [];
    for (const move of moves) {
      const [card, to] = move.split(">");
      const piece = this.inSight(card);
      // A card that is not in sight is reached by drawing.
      lit.add(piece ?? felt.top("draw") ?? "draw");
      if (piece && to) arrows.push(this.ends(move, piece, to === "home" ? card[1] : to));
    }
    for (const piece of felt.pieces.values()) piece.mark({ "kt-lit": lit.has(piece) });
    felt.places.nodes.get("draw").classList.toggle("kt-lit", lit.has("draw"));
    this.drawArrows(arrows);
  }

  inSight(card) {
    const piece = this.felt.piece(card);
    return piece?.node.hasAttribute("data-card") ? piece : undefined;
  }

  ends(move, piece, pile) {
    const { size } = this.felt;
    const target = this.felt.top(pile)?.spot ?? origin(size, pile);
    const down = piece === this.felt.top(piece.pile) ? 0.6 * size.tall : 0.17 * size.card;
    return {
      move,
      from: { x: piece.spot.x + size.card / 2, y: piece.spot.y + down },
      to: { x: target.x + size.card / 2, y: target.y + 0.62 * size.tall },
      width: Math.max(4, size.card / 12),
    };
  }
}

// It sags a little, so that it passes under the names of the cards on its way.
function arrow({ move, from, to, width }) {
  const sag = Math.min(0.22 * Math.abs(to.x - from.x), 9 * width);
  const bend = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 + sag };
  const angle = Math.atan2(to.y - bend.y, to.x - bend.x);
  const behind = (distance, turn = 0) =>
    `${to.x - distance * Math.cos(angle + turn)} ${to.y - distance * Math.sin(angle + turn)}`;
  const shaft = `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${behind(2 * width)}`;
  const head = `M${to.x} ${to.y}L${behind(3.2 * width, 0.5)}L${behind(3.2 * width, -0.5)}Z`;
  const layer = (kind, extra) =>
    svg(
      "g",
      { class: kind },
      svg("path", { d: shaft, fill: "none", "stroke-width": width + extra }),
      svg("path", { d: head, "stroke-width": 1 + extra }),
    );
  return svg("g", { "data-arrow": move }, layer("kt-arrow-edge", 3), layer("kt-arrow", 0));
}
