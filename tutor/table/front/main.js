// One view of a table: puts the parts together, and hands the panels their way in.

import { Banner } from "./banner.js";
import { Deck } from "./deck.js";
import { button, cardText, el, whenChanged } from "./dom.js";
import { Felt } from "./felt.js";
import { Frame } from "./frame.js";
import { Hand } from "./hand.js";
import { reconnect } from "./reconnect.js";
import { Keyboard } from "./keyboard.js";
import { Link } from "./link.js";
import { memoryStrip } from "./memory.js";
import { LOOK_CHOSEN, Menu } from "./menu.js";
import { Notices } from "./notices.js";
import { followPointer } from "./pointer.js";
import { Toolbar } from "./toolbar.js";

// Without this, JupyterLab takes keys such as "a" and the digits for itself.
const KEEP_KEYS = "data-lm-suppress-shortcuts";
const CLOCK_SAVED_MS = 5000;

export function widget(art, mountPanels) {
  const views = new Set();
  return {
    render({ model, el: host }) {
      const lifetime = new AbortController();
      const view = new TableView(model, art, lifetime.signal);
      host.append(view.root);
      mountPanels(view.forPanels());
      reconnect(model);
      views.add(view);
      return () => {
        views.delete(view);
        if (!views.size) view.link.send("board", "goodbye");
        lifetime.abort();
      };
    },
  };
}

class TableView {
  constructor(model, art, signal) {
    this.signal = signal;
    this.root = el("div", {
      class: "kt-table tex2jax_ignore mathjax_ignore",
      role: "group",
      "aria-label": "Solitaire table",
      tabindex: -1,
      [KEEP_KEYS]: "true",
    });
    this.link = new Link(model, signal, (health) => this.showHealth(health));
    this.felt = new Felt(new Deck(art), this.link, matchMedia("(prefers-reduced-motion: reduce)"));
    this.notices = new Notices(this.felt, signal);
    this.hand = new Hand(this.felt, this.link, this.notices);
    this.keyboard = new Keyboard(this.root, this.felt, this.hand, this.notices);
    this.addControls();
    this.assemble();
    followPointer(this.felt, this.hand);
    this.keepFocus();

    this.notices.onSay = () => this.frame.reveal();
    this.link.onSend = () => this.showWaiting();
    this.link.watchBoard((board) => this.update(board));
    this.link.watchPanel("dealer", (dealer) => {
      this.toolbar.showLevel(dealer.rated);
      this.menu.update(dealer);
    });
    this.keepUp();
  }

  // Any answer brings the game as it was last saved, by whichever tab, and saves the clock.
  keepUp() {
    const { link, signal } = this;
    const ask = (wanted) => wanted && !link.waiting && link.send("board", "hello");
    ask(link.board.returning || link.board.clock?.running);
    window.addEventListener("focus", () => ask(link.board.kept), { signal });
    const timed = () => link.board.kept && link.board.clock?.running && !document.hidden;
    const timer = setInterval(() => ask(timed()), CLOCK_SAVED_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  addControls() {
    const { link, hand, keyboard } = this;
    const actions = {
      undo: () => link.send("board", "undo"),
      redo: () => link.send("board", "redo"),
      newDeal: () => link.board.fixed || link.send("dealer", "new"),
      options: () => this.menu.toggle(),
    };
    this.toolbar = new Toolbar(actions, this.signal);
    this.menu = new Menu(link, this.toolbar.options, keyboard.help);
    const setLook = ({ detail }) => link.send("board", "switch", detail);
    window.addEventListener(LOOK_CHOSEN, setLook, { signal: this.signal });
    this.side = el("div", { class: "kt-slot-side" });
    this.banner = new Banner(this.felt, this.side, hand, this.notices, actions.newDeal);
    this.memory = memoryStrip();
    keyboard.add("u", "Undo", actions.undo);
    keyboard.add("r", "Redo", actions.redo);
    keyboard.add("n", "New deal", actions.newDeal);
    keyboard.add("?", "These keys", () => this.menu.showKeys());
    this.felt.node.addEventListener("pointerdown", () => this.menu.toggle(false));
  }

  assemble() {
    const { felt, notices, banner, toolbar, menu, side } = this;
    const slot = (name) => el("div", { class: `kt-slot-${name}` });
    const [top, below] = ["top", "below"].map(slot);
    this.slots = { top, side, below, tools: toolbar.slot, banner: banner.slot, menu: menu.slot };
    const task = el("div", { class: "kt-task" });
    this.showTask = whenChanged(([text, left]) => {
      const paragraphs = text.split(/\n\s*\n/).filter((part) => part.trim());
      task.replaceChildren(...paragraphs.map((part) => el("p", {}, cardText(part))));
      if (!left) return;
      const back = button("Back to the task", () => this.link.send("dealer", "task-deal"));
      task.append(el("div", { class: "kt-left-task" }, "This is another deal.", back));
    });
    felt.node.append(banner.finish);
    const stage = el("div", { class: "kt-stage" }, felt.node, notices.toast, notices.health);
    const main = el("div", { class: "kt-main" }, stage, this.memory.node, below);
    const aside = el("div", { class: "kt-aside" }, side);
    const body = el("div", { class: "kt-body" }, menu.node, main, aside);
    const parts = { above: [task, top, toolbar.node], strips: [this.memory.node, below], side };
    this.frame = new Frame(this.root, felt, parts, this.signal);
    this.root.append(task, top, toolbar.node, body, notices.live);
  }

  // When the focused button goes away, the next key must not fall to JupyterLab: "d d" deletes.
  keepFocus() {
    const { root } = this;
    // A notebook's shortcuts match the focused element itself, before its ancestors are asked.
    root.addEventListener("focusin", ({ target }) => target.setAttribute(KEEP_KEYS, "true"));
    root.addEventListener("focusout", ({ target, relatedTarget }) => {
      if (relatedTarget) return;
      queueMicrotask(() => {
        const vanished = !target.isConnected || target.disabled || !target.offsetParent;
        if (vanished) this.regainFocus();
      });
    });
  }

  regainFocus() {
    const { root } = this;
    if (root.contains(document.activeElement)) return;
    const place = root.querySelector('.kt-place[tabindex="0"]');
    (place.offsetParent ? place : root).focus({ preventScroll: true });
  }

  update(board) {
    const { classList, dataset } = this.root;
    classList.toggle("kt-four-colour", board.switches.four_colour);
    classList.toggle("kt-large-print", board.switches.large_print);
    classList.toggle("kt-left-handed", board.switches.left_handed);
    classList.toggle("kt-no-felt", !board.felt);
    classList.toggle("kt-returning", board.returning);
    dataset.turn = board.turn;
    this.showTask([board.task, board.leftTask]);
    for (const part of [this.felt, this.notices, this.banner, this.toolbar, this.memory]) {
      part.update(board);
    }
    this.menu.update();
    if (board.resting && !this.link.waiting) this.link.send("board", "hello");
    this.showWaiting();
  }

  showWaiting() {
    this.root.toggleAttribute("data-waiting", this.link.waiting);
  }

  showHealth(health) {
    this.notices.showHealth(health);
    this.root.dataset.health = health;
    if (health !== "gone") return;
    this.felt.promised = [];
    this.felt.draw();
    this.toolbar.runClock(null);
    this.showWaiting();
  }

  forPanels() {
    const { link, felt } = this;
    return {
      root: this.root,
      slots: this.slots,
      deck: felt.deck,
      signal: this.signal,
      get board() {
        return link.board;
      },
      get answered() {
        return link.answered;
      },
      get reducedMotion() {
        return felt.motion.matches;
      },
      watch: (name, draw) => link.watchPanel(name, draw),
      watchBoard: (draw) => link.watchBoard(draw),
      send: (name, action, data) => link.send(name, action, data),
      setSwitch: (name, on) => link.send("board", "switch", { name, on }),
      play: (move) => this.hand.send("play", { move }),
      held: () => felt.held,
      pick: (picker) => {
        this.hand.pick(picker);
        if (picker) this.keyboard.go("1");
      },
      show: (marks) => felt.marks.show(marks),
      announce: (text) => this.notices.announce(text),
      key: (key, meaning, action) => this.keyboard.add(key, meaning, action),
      showNews: () => this.frame.showNews(),
      regainFocus: () => this.regainFocus(),
      closeMenu: () => this.menu.toggle(false),
    };
  }
}
