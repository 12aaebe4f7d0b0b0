// After a win the cards leave their piles, wheel once round the felt, and go home again.

import { HOMES } from "./names.js";

const DURATION_MS = 4200;
const STAGGER_MS = 42;
const FRAMES = 48;
const LAPS = 1.5;

/** Start after `wait` milliseconds. Returns a function that stops it. */
export function celebrate(felt, wait) {
  if (!felt.size) return () => {};
  const { width, height, card, tall } = felt.size;
  const middle = { x: (width - card) / 2, y: (height - tall) / 2 };
  const reach = { x: Math.min(middle.x - 0.2 * card, 1.45 * middle.y), y: middle.y - 2 };

  const onRing = (step) => {
    const turns = (LAPS * step) / FRAMES;
    const x = middle.x + reach.x * Math.sin(2 * Math.PI * turns);
    const y = middle.y - reach.y * Math.cos(2 * Math.PI * turns);
    const offset = 0.08 + (0.8 * step) / FRAMES;
    return { transform: `translate(${x}px, ${y}px) rotate(${turns}turn) scale(0.8)`, offset };
  };
  const ring = Array.from({ length: FRAMES + 1 }, (_, step) => onRing(step));

  const pieces = HOMES.flatMap((pile) => felt.piecesOf(pile)).sort((a, b) => b.depth - a.depth);
  const animations = pieces.map(({ node, spot, depth }, turn) => {
    const atHome = (turns) => ({
      zIndex: depth + 1,
      transform: `translate(${spot.x}px, ${spot.y}px) rotate(${turns}turn) scale(1)`,
    });
    const wheel = ring.map((frame) => ({ ...frame, zIndex: 2 * pieces.length - turn }));
    const frames = [atHome(0), ...wheel, atHome(Math.ceil(LAPS))];
    return node.animate(frames, { duration: DURATION_MS, delay: wait + turn * STAGGER_MS });
  });
  return () => animations.forEach((animation) => animation.cancel());
}
