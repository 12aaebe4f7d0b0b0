// The Options menu: the deal, its rules, the aids, and the list of keys.

import { button, el, uniqueName } from "./dom.js";

const PRESETS = {
  practice: { trips: null, take_back: false, split_runs: true, scoring: "none" },
  classic: { trips: null, take_back: true, split_runs: true, scoring: "standard" },
};
const LEVELS = [
  ["Easy", "easy"],
  ["Medium", "medium"],
  ["Hard", "hard"],
  ["Any", "any"],
];
export const RULES = [
  [
    "Draw",
    "draw",
    [
      ["1 card", 1],
      ["3 cards", 3],
    ],
  ],
  [
    "Trips",
    "trips",
    [
      ["No limit", null],
      ["3", 3],
      ["1", 1],
    ],
  ],
  [
    "Scoring",
    "scoring",
    [
      ["None", "none"],
      ["Standard", "standard"],
      ["Vegas", "vegas"],
    ],
  ],
  [
    "Take back from home",
    "take_back",
    [
      ["No", false],
      ["Yes", true],
    ],
  ],
  [
    "Move part of a run",
    "split_runs",
    [
      ["No", false],
      ["Yes", true],
    ],
  ],
];
const AIDS = [
  ["coach", "Coach: ask before a mistake"],
  ["safe", "Mark the cards safe to send home"],
  ["memory", "Remember the draw pile"],
  ["zones", "Name the parts of the table"],
  ["timeline", "Timeline of the game"],
  ["light", "Can this still be won?"],
  ["winning_line", "Offer a winning line"],
  ["xray", "X-ray: show the hidden cards"],
];
const COMFORTS = [
  ["auto", "Auto: send safe cards home"],
  ["one_tap", "One tap moves a card"],
];
/** A choice among these is for every table of the page. */
const LOOKS = [
  ["four_colour", "Four-colour deck"],
  ["large_print", "Large print"],
  ["left_handed", "Left-handed: mirror the top row"],
];
export const LOOK_CHOSEN = "klondike-look";

export class Menu {
  constructor(link, opener, keys) {
    Object.assign(this, { link, opener, keys });
    this.slot = el("div", { class: "kt-slot-menu" });
    this.keyList = el("dl", { class: "kt-keys" });
    this.keyHelp = el("details", {}, el("summary", {}, "Keys"), this.keyList);
    this.close = button("Close", () => this.toggle(false));
    this.node = el("div", {
      class: "kt-menu",
      role: "dialog",
      "aria-label": "Options",
      tabindex: -1,
      hidden: true,
    });
    this.node.addEventListener("keydown", (event) => event.key === "Escape" && this.toggle(false));
    // A click on the menu's own text focuses the menu, so only leaving it closes it.
    this.node.addEventListener("focusout", ({ relatedTarget: next }) => {
      if (next && next !== opener && !this.node.contains(next)) this.toggle(false);
    });
    opener.addEventListener("keydown", (event) => event.key === "Escape" && this.toggle(false));
    opener.addEventListener("blur", ({ relatedTarget: next }) => {
      if (next && !this.node.contains(next)) this.toggle(false);
    });
    opener.setAttribute("aria-haspopup", "dialog");
    opener.setAttribute("aria-expanded", false);
    /** Each brings one control up to date. */
    this.refreshers = [];
  }

  toggle(open = this.node.hidden) {
    if (open === !this.node.hidden) return;
    if (open && !this.node.firstChild) this.build();
    const hadFocus = this.node.contains(document.activeElement);
    this.node.hidden = !open;
    this.opener.setAttribute("aria-expanded", open);
    this.update();
    if (open || hadFocus) (open ? this.close : this.opener).focus({ preventScroll: true });
  }

  showKeys() {
    this.toggle(true);
    this.keyHelp.open = true;
    this.keyHelp.firstChild.focus();
    this.keyHelp.scrollIntoView({ block: "nearest" });
  }

  update(dealer = this.dealer) {
    this.dealer = dealer;
    // While an answer is on its way, the control that was just changed is already right.
    if (!this.node.hidden && !this.link.waiting) this.refreshers.forEach((refresh) => refresh());
  }

  build() {
    const rows = this.keys.map(([key, meaning]) => [el("dt", {}, key), el("dd", {}, meaning)]);
    this.keyList.append(...rows.flat());
    const game = el("div", {}, this.dealSection(), this.rulesSection());
    this.refreshers.push(() => game.toggleAttribute("hidden", this.link.board.fixed));
    const everywhere = (detail) => window.dispatchEvent(new CustomEvent(LOOK_CHOSEN, { detail }));
    const help = el(
      "div",
      {},
      this.link.board.aidsAllowed &&
        section(
          "Learning aids",
          AIDS.map((aid) => this.tick(aid)),
        ),
      section(
        "Play",
        COMFORTS.map((comfort) => this.tick(comfort)),
      ),
    );
    const rest = el(
      "div",
      {},
      section(
        "Look",
        LOOKS.map((look) => this.tick(look, everywhere)),
      ),
      this.slot,
      this.keyHelp,
    );
    this.node.append(
      el("div", { class: "kt-menu-head" }, el("strong", {}, "Options"), this.close),
      el("div", { class: "kt-menu-body" }, game, help, rest),
    );
    this.refreshers.forEach((refresh) => refresh());
  }

  dealSection() {
    const deal = (action, data) => {
      this.link.send("dealer", action, data);
      this.toggle(false);
    };
    const number = el("input", {
      class: "kt-input",
      maxlength: 60,
      placeholder: "Number",
      "aria-label": "Deal number",
    });
    const onsubmit = (event) => {
      event.preventDefault();
      deal("number", { number: number.value });
    };
    const pickLevel = (level) => this.link.send("dealer", "level", { level });
    return section("Deal", [
      this.choice("New deals", LEVELS, () => this.dealer.level, pickLevel),
      note("Easy, medium and hard deals can all be won."),
      el(
        "form",
        { class: "kt-row", onsubmit },
        number,
        button("Deal it", null, { type: "submit" }),
        button("Same deal again", () => deal("again")),
      ),
      note("The numbers are PySolFC’s. For a Green Felt game, type greenfelt 4."),
    ]);
  }

  rulesSection() {
    const change = (rules) => this.link.send("dealer", "rules", { rules });
    const matches = (name) =>
      Object.entries(PRESETS[name]).every(([rule, value]) => this.dealer.rules[rule] === value);
    return section("Rules", [
      this.choice(
        "Preset",
        [
          ["Practice", "practice"],
          ["Classic", "classic"],
        ],
        () => Object.keys(PRESETS).find(matches),
        (name) => change(PRESETS[name]),
      ),
      RULES.map(([label, rule, options]) =>
        this.choice(
          label,
          options,
          () => this.dealer.rules[rule],
          (value) => change({ [rule]: value }),
        ),
      ),
      note(
        "A change starts a new game, with the same cards if they are your own. You can undo it.",
      ),
    ]);
  }

  choice(label, options, current, choose) {
    const name = uniqueName();
    const radios = options.map(([words, value]) => {
      const radio = el("input", { type: "radio", name, onchange: () => choose(value) });
      this.refreshers.push(() => (radio.checked = current() === value));
      return el("label", {}, radio, el("span", {}, words));
    });
    return el(
      "div",
      { class: "kt-row", role: "radiogroup", "aria-label": label },
      el("span", {}, label),
      el("div", { class: "kt-choice" }, radios),
    );
  }

  tick([name, words], choose = (choice) => this.link.send("board", "switch", choice)) {
    const onchange = () => choose({ name, on: box.checked });
    const box = el("input", { type: "checkbox", onchange });
    this.refreshers.push(() => (box.checked = this.link.board.switches[name]));
    return el("label", { class: "kt-tick" }, box, words);
  }
}

function section(title, children) {
  const heading = el("div", { class: "kt-heading", "aria-hidden": true }, title);
  return el("div", { class: "kt-section", role: "group", "aria-label": title }, heading, children);
}

function note(text) {
  return el("p", { class: "kt-note" }, text);
}
