// Where everything lies on the felt. Constants are in card widths, results in pixels.

import { COLUMNS, HOMES } from "./names.js";

const TALL = 1.4;
const WIDEST_CARD = 106;
const GAP = { tight: 0.07, roomy: 0.2 };
const HIDDEN_STEP = { tight: 0.06, roomy: 0.13 };
const FACE_STEP = { tight: 0.25, roomy: 0.35, finger: 0.5 };
const FAN_STEP = 0.36;
const MARGIN = 0.17;
// Room for all but the rarest columns, so that the cards keep their size through a game.
const USUAL_COLUMN = 4.4;
const NUMBERS_PX = 20;
const ZONES_PX = { above: 28, between: 16 };

/** The size of everything, on a felt `width` wide and at most `room` high. */
export function measure(board, piles, width, room) {
  const above = board.switches.zones ? ZONES_PX.above : 0;
  const between = NUMBERS_PX + (board.switches.zones ? ZONES_PX.between : 0);
  const longest = (pace) => Math.max(...COLUMNS.map((pile) => length(board, piles, pile, pace)));
  const needed = Math.max(USUAL_COLUMN, longest("tight"));
  const byHeight = (room - above - between) / (2 * MARGIN + TALL + needed);
  const card = Math.floor(Math.min(WIDEST_CARD, width / (7 + 8 * GAP.tight), byHeight));
  const gap = Math.min(GAP.roomy * card, (width - 7 * card) / 8);
  const top = Math.round(above + MARGIN * card);
  const columnsTop = Math.round(top + TALL * card + between);
  // A set position is short-lived, so it takes only the height that it needs.
  const wanted = board.fixed ? longest("roomy") + 2 * FACE_STEP.roomy : 1.25 * needed;
  return {
    width,
    card,
    tall: Math.round(TALL * card),
    pitch: card + gap,
    left: (width - 7 * card - 6 * gap) / 2,
    top,
    columnsTop,
    height: Math.round(Math.min(room, columnsTop + (Math.max(wanted, 3.3) + MARGIN) * card)),
  };
}

/** The corner of a pile's first card. */
export function origin(size, pile) {
  const inColumn = COLUMNS.includes(pile);
  const place = inColumn ? pile - 1 : ["draw", "turned", null, ...HOMES].indexOf(pile);
  return {
    x: Math.round(size.left + place * size.pitch),
    y: inColumn ? size.columnsTop : size.top,
  };
}

/** The part of the felt that belongs to a pile. */
export function zone(size, pile) {
  const { x, y } = origin(size, pile);
  const height = COLUMNS.includes(pile) ? size.height - y : size.tall;
  return { x, y, width: size.card, height };
}

/** The corner of each card of a pile. */
export function spots(size, board, piles, pile) {
  const { x, y } = origin(size, pile);
  const count = piles[pile].length;
  if (COLUMNS.includes(pile)) {
    return columnOffsets(size, board, piles, pile).map((down) => ({ x, y: y + down }));
  }
  return piles[pile].map((_, index) => {
    if (pile === "turned") {
      const place = Math.max(0, index - Math.max(0, count - board.draw));
      return { x: x + Math.round(place * FAN_STEP * size.card), y };
    }
    const lift = pile === "draw" ? Math.floor(index / 6) : 0;
    return { x: x - lift, y: y - lift };
  });
}

/** How many of a column's cards show only their backs, and how many others are covered. */
function covered(board, piles, pile) {
  const under = Math.max(0, piles[pile].length - 1);
  const backs = board.switches.xray ? 0 : Math.min(under, board.hidden[pile - 1]);
  return { backs, faces: under - backs };
}

function length(board, piles, pile, pace) {
  const { backs, faces } = covered(board, piles, pile);
  return TALL + backs * HIDDEN_STEP[pace] + faces * FACE_STEP[pace];
}

// Backs close up before faces do, since they have nothing to show.
function columnOffsets(size, board, piles, pile) {
  const { backs, faces } = covered(board, piles, pile);
  const spare = (size.height - size.columnsTop) / size.card - TALL - MARGIN;
  const forBacks = (spare - faces * FACE_STEP.roomy) / (backs || 1);
  const backStep = Math.min(HIDDEN_STEP.roomy, Math.max(HIDDEN_STEP.tight, forBacks));
  const widest = size.card < 52 ? FACE_STEP.finger : FACE_STEP.roomy;
  const faceStep = Math.min(widest, (spare - backs * backStep) / (faces || 1));
  return piles[pile].map((_, index) => {
    const down = Math.min(index, backs) * backStep + Math.max(0, index - backs) * faceStep;
    return Math.round(down * size.card);
  });
}
