// The review of a game.
import { h } from "../../front/dom.js";
import { compareButton } from "./compare.js";
import {
  action,
  actions,
  aside,
  mainAction,
  pageLink,
  paragraphs,
  progressBar,
  solverSays,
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
  const [listed, doubtful] = [false, true].map((minor) =>
    result.moves.filter(({ grade, fatal }) => (grade === "doubtful" && !fatal) === minor),
  );
  return h(
    "div",
    { class: "kt-review-result" },
    h("p", { class: "kt-headline", "data-outcome": result.outcome }, result.headline),
    paragraphs(result.story, "kt-story"),
    result.wentWell.length > 0 &&
      h("p", { class: "kt-story" }, h("strong", {}, "What went well. "), result.wentWell.join(" ")),
    takeawayView(result.takeaway),
    h("p", { key: "summary" }, result.summary),
    movesView(ui, listed),
    doubtful.length > 0 &&
      h(
        "details",
        { class: "kt-doubtful", open: listed.length === 0 },
        h("summary", {}, "Doubtful, though no clear mistake"),
        movesView(ui, doubtful),
      ),
    paragraphs(result.patterns),
    result.chart && h("img", { class: "kt-chart", src: result.chart.src, alt: result.chart.alt }),
    solverSays(result.solver),
    actions(result.lost && action("Why was it lost?", () => ui.send("review", "cause"))),
    skillView(ui),
    !current &&
      !ui.state.retry &&
      actions(action("Review the game as it is now", () => startReview(ui))),
  );
}

function takeawayView({ text, advice, lesson, drill }) {
  const links = [
    drill && pageLink(drill, "Drill it", { class: "kt-button kt-primary" }),
    lesson && pageLink(lesson, `Read lesson ${lesson.number}`, { class: "kt-button" }),
  ];
  const elsewhere = lesson && `Lesson ${lesson.number} teaches it, and Practice has drills on it.`;
  return h(
    "div",
    { class: "kt-takeaway", role: "group", "aria-label": "To take away" },
    h("p", { key: "text" }, h("strong", {}, "To take away. "), text),
    actions(...links) || aside(elsewhere),
    aside(advice),
  );
}

function movesView(ui, moves) {
  const items = moves.map((each) => moveView(ui, each));
  return items.length > 0 && h("ul", { class: "kt-mistakes" }, items);
}

function moveView(ui, { index, words, grade, fault, fatal, wasLost }) {
  const mended = ui.state.review.result.mended.includes(index);
  const named = (label) => ({ "aria-label": `${label}: move ${index + 1}` });
  const retry = () => ui.send("review", "retry", { index });
  const poor = ["mistake", "doubtful"].includes(grade);
  return h(
    "li",
    { key: index },
    fatal && h("span", { class: "kt-fatal" }, "This lost the deal"),
    h("strong", {}, `Move ${index + 1}: ${words}`),
    aside(wasLost ? `${fault} This deal was already lost by then.` : fault),
    actions(
      !wasLost && action("Try that again", retry, named("Try that again")),
      poor && compareButton(ui, "review", named("Compare plans"), { index }),
      mended && h("span", { class: "kt-mended" }, "✓ Put right"),
    ),
  );
}
