// Building elements. Text goes in as text, so nothing that a learner wrote becomes markup.

const SVG = "http://www.w3.org/2000/svg";
const SUIT_OF_SIGN = { "♣": "C", "♦": "D", "♥": "H", "♠": "S" };

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (typeof value !== "boolean" || name.startsWith("aria-")) node.setAttribute(name, value);
    else node.toggleAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export function el(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS(SVG, tag), attributes, children);
}

export function button(label, onclick, attributes = {}) {
  const node = el("button", { type: "button", ...attributes, onclick }, label);
  node.classList.add("kt-button");
  return node;
}

export function icon(path) {
  const frame = { class: "kt-icon", viewBox: "0 0 20 20", "aria-hidden": true };
  return svg("svg", frame, svg("path", { d: path }));
}

/** The text, with each card's name in the colour of its suit. */
export function cardText(text) {
  const fragment = document.createDocumentFragment();
  String(text)
    .split(/((?:10|[2-9AJQK])[♣♦♥♠])/)
    .forEach((part, index) => {
      const suit = SUIT_OF_SIGN[part.at(-1)];
      fragment.append(index % 2 ? el("span", { class: "kt-name", "data-suit": suit }, part) : part);
    });
  return fragment;
}

/** Set or, for null, remove an attribute, without making the browser restyle for nothing. */
export function setAttribute(node, name, value) {
  if (value === null) node.removeAttribute(name);
  else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** A function that calls `draw` only when its argument differs from the last one. */
export function whenChanged(draw) {
  let last = null;
  return (value) => {
    const now = JSON.stringify([value]);
    if (now === last) return;
    last = now;
    draw(value);
  };
}

export function uniqueName() {
  return `kt${Math.random().toString(36).slice(2, 10)}`;
}
