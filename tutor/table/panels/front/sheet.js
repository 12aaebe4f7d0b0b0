// A dialog that has the whole window, with a position on one side and its controls on the other.
import { h } from "../../front/dom.js";
import { action, closeAction } from "./parts.js";

export function sheet({ name, title, close, tools, onkey }, ...children) {
  const onkeydown = (event) => {
    event.stopPropagation(); // The table's keys would play on the cards behind.
    onkey?.(event);
  };
  return h(
    "dialog",
    { key: name, class: `kt-sheet kt-${name}`, "aria-label": title, oncancel: close, onkeydown },
    h(
      "div",
      { class: "kt-sheet-head" },
      h("strong", { class: "kt-headline" }, title),
      tools,
      closeAction("Close", close),
    ),
    children,
  );
}

/** Show the sheet of a panel in this view, or with null none. */
export function turnTo(ui, name) {
  ui.table.root.querySelector(".kt-sheet")?.close();
  ui.set({ sheet: name });
}

/** After each drawing. The browser then keeps the focus inside. */
export function showSheet(ui) {
  const dialog = ui.table.root.querySelector(".kt-sheet");
  if (!dialog || dialog.open) return;
  dialog.showModal();
  dialog.querySelector('.kt-spot[aria-pressed="true"]')?.focus();
}

/** For work that is under way, but not on show in this view: after a reload, say. */
export function unfinishedView(ui, name, title, text, resume) {
  return h(
    "div",
    { key: `${name} kept`, class: "kt-visit", role: "group", "aria-label": title },
    h("span", { class: "kt-soft" }, text),
    action("Carry on", resume),
    closeAction("Put it away", () => ui.send(name, "close")),
  );
}

/** A row of radio buttons, as in the Options menu. */
export function choiceRow(label, options, current, choose) {
  const radio = ([words, value]) =>
    h(
      "label",
      { key: words },
      h("input", {
        type: "radio",
        name: `kt-sheet ${label}`,
        checked: value === current,
        onchange: () => choose(value),
      }),
      words,
    );
  return h(
    "div",
    { key: label, class: "kt-row", role: "radiogroup", "aria-label": label },
    label,
    h("div", { class: "kt-choice" }, options.map(radio)),
  );
}
