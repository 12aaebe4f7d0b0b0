// The bar above the felt: which deal this is, how it stands, and the buttons.

import { button, el, icon, setProp, setText } from "./dom.js";
import { counted } from "./names.js";

const UNDO = "M7.5 4 3.5 8l4 4M4 8h8a4.3 4.3 0 0 1 0 8.6H9";
const REDO = "M12.5 4l4 4-4 4M16 8H8a4.3 4.3 0 0 0 0 8.6h3";
const OPTIONS =
  "M3 6h7m4 0h3M3 14h3m4 0h7M10 6a2 2 0 1 0 4 0 2 2 0 1 0-4 0M6 14a2 2 0 1 0 4 0 2 2 0 1 0-4 0";

export class Toolbar {
  constructor(actions, signal) {
    const part = (name) => el("span", { class: `kt-${name}` });
    this.title = el("strong", { class: "kt-title" });
    const names = ["level", "moves", "stuck", "trip", "score", "clock"];
    for (const name of names) this[name] = part(name);
    this.undo = tool(UNDO, "Undo", actions.undo);
    this.redo = tool(REDO, "Redo", actions.redo, "kt-wordless");
    this.newDeal = button("New deal", actions.newDeal, { class: "kt-quiet" });
    this.options = tool(OPTIONS, "Options", actions.options);
    this.slot = el("div", { class: "kt-slot-inline" });
    const status = [this.title, ...names.map((name) => this[name])];
    const tools = [this.undo, this.redo, this.slot, this.newDeal, this.options];
    this.node = el(
      "div",
      { class: "kt-bar" },
      el("div", { class: "kt-status" }, status),
      el("div", { class: "kt-buttons" }, tools),
    );
    signal.addEventListener("abort", () => clearInterval(this.ticking));
  }

  update(board) {
    setText(this.title, board.title);
    setText(this.moves, counted(board.moves, "move"));
    setText(this.stuck, board.stuck && !board.fixed ? "Stuck" : "");
    setText(this.trip, board.trips ? `Trip ${board.trip} of ${board.trips}` : "");
    setText(this.score, board.score === null ? "" : `Score ${board.score}`.replace("-", "−"));
    // Not "disabled": that would drop the keyboard's focus at the last undo.
    setProp(this.undo, "aria-disabled", !board.canUndo);
    setProp(this.redo, "aria-disabled", !board.canRedo);
    this.newDeal.hidden = board.fixed;
    this.runClock(board.clock);
  }

  showLevel(level) {
    setText(this.level, level ?? "");
  }

  runClock(clock) {
    clearInterval(this.ticking);
    if (!clock) return setText(this.clock, "");
    const start = performance.now() - 1000 * clock.seconds;
    const tick = () => {
      const seconds = Math.floor((performance.now() - start) / 1000 + 0.001);
      setText(this.clock, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
    };
    if (clock.running) this.ticking = setInterval(tick, 500);
    return tick();
  }
}

function tool(path, name, onclick, kind = "") {
  const label = [icon(path), el("span", { class: "kt-word" }, name)];
  return button(label, onclick, { class: `kt-quiet ${kind}`, "aria-label": name, title: name });
}
