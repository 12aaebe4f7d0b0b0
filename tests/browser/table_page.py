"""One table on a page, played as a person plays it."""

from playwright.sync_api import expect

_SETTLED = """(root) => new Promise((resolve, reject) => {
  const gliding = () => root.querySelector(".kt-cards").getAnimations({ subtree: true })
    .some((animation) => animation instanceof CSSTransition);
  const giveUp = performance.now() + 180_000;
  const look = () => {
    if (!root.hasAttribute("data-waiting") && !gliding()) resolve();
    else if (performance.now() > giveUp) reject(new Error("The table did not come to rest."));
    else setTimeout(look, 4);
  };
  look();
})"""
_POINTS = """(root, selectors) => {
  root.querySelector(".kt-felt").scrollIntoView({ block: "nearest" });
  return selectors.map((selector) => {
    const box = root.querySelector(selector).getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.width / 7];
  });
}"""
# An observer's rectangles allow for everything that scrolls or clips around a part.
_OUT_OF_VIEW = """async (root) => {
  const latest = root.querySelector("[data-latest]");
  const whole = `.kt-task, .kt-bar .kt-button, .kt-card, .kt-toast, .kt-finish, .kt-memory,
    .kt-felt .kt-banner, .kt-slot-below .kt-strip`;
  const buttons = latest?.closest(".kt-box, .kt-banner")?.querySelectorAll(":scope > .kt-actions");
  const parts = [...root.querySelectorAll(whole), latest, ...(buttons ?? [])]
    .filter((part) => part?.offsetHeight);
  const entries = await new Promise((resolve) => {
    const observer = new IntersectionObserver((seen) => resolve(seen, observer.disconnect()));
    parts.forEach((part) => observer.observe(part));
  });
  const cutOff = ({ target, boundingClientRect: all, intersectionRect: seen }) =>
    seen.width < all.width - 1.5 ||
    seen.height < Math.min(all.height, target === latest ? 90 : Infinity) - 1.5;
  const name = ({ target }) => target.dataset.card ?? `${target.className}: ${target.textContent}`;
  return entries.filter(cutOff).map(name);
}"""


class TablePage:
    """A pile is "draw", "turned", a column's number, or a suit's letter for its home pile."""

    def __init__(self, root):
        self.root, self.page = root, root.page
        self._devtools = None

    def card(self, name):
        return self.root.locator(f'[data-card="{name}"]')

    def place(self, pile):
        return self.root.locator(f'[data-pile="{pile}"]')

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    @property
    def toast(self):
        return self.root.locator(".kt-toast")

    @property
    def banner(self):
        return self.root.locator(".kt-banner")

    @property
    def moves(self):
        """The number of moves that the toolbar shows."""
        self.settle()
        return int(self.root.locator(".kt-bar .kt-moves").inner_text().split()[0])

    def cards_in(self, pile):
        """The visible cards of a pile, bottom first."""
        script = """(cards) => cards.sort((a, b) => a.style.zIndex - b.style.zIndex)
          .map((card) => card.dataset.card)"""
        self.settle()
        return self.root.locator(f'[data-card][data-in="{pile}"]').evaluate_all(script)

    def wait_until_drawn(self):
        expect(self.root).to_be_visible()
        if "kt-no-felt" not in self.root.get_attribute("class"):
            expect(self.root.locator(".kt-card").first).to_be_attached()
        self.settle()

    def settle(self):
        """Wait until Python has answered and the cards have come to rest."""
        self.root.evaluate(_SETTLED)

    def scroll_to(self):
        """Scroll the page to the table, as a reader does on coming to it."""
        self.root.evaluate("(root) => root.scrollIntoView({ block: 'nearest' })")

    def out_of_view(self):
        """Which of the task, cards, controls and latest message the window does not show.

        A message of more than five lines counts as shown if five are.
        """
        self.settle()
        return self.root.evaluate(_OUT_OF_VIEW)

    def press(self, name):
        self.button(name).click()
        self.settle()

    def choose(self, label, option=None):
        """In the Options menu, flip a switch or pick one of a row's options."""
        self.button("Options").click()
        menu = self.root.get_by_role("dialog", name="Options")
        if option is None:
            menu.get_by_label(label).click()
        else:
            row = menu.get_by_role("radiogroup", name=label, exact=True)
            row.get_by_label(option, exact=True).click()
        self.press("Close")

    def play(self, move, by="click"):
        """Make a move, legal or not, by "click", "drag", "keys", "touch" or "swipe"."""
        card, _, target = str(move).partition(">")
        pile = card[1] if target == "home" else target
        if by == "keys":
            self._type(card, target)
        else:
            spots = self.points("draw") if card == "draw" else self.points(card, pile)
            if by in ("drag", "swipe") and len(spots) == 2:
                (self.drag if by == "drag" else self.swipe)(*spots)
            else:
                for spot in spots:
                    (self.tap if by in ("touch", "swipe") else self.click)(spot)
        self.settle()

    def points(self, *names):
        """Where to aim for cards and piles: the top edge, which nothing in a column covers."""
        selectors = [
            f'[data-{"card" if len(name) == 2 else "pile"}="{name}"]' for name in map(str, names)
        ]
        return self.root.evaluate(_POINTS, selectors)

    def click(self, spot):
        self.page.mouse.click(*spot)

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end)
        self.page.mouse.up()

    def tap(self, spot):
        self.swipe(spot)

    def swipe(self, start, *path):
        """A finger comes down, follows a path, and lifts."""
        self._devtools = self._devtools or self.page.context.new_cdp_session(self.page)
        steps = [("touchStart", [start]), *(("touchMove", [spot]) for spot in path)]
        for kind, spots in [*steps, ("touchEnd", [])]:
            fingers = [{"x": x, "y": y} for x, y in spots]
            self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def focus(self):
        """Put the keyboard in the table, unless it is there."""
        self.root.evaluate(
            """(root) => root.contains(document.activeElement) ||
              root.querySelector('.kt-place[tabindex="0"]').focus()"""
        )

    def screenshot(self, path):
        self.settle()
        self.root.screenshot(path=path)

    def _type(self, card, target):
        self.focus()
        if card == "draw":
            self.page.keyboard.press("d")
            return
        source = self.card(card).get_attribute("data-in")
        if source in "CDHS":
            keys = [*"4", "Escape", *["ArrowLeft"] * (7 - "CDHS".index(source)), "Enter"]
        else:
            keys = ["w" if source == "turned" else source]
        for key in [*keys, "f" if target == "home" else target]:
            self.page.keyboard.press(key)
