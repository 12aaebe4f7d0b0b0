// The line to Python: intentions out, state in, and noticing when nobody answers.

import { uniqueName, whenChanged } from "./dom.js";

const PATIENCE_MS = 2500;
const GONE = ["restarting", "autorestarting", "terminating", "dead"];

export class Link {
  /** `onHealth` hears "well", "waiting" or "gone". */
  constructor(model, signal, onHealth) {
    this.model = model;
    this.signal = signal;
    this.onHealth = onHealth;
    this.view = uniqueName();
    this.sent = 0;
    this.gone = false;
    this.onSend = () => {};
    this.kernel = model.widget_manager?.kernel;
    this.listen("change:_board", () => this.heard());
    for (const event of ["comm:close", "destroy"]) this.listen(event, () => this.lose());
    this.watchKernel();
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  get board() {
    return this.model.get("_board");
  }

  /** How many of this view's intentions Python has dealt with. */
  get answered() {
    return this.board.answered[this.view] ?? 0;
  }

  get waiting() {
    return !this.gone && this.answered < this.sent;
  }

  send(to, action, data = {}) {
    if (this.gone) return this.sent;
    this.sent += 1;
    this.timer ??= setTimeout(() => this.onHealth("waiting"), PATIENCE_MS);
    try {
      this.model.send({ ...data, to, do: action, view: this.view, count: this.sent });
    } catch {
      this.lose();
    }
    this.onSend();
    return this.sent;
  }

  watchBoard(draw) {
    this.listen("change:_board", () => draw(this.board));
    draw(this.board);
  }

  watchPanel(name, draw) {
    const update = whenChanged(draw);
    const look = () => update(this.model.get("_panels")[name] ?? null);
    this.listen("change:_panels", look);
    look();
  }

  listen(event, callback) {
    this.model.on(event, callback);
    this.signal.addEventListener("abort", () => this.model.off(event, callback));
  }

  heard() {
    if (this.gone) return;
    clearTimeout(this.timer);
    this.timer = this.waiting ? setTimeout(() => this.onHealth("waiting"), PATIENCE_MS) : null;
    this.onHealth("well");
  }

  lose() {
    this.gone = true;
    clearTimeout(this.timer);
    this.onHealth("gone");
  }

  // JupyterLab and Voila show their kernel. Elsewhere only silence tells that it has gone.
  watchKernel() {
    const { kernel } = this;
    if (!kernel?.statusChanged) return;
    const onStatus = (_, status) => GONE.includes(status) && this.lose();
    const onDisposed = () => this.lose();
    kernel.statusChanged.connect(onStatus);
    kernel.disposed.connect(onDisposed);
    this.signal.addEventListener("abort", () => {
      kernel.statusChanged.disconnect(onStatus);
      kernel.disposed.disconnect(onDisposed);
    });
  }
}
