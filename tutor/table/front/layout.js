// Where everything lies on the felt. Constants are in card widths, results in pixels.

import { COLUMNS, HOMES } from "./names.js";

const TALL = 1.4;
const WIDEST_CARD = 106;
const GAP = { tight: 0.07, roomy: 0.26 };
const HIDDEN_STEP = { tight: 0.06, roomy: 0.13 };
// Small cards have a larger rank, and are picked up by a finger.
const SMALL_CARD_PX = 54;
const FULL = { face: { tight: 0.25, roomy: 0.35 }, fan: 0.36, zonesPx: 28 };
const SMALL = { face: { tight: 0.37, roomy: 0.48 }, fan: 0.46, zonesPx: 40 };
const MARGIN = 0.17;
// Room for all but the longest columns, so that the cards seldom have to shrink during a game.
const USUAL_RUN = 10;
// Large print starts with large cards, and lets them shrink if a column grows long.
const LARGE_PRINT_RUN = 5;
const NUMBERS_PX = 20;
// What lies above each column. The turned-over pile has two places, since it fans out.
const TOP_ROW = ["draw", "turned", "turned", ...HOMES];
const MIRRORED_ROW = [...HOMES, "turned", "turned", "draw"];

/**
 * The size of everything, on a felt `width` wide. Cards are sized for a felt of the `usual` height,
 * so that text which comes and goes leaves them alone. It is `aim` high, or up to `most` for a long
 * column. Against the `former` size the felt never shrinks and the cards never grow: that would
 * move things under the hand.
 */
export function measure(board, piles, { width, usual, aim, most }, former) {
  const byWidth = width / (7 + 8 * GAP.tight);
  const small = byWidth < SMALL_CARD_PX;
  const style = small || board.switches.large_print ? SMALL : FULL;
  const above = board.switches.zones ? style.zonesPx : 0;
  const between = NUMBERS_PX * (board.switches.zones ? 2 : 1);
  const longest = (pace) =>
    Math.max(...COLUMNS.map((pile) => length(covered(board, piles, pile), style, pace)));
  const usualRun = length({ backs: 0, faces: USUAL_RUN }, style, "tight");
  const fitting = (room, run) => (room - above - between) / (2 * MARGIN + TALL + run);
  const faces = board.switches.large_print ? LARGE_PRINT_RUN : USUAL_RUN;
  const roomFor = length({ backs: 0, faces }, style, "tight");
  const byHeight = Math.min(fitting(usual, roomFor), fitting(most, longest("tight")));
  const card = Math.floor(Math.min(former?.card ?? WIDEST_CARD, byWidth, byHeight));
  const gap = Math.min(GAP.roomy * card, (width - 7 * card) / 8);
  const top = Math.round(above + MARGIN * card);
  const columnsTop = Math.round(top + TALL * card + between);
  const heightFor = (run) => Math.round(columnsTop + (run + MARGIN) * card);
  // A puzzle is short-lived, so it takes only the height that it needs.
  const short = board.fixed && board.task;
  const wanted = short ? Math.max(3.3, longest("roomy") + 2 * style.face.roomy) : 1.3 * usualRun;
  const height = Math.max(Math.min(aim, heightFor(wanted)), heightFor(longest("tight")));
  return {
    width,
    style,
    small,
    topRow: board.switches.left_handed ? MIRRORED_ROW : TOP_ROW,
    /** The turned-over cards keep beside the draw pile, on whichever side it is. */
    turnedShift: board.switches.left_handed ? card + gap - (board.draw - 1) * style.fan * card : 0,
    card,
    tall: Math.round(TALL * card),
    pitch: card + gap,
    left: (width - 7 * card - 6 * gap) / 2,
    top,
    columnsTop,
    height: Math.min(most, Math.max(height, former?.height ?? 0)),
  };
}

/** The corner of a pile's first card. */
export function origin(size, pile) {
  const inColumn = COLUMNS.includes(pile);
  const place = inColumn ? pile - 1 : size.topRow.indexOf(pile);
  const shift = pile === "turned" ? size.turnedShift : 0;
  return {
    x: Math.round(size.left + place * size.pitch + shift),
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
      return { x: x + Math.round(place * size.style.fan * size.card), y };
    }
    const lift = pile === "draw" ? Math.floor(index / 6) : 0;
    return { x: x - lift, y: y - lift };
  });
}

/** How many of a column's cards show only their backs, and how many others are covered. */
function covered(board, piles, pile) {
  const under = Math.max(0, piles[pile].length - 1);
  // From the first hidden card that is shown, as by X-ray, each needs the room of a face.
  const firstFace = piles[pile].findIndex(([, card]) => card);
  const backs = Math.min(under, board.hidden[pile - 1], firstFace < 0 ? under : firstFace);
  return { backs, faces: under - backs };
}

function length({ backs, faces }, style, pace) {
  return TALL + backs * HIDDEN_STEP[pace] + faces * style.face[pace];
}

// A column closes up as far as it must to stay on the felt.
function columnOffsets(size, board, piles, pile) {
  const column = covered(board, piles, pile);
  const { backs } = column;
  const [tight, roomy] = ["tight", "roomy"].map((pace) => length(column, size.style, pace));
  const space = (size.height - size.columnsTop) / size.card - MARGIN;
  const ease = space >= roomy ? 1 : Math.max(0, (space - tight) / (roomy - tight));
  const step = (range) => range.tight + ease * (range.roomy - range.tight);
  const [backStep, faceStep] = [HIDDEN_STEP, size.style.face].map(step);
  return piles[pile].map((_, index) => {
    const down = Math.min(index, backs) * backStep + Math.max(0, index - backs) * faceStep;
    return Math.round(down * size.card);
  });
}
