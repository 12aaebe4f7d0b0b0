// Naming the cards of a real deck as they turn, and correcting a slip.
import { h } from "../../front/dom.js";
import { action, actions, aside, note, quietAction, textForm } from "./parts.js";

const RANKS = [..."A23456789TJQK"];
const RANK_WORDS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUITS = { S: ["♠", "spades"], H: ["♥", "hearts"], D: ["♦", "diamonds"], C: ["♣", "clubs"] };

const rankName = (rank) => (rank === "T" ? "10" : rank);
const cardName = ([rank, suit]) => rankName(rank) + SUITS[suit][0];

export function realCardsView(ui) {
  const real = ui.state.real;
  const slip = real?.named.includes(ui.local.slip) ? ui.local.slip : null;
  const question = slip ? `Which card is it really, if not the ${cardName(slip)}?` : real?.question;
  ui.speak("real", question);
  if (!real) return null;
  const name = (card) => {
    ui.send("real", slip ? "correct" : "name", { card, slip });
    ui.set({ rank: null, slip: null });
  };
  return note(
    { name: "real", title: "Real cards" },
    question
      ? [
          h("p", { class: "kt-headline" }, question),
          textForm(
            {
              label: "The card",
              placeholder: "Type it, like 7h, or pick it below",
              submit: "Enter",
            },
            name,
          ),
          picker(ui, real.unknown, name),
        ]
      : aside(
          "Make each move here and on your own table. You will be asked for each card that turns.",
        ),
    slip
      ? actions(quietAction("Leave it as it is", () => ui.set({ slip: null })))
      : slipsView(ui, real.named),
  );
}

function picker(ui, unknown, name) {
  const chosen = ui.local.rank;
  const rankButton = (rank) =>
    action(rankName(rank), () => ui.set({ rank }), {
      look: rank === chosen ? "primary" : "",
      off: !unknown.some((card) => card[0] === rank),
      "aria-label": RANK_WORDS[rank] ?? rank,
      "aria-pressed": rank === chosen,
    });
  const suitButton = ([suit, [symbol, word]]) =>
    action(chosen ? cardName(chosen + suit) : symbol, () => name(chosen + suit), {
      key: suit,
      off: !unknown.includes(chosen + suit),
      "aria-label": chosen ? `${RANK_WORDS[chosen] ?? chosen} of ${word}` : word,
    });
  return [
    h(
      "div",
      { class: "kt-pick-rank", role: "group", "aria-label": "First the rank" },
      RANKS.map(rankButton),
    ),
    h(
      "div",
      { class: "kt-pick-suit", role: "group", "aria-label": "Then the suit" },
      Object.entries(SUITS).map(suitButton),
    ),
  ];
}

function slipsView(ui, named) {
  const latestFirst = named.toReversed();
  return (
    named.length > 0 &&
    h(
      "select",
      {
        class: "kt-input",
        "aria-label": "Correct a card",
        onchange: ({ target }) => ui.set({ slip: target.value, rank: null }),
      },
      h("option", { value: "" }, "Correct a card…"),
      latestFirst.map((card) => h("option", { key: card, value: card }, cardName(card))),
    )
  );
}
