// Any notebook that is not a lesson. It has a kernel of its own, and runs only when asked to.

const WIDGET = "application/vnd.jupyter.widget-view+json";

export const codeCells = (panel) =>
  panel.content.widgets.filter((cell) => cell.model.type === "code");

export const execute = (panel, cell) => cell.constructor.execute(cell, panel.sessionContext);

// JupyterLab's own Run All selects the last cell and scrolls to it. This leaves the reader alone.
export async function runNotebook(panel) {
  const session = panel.sessionContext;
  await Promise.all([panel.context.ready, session.ready]);
  const kernel = session.session?.kernel;
  if (!kernel || kernel.status === "dead") await session.changeKernel({ name: "python3" });
  await Promise.allSettled(codeCells(panel).map((cell) => execute(panel, cell)));
}

// A saved notebook holds pictures only. Across a reload of the page, which leaves the kernel and
// its games running, the browser tab remembers which live table belongs in which cell.
const memoryKey = (panel) => `klondike-tutor:${panel.sessionContext.session?.kernel?.id}`;

export async function keepTablesLive(panel) {
  const remember = () => {
    const live = codeCells(panel)
      .map(({ model }) => [model.id, model.outputs.toJSON()])
      .filter(([, outputs]) => outputs.some((output) => output.data?.[WIDGET]));
    sessionStorage.setItem(memoryKey(panel), JSON.stringify(Object.fromEntries(live)));
  };
  window.addEventListener("pagehide", remember);
  panel.disposed.connect(() => window.removeEventListener("pagehide", remember));

  await Promise.all([panel.context.ready, panel.sessionContext.ready]);
  const live = JSON.parse(sessionStorage.getItem(memoryKey(panel))) ?? {};
  sessionStorage.removeItem(memoryKey(panel));
  const wasSaved = !panel.model.dirty;
  for (const { model } of codeCells(panel).filter((cell) => live[cell.model.id])) {
    model.outputs.clear();
    model.trusted = true; // Only what this very kernel has shown goes back in.
    model.outputs.fromJSON(live[model.id]);
  }
  if (wasSaved) panel.model.dirty = false;
}
