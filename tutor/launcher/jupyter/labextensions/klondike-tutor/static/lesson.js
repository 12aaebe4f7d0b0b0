// A JupyterLab extension: the "Start lesson" button, and a calm first screen.
//
// It needs nothing but the application object, so it is plain JavaScript with no build step. The
// last lines are the little that JupyterLab asks of a prebuilt extension.

(() => {
  const STYLE = new URL("lesson.css", document.currentScript.src);
  const ARRIVED_AT = window.location.pathname;
  const FIRST_LESSON = "01-start-here.ipynb";
  const START = "klondike-tutor:start-lesson";
  const NOTICES = {
    starting: "Starting the lesson…",
    waiting: "This is a picture. Press “Start lesson” to play.",
    asleep: "This lesson was put to sleep to save memory. Press “Start lesson” to play again.",
    failed: "The lesson could not start. Is the window that runs klondike-tutor still open?",
  };

  const isNotebook = (widget) => Boolean(widget?.node.classList.contains("jp-NotebookPanel"));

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
    const kernel = session.session?.kernel;
    if (!kernel || kernel.status === "dead") await session.changeKernel({ name: "python3" });
  }

  // JupyterLab's own Run All selects the last cell and scrolls to it. This leaves the reader alone.
  async function runCodeCells(panel) {
    const cells = panel.content.widgets.filter((cell) => cell.model.type === "code");
    const runs = cells.map((cell) => cell.constructor.execute(cell, panel.sessionContext));
    // A cell that fails cancels the cells after it, and shows its own message.
    await Promise.allSettled([runs[0]?.finally(() => setState(panel, "running")), ...runs]);
  }

  async function startLesson(panel) {
    if (panel.node.dataset.ktLesson === "starting") return;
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
    if (panel.node.dataset.ktLesson === "starting") setState(panel, "running");
    // Saved now, the notebook does not ask about unsaved work when it is closed.
    if (panel.context.contentsModel?.writable) await panel.context.save();
  }

  function watch(panel) {
    if (!isNotebook(panel) || panel.node.dataset.ktLesson) return;
    setState(panel, "new");
    const fallAsleep = () => {
      if (panel.node.dataset.ktLesson === "running") setState(panel, "asleep");
    };
    panel.sessionContext.kernelChanged.connect((_, { newValue }) => newValue || fallAsleep());
    panel.sessionContext.statusChanged.connect((_, status) => {
      if (status === "dead") fallAsleep();
      if (status.endsWith("restarting")) setState(panel, "new");
    });
    panel.node.addEventListener("pointerdown", ({ target }) => {
      const onPicture = target.matches('.jp-OutputArea img[src^="data:image/svg"]');
      if (onPicture && panel.node.dataset.ktLesson === "new") setState(panel, "waiting");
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
    app.restored.then(async () => {
      await openFirstLesson(app);
      watch(shell.currentWidget);
      if (shell.mode === "single-document") shell.collapseLeft();
    });
  }

  const plugin = { id: "klondike-tutor:lesson", autoStart: true, activate };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["klondike-tutor"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
