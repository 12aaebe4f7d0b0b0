// A lesson as something to read: its code folded away, and its text safe from stray keys.

import { h } from "./bar.js";

const SHOW_CODE = "klondike-tutor:show-code";
const OWN_KEYS = ".cm-editor, .kt-table";

/** Where the browser blocks storage, the choice lasts as long as the page. */
const choices = (() => {
  try {
    return localStorage;
  } catch {
    return {};
  }
})();

export const showsCode = () => choices[SHOW_CODE] === "true";
export const setShowsCode = (on) => (choices[SHOW_CODE] = String(on));

/** Code stays open where the lesson asks for it to be read, and where it is not the course's. */
export function fold(panel, lesson, run) {
  const folded = !showsCode();
  panel.node.toggleAttribute("data-kt-folded", folded);
  panel.toolbar.setHidden(folded);
  for (const cell of panel.content.widgets) {
    const { model, node } = cell;
    if (model.type === "code") {
      const source = model.sharedModel.getSource();
      const asked = model.getMetadata("tags")?.includes("show-code");
      const open = Boolean(asked || (source.trim() && !lesson.code.includes(source)));
      node.toggleAttribute("data-kt-open", open);
      if (open && !node.querySelector(".kt-run")) {
        cell.inputArea?.node.append(
          h("button", { class: "kt-run", onclick: () => run(cell) }, "Run"),
        );
      }
    } else {
      cell.syncEditable = false; // The lock is this page's, and stays out of the file.
      cell.showEditorForReadOnly = false;
      cell.readOnly = folded;
    }
  }
}

// To Jupyter every letter is a command: "d d" deletes a cell, and Enter opens its text.
function meantForJupyter({ key, ctrlKey, metaKey, shiftKey }) {
  if (ctrlKey || metaKey) return showsCode() || key === "s";
  return showsCode() && (key === "Enter" ? shiftKey : key.startsWith("Arrow") || key === "Escape");
}

export function guardText() {
  const inLesson = ({ target }) =>
    target.closest?.("[data-kt-course] .jp-Notebook") && !target.closest(OWN_KEYS);
  const before = (type, act) =>
    window.addEventListener(type, (event) => inLesson(event) && act(event), true);
  // The key still does what the browser or a widget makes of it, such as scrolling.
  before("keydown", (event) => {
    event.target.toggleAttribute("data-lm-suppress-shortcuts", !meantForJupyter(event));
  });
  for (const type of ["dblclick", "contextmenu", "cut", "paste"]) {
    before(type, (event) => showsCode() || event.stopPropagation());
  }
}
