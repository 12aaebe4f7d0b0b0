// The question box.
import { h } from "../../front/dom.js";
import {
  action,
  actions,
  mainAction,
  paragraphs,
  progressBar,
  solverSays,
  textForm,
  waiting,
} from "./parts.js";

export function askView(ui) {
  const { question, answer, progress, warming, offers } = ui.state.ask;
  if (!ui.local.asking) ui.send("ask", "open");
  ui.local.asking = true;
  const ask = (text) => ui.send("ask", "ask", { text });
  ui.speak("ask", answer && [...answer.paragraphs, answer.solver ?? ""].join(" "));
  return [
    textForm({ label: "Your question", placeholder: "Ask about this game", submit: "Ask" }, ask),
    question && h("p", { class: "kt-question" }, question),
    question &&
      !answer &&
      (progress
        ? progressBar("Looking back over your moves", progress)
        : waiting(warming ? "Thinking. The first answer takes longer" : "Thinking")),
    answer && answerView(ui, answer),
    h(
      "div",
      { class: "kt-offers", role: "group", "aria-label": "Questions you can ask" },
      offers.map((offer) => action(offer, () => ask(offer), { class: "kt-button kt-offer" })),
    ),
  ];
}

function answerView(ui, answer) {
  return h(
    "div",
    { class: "kt-answer" },
    paragraphs(answer.paragraphs),
    solverSays(answer.solver),
    actions(
      answer.hasLine && action("Show it on the table", () => ui.send("ask", "follow")),
      answer.hasReview && mainAction("Open the review", () => ui.open("review")),
    ),
  );
}
