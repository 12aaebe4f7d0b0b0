// Naming the cards of a real deck as they turn, and correcting a slip.
import { h } from "../../front/dom.js";
import { RANKS, counted, shortName } from "../../front/names.js";
import { action, actions, aside, mainAction, note, quietAction, textForm } from "./parts.js";

const RANK_WORDS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUITS = { S: ["♠", "spades"], H: ["♥", "hearts"], D: ["♦", "diamonds"], C: ["♣", "clubs"] };
const STARTS_A_CARD = /^[1-9atjqk]$/i;

const rankName = (rank) => (rank === "T" ? "10" : rank);

/** While a card waits for its name, typing one anywhere in the table goes to the box. */
export function listenForCards(ui) {
  const { root } = ui.table;
  const onKey = (event) => {
    const box = ui.state.real?.question && root.querySelector(".kt-real input");
    const taken = event.ctrlKey || event.metaKey || event.altKey;
    if (!box || taken || !STARTS_A_CARD.test(event.key)) return;
    if (event.target.closest("input, textarea, dialog, .kt-menu")) return;
    event.stopPropagation();
    box.focus();
  };
  root.addEventListener("keydown", onKey, { capture: true });
  ui.table.key("c", "Correct a card that you entered", () => ui.state.real && startCorrecting(ui));
}

export function startCorrecting(ui) {
  ui.send("real", "leave");
  ui.set({ correcting: ui.board.serial, corrected: false, focus: ".kt-correction input" });
}

export function realCardsView(ui) {
  const { real } = ui.state;
  if (ui.local.corrected && real?.said?.about === "corrected") ui.local.correcting = null;
  const correcting = ui.local.correcting === ui.board.serial;
  ui.speak("real", [real?.said?.text, real?.question].filter(Boolean).join(" "));
  if (!real || !(real.asking || real.said || correcting)) return null;
  const { question, said } = real;
  const saidView =
    said && h("p", { class: "kt-outcome", "data-failed": said.about === "refused" }, said.text);
  if (correcting) return correctionView(ui, saidView);
  const name = (card) => {
    ui.send("real", "name", { card });
    ui.set({ rank: null });
  };
  const field = { label: "The card", placeholder: "Type it, like 7h, or pick it", submit: "Enter" };
  const correct = quietAction("Correct a card", () => startCorrecting(ui), {
    class: "kt-button kt-quiet kt-correct",
  });
  return note(
    { name: "real", title: "Real cards", close: correct },
    question && h("p", { class: "kt-headline" }, question),
    saidView,
    question
      ? [textForm(field, name), picker(ui, real.unknown, name)]
      : aside(
          "Make each move here and on your own table. You will be asked for each card that turns.",
        ),
  );
}

function correctionView(ui, saidView) {
  const { named, undoing } = ui.state.real;
  const send = (what, data) => {
    ui.send("real", what, data);
    ui.set({ corrected: true });
  };
  const leave = () => {
    ui.send("real", "leave");
    ui.set({ correcting: null });
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const [slip, card] = event.currentTarget.elements;
    // Enter in the first box goes on to the second.
    if (!card.value.trim()) card.focus();
    else send("correct", { slip: slip.value, card: card.value });
  };
  const onkeydown = ({ key }) => {
    if (key === "Escape") leave();
  };
  const field = (label, props) =>
    h(
      "label",
      { key: label },
      label,
      h("input", { class: "kt-input", maxlength: 20, autocomplete: "off", ...props }),
    );
  const latest = named.length ? shortName(named.at(-1)) : "";
  return note(
    { name: "real", title: "Correct a card" },
    h(
      "form",
      { class: "kt-correction", onsubmit, onkeydown },
      field("The table has", { value: latest, onfocus: ({ target }) => target.select() }),
      field("It is really", { placeholder: "like 7h" }),
      mainAction("Correct it", null, { type: "submit" }),
    ),
    saidView || aside("If you entered both cards, they change places."),
    actions(
      undoing &&
        mainAction(`Undo ${counted(undoing, "move")} and correct it`, () =>
          send("undo-and-correct"),
        ),
      quietAction("Leave it as it is", leave),
    ),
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
    action(chosen ? shortName(chosen + suit) : symbol, () => name(chosen + suit), {
      key: suit,
      off: !unknown.includes(chosen + suit),
      "aria-label": chosen ? `${RANK_WORDS[chosen] ?? chosen} of ${word}` : word,
    });
  return [
    h(
      "div",
      { class: "kt-pick-rank", role: "group", "aria-label": "First the rank" },
      [...RANKS].map(rankButton),
    ),
    h(
      "div",
      { class: "kt-pick-suit", role: "group", "aria-label": "Then the suit" },
      Object.entries(SUITS).map(suitButton),
    ),
  ];
}
