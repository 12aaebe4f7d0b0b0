// Choosing what to drill, and keeping a position as a drill.
import { h } from "../../front/dom.js";
import { action, aside } from "./parts.js";

export function drillChoiceView(ui) {
  const { choice, loading } = ui.state.puzzle ?? {};
  if (!choice || loading) return null;
  const choose = (change) => ui.send("puzzle", "choose", { kind, draw, ...change });
  const { kinds, kind, draw } = choice;
  const draws = kind === "three" ? [3] : [1, 3];
  return h(
    "div",
    { class: "kt-drill-choice", role: "group", "aria-label": "New drills" },
    aside("New drills"),
    selectView("Habit", kinds, kind, (value) => choose({ kind: value })),
    selectView(
      "Draw",
      draws.map((each) => [each, `Draw ${each}`]),
      draw,
      (value) => choose({ draw: Number(value) }),
    ),
  );
}

function selectView(label, options, chosen, choose) {
  const onchange = ({ target }) => choose(target.value);
  return h(
    "select",
    { key: label, class: "kt-input", "aria-label": label, onchange },
    options.map(([value, text]) =>
      h("option", { key: `${value} ${value === chosen}`, value, selected: value === chosen }, text),
    ),
  );
}

export function keepMenu(ui) {
  const keep = () => {
    ui.table.closeMenu();
    ui.send("keep", "keep");
  };
  const button = action("Keep this position as a drill", keep);
  return ui.state.keep && h("div", { key: "keep", class: "kt-files-menu" }, button);
}
