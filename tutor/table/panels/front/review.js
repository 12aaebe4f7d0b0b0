// The review of a game, and trying a mistake again.
import { h } from "../../front/dom.js";
import { compareButton } from "./compare.js";
import {
  action,
  actions,
  aside,
  closeAction,
  mainAction,
  note,
  paragraphs,
  progressBar,
  solverSays,
  waiting,
} from "./parts.js";
import { skillView } from "./skill.js";

export function startReview(ui) {
  ui.set({ tab: "review" });
  ui.send("review", "start");
}

export function reviewView(ui) {
  const { result, progress, current } = ui.state.review;
  ui.speak("review", result?.headline);
  if (progress) {
    return [
      progressBar("Looking back over your moves", progress),
      actions(action("Stop", () => ui.send("review", "stop"))),
    ];
  }
  if (!result) {
    const played = ui.board.moves > 0;
    return [
      h("p", {}, "The review goes through your moves, and tells bad luck from a mistake."),
      played
        ? actions(mainAction("Review this game", () => startReview(ui)))
        : aside("Play some moves first."),
    ];
  }
  return [
    h("p", { class: "kt-headline", "data-outcome": result.outcome }, result.headline),
    actions(result.lost && action("Why was it lost?", () => ui.send("review", "cause"))),
    result.chart && h("img", { class: "kt-chart", src: result.chart.src, alt: result.chart.alt }),
    result.mistakes.length > 0 &&
      h(
        "ul",
        { class: "kt-mistakes" },
        result.mistakes.map((each) => mistakeView(ui, each)),
      ),
    solverSays(result.solver),
    paragraphs([result.summary, ...result.patterns]),
    skillView(ui),
    !current &&
      !ui.state.retry &&
      actions(action("Review the game as it is now", () => startReview(ui))),
  ];
}

function mistakeView(ui, { index, words, fault, fatal, mended }) {
  return h(
    "li",
    { key: index },
    h("strong", {}, `Move ${index + 1}: ${words}`),
    aside(fault),
    actions(
      action("Try that again", () => ui.send("review", "retry", { index }), {
        look: fatal && !mended ? "primary" : "",
        "aria-label": `Try that again: move ${index + 1}`,
      }),
      compareButton(ui, "review", { "aria-label": `Compare plans: move ${index + 1}` }, { index }),
      mended && h("span", { class: "kt-mended" }, "✓ Put right"),
    ),
  );
}

const RETRY_TITLES = { sound: "That is sound", unsound: "Not that one" };
const RETRY_TONES = { sound: "good", unsound: "bad" };

export function retryView(ui) {
  const retry = ui.state.retry;
  const title = retry && (RETRY_TITLES[retry.status] ?? `Try move ${retry.index + 1} again`);
  ui.speak("retry", retry && `${title}. ${retry.text}`);
  if (!retry) return null;
  const { status, text } = retry;
  const close = closeAction("Stop trying", () => ui.send("retry", "close"));
  return note(
    { name: "retry", title, tone: RETRY_TONES[status], close },
    status === "checking" ? waiting("Checking your move") : h("p", {}, text),
    status === "sound" && aside("Play on from here, or try the next mistake."),
    actions(
      status === "unsound" && mainAction("Try again", () => ui.send("retry", "again")),
      !["sound", "shown"].includes(status) && action("Show me", () => ui.send("retry", "show")),
    ),
  );
}
