// The course in JupyterLab: one lesson open at a time, on one kernel, under one bar.

import { CourseBar, h } from "./bar.js";
import { CourseKernel } from "./kernel.js";
import { keepTablesLive, runNotebook } from "./notebooks.js";
import { LessonPage } from "./page.js";
import { remember, remembered } from "./place.js";
import { guardText, setShowsCode, showsCode } from "./reading.js";

for (const sheet of ["bar.css", "lesson.css"]) {
  document.head.append(h("link", { rel: "stylesheet", href: new URL(sheet, import.meta.url) }));
}

export function activate(app, Widget, arrival) {
  const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  if (!config.klondikeTutor) return;
  // Only JupyterLab's shell has modes, and a header for the course's bar.
  if (app.shell.mode) new Course(app, config.klondikeTutor, Widget).arrive(arrival);
  else startByHand(app);
}

const START = { label: "Start lesson", caption: "Bring this notebook's tables to life" };

/** In Notebook 7 a lesson is a notebook like any other, with a button that runs it. */
function startByHand({ commands, docRegistry, shell }) {
  docRegistry.addWidgetExtension("Notebook", { createNew: (panel) => void keepTablesLive(panel) });
  commands.addCommand("klondike-tutor:start-lesson", {
    ...START,
    execute: () => runNotebook(shell.currentWidget),
  });
}

class Course {
  constructor(app, config, Widget) {
    this.app = app;
    this.config = config;
    this.kernel = new CourseKernel(app.serviceManager.sessions, config);
    this.kernel.onTaken = () => this.page?.halt("elsewhere");
    /** The lesson that has the kernel, and every open lesson by its panel. */
    this.page = null;
    this.pages = new WeakMap();
    this.turns = Promise.resolve();
    this.addBar(Widget);
    this.addCommands();
    guardText();
    new MutationObserver(() => this.nameTab()).observe(document.querySelector("title"), {
      childList: true,
    });
    app.docRegistry.addWidgetExtension("Notebook", { createNew: (panel) => this.adopt(panel) });
    app.shell.currentChanged.connect(() => this.arrange());
    window.addEventListener("popstate", ({ state }) => {
      if (remembered(state)) this.open(remembered(state));
    });
    document.addEventListener("click", (event) => this.followLink(event), { capture: true });
    window.addEventListener("focus", () => {
      if (this.page?.state === "elsewhere" && this.page.asShipped) this.page.start();
    });
  }

  pathOf(file) {
    return this.config.folder ? `${this.config.folder}/${file}` : file;
  }

  get shown() {
    return this.pages.get(this.app.shell.currentWidget);
  }

  async arrive({ hash, path, state }) {
    const { shell } = this.app;
    // Python starts while JupyterLab does.
    this.kernel.preload().catch(console.error);
    const cell = new URLSearchParams(hash.slice(1)).get("cell-id");
    this.wanted = remembered(state) ?? (cell && { cell });
    await this.app.restored;
    this.arrange();
    // Binder and JupyterHub may send a newcomer to JupyterLab's front page instead of to a lesson.
    const hasDocument = [...shell.widgets("main")].some((widget) => widget.context);
    const named = new URLSearchParams(location.search).has("path");
    if (hasDocument || named || !/\/lab(\/|\/index\.html)?$/.test(path)) return;
    await this.go((await this.kernel.standing()).next);
    shell.mode = "single-document";
    this.arrange();
  }

  go({ file, cell }) {
    return this.open({ path: this.pathOf(file), cell });
  }

  /** A table's link to a page of the course. JupyterLab's command links would ask for trust. */
  followLink(event) {
    const { ktFile: file, ktCell: cell } = event.target.closest("a")?.dataset ?? {};
    if (!this.config.lessons.some((lesson) => lesson.file === file)) return;
    event.preventDefault();
    this.go({ file, cell });
  }

  async open(place) {
    const panel = await this.app.commands.execute("docmanager:open", { path: place.path });
    if (panel && place.cell) this.pages.get(panel)?.goTo(place);
  }

  adopt(panel) {
    const { context, sessionContext: session } = panel;
    const lesson = this.config.lessons.find(({ file, beside }) =>
      [file, beside].some((name) => this.pathOf(name) === context.path),
    );
    if (!lesson) return void keepTablesLive(panel);
    if (context.isReady) return; // A second view of a lesson that is open.
    const page = new LessonPage(panel, lesson, this);
    this.pages.set(panel, page);
    if (this.wanted?.cell && [undefined, context.path].includes(this.wanted.path)) {
      page.goTo(this.wanted);
    }
    this.wanted = null;
    // JupyterLab calls this once the file is read, and would start a kernel for it.
    const initialize = session.initialize.bind(session);
    session.initialize = () => {
      const turn = this.turns.then(() => this.handOver(page, initialize));
      this.turns = turn.catch((error) => {
        console.error(error);
        page.halt("unreachable");
      });
      return this.turns.then(() => false);
    };
  }

  async handOver(page, initialize) {
    const { panel } = page;
    if (panel.isDisposed) return;
    // A lesson whose changes could not be saved keeps the kernel, and this one gets its own.
    if (!this.page || this.page.panel.isDisposed || (await this.page.close())) {
      this.page = page;
      const id = await this.clear();
      panel.sessionContext.kernelPreference = { ...panel.sessionContext.kernelPreference, id };
    }
    await initialize();
    page.open();
  }

  clear() {
    return this.kernel.clear();
  }

  /** A notebook's widgets cannot follow it to another kernel, so it is opened afresh. */
  async reopen(page) {
    const { path } = page.panel.context;
    const asked = !page.asShipped;
    if (!(await page.close())) return page.halt("stopped");
    await this.open({ path });
    if (asked) this.shown.asked = true;
  }

  async newVersion({ lesson, panel }) {
    const path = this.pathOf(lesson.beside);
    if (path === panel.context.path) return null;
    const { content } = await this.app.serviceManager.contents.get(this.config.folder);
    return content.some((file) => file.path === path) && (() => this.open({ path }));
  }

  addBar(Widget) {
    const standing = () => this.kernel.standing();
    this.bar = new CourseBar(this.config, standing, (place) => this.go(place));
    if (this.config.licences) {
      const link = h("a", { href: this.config.licences, target: "_blank" }, "Licences");
      this.bar.foot = h("footer", {}, link);
    }
    const onchange = ({ target }) => {
      setShowsCode(target.checked);
      this.arrange();
    };
    this.codeSwitch = h("input", { type: "checkbox", role: "switch", onchange });
    this.bar.tools.append(h("label", {}, this.codeSwitch, "Show code"));
    this.header = new Widget({ node: this.bar.node });
    this.header.id = "kt-course";
    this.app.shell.add(this.header, "header");
  }

  addCommands() {
    const { commands, shell } = this.app;
    commands.addCommand("klondike-tutor:start-lesson", {
      ...START,
      execute: () => {
        const panel = shell.currentWidget;
        if (this.shown) return this.shown.start();
        return panel?.node.matches(".jp-NotebookPanel") ? runNotebook(panel) : null;
      },
    });
    commands.addCommand("klondike-tutor:go-to", { execute: (place) => this.open(place) });
    commands.addCommand("klondike-tutor:lessons", {
      label: "Lessons",
      caption: "Show the map of the course",
      execute: () => this.bar.openMap(),
    });
  }

  /** JupyterLab names the browser's tab after the file, whose number may not be the lesson's. */
  nameTab() {
    const name = this.bar.label?.replace(/\s+/g, " ");
    if (name && document.title !== name) document.title = name;
  }

  // A lesson has the window to itself. Jupyter's menus come back with the code.
  arrange() {
    const { shell } = this.app;
    const page = this.shown;
    const simple = shell.mode === "single-document";
    const bare = simple && Boolean(page) && !showsCode();
    this.header.parent.setHidden(!page);
    this.codeSwitch.checked = showsCode();
    this.bar.show(page?.lesson.file);
    this.nameTab();
    page?.fold();
    page?.reader.look();
    if (simple) {
      [...shell.widgets("menu")][0]?.parent.setHidden(bare);
      if (shell.isTopInSimpleModeVisible() === Boolean(page))
        shell.toggleTopInSimpleModeVisibility();
      if (bare) shell.collapseLeft();
      for (const side of ["left", "right"]) {
        if (shell.isSideTabBarVisible(side)) shell.toggleSideTabBarVisibility(side);
      }
    }
    // JupyterLab is about to add this notebook's entry to the history.
    const path = shell.currentWidget?.context?.path;
    setTimeout(() => {
      const current = path && path === shell.currentWidget?.context?.path;
      if (current && remembered(history.state)?.path !== path) remember({ path });
    });
  }
}
