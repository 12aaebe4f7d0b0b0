// How far through a lesson the reader is, and the way on from there.

const ACTS = ["wheel", "pointerdown", "keydown", "click"];
const SETTLED_MS = 400;
const SLACK_PX = 8;

/** The cells of a lesson as they lie in its `scroller`. `cells()` gives each as `{id, node}`. */
export class Reader {
  /** `show(progress)` draws it. `note({cell, finished})` keeps the reader's place. */
  constructor(root, { scroller, cells, show, note }) {
    Object.assign(this, { scroller, allCells: cells, show, note });
    /** A page that is still being drawn scrolls by itself, and that is not reading. */
    this.acted = false;
    this.noted = null;
    const options = { capture: true, passive: true };
    for (const type of ACTS) root.addEventListener(type, () => this.act(type), options);
    root.addEventListener("scroll", () => this.look(), options);
    root.addEventListener("click", ({ target }) => {
      if (target.closest(".kt-read-on")) this.readPast(target);
    });
  }

  /** Each cell that shows, with its edges measured from the top of the window. */
  measure() {
    const scroller = this.scroller();
    const origin = scroller?.getBoundingClientRect().top;
    const cells = (scroller ? this.allCells() : []).map((cell) => {
      const { top, bottom } = cell.node.getBoundingClientRect();
      return { ...cell, top: top - origin, bottom: bottom - origin };
    });
    const height = scroller?.clientHeight ?? 0;
    return { height, cells: cells.filter(({ top, bottom }) => bottom - top > 2 * SLACK_PX) };
  }

  /** Whoever presses something has come to rest, so their place is kept at once. */
  act(type) {
    this.acted = true;
    this.look(type === "pointerdown");
  }

  look(settled = false) {
    const { cells, height } = this.measure();
    if (!cells.length) return;
    const finished = cells.at(-1).bottom <= height + SLACK_PX;
    const sections = cells.filter(({ node }) =>
      node.querySelector(".jp-RenderedMarkdown :is(h1, h2)"),
    );
    const begun = sections.filter(({ top }) => finished || top < height / 2).length;
    this.show({ section: Math.max(1, begun), sections: Math.max(1, sections.length), finished });
    if (!this.acted) return;
    const { id } = cells.find(({ top, bottom }) => top >= 0 || bottom > height / 3) ?? cells[0];
    clearTimeout(this.timer);
    // At the end the next click may leave the page.
    if (finished || settled) this.keep({ cell: id, finished });
    else this.timer = setTimeout(() => this.keep({ cell: id, finished }), SETTLED_MS);
  }

  keep(place) {
    if (this.noted?.finished || (!place.finished && place.cell === this.noted?.cell)) return;
    this.noted = place;
    this.note(place);
  }

  /** Bring up the first thing that is not yet wholly in view, and so skip nothing. */
  readOn() {
    const { cells, height } = this.measure();
    const next = cells.find(({ bottom }) => bottom > height + SLACK_PX);
    if (!next) return;
    this.acted = true;
    if (next.top <= SLACK_PX) this.scrollBy(0.8 * height);
    else if (next.node.matches(".jp-MarkdownCell")) this.scrollBy(next.top);
    else this.scrollBy(Math.min(next.top, next.bottom - height));
  }

  /** Go on from a table that is done with. The keyboard goes along. */
  readPast(button) {
    const { cells } = this.measure();
    const next = cells[cells.findIndex(({ node }) => node.contains(button)) + 1];
    if (!next) return;
    if (!next.node.hasAttribute("tabindex")) next.node.tabIndex = -1;
    next.node.focus({ preventScroll: true });
    this.scrollBy(next.top);
  }

  scrollBy(top) {
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.scroller().scrollBy({ top, behavior: still ? "instant" : "smooth" });
  }
}
