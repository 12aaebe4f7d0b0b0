// Asking the browser to keep what the site stores, and telling the learner when it will not.

const REFUSED = "This browser may erase your games and progress while you are away.";
const FAILED = "This browser is not storing your progress. Download it before you leave.";

/** A value in one of the browser's stores. A store that is blocked holds nothing. */
export function storedValue(store, key) {
  const attempt = (use) => {
    try {
      return use(window[store]);
    } catch {
      return null;
    }
  };
  return {
    get: () => attempt((storage) => storage.getItem(key)),
    set: (value) => attempt((storage) => storage.setItem(key, value)),
    clear: () => attempt((storage) => storage.removeItem(key)),
  };
}

export class Keeping {
  /** Whether the browser has made no promise to keep the site's storage. */
  refused = false;
  #asked = false;
  #failed = false;
  #played = false;

  constructor(site) {
    this.told = storedValue("localStorage", `klondike-tutor ${site} told`);
    // A reader's place is stored too, but is not worth a question.
    const notePlay = ({ target }) => (this.#played ||= Boolean(target.closest?.(".kt-table")));
    for (const type of ["pointerdown", "click", "keydown"]) addEventListener(type, notePlay, true);
    navigator.storage?.persisted?.().then(
      (kept) => this.#asked || (this.refused = !kept),
      () => {},
    );
  }

  /** Hear the news of Python's `worker`. */
  hear(news, worker) {
    const download = () => worker.postMessage({ klondike: "download" });
    if (news.stored && this.#played) this.#ask(download);
    if (news.unsaved) this.#fail(news.unsaved, download);
    if (news.progress) save("klondike-progress.json", news.progress);
  }

  /** Firefox puts the question to the learner, so it waits until they have something to keep. */
  async #ask(download) {
    if (this.#asked) return;
    this.#asked = true;
    this.refused = !(await navigator.storage?.persist?.().catch(() => false));
    if (!this.refused || this.#failed || this.told.get()) return;
    showNote(REFUSED, "status", download, () => this.told.set("yes"));
  }

  #fail(cause, download) {
    console.warn(cause);
    if (!this.#failed) showNote(FAILED, "alert", download);
    this.#failed = true;
  }
}

function showNote(text, role, download, onClose) {
  const make = (tag, props) => Object.assign(document.createElement(tag), props);
  const note = make("div", { id: "kt-unsaved", role });
  const close = () => {
    note.remove();
    onClose?.();
  };
  note.append(
    make("span", { textContent: text }),
    make("button", { textContent: "Download a copy", onclick: download }),
    make("button", { textContent: "OK", onclick: close }),
  );
  document.getElementById(note.id)?.remove();
  document.body.append(note);
  // The lesson makes room, so that the note covers none of the cards.
  new ResizeObserver(() => {
    const height = document.getElementById(note.id)?.offsetHeight ?? 0;
    document.body.style.setProperty("--kt-note-height", `${height}px`);
    window.dispatchEvent(new Event("resize"));
  }).observe(note);
}

function save(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
