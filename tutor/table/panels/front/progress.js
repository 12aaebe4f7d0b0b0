// The learner's progress: a report to hand in, a copy to keep, and a fresh start.
import { h } from "../../front/dom.js";
import { action, actions, mainAction, quietAction, textForm } from "./parts.js";
import { outcomeView, request, uploadAction } from "./transfer.js";

export function progressView(ui) {
  const progress = ui.state.progress;
  if (!progress) return null;
  const report = (learner) => request(ui, "progress", "report", { learner });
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
    outcomeView(ui, "progress"),
  );
}

function keepActions(ui) {
  return actions(
    action("Download progress", () => request(ui, "progress", "save")),
    uploadAction(ui, "Bring progress back", "progress", "restore"),
    quietAction("Refresh", () => ui.send("progress", "refresh")),
    quietAction("Start afresh", () => ui.set({ resetting: true })),
  );
}

function confirmReset(ui) {
  const reset = () => {
    ui.set({ resetting: false });
    request(ui, "progress", "reset");
  };
  return actions(
    h("span", { key: "question" }, "Clear your progress and your games? A copy is kept."),
    mainAction("Leave it", () => ui.set({ resetting: false })),
    action("Clear it", reset),
  );
}
