// The bar above a lesson, the map of the course, and the notice. JupyterLab and the app share them.

export function h(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

export class CourseBar {
  /** `standing()` promises what is done. `go({file, cell})` opens a lesson. */
  constructor({ title, lessons }, standing, go) {
    this.name = title;
    this.lessons = lessons;
    this.standing = standing;
    this.go = go;
    this.current = null;
    /** What stands at the foot of the map, if anything. */
    this.foot = null;
    this.title = h("span", { class: "kt-course-title" });
    this.tools = h("div", { class: "kt-course-tools" });
    const open = h(
      "button",
      { "aria-haspopup": "dialog", onclick: () => this.openMap() },
      h("span", { "aria-hidden": true, class: "kt-course-lines" }),
      "Lessons",
    );
    this.place = h("span", { class: "kt-course-place" });
    this.onward = h("button", { class: "kt-course-onward", hidden: "" });
    const row = h("div", {}, open, this.title, this.place, this.onward, this.tools);
    this.node = h("nav", { class: "kt-course", "aria-label": "The course" }, row);
    this.map = h("dialog", {
      class: "kt-map",
      "aria-label": "Map of the course",
      "data-lm-suppress-shortcuts": true,
      onclick: ({ target }) => {
        if (target === this.map) this.map.close();
      },
    });
    document.body.append(this.map);
  }

  show(file) {
    this.current = file;
    const { number, title } = this.lessons.find((lesson) => lesson.file === file) ?? {};
    this.label = [number, title].filter(Boolean).join(". ");
    this.title.replaceChildren(h("b", {}, this.name), h("span", {}, this.label));
  }

  /** How far through the lesson its reader is. The button leads down it, and then to the next. */
  showProgress({ section, sections, finished }, readOn) {
    const at = this.lessons.findIndex(({ file }) => file === this.current);
    const following = this.lessons[at]?.number && this.lessons[at + 1];
    const [words, arrow] = finished ? ["Next lesson", "→"] : ["Read on", "↓"];
    this.node.style.setProperty("--kt-read", `${(100 * section) / sections}%`);
    this.place.textContent = `${section} of ${sections}`;
    this.onward.hidden = finished && !following;
    // The second half of a double click must not leave the lesson.
    const leave = ({ detail }) => detail < 2 && this.go({ file: following.file });
    this.onward.onclick = finished ? leave : readOn;
    if (this.onward.textContent.startsWith(words)) return;
    this.onward.replaceChildren(words, h("span", { "aria-hidden": true }, arrow));
  }

  // The titles show at once. What is done is asked for each time, and follows.
  async openMap() {
    const summary = h("p", { role: "status" });
    const onward = h("div", { class: "kt-map-onward" });
    const close = h("button", { "aria-label": "Close", onclick: () => this.map.close() }, "×");
    const rows = new Map(this.lessons.map((lesson) => [lesson, this.row(lesson)]));
    const parts = [...new Set(this.lessons.map(({ part }) => part))].map((part) => {
      const own = this.lessons.filter((lesson) => lesson.part === part);
      const list = h("ul", {}, ...own.map((lesson) => h("li", {}, rows.get(lesson))));
      return h("section", {}, h("h3", {}, part), list);
    });
    const head = h("header", {}, h("div", {}, h("h2", {}, "The course"), summary), onward, close);
    const body = h("div", { class: "kt-map-parts" }, ...parts);
    this.map.replaceChildren(h("div", {}, head, body, this.foot));
    this.map.showModal();

    const standing = await this.standing().catch(() => null);
    if (!standing) {
      summary.textContent = "Your progress cannot be read just now.";
      return;
    }
    for (const [{ file }, row] of rows) {
      const { done, state } = standing.lessons[file] ?? {};
      row.toggleAttribute("data-done", Boolean(done));
      row.querySelector("small").textContent = state ?? "";
    }
    const counted = Object.values(standing.lessons);
    const done = counted.filter((lesson) => lesson.done).length;
    summary.textContent = `${done} of ${counted.length} lessons done`;
    const words = [h("b", {}, "Continue"), " ", h("span", {}, standing.next.title)];
    onward.append(h("button", { onclick: () => this.leaveFor(standing.next) }, ...words));
  }

  row({ file, number, title }) {
    return h(
      "button",
      {
        "data-file": file,
        "aria-current": file === this.current ? "page" : null,
        onclick: () => this.leaveFor({ file }),
      },
      h("i", {}, String(number ?? "♠")),
      " ",
      h("span", {}, title, " ", h("small")),
    );
  }

  leaveFor(place) {
    this.map.close();
    this.go(place);
  }
}

/** One line at the foot of the window, with the buttons that put it right. */
export function notice(parent) {
  const node = h("div", { class: "kt-lesson-notice", role: "status" });
  parent.append(node);
  return (text, buttons = {}) => {
    const pressable = Object.entries(buttons).map(([name, onclick]) =>
      h("button", { onclick }, name),
    );
    node.replaceChildren(...(text ? [h("span", {}, text), ...pressable] : []));
  };
}

/** Why a lesson's tables are not live. */
export const NOTICES = {
  starting: "Dealing the cards…",
  waiting: "This notebook has code that is not the course's, so it waits for you.",
  elsewhere: "The course has moved to another tab.",
  stopped: "The lesson has stopped. Your games are saved.",
  unreachable: "The course does not answer. If klondike-tutor has stopped, start it again.",
};
