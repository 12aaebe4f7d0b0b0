// A JupyterLab extension: the "Start lesson" button, and a calm first screen.
//
// It needs nothing but the application object, so it is plain JavaScript with no build step. The
// last lines are the little that JupyterLab asks of a prebuilt extension.

(() => {
  const STYLE = new URL("lesson.css", document.currentScript.src);
  const ARRIVED_AT = window.location.pathname;
  const FIRST_LESSON = "01-start-here.ipynb";
  const START = "klondike-tutor:start-lesson";
  const WIDGET = "application/vnd.jupyter.widget-view+json";
  const NOTICES = {
    starting: "Starting the lesson…",
    waiting: "This is a picture. Press “Start lesson” to play.",
    asleep: "This lesson was put to sleep to save memory. Press “Start lesson” to play again.",
    failed: "The lesson could not start. Is the window that runs klondike-tutor still open?",
  };

  const isNotebook = (widget) => Boolean(widget?.node.classList.contains("jp-NotebookPanel"));
  const stateOf = (panel) => panel.node.dataset.ktLesson;
  const codeCells = (panel) => panel.content.widgets.filter((cell) => cell.model.type === "code");

  function setState(panel, state) {
    panel.node.dataset.ktLesson = state;
    let notice = panel.node.querySelector(".kt-lesson-notice");
    if (!notice) {
      notice = document.createElement("div");
      notice.className = "kt-lesson-notice";
      notice.setAttribute("role", "status");
      panel.node.append(notice);
    }
    notice.textContent = NOTICES[state] ?? "";
  }

  async function ensureKernel(session) {
    await session.ready;
    // The server may have ended this session since JupyterLab last asked.
    await session.sessionManager.refreshRunning();
    const kernel = session.session?.kernel;
    if (!kernel || kernel.status === "dead") await session.changeKernel({ name: "python3" });
  }

  // JupyterLab's own Run All selects the last cell and scrolls to it. This leaves the reader alone.
  async function runCodeCells(panel) {
    const cells = codeCells(panel);
    const runs = cells.map((cell) => cell.constructor.execute(cell, panel.sessionContext));
    // A cell that fails cancels the cells after it, and shows its own message.
    await Promise.allSettled([runs[0]?.finally(() => setState(panel, "running")), ...runs]);
  }

  async function startLesson(panel) {
    if (stateOf(panel) === "starting") return;
    setState(panel, "starting");
    try {
      await panel.context.ready;
      await ensureKernel(panel.sessionContext);
      await runCodeCells(panel);
    } catch (error) {
      console.error(error);
      setState(panel, "failed");
      return;
    }
    if (panel.isDisposed) return;
    if (stateOf(panel) === "starting") setState(panel, "running");
    // Saved now, the notebook does not ask about unsaved work when it is closed.
    if (panel.context.contentsModel?.writable) await panel.context.save();
  }

  // A saved notebook holds pictures only. Across a reload of the page, which leaves the kernel and
  // its games running, the browser tab remembers which live table belongs in which cell.
  const memoryKey = (panel) => `klondike-tutor:${panel.sessionContext.session?.kernel?.id}`;

  function rememberTables(panel) {
    if (stateOf(panel) !== "running") return;
    const live = codeCells(panel)
      .map(({ model }) => [model.id, model.outputs.toJSON()])
      .filter(([, outputs]) => outputs.some((output) => output.data?.[WIDGET]));
    sessionStorage.setItem(memoryKey(panel), JSON.stringify(Object.fromEntries(live)));
  }

  async function restoreTables(panel) {
    await Promise.all([panel.context.ready, panel.sessionContext.ready]);
    const live = JSON.parse(sessionStorage.getItem(memoryKey(panel)));
    sessionStorage.removeItem(memoryKey(panel));
    if (!live || stateOf(panel) !== "new") return;
    const wasSaved = !panel.model.dirty;
    for (const { model } of codeCells(panel).filter((cell) => live[cell.model.id])) {
      model.outputs.clear();
      model.trusted = true; // Only what this very kernel has shown goes back in.
      model.outputs.fromJSON(live[model.id]);
    }
    if (wasSaved) panel.model.dirty = false;
    setState(panel, "running");
  }

  function watch(panel) {
    if (!isNotebook(panel) || stateOf(panel)) return;
    setState(panel, "new");
    const fallAsleep = () => {
      if (stateOf(panel) === "running") setState(panel, "asleep");
    };
    panel.sessionContext.kernelChanged.connect((_, { newValue }) => newValue || fallAsleep());
    panel.sessionContext.statusChanged.connect((_, status) => {
      if (status === "dead") fallAsleep();
      if (status.endsWith("restarting")) setState(panel, "new");
    });
    panel.sessionContext.iopubMessage.connect((_, { header }) => {
      const ranByHand = header.msg_type === "execute_input" && stateOf(panel) !== "starting";
      if (ranByHand) setState(panel, "running");
    });
    restoreTables(panel);
    panel.node.addEventListener("pointerdown", ({ target }) => {
      const onPicture = target.matches('.jp-OutputArea img[src^="data:image/svg"]');
      if (onPicture && stateOf(panel) === "new") setState(panel, "waiting");
    });
  }

  // Binder and JupyterHub may send a newcomer to JupyterLab's front page instead of to a lesson.
  async function openFirstLesson({ commands, serviceManager, shell }) {
    const hasDocument = [...shell.widgets("main")].some((widget) => widget.context);
    if (hasDocument || !/\/lab\/?$/.test(ARRIVED_AT)) return;
    const { content } = await serviceManager.contents.get("");
    if (!content.some((file) => file.name === FIRST_LESSON)) return;
    await commands.execute("docmanager:open", { path: FIRST_LESSON });
    shell.mode = "single-document";
  }

  // The cards need the room, on a phone most of all. "Lessons" brings the list of files back.
  function clearSides(shell) {
    shell.collapseLeft();
    for (const side of ["left", "right"]) {
      if (shell.isSideTabBarVisible(side)) shell.toggleSideTabBarVisibility(side);
    }
  }

  function activate(app) {
    const { commands, shell } = app;
    if (!shell.collapseLeft) return; // Voila loads every extension, and has no use for this one.
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href: STYLE }),
    );
    commands.addCommand(START, {
      label: "Start lesson",
      caption: "Bring this lesson's tables to life",
      execute: () => (isNotebook(shell.currentWidget) ? startLesson(shell.currentWidget) : null),
    });
    commands.addCommand("klondike-tutor:lessons", {
      label: "Lessons",
      caption: "Show or hide the list of lessons",
      execute: () => commands.execute("filebrowser:toggle-main"),
    });
    shell.currentChanged.connect(() => watch(shell.currentWidget));
    window.addEventListener("pagehide", () => {
      [...shell.widgets("main")].filter(isNotebook).forEach(rememberTables);
    });
    app.restored.then(async () => {
      await openFirstLesson(app);
      [...shell.widgets("main")].forEach(watch);
      if (shell.mode === "single-document") clearSides(shell);
    });
  }

  const plugin = { id: "klondike-tutor:lesson", autoStart: true, activate };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["klondike-tutor"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
