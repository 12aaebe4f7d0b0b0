// Shares the window's height between the parts of a table, so that all are in view together.

// A table leaves this much for the heading above it, unless a message needs the room.
const HEADING_PX = 64;
const AIR_PX = 12;
// In a lower window the page has to scroll.
const LOWEST_TABLE_PX = 430;
const LOWEST_FELT_PX = 220;
// Where the panels stand under the cards, the felt's usual share and their least height.
const FELT_SHARE = 0.56;
const LOWEST_SIDE_PX = 150;

const MESSAGES =
  ".kt-box:not([data-read]) p:not(.kt-waiting), .kt-banner:not([hidden]) p, .kt-latest p";
const OPENED = ".kt-why, .kt-tab-page, .kt-review-result";
const HOLDERS = ".kt-box, .kt-banner, .kt-ranked, .kt-last-move, .kt-latest, .kt-tutor";
const PANELS = ":scope > :not([hidden]) > *";
const SCROLLING_KEYS = /^(Page|Arrow|Home|End)/;

export class Frame {
  /** `above` stand over the cards, `strips` under them, and `side` wherever there is room. */
  constructor(root, felt, { above, strips, side }, signal) {
    Object.assign(this, { root, felt, above, strips, side });
    this.told = new Map();
    /** Whether the learner's last act was in this table. Only then may it move the page. */
    this.inUse = false;
    const options = { signal, capture: true, passive: true };
    for (const type of ["pointerdown", "click", "keydown"]) {
      const note = ({ target, key }) => {
        this.inUse = root.contains(target) && !SCROLLING_KEYS.test(key);
      };
      window.addEventListener(type, note, options);
    }
    for (const type of ["wheel", "pointercancel"]) {
      window.addEventListener(type, () => (this.inUse = false), options);
    }
    window.addEventListener("resize", () => this.fit(), options);
    this.observer = new ResizeObserver(() =>
      requestAnimationFrame(() => signal.aborted || this.fit()),
    );
    [felt.node, ...above, ...strips].forEach((node) => this.observer.observe(node));
    signal.addEventListener("abort", () => this.observer.disconnect());
  }

  fit() {
    const { felt, side } = this;
    const width = felt.node.clientWidth;
    if (!width) return;
    const { room, lead } = this.measurePage();
    const free = room - heightOf(this.above);
    const strips = heightOf(this.strips);
    const stacked = side.offsetWidth > 0 && width >= this.root.clientWidth;
    const aim = (free - lead - strips) * (stacked ? FELT_SHARE : 1);
    const most = stacked ? free - strips - LOWEST_SIDE_PX : aim;
    const [usual, ...heights] = [free - lead, Math.min(aim, most), most].map((height) =>
      Math.max(LOWEST_FELT_PX, Math.floor(height)),
    );
    felt.resize({ width, usual, aim: heights[0], most: heights[1] });
    const left = stacked ? free - strips - felt.size.height : usual;
    side.style.setProperty("--kt-side-height", `${Math.max(LOWEST_SIDE_PX, left) - 1}px`);
  }

  /** The height that the page shows at once, and how much of it to leave for what is above. */
  measurePage() {
    const page = scrollerOf(this.root);
    if (page !== this.page) [page, ...page.children].forEach((node) => this.observer.observe(node));
    this.page = page;
    const { scrollPaddingTop, scrollPaddingBottom } = getComputedStyle(page);
    const [bar, foot] = [scrollPaddingTop, scrollPaddingBottom].map((px) => parseFloat(px) || 0);
    const room = Math.max(LOWEST_TABLE_PX, page.clientHeight - bar - foot - AIR_PX);
    const start = page.getBoundingClientRect().top;
    const scrolled = page === document.documentElement ? 0 : page.scrollTop;
    const offset = Math.round(this.root.getBoundingClientRect().top - start + scrolled - bar);
    // A table near the top of its page is to be seen whole without any scrolling.
    const spare = room - LOWEST_TABLE_PX;
    return { room, lead: offset <= spare ? Math.max(0, offset) : Math.min(HEADING_PX, spare) };
  }

  /** After the panels have changed: make room for them, and show what they have just said. */
  showNews() {
    const { side, told } = this;
    const parts = [...side.querySelectorAll(`${MESSAGES}, ${OPENED}`)];
    this.told = new Map(parts.map((part) => [part, part.matches(OPENED) || part.textContent]));
    const fresh = parts.filter((part) => told.get(part) !== this.told.get(part));
    // Measuring lays the whole page out, which most moves can do without.
    const shape = [side, ...this.strips].map((slot) => slot.querySelectorAll(PANELS).length).join();
    if (fresh.length || shape !== this.shape) this.fit();
    this.shape = shape;
    if (!fresh.length) return;
    const first = fresh.find((part) => !part.matches(".kt-tab-page")) ?? fresh[0];
    const holder = first.closest(HOLDERS);
    side.querySelector("[data-latest]")?.removeAttribute("data-latest");
    first.toggleAttribute("data-latest", true);
    scrollTo(
      side,
      holder,
      fresh.filter((part) => holder.contains(part)),
    );
    this.reveal();
  }

  reveal() {
    if (!this.inUse || !this.felt.node.clientWidth) return;
    const behavior = this.felt.motion.matches ? "instant" : "smooth";
    this.root.scrollIntoView({ block: "nearest", behavior });
  }
}

function heightOf(nodes) {
  return nodes.reduce((sum, node) => sum + node.offsetHeight, 0);
}

/** What scrolls the page. A cell's output can scroll too, but it grows with what it holds. */
function scrollerOf(root) {
  let found = document.documentElement;
  let node = (root.closest(".jp-OutputArea") ?? root).parentElement;
  for (; node && node !== document.body; node = node.parentElement) {
    if (/auto|scroll/.test(getComputedStyle(node).overflowY)) found = node;
  }
  return found;
}

/** Show `holder` whole if it fits, and else as much as can be of its `fresh` parts. */
function scrollTo(side, holder, fresh) {
  const start = side.getBoundingClientRect().top - side.scrollTop;
  const top = (node) => node.getBoundingClientRect().top - start - 6;
  const bottom = (node) => node.getBoundingClientRect().bottom - start + 6;
  const view = side.clientHeight;
  if (bottom(holder) - top(holder) <= view) {
    side.scrollTop = Math.min(top(holder), Math.max(side.scrollTop, bottom(holder) - view));
    return;
  }
  // A box's buttons stay at the foot of the panel, over its text.
  const buttons = holder.querySelector(":scope > .kt-actions")?.offsetHeight ?? 0;
  const toTheEnd = Math.min(top(fresh[0]), bottom(fresh.at(-1)) + buttons - view);
  // An answer is read from its question down, and the box above it is for the next one.
  const fromTop = fresh[0].matches(OPENED) || holder.matches(".kt-latest");
  side.scrollTop = fromTop ? top(holder) : Math.max(top(holder), toTheEnd);
}
