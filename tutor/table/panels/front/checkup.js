// The check-up: where the learner has got to, and at the end their score.
import { h } from "../../front/dom.js";
import {
  action,
  actions,
  aside,
  dayAndTime,
  mainAction,
  note,
  paragraphs,
  progressBar,
} from "./parts.js";

export function checkupView(ui) {
  if (!ui.state.checkup) return null;
  const { status, at, count, draw, result, past } = ui.state.checkup;
  const send = (what) => () => ui.send("checkup", what);
  const title = status === "over" ? "Your score" : `Position ${at} of ${count}`;
  const [headline, ...rest] = result;
  const said = {
    open: "There are no hints here. You may undo until a card turns.",
    marking: "Noting your answer…",
    answered: "Your answer is noted. The score comes at the end.",
  }[status];
  ui.speak("checkup", status === "marking" ? null : [title, said, ...result].join(" "));
  return note(
    { name: "checkup", title, tone: headline && "good" },
    headline
      ? h("p", { class: "kt-headline", "data-status": status }, headline)
      : progressBar(said, [at - (status === "open" ? 1 : 0), count]),
    paragraphs(rest),
    headline && aside("Take it again after the lessons, to see how far you have come."),
    (headline || at === 1) && pastView(past),
    actions(
      status === "open" && action("I cannot find a way", send("pass")),
      status === "answered" && mainAction("Next position", send("next")),
      status === "over" && action("Take it again", send("next")),
      (status === "over" || (status === "open" && at === 1)) &&
        action(`Take it in draw ${draw === 1 ? 3 : 1}`, send("other-draw")),
    ),
  );
}

function pastView(past) {
  const scores = past.map(
    ({ when, score, easier }) =>
      `${score} (${dayAndTime(when)}${easier ? ", an easier test" : ""})`,
  );
  return scores.length > 0 && aside(`Your earlier scores: ${scores.reverse().join(", ")}.`);
}
