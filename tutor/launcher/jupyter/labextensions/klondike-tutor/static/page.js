// One open lesson: starting it, and saying why when its tables are not live.

import { notice, NOTICES } from "./bar.js";
import { codeCells, execute } from "./notebooks.js";
import { placeIn, remember, remembered, scroller, scrollTo } from "./place.js";
import { Reader } from "./reader.js";
import { fold } from "./reading.js";

const DRAWING = "[data-mime-type='application/vnd.jupyter.widget-view+json']:not(:has(.kt-table))";

export class LessonPage {
  /** `course` can `clear()` the kernel, `reopen(page)`, and offer a lesson's `newVersion`. */
  constructor(panel, lesson, course) {
    this.panel = panel;
    this.lesson = lesson;
    this.course = course;
    this.say = notice(panel.node);
    /** Where the reader asked to be, for as long as they have not moved. */
    this.place = null;
    this.runs = 0;
    /** The learner has pressed Start, and has run code by hand. */
    this.asked = false;
    this.ownWork = false;
    panel.node.dataset.ktCourse = lesson.file;
    panel.node.toggleAttribute("data-kt-numbered", Boolean(lesson.number));
    this.state = "starting";
    this.fold();
    this.watchReader();
    this.watchKernel();
    this.loaded = panel.context.ready.then(() => this.watchText());
  }

  get state() {
    return this.panel.node.dataset.ktLesson;
  }

  set state(state) {
    this.panel.node.dataset.ktLesson = state;
    const start = { [state === "elsewhere" ? "Play here" : "Start lesson"]: () => this.start() };
    const buttons = { starting: {}, unreachable: { Reload: () => location.reload() } }[state];
    this.say(NOTICES[state], buttons ?? start);
    if (state !== "waiting") return;
    this.course.newVersion(this).then((open) => {
      if (open && this.state === state)
        this.say(NOTICES.waiting, { ...start, "Open the new version": open });
    });
  }

  get asShipped() {
    const code = codeCells(this.panel).map(({ model }) => model.sharedModel.getSource());
    return JSON.stringify(code.filter((each) => each.trim())) === JSON.stringify(this.lesson.code);
  }

  fold() {
    fold(this.panel, this.lesson, (cell) => this.runByHand(cell));
  }

  /** The kernel is clear, and the lesson's session is on it. */
  async open() {
    await this.loaded;
    this.note({ cell: "", finished: false });
    if (this.asShipped || this.asked) await this.run();
    else this.state = "waiting";
  }

  async start() {
    if (this.state === "starting") return;
    this.state = "starting";
    try {
      const id = await this.course.clear();
      if (id === this.panel.sessionContext.session?.kernel?.id) await this.run();
      else await this.course.reopen(this);
    } catch (error) {
      console.error(error);
      this.state = "unreachable";
    }
  }

  // One cell at a time, so that a reader who leaves waits for one at most.
  async run() {
    const run = (this.runs += 1);
    this.ownWork = false;
    for (const cell of codeCells(this.panel)) {
      const reply = await this.replaceOutput(cell).catch(() => null);
      if (run !== this.runs) return;
      if (this.state === "starting") this.state = "running";
      if (reply?.content.status === "error") return;
    }
    this.panel.node.dataset.ktReady = "";
  }

  async runByHand(cell) {
    if (this.state !== "running") return this.start();
    this.ownWork = true;
    return this.replaceOutput(cell);
  }

  // The old output's room is held until the new one is drawn, so that the text does not jump.
  async replaceOutput(cell) {
    const { node } = cell.outputArea;
    node.style.minHeight = `${node.offsetHeight}px`;
    const release = new MutationObserver(() => drawn());
    const drawn = () => {
      if (node.querySelector(DRAWING) && cell.model.outputs.length && node.textContent) return;
      release.disconnect();
      node.style.minHeight = "";
    };
    const running = execute(this.panel, cell);
    cell.node.dataset.ktLive = "";
    const reply = await running;
    release.observe(node, { childList: true, subtree: true });
    drawn();
    return reply;
  }

  halt(state) {
    this.runs += 1;
    delete this.panel.node.dataset.ktReady;
    if (this.state !== "waiting" && !this.panel.isDisposed) this.state = state;
  }

  /** Give way to another lesson. False if the learner's changes could not be saved. */
  async close() {
    const { context, sessionContext: session } = this.panel;
    if (context.model.dirty) await context.save().catch(console.error);
    if (context.model.dirty) return false;
    this.runs += 1;
    const kernel = session.session?.kernel;
    // The course's own cells are short, and an import that is cut short stays broken.
    if (this.ownWork && kernel?.status === "busy") await kernel.interrupt();
    session.kernelPreference = { ...session.kernelPreference, shutdownOnDispose: false };
    this.panel.dispose();
    context.dispose();
    return true;
  }

  /** A kernel that has stopped is not started again just for this. */
  note(place) {
    const { file, number } = this.lesson;
    if (!number || this.panel.isDisposed || ["stopped", "unreachable"].includes(this.state)) return;
    this.course.kernel.noteReading({ file, ...place }).catch(console.error);
  }

  goTo(place) {
    this.place = place;
    this.loaded.then(() => this.place && scrollTo(this.panel, place));
  }

  watchReader() {
    const { node, content } = this.panel;
    const readOn = () => {
      this.place = null;
      this.reader.readOn();
    };
    this.reader = new Reader(node, {
      scroller: () => scroller(this.panel),
      cells: () => content.widgets.map((cell) => ({ id: cell.model.id, node: cell.node })),
      show: (read) => this.course.shown === this && this.course.bar.showProgress(read, readOn),
      note: (place) => this.note(place),
    });
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      node.addEventListener(type, () => (this.place = null), { capture: true, passive: true });
    }
    let timer;
    const note = () => {
      const here = remembered(history.state)?.path === this.panel.context.path;
      if (here && this.panel.isVisible) remember(placeIn(this.panel));
    };
    const soon = () => {
      clearTimeout(timer);
      timer = setTimeout(note, 150);
    };
    node.addEventListener("scroll", soon, true);
  }

  // Running a lesson is not a change. Only one whose text was edited is saved, or asks to be.
  watchText() {
    const { content, context, model } = this.panel;
    const text = () => JSON.stringify(model.sharedModel.cells.map((c) => [c.cell_type, c.source]));
    let saved = text();
    let saving = saved;
    context.saveState.connect((_, state) => {
      if (state === "started") saving = text();
      if (state === "completed") saved = saving;
    });
    const settle = () => {
      if (!model.isDisposed && model.dirty && text() === saved) model.dirty = false;
    };
    model.stateChanged.connect(() => queueMicrotask(settle));
    settle();
    model.cells.changed.connect(() => this.panel.isDisposed || this.fold());
    this.fold();
    // Tables above the place change height as they come to life.
    const sizes = new ResizeObserver(() => {
      if (this.place) scrollTo(this.panel, this.place);
      this.reader.look();
    });
    for (const cell of content.widgets) sizes.observe(cell.node);
    this.panel.disposed.connect(() => sizes.disconnect());
  }

  watchKernel() {
    const session = this.panel.sessionContext;
    session.kernelChanged.connect((_, { oldValue, newValue }) => {
      if (oldValue && !newValue) this.halt("stopped");
    });
    session.sessionChanged.connect((_, { newValue }) => newValue || this.halt("stopped"));
    session.statusChanged.connect((_, status) => {
      if (status === "dead" || status.endsWith("restarting")) this.halt("stopped");
    });
    session.connectionStatusChanged.connect((_, status) => {
      const [from, to] =
        status === "connected" ? ["unreachable", "running"] : ["running", "unreachable"];
      if (this.state === from) this.state = to;
    });
    // Shift+Enter and Jupyter's menus run cells too.
    session.iopubMessage.connect((_, { header, parent_header }) => {
      const ours = parent_header.session === session.session?.kernel?.clientId;
      if (header.msg_type !== "execute_input" || !ours) return;
      const cell = codeCells(this.panel).find(
        ({ outputArea }) => outputArea.future?.msg.header.msg_id === parent_header.msg_id,
      );
      if (cell) cell.node.dataset.ktLive = "";
      const byHand = this.state !== "running" || "ktReady" in this.panel.node.dataset;
      if (!byHand || this.state === "starting") return;
      this.ownWork = true;
      this.state = "running";
    });
  }
}
