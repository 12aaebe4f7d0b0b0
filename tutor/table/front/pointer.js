// Mouse, pen and finger. A dragged card follows the pointer with no word to Python.

import { zone } from "./layout.js";
import { COLUMNS, HOMES, PILES } from "./names.js";

const DRAG_AFTER_PX = { mouse: 5, pen: 7, touch: 9 };
const DOUBLE_CLICK_MS = 450;

export function followPointer(felt, hand) {
  const { surface } = felt;
  let grip = null;
  let lastClick = null;

  function pointAt(event) {
    const box = surface.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  }

  function down(event) {
    if (event.button !== 0 || !event.isPrimary || !felt.size) return;
    cancel();
    const start = pointAt(event);
    const piece = felt.pieceFor(event.target);
    const pile = piece?.pile ?? overlapping(felt, { ...start, width: 1, height: 1 }, PILES)[0];
    grip = { id: event.pointerId, start, piece, pile, run: null };
    surface.setPointerCapture(event.pointerId);
  }

  function move(event) {
    if (event.pointerId !== grip?.id) return;
    const point = pointAt(event);
    const shift = { x: point.x - grip.start.x, y: point.y - grip.start.y };
    if (!grip.run && distance(point, grip.start) > (DRAG_AFTER_PX[event.pointerType] ?? 5)) lift();
    if (!grip.run) return;
    const [first] = grip.from;
    const last = grip.from.at(-1);
    // Kept on the felt, or the notebook would grow scroll bars.
    shift.x = between(-first.x, shift.x, felt.size.width - felt.size.card - first.x);
    shift.y = between(-first.y, shift.y, felt.size.height - felt.size.card / 2 - last.y);
    grip.at = { x: first.x + shift.x, y: first.y + shift.y };
    grip.run.forEach((piece, index) => {
      piece.moveTo({ x: grip.from[index].x + shift.x, y: grip.from[index].y + shift.y });
    });
  }

  function lift() {
    if (hand.picker || !felt.canLift(grip.piece)) return;
    grip.card = grip.piece.card;
    grip.run = felt.run(grip.piece);
    grip.from = grip.run.map((piece) => piece.spot);
    grip.run.forEach((piece) => piece.lift());
    hand.pickUp(grip.piece);
  }

  function up(event) {
    if (event.pointerId !== grip?.id) return;
    const ended = grip;
    grip = null;
    if (ended.run) drop(ended);
    else if (distance(pointAt(event), ended.start) < felt.size.card / 2) click(ended, event);
  }

  function drop({ run, piece, card, at, from }) {
    run.forEach((each) => each.release());
    lastClick = null;
    // Another view may have moved the card in the meantime.
    if (felt.held !== card) return felt.draw();
    // A click by an unsteady hand leaves the card picked up.
    if (distance(at, from[0]) < felt.size.card / 5) return felt.draw();
    const box = { ...at, width: felt.size.card, height: felt.size.tall };
    const touched = overlapping(felt, box, PILES);
    const pile = touched.find((each) => hand.accepts(card, each)) ?? touched[0];
    if (pile === piece.pile || ![...COLUMNS, ...HOMES].includes(pile)) return hand.putBack();
    return hand.put(card, pile);
  }

  function click({ piece, pile, start }, event) {
    const before = lastClick;
    const quick = before && event.timeStamp - before.time < DOUBLE_CLICK_MS;
    const again = quick && pile !== "draw" && distance(start, before.start) < felt.size.card / 4;
    const wasHeld = felt.held;
    lastClick = null;
    if (!pile) return hand.putBack();
    felt.places.nodes.get(pile).focus({ preventScroll: true, focusVisible: false });
    // With one tap, the first half of a double-click has already moved the card.
    if (again && felt.board.switches.one_tap) return;
    if (again && before.handled === piece && !HOMES.includes(pile))
      return hand.put(piece.card, "home");
    hand.press(pile, piece);
    const handled = piece?.card && [wasHeld, felt.held].includes(piece.card) ? piece : null;
    lastClick = { time: event.timeStamp, start, handled };
  }

  function cancel() {
    const run = grip?.run;
    grip = null;
    if (!run) return;
    run.forEach((piece) => piece.release());
    felt.held = null;
    felt.draw();
  }

  surface.addEventListener("pointerdown", down);
  surface.addEventListener("pointermove", move);
  surface.addEventListener("pointerup", up);
  surface.addEventListener("pointercancel", cancel);
  // A long press on a card must not open JupyterLab's menu in the middle of a drag.
  surface.addEventListener("contextmenu", (event) => {
    if (!grip) return;
    event.preventDefault();
    event.stopPropagation();
  });
  // A screen reader or voice control presses a place with no pointer at all.
  surface.addEventListener("click", (event) => {
    const pile = event.target.dataset?.pile;
    if (pile && event.detail === 0 && !event.pointerType) hand.press(pile, felt.top(pile));
  });
}

/** The piles that a box touches, the most covered first. */
function overlapping(felt, box, piles) {
  const shared = (pile) => {
    const other = zone(felt.size, pile);
    const across = Math.min(box.x + box.width, other.x + other.width) - Math.max(box.x, other.x);
    const down = Math.min(box.y + box.height, other.y + other.height) - Math.max(box.y, other.y);
    return Math.max(0, across) * Math.max(0, down);
  };
  return piles.filter((pile) => shared(pile) > 0).sort((a, b) => shared(b) - shared(a));
}

function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function between(low, value, high) {
  return Math.max(low, Math.min(value, high));
}
