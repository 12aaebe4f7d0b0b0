// An annotated deal: its notes, its pauses, and the clock that plays it.
import { h } from "../../front/dom.js";
import { action, actions, aside, mainAction, note, paragraphs, readOn, stepper } from "./parts.js";

const MOVE_MS = 420;
const CAPTION_MS = 1000;
const WORD_MS = 260;
const MOVES_SHOWN = 3;
const REPLY_TONES = { same: "good", early: "good", also: "good", other: "warn" };

export function annotatedView(ui) {
  const deal = ui.state.annotated;
  if (!deal) return null;
  const reply = [deal.replyText, deal.reason].filter(Boolean).join(" ");
  ui.speak("annotated", `${reply} ${deal.question ?? deal.note ?? ""}`.trim());
  const replyView = reply && [
    h("p", { class: "kt-reply" }, deal.replyText),
    paragraphs(deal.reason),
  ];
  const about = { name: "annotated", tone: REPLY_TONES[deal.reply] };
  const send = (what) => () => ui.send("annotated", what);
  if (deal.question) {
    return note(
      { ...about, title: "Your move?" },
      paragraphs(deal.question),
      replyView || aside("Answer by moving the cards."),
      actions(
        deal.reply === "other" && mainAction("Try again", send("again")),
        deal.hasLine && !ui.state.line && action("See what follows", send("follow")),
        deal.reply === "also" ? mainAction("Go on", send("show")) : action("Show me", send("show")),
      ),
    );
  }
  if (deal.away) {
    return note(
      { ...about, title: "Your own line" },
      h("p", {}, "Try what you like. The lesson waits where you left it."),
      actions(mainAction("Back to the lesson", send("next"))),
    );
  }
  return note(
    { ...about, title: deal.step ? `Step ${deal.step} of ${deal.count}` : "Before the first move" },
    replyView,
    paragraphs(deal.note, "kt-caption"),
    movesView(deal),
    deal.step === 0 && !deal.playing && aside("Press Next, under the cards, to begin."),
    deal.step === deal.count && !deal.running && [aside("That is the end."), readOn()],
  );
}

/** The step's moves stand under its note, and a long list is folded away. */
function movesView({ step, moves, moveCount, note: text, running }) {
  const all = moves.join(" ");
  if (running) return aside(moves.at(-1));
  if (moves.length <= MOVES_SHOWN) return !text?.startsWith(all) && aside(all);
  return h(
    "details",
    { key: `moves-${step}`, class: "kt-soft" },
    h("summary", {}, `The ${moveCount} moves of this step`),
    all,
  );
}

export function annotatedControls(ui) {
  const deal = ui.state.annotated;
  if (!deal) return null;
  const { step, count, playing, running, away } = deal;
  const send = (what, data) => () => ui.send("annotated", what, data);
  return h(
    "div",
    { class: "kt-strip kt-player", role: "group", "aria-label": "Step through the deal" },
    action(playing ? "Pause" : "Play", send("play", { playing: !playing }), { key: "play" }),
    stepper(ui, "annotated", {
      at: step,
      count,
      unit: "Step",
      back: send("back"),
      next: send("next"),
      nextOff: Boolean(deal.question) || (step === count && !running && !away),
    }),
  );
}

/** Returns a function to call after each render. Captions wait while nobody is reading them. */
export function annotatedClock(ui) {
  let timer = null;
  let awaited = null;
  return () => {
    const deal = ui.state.annotated;
    const { hint, why, line } = ui.state;
    const watched = deal?.playing && ui.local.inSight && !hint && !why && !line;
    const due = deal && !deal.question && !deal.away && (deal.running || watched);
    const beat = due && !ui.table.signal.aborted ? deal.beat : null;
    if (beat === awaited) return;
    clearTimeout(timer);
    awaited = beat;
    if (beat === null) return;
    const reading = deal.note ? CAPTION_MS + WORD_MS * deal.note.split(/\s+/).length : MOVE_MS;
    timer = setTimeout(() => ui.send("annotated", "tick", { beat }), reading);
  };
}
