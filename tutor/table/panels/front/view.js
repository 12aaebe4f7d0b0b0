// Panels describe what they show, and render() changes only what differs. An element that stays
// keeps its focus, its scroll and a half-made click, while verdicts fill in around it.
import { cardText } from "../../front/dom.js";

/** Describe an element. Children are descriptions, text, lists of those, or nothing. */
export function h(tag, props = {}, ...children) {
  const kept = children.flat(Infinity).filter(Boolean);
  return { tag, props, children: kept.map((child) => (child.tag ? child : words(child))) };
}

/** Text stays text. Card names in it take their suit's colour. */
function words(text) {
  return { tag: "span", props: {}, text: String(text) };
}

const drawn = new WeakMap();
const PROPERTIES = /^(on\w+|value|checked|hidden)$/;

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

function setProp(node, name, value) {
  if (name === "key") return;
  if (name === "html")
    node.innerHTML = value; // Only for pages that Python has escaped.
  else if (PROPERTIES.test(name)) node[name] = value ?? null;
  else if (value === undefined || value === null) node.removeAttribute(name);
  else if (typeof value === "boolean" && !name.startsWith("aria-"))
    node.toggleAttribute(name, value);
  else node.setAttribute(name, value);
}
