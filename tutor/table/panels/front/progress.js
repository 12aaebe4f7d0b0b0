// The learner's progress: a report to hand in, a copy to keep, and a fresh start.
import { h } from "../../front/dom.js";
import {
  action,
  actions,
  aside,
  dayAndTime,
  mainAction,
  quietAction,
  textForm,
  waiting,
} from "./parts.js";
import { outcomeOf, outcomeView, request, uploadAction } from "./transfer.js";

const NO_PROMISE =
  "This browser has not promised to keep your progress, so download it now and then. " +
  "Safari erases it after a week away.";

/** A thousand games take a disk some seconds. */
const UNDER_WAY = {
  reset: "Keeping a copy, and clearing",
  restore: "Bringing it back",
  "undo-reset": "Bringing it back",
};

export function progressView(ui) {
  const progress = ui.state.progress;
  if (!progress) return null;
  const report = (learner) => request(ui, "progress", "report", { learner });
  const underWay = !outcomeOf(ui, "progress") && UNDER_WAY[ui.local.requested];
  return h(
    "div",
    { class: "kt-progress" },
    h("div", { class: "kt-progress-page", html: progress.html }),
    textForm(
      {
        label: "Your name, for the report",
        placeholder: "Your name",
        submit: "Download report",
        keep: true,
      },
      report,
    ),
    ui.local.resetting ? confirmReset(ui) : keepActions(ui),
    underWay ? waiting(underWay) : outcomeView(ui, "progress"),
    copiesView(ui, progress.copies),
    window.klondikeSite?.keeping.refused && aside(NO_PROMISE),
  );
}

function keepActions(ui) {
  return actions(
    action("Download progress", () => request(ui, "progress", "save")),
    uploadAction(ui, "Bring progress back", "progress", "restore"),
    quietAction("Start afresh", () => ui.set({ resetting: true })),
  );
}

/** A copy's name holds the day and time of the fresh start that left it. */
function copiesView(ui, [latest, ...earlier]) {
  const row = (copy) => {
    const [, day, hour, minute] = copy.match(/(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)/) ?? [];
    const undo = () => request(ui, "progress", "undo-reset", { copy });
    return h(
      "div",
      { key: copy, class: "kt-actions" },
      action(day ? "Undo Start afresh" : "Try to bring it back", undo),
      aside(
        day
          ? `Adds back all that was cleared on ${dayAndTime(`${day}T${hour}:${minute}`)}.`
          : "A progress file was set aside as damaged.",
      ),
    );
  };
  return [
    latest && row(latest),
    earlier.length > 0 && h("details", {}, h("summary", {}, "Earlier copies"), earlier.map(row)),
  ];
}

function confirmReset(ui) {
  const reset = () => {
    ui.set({ resetting: false });
    request(ui, "progress", "reset");
  };
  return actions(
    h("span", { key: "question" }, "Clear your progress and your games? You can undo this."),
    mainAction("Leave it", () => ui.set({ resetting: false })),
    action("Clear it", reset),
  );
}
