// Building elements. Text goes in as text, so nothing that a learner wrote becomes markup.
//
// el() builds an element once. h() describes one, and render() changes only what differs, so an
// element that stays keeps its focus, its scroll and a half-made click while verdicts fill in.

const SVG = "http://www.w3.org/2000/svg";
const SUIT_OF_SIGN = { "♣": "C", "♦": "D", "♥": "H", "♠": "S" };
const PROPERTIES = /^(on\w+|value|checked|hidden)$/;
const drawn = new WeakMap();

/** Set a property or an attribute, or for null remove it, and restyle nothing needlessly. */
export function setProp(node, name, value) {
  if (name === "key") return;
  if (name === "html")
    node.innerHTML = value; // Only for pages that Python has escaped.
  else if (PROPERTIES.test(name)) node[name] = value ?? null;
  else if (value === undefined || value === null) node.removeAttribute(name);
  else if (typeof value === "boolean" && !name.startsWith("aria-"))
    node.toggleAttribute(name, value);
  else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
}

function fill(node, props, children) {
  for (const [name, value] of Object.entries(props ?? {})) setProp(node, name, value);
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export function el(tag, props, ...children) {
  return fill(document.createElement(tag), props, children);
}

export function svg(tag, props, ...children) {
  return fill(document.createElementNS(SVG, tag), props, children);
}

/** Describe an element. Children are descriptions, text, lists of those, or nothing. */
export function h(tag, props = {}, ...children) {
  const kept = children.flat(Infinity).filter(Boolean);
  return { tag, props, children: kept.map((child) => (child.tag ? child : words(child))) };
}

/** Text stays text. Card names in it take their suit's colour. */
function words(text) {
  return { tag: "span", props: {}, text: String(text) };
}

/** Make the children of `parent` match their descriptions. */
export function render(parent, ...children) {
  patchChildren(parent, h("div", {}, children).children);
}

function identity({ tag, props }) {
  return `${tag} ${props.key ?? props.class ?? ""}`;
}

function patchChildren(parent, children) {
  const spare = [...parent.children];
  const nodes = children.map((child) => {
    const index = spare.findIndex((node) => identity(drawn.get(node)) === identity(child));
    return index < 0 ? document.createElement(child.tag) : spare.splice(index, 1)[0];
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, index) => {
    if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
    patch(node, children[index]);
  });
}

function patch(node, wanted) {
  const before = drawn.get(node) ?? { props: {} };
  drawn.set(node, wanted);
  for (const name of Object.keys({ ...before.props, ...wanted.props })) {
    if (before.props[name] !== wanted.props[name]) setProp(node, name, wanted.props[name]);
  }
  if (wanted.text !== undefined) {
    if (wanted.text !== before.text) node.replaceChildren(cardText(wanted.text));
  } else if (wanted.props.html === undefined) {
    if (before.text !== undefined) node.replaceChildren();
    patchChildren(node, wanted.children);
  }
}

export function button(label, onclick, props = {}) {
  const node = el("button", { type: "button", ...props, onclick }, label);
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
