// Building the page. Strings only ever become text nodes, so nothing that a user wrote is markup.

/** @typedef {Node | string | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/** @param {Child} child @returns {(Node | string)[]} */
function flatten(child) {
  return Array.isArray(child) ? child.flatMap(flatten) : child ? [child] : [];
}

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 */
export function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && (value !== false || name.startsWith("aria-"))) {
      element.setAttribute(name, String(value));
    }
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {Children} children
 */
export function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  for (const child of flatten(children)) element.append(child);
  return element;
}

/** @param {string} tag @param {Attributes} attributes @param {Children} children */
export function svgElement(tag, attributes, ...children) {
  const element = withAttributes(
    document.createElementNS("http://www.w3.org/2000/svg", tag),
    attributes,
  );
  element.append(...flatten(children));
  return element;
}

/** @param {string} classes @param {Child} label @param {(event: MouseEvent) => void} press */
export function button(classes, label, press) {
  const element = make("button", classes, label);
  element.type = "button";
  element.onclick = press;
  return element;
}

/** A box to tick, in its label. @param {string} label @param {Attributes} attributes */
export function tick(label, attributes) {
  const box = withAttributes(make("input", ""), { type: "checkbox", ...attributes });
  return make("label", "tick", box, label);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * Makes `parent` hold these children, keeping the nodes that it can, so that news never moves the
 * focus, a selection or a scroll. An element with another `data-key` is a different element.
 * @param {Element} parent
 * @param {Children} children
 */
export function fill(parent, ...children) {
  const fresh = flatten(children).map((one) => (typeof one === "string" ? new Text(one) : one));
  const keyOf = (/** @type {Node} */ node) =>
    node instanceof HTMLElement ? node.dataset.key : undefined;
  const keys = new Set(fresh.map(keyOf));
  for (const old of [...parent.childNodes]) if (keyOf(old) && !keys.has(keyOf(old))) old.remove();
  let old = parent.firstChild;
  for (const node of fresh) {
    if (old?.nodeName === node.nodeName && keyOf(old) === keyOf(node)) {
      update(old, node);
      old = old.nextSibling;
    } else parent.insertBefore(node, old);
  }
  while (old) {
    const next = old.nextSibling;
    old.remove();
    old = next;
  }
}

/** @param {Node} old @param {Node} fresh */
function update(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name !== "style" && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (old instanceof HTMLElement && fresh instanceof HTMLElement) {
    // The content security policy forbids the attribute, but not the property.
    if (fresh.style.length) old.style.cssText = fresh.style.cssText;
    old.onclick = fresh.onclick;
  }
  // Once a slider has been touched, its attribute no longer moves it.
  if (old instanceof HTMLInputElement && old.type === "range") old.value = old.defaultValue;
  fill(old, [...fresh.childNodes]);
}

/** @template {Element} Made @param {string | undefined} key @param {Made} element */
export function keyed(key, element) {
  return withAttributes(element, { "data-key": key });
}

/** A strip above the table. @param {string} key @param {Child} text @param {Child} [actions] */
export function banner(key, text, actions) {
  return keyed(key, make("div", "banner", make("p", "", text), actions));
}

export const wideScreen = matchMedia("(min-width: 900px)");
/** Where this does not hold, focusing a field raises a keyboard over half of the screen. */
export const hasKeyboard = matchMedia("(hover: hover) and (pointer: fine)");
