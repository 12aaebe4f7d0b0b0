// The conversation with the tutor, the latest answer first.
import { h } from "../../front/dom.js";
import {
  action,
  actions,
  aside,
  mainAction,
  pageLink,
  paragraphs,
  progressBar,
  solverSays,
  textForm,
  waiting,
} from "./parts.js";

const POINTING = "Click or tap a card or a pile. Or use the arrow keys and Enter.";

export function askView(ui) {
  const { question, answer, progress, warming, offers, earlier } = ui.state.ask;
  if (!ui.local.asking) ui.send("ask", "open");
  ui.local.asking = true;
  const ask = (text) => ui.send("ask", "ask", { text, held: ui.table.held() });
  const offer = (text) => action(text, () => ask(text), { class: "kt-button kt-offer" });
  ui.speak("ask", answer && [answer.reading, ...answer.paragraphs, answer.solver ?? ""].join(" "));
  return [
    h(
      "div",
      { key: "latest", class: "kt-latest" },
      h(
        "div",
        { key: "box", class: "kt-ask-box" },
        textForm(
          { label: "Your question", placeholder: "Ask about this game", submit: "Ask" },
          ask,
        ),
        action("Point", () => togglePointing(ui), {
          "aria-pressed": Boolean(ui.local.pointing),
          title: "Point at a card or a pile to ask about it",
        }),
      ),
      ui.local.pointing && h("p", { key: "pointing", class: "kt-pointing" }, POINTING),
      question && h("p", { key: "question", class: "kt-question" }, question),
      question &&
        !answer &&
        (progress
          ? progressBar("Looking back over your moves", progress)
          : waiting(warming ? "Thinking. The first answer takes longer" : "Thinking")),
      answer && answerView(question, answer, buttonsView(ui, answer)),
      (answer || !question) &&
        h(
          "div",
          {
            key: "offers",
            class: "kt-offers",
            role: "group",
            "aria-label": "Questions you can ask",
          },
          offers.map(offer),
        ),
    ),
    earlier.length > 0 &&
      h(
        "ol",
        { key: "earlier", class: "kt-earlier", "aria-label": "Earlier answers" },
        earlier.map((each) =>
          h(
            "li",
            {},
            aside(each.when),
            h("p", { class: "kt-question" }, each.question),
            answerView(each.question, each),
          ),
        ),
      ),
  ];
}

/** The button on a ranked row that takes its move to the conversation. */
export function askButton(ui, move) {
  const ask = () => {
    ui.send("ask", "point", { move });
    ui.set({ tab: "ask", focus: '.kt-tab[aria-selected="true"]' });
  };
  return action("Ask about it", ask);
}

function togglePointing(ui) {
  if (ui.local.pointing) return ui.table.pick(null);
  ui.table.pick((place) => {
    ui.set({ pointing: false });
    if (place) ui.send("ask", "point", place);
  });
  ui.table.announce(POINTING);
  return ui.set({ pointing: true });
}

function answerView(question, { reading, paragraphs: said, solver, lesson }, buttons) {
  const bare = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  return h(
    "div",
    { key: "answer", class: "kt-answer" },
    reading &&
      bare(reading) !== bare(question) &&
      h("p", { class: "kt-soft kt-read-as" }, `Read as: ${reading}`),
    paragraphs(said),
    solverSays(solver),
    lesson &&
      h(
        "p",
        { class: "kt-soft" },
        "More in the lesson ",
        pageLink(lesson, lesson.title) ?? `“${lesson.title}”`,
        ".",
      ),
    buttons,
  );
}

function buttonsView(ui, answer) {
  return actions(
    answer.hasLine && action("Show it on the table", () => ui.send("ask", "follow")),
    answer.hasReview && mainAction("Open the review", () => ui.open("review")),
  );
}
