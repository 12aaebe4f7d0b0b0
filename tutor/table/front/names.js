// What cards and piles are called, on screen and aloud.

export const HOMES = ["C", "D", "H", "S"];
export const COLUMNS = ["1", "2", "3", "4", "5", "6", "7"];
export const PILES = ["draw", "turned", ...HOMES, ...COLUMNS];

export const RANKS = "A23456789TJQK";
const SIGNS = "♣♦♥♠";
const SUITS = ["clubs", "diamonds", "hearts", "spades"];
const RANK_WORDS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };

export function rankIndex(card) {
  return RANKS.indexOf(card[0]);
}

export function shortName(card) {
  return card[0].replace("T", "10") + SIGNS[HOMES.indexOf(card[1])];
}

export function spokenName(card) {
  return `${RANK_WORDS[card[0]] ?? card[0]} of ${SUITS[HOMES.indexOf(card[1])]}`;
}

/** Screen readers skip "♥", or call it "black heart suit". */
export function aloud(text) {
  return String(text).replace(/(10|[2-9AJQK])([♣♦♥♠])/g, (_, rank, sign) =>
    spokenName(rank.replace("10", "T") + HOMES[SIGNS.indexOf(sign)]),
  );
}

export function pileName(pile) {
  if (COLUMNS.includes(pile)) return `Column ${pile}`;
  if (HOMES.includes(pile)) return `Home pile for ${SUITS[HOMES.indexOf(pile)]}`;
  return pile === "draw" ? "Draw pile" : "Turned-over pile";
}

export function counted(number, thing) {
  return `${number} ${thing}${number === 1 ? "" : "s"}`;
}
