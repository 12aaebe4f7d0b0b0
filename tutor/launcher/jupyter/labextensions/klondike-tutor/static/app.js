// The course in the app, whose pages are Voila's: the bar, and the notice when the tables stop.

import { CourseBar, notice, NOTICES } from "./bar.js";
import { Reader } from "./reader.js";

/**
 * Voila draws the outputs once its plugins have started, so this one waits for the widgets. Drawn
 * sooner, a table whose state comes after about two seconds shows "model not found" for ever.
 */
export async function activate(app) {
  await app.activatePlugin("@voila-dashboards/voila:widget-manager8");
  const manager = app.widgetManager;
  if (manager?.restoredStatus === false) await new Promise((go) => manager.restored.connect(go));
}

/** The server tells the learner's `standing()`, and hears their place from `noteReading(place)`. */
export function mount(course, { standing, noteReading }) {
  const { current, waits } = course;
  const bar = new CourseBar(course, standing, ({ file, cell }) => {
    const address = new URL(encodeURIComponent(file), new URL(".", location));
    address.hash = cell ? `cell-id=${cell}` : "";
    location.assign(address);
  });
  bar.show(current);
  document.body.prepend(bar.node);

  const say = notice(document.body);
  if (waits) say(NOTICES.waiting, { "Start lesson": () => location.replace("?start") });
  else watchTables(say, standing);
  followHash();
  watchReader(course, bar, noteReading);
}

function watchReader({ lessons, current }, bar, noteReading) {
  const root = document.getElementById("rendered_cells");
  const numbered = Boolean(lessons.find(({ file }) => file === current)?.number);
  const note = (place) => numbered && noteReading({ file: current, ...place }).catch(console.warn);
  const cells = () => [...root.querySelectorAll(".jp-Cell")];
  const reader = new Reader(root, {
    scroller: () => root,
    cells: () => cells().map((node) => ({ id: node.id.replace("cell-id=", ""), node })),
    show: (read) => bar.showProgress(read, () => reader.readOn()),
    note,
  });
  root.toggleAttribute("data-kt-numbered", numbered);
  new ResizeObserver(() => reader.look()).observe(root.firstElementChild);
  note({ cell: "", finished: false });
}

function watchTables(say, standing) {
  const cells = document.querySelector("#rendered_cells > div");
  const Reload = () => location.reload();
  let hadTables = false;
  let looks = 0;
  const look = async () => {
    const mine = (looks += 1);
    const tables = [...cells.querySelectorAll(".kt-table")];
    const any = (health) => tables.some(({ dataset }) => dataset.health === health);
    hadTables ||= tables.length > 0;
    // Another tab closes the tables to make room for its own.
    if (hadTables && !tables.length) return say(NOTICES.elsewhere, { "Play here": Reload });
    if (!any("gone") && !any("waiting")) return say(null);
    const answered = await standing().catch(() => null);
    if (mine !== looks) return null;
    return say(answered ? any("gone") && NOTICES.stopped : NOTICES.unreachable, { Reload });
  };
  new MutationObserver(look).observe(cells, { attributeFilter: ["data-health"], subtree: true });
  new ResizeObserver(look).observe(cells);
}

// The page grows as its tables are drawn. It keeps to the cell asked for until the reader moves.
function followHash() {
  const jump = () => document.getElementById(location.hash.slice(1))?.scrollIntoView();
  const growth = new ResizeObserver(jump);
  growth.observe(document.querySelector("#rendered_cells > div"));
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    window.addEventListener(type, () => growth.disconnect(), { capture: true, passive: true });
  }
}
