// Puts the panels into one view of a table, and draws them again whenever Python speaks.
import { el, render } from "../../front/dom.js";
import { annotatedClock, annotatedControls, annotatedView } from "./annotated.js";
import { checkupView } from "./checkup.js";
import { coachView } from "./coach.js";
import { compareView, showCompared } from "./compare.js";
import { drillChoiceView, keepMenu } from "./drills.js";
import { editorView } from "./editor.js";
import { filesMenu, openDealView, readingView } from "./files.js";
import { askForHint, hintView } from "./hint.js";
import { knotView } from "./knot.js";
import { lineView } from "./line.js";
import { makerView, trialView } from "./maker.js";
import { gamesTool, gamesView } from "./my_games.js";
import { outlookView } from "./outlook.js";
import { action } from "./parts.js";
import { progressView } from "./progress.js";
import { puzzleView } from "./puzzle.js";
import { listenForCards, realCardsView } from "./real_cards.js";
import { retryView } from "./retry.js";
import { startReview } from "./review.js";
import { shareView, watchSiteLinks } from "./share.js";
import { showSheet } from "./sheet.js";
import { toggleTutor, tutorView } from "./tabs.js";
import { timelineView } from "./timeline.js";
import { saveOffered } from "./transfer.js";
import { visitView } from "./visit.js";

const PANELS = [
  "annotated",
  "ask",
  "checkup",
  "coach",
  "compare",
  "editor",
  "explainer",
  "files",
  "games",
  "hint",
  "keep",
  "knot",
  "line",
  "maker",
  "outlook",
  "progress",
  "puzzle",
  "real",
  "retry",
  "review",
  "share",
  "skill",
  "timeline",
  "visit",
  "why",
];

/** What goes in each of the table's slots, from the top. */
const SLOTS = {
  top: [visitView, trialView, editorView, makerView],
  tools: [toolsView, gamesTool],
  side: [
    openDealView,
    shareView,
    gamesView,
    readingView,
    realCardsView,
    knotView,
    coachView,
    retryView,
    puzzleView,
    checkupView,
    annotatedView,
    hintView,
    tutorView,
    drillChoiceView,
    compareView,
  ],
  below: [
    (ui) => lineView(ui) || annotatedControls(ui) || timelineView(ui),
    outlookView,
    progressView,
  ],
  banner: [bannerView],
  menu: [filesMenu, keepMenu],
};

export function mountPanels(table) {
  const ui = new Panels(table);
  for (const name of PANELS) table.watch(name, (state) => ui.receive(name, state));
  table.watchBoard((board) => ui.receiveBoard(board));
  table.key("h", "Hint", () => ui.state.checkup || askForHint(ui));
  table.key("e", "Explain the moves", () => ui.state.checkup || toggleTutor(ui));
  listenForCards(ui);
  watchSight(ui);
  watchSiteLinks(ui);
  // Inside a cell JupyterLab cancels Enter in every text field, if it gets to hear of it.
  table.root.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input, textarea")) event.stopPropagation();
  });
}

class Panels {
  /** Python's state, by panel. */
  state = {};
  /** What only this view knows, such as its open tab. */
  local = { tab: "moves", requests: new Set() };
  #homes = new Map();
  #spoken = new Map();
  #news = [];
  #due = false;
  #drawnOnce = false;
  #clock = annotatedClock(this);

  constructor(table) {
    this.table = table;
    for (const slot of Object.keys(SLOTS)) {
      this.#homes.set(
        slot,
        table.slots[slot].appendChild(el("div", { class: `kt-panels-${slot}` })),
      );
    }
    table.signal.addEventListener("abort", this.#clock);
  }

  receive(name, state) {
    this.state[name] = state;
    this.set({});
  }

  receiveBoard(board) {
    if (board.turn !== this.board?.turn) this.table.show(null);
    this.board = board;
    this.set({});
  }

  send(panel, what, data = {}) {
    this.table.send(panel, what, data);
  }

  set(changes) {
    Object.assign(this.local, changes);
    if (this.#due) return;
    this.#due = true;
    queueMicrotask(() => this.#draw());
  }

  open(tab) {
    this.set({ tab });
    this.table.setSwitch("explainer", true);
  }

  /** Show a move on the felt, unless the felt has moved on to what would follow. */
  point(marks) {
    this.table.show(this.state.line?.whatIf ? null : marks);
  }

  /** Tell a screen reader what a panel says, when that has changed. */
  speak(panel, text) {
    if (text && text !== this.#spoken.get(panel)) this.#news.push(text);
    this.#spoken.set(panel, text);
  }

  #draw() {
    this.#due = false;
    const hadFocus = this.table.root.contains(document.activeElement);
    for (const [slot, home] of this.#homes) {
      render(
        home,
        SLOTS[slot].map((view) => view(this)),
      );
      home.hidden = !home.firstChild;
    }
    showCompared(this);
    showSheet(this);
    this.#focusIfWanted();
    if (hadFocus) this.table.regainFocus();
    this.table.showNews();
    const news = this.#news.splice(0).join(" ");
    if (news && this.#drawnOnce) this.table.announce(news);
    this.#drawnOnce = true;
    this.#clock();
    for (const panel of ["files", "games", "maker", "progress"]) saveOffered(this, panel);
  }

  #focusIfWanted() {
    const wanted = this.local.focus && this.table.root.querySelector(this.local.focus);
    if (!wanted) return;
    this.local.focus = null;
    wanted.focus({ preventScroll: true });
  }
}

function watchSight(ui) {
  const observer = new IntersectionObserver(
    (entries) => {
      const inSight = entries.at(-1).isIntersecting;
      ui.set({ inSight });
      // Progress is made in other notebooks, so it is read again on coming back to this one.
      if (inSight && ui.state.progress) ui.send("progress", "refresh");
      if (inSight && ui.state.games?.list) ui.send("games", "refresh");
    },
    { rootMargin: "-30% 0px" },
  );
  observer.observe(ui.table.root);
  ui.table.signal.addEventListener("abort", () => observer.disconnect());
}

function toolsView(ui) {
  if (ui.state.checkup) return null;
  return [
    action("Hint", () => askForHint(ui)),
    action("Explain", () => toggleTutor(ui), {
      "aria-expanded": Boolean(ui.board.switches.explainer),
    }),
  ];
}

function bannerView(ui) {
  const { stuck, moves, switches } = ui.board;
  return [
    moves > 0 && stuck && action("Back to the last fork", () => ui.send("outlook", "fork")),
    moves > 0 && action("Review this game", () => startReview(ui)),
    stuck && switches.solver && action("Why is it lost?", () => ui.send("knot", "show")),
  ];
}
