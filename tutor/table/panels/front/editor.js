// Setting up a position. Python keeps it, and says what is wrong with it.
import { h } from "../../front/dom.js";
import { chip } from "../../front/memory.js";
import { RULES } from "../../front/menu.js";
import { COLUMNS, RANKS, aloud, shortName, spokenName } from "../../front/names.js";
import { diagram, nameOfPile } from "./diagram.js";
import { action, actions, mainAction, quietAction, textForm } from "./parts.js";
import { choiceRow, sheet, turnTo, unfinishedView } from "./sheet.js";

const DECK = [..."SHCD"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length };
const STARTS_A_LINE = /^[1-9atjqk?-]$/i;
const IN_A_PILE = ["turned", "draw"];
const PROMPTS = {
  home: "Pick the top card of each.",
  turned: "Pick its cards, the top one last.",
  draw: "Pick any that you know, the next one first.",
};
const EXAMPLES = { home: "3h ac", turned: "? ? 4d 9c", draw: "5s ? kd" };

export function openEditor(ui) {
  ui.send("editor", "open");
  turnTo(ui, "editor");
}

export function editorView(ui) {
  const { editor } = ui.state;
  if (!editor) return null;
  if (ui.local.sheet !== "editor") {
    const text = "The position that you were setting up is kept.";
    return unfinishedView(ui, "editor", "Set up a position", text, () => openEditor(ui));
  }
  const send = (what) => () => ui.send("editor", what);
  const close = () => {
    ui.send("editor", "close");
    turnTo(ui, null);
  };
  const tools = [
    quietAction("Undo", send("undo"), { off: !editor.canUndo }),
    quietAction("Clear", send("clear")),
  ];
  return sheet(
    { name: "editor", title: "Set up a position", close, tools, onkey: (e) => onKey(ui, e) },
    tableView(ui, editor),
    h(
      "div",
      { class: "kt-sheet-side" },
      pileView(ui, editor),
      deckView(ui, editor),
      statusView(editor),
      orderView(editor),
      action("Copy the position in play", send("copy")),
      typingView(ui, editor),
      rulesView(ui, editor),
    ),
    endingsView(ui, editor),
  );
}

/** Typing a card anywhere in the dialog goes to the box. */
function onKey(ui, event) {
  const { key, target, currentTarget: dialog, ctrlKey, metaKey, altKey } = event;
  if (target.matches("input") || altKey) return;
  if (ctrlKey || metaKey) {
    if (key === "z") ui.send("editor", "undo");
  } else if (STARTS_A_LINE.test(key)) dialog.querySelector(".kt-form input").focus();
}

function tableView(ui, editor) {
  const pileProps = (pile) => {
    const problem = editor.problems.find(({ piles }) => piles.includes(pile));
    return {
      "aria-pressed": pile === editor.pile,
      "data-problem": problem && (problem.impossible ? "impossible" : "missing"),
      onclick: () => ui.send("editor", "choose", { pile }),
      ...dropProps(ui, pile),
    };
  };
  return diagram(ui, editor, { pileProps, cardProps: (card) => dragProps(ui, card) });
}

function dragProps(ui, card) {
  const ondragstart = ({ dataTransfer }) => {
    dataTransfer.setData("text/plain", shortName(card));
    ui.local.dragged = card;
  };
  return { draggable: "true", ondragstart, ondragend: () => (ui.local.dragged = null) };
}

function dropProps(ui, pile) {
  const accept = (event) => {
    if (!ui.local.dragged) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") ui.send("editor", "drop", { card: ui.local.dragged, pile });
  };
  return { ondragover: accept, ondrop: accept };
}

/** The chosen pile's name, with its count of cards that cannot be seen. */
function pileView(ui, { pile, piles }) {
  const unknown = piles[pile].filter((card) => !card).length;
  const set = (cards) => ui.send("editor", "unknown", { pile, cards });
  const counts = COLUMNS.slice(0, Number(pile) || 0).map((_, count) => [`${count}`, count]);
  return h(
    "div",
    { class: "kt-pile-row kt-section" },
    h("strong", {}, nameOfPile(pile)),
    counts.length > 1 && choiceRow("Hidden", counts, unknown, set),
    pile === "turned" && numberField("Unknown", unknown, [0, 24], set),
    IN_A_PILE.includes(pile) &&
      action("?", () => ui.send("editor", "gap"), {
        "aria-label": "Add an unknown card",
        title: "Add an unknown card",
      }),
  );
}

/** The table shows only the top of a pile, so the chosen one is spread out. */
function orderView({ pile, piles }) {
  if (!IN_A_PILE.includes(pile) || !piles[pile].some(Boolean)) return null;
  const chips = piles[pile].map((card) => chip({ card }, false, false));
  return h("ol", { class: "kt-pile-order", "aria-label": `${nameOfPile(pile)} in order` }, chips);
}

function numberField(label, value, [min, max], set) {
  const onchange = ({ target }) => {
    if (target.value && target.checkValidity()) set(target.valueAsNumber);
    else target.value = value;
  };
  const onfocus = ({ target }) => target.select();
  const props = { class: "kt-input", type: "number", min, max, value, onchange, onfocus };
  return h("label", { key: label, class: "kt-row" }, label, h("input", props));
}

function deckView(ui, { placed, pile }) {
  const at = ui.local.deckAt ?? DECK[0];
  const onkeydown = (event) => {
    if (!STEPS[event.key]) return;
    event.preventDefault();
    const next = (DECK.indexOf(event.target.dataset.pick) + STEPS[event.key]) % DECK.length;
    event.currentTarget.querySelector(`[data-pick="${DECK.at(next)}"]`).focus();
  };
  const pick = (card, { detail }) => {
    // The second half of a double click would take the card off again.
    if (detail < 2 || card !== ui.local.picked) ui.send("editor", "pick", { card });
    ui.local.picked = card;
  };
  const key = (card) =>
    h(
      "button",
      {
        type: "button",
        key: card,
        class: "kt-chip",
        tabindex: card === at ? 0 : -1,
        "data-pick": card,
        "data-suit": card[1],
        "data-placed": placed[card] && (placed[card] === pile ? "here" : "elsewhere"),
        "aria-label": [spokenName(card), placed[card] && nameOfPile(placed[card])]
          .filter(Boolean)
          .join(", in "),
        onfocus: () => ui.set({ deckAt: card }),
        onclick: (event) => pick(card, event),
        ...dragProps(ui, card),
      },
      shortName(card).slice(0, -1),
      shortName(card).at(-1),
    );
  const props = { role: "toolbar", "aria-label": "The deck. Arrow keys move in it.", onkeydown };
  return h("div", { class: "kt-deck", ...props, ...dropProps(ui, null) }, DECK.map(key));
}

function statusView({ problems, said, refused, pile }) {
  const [first] = problems;
  const tone = refused || first?.impossible ? "bad" : first ? "warn" : "good";
  const state = refused ? said : (first?.text ?? "This position can be played.");
  const news =
    (!refused && said) || (PROMPTS[pile] ?? "Pick its face-up cards, the highest first.");
  return h(
    "div",
    { class: "kt-setup-state", "data-tone": tone },
    h("p", { class: "kt-soft", "aria-hidden": true }, news),
    h("p", { "aria-hidden": true }, { bad: "✕ ", good: "✓ " }[tone], state),
    h("p", { class: "kt-sr", role: "status" }, aloud(`${news} ${state}`)),
  );
}

function typingView(ui, { pile }) {
  const field = {
    label: `Type the cards: ${nameOfPile(pile)}`,
    placeholder: `Or type the pile, like ${EXAMPLES[pile] ?? "? ? 8s 7h"}`,
    submit: "Enter",
    blank: true,
  };
  return textForm(field, (text) => ui.send("editor", "type", { text }));
}

function rulesView(ui, { rules, trip }) {
  const row = ([label, rule, options]) =>
    choiceRow(label, options, rules[rule], (value) =>
      ui.send("editor", "rules", { rules: { [rule]: value } }),
    );
  const unknown = [
    ["Ask me", false],
    ["Shuffle", true],
  ];
  return h(
    "div",
    { class: "kt-section", role: "group", "aria-label": "Rules" },
    choiceRow("Unknown cards", unknown, Boolean(ui.local.shuffle), (shuffle) =>
      ui.set({ shuffle }),
    ),
    numberField("This is trip", trip, [1, 99], (n) => ui.send("editor", "trip", { trip: n })),
    RULES.map(row),
  );
}

function endingsView(ui, { problems }) {
  const off = problems.length > 0;
  const end = (what, next) => () => {
    ui.send("editor", what, { shuffle: Boolean(ui.local.shuffle) });
    turnTo(ui, next);
    ui.set({ fromEditor: true });
  };
  return actions(
    ui.state.share?.offered && action("Link", end("link", null), { off }),
    action("Make a puzzle", end("puzzle", "maker"), { off }),
    mainAction("Play on", end("play", null), { off }),
  );
}
