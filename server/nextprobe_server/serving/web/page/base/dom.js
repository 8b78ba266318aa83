/**
 * Builds elements. A string always becomes a text node, so nothing that a user writes is markup.
 */

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Content[]} Content */
/**
 * @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>}
 *   Attributes
 */

let lastId = 0;

export const newId = () => `id-${++lastId}`;

/**
 * Makes an element. An attribute `onclick` adds a listener, and `--name` sets a CSS property.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Content[]} content
 */
export function h(tag, attributes = {}, ...content) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (typeof value === "boolean" && !name.startsWith("aria-"))
      element.toggleAttribute(name, value);
    else element.setAttribute(name, String(value));
  }
  element.append(...nodesOf(content));
  return element;
}

/**
 * Replaces an element's content. If the focus was in it, the focus goes to the new element with the
 * same `data-key`, or else to the container, so that a keyboard user keeps their place.
 * @param {HTMLElement} container
 * @param {Content[]} content
 */
export function fill(container, ...content) {
  const focused = document.activeElement;
  const hadFocus = focused instanceof HTMLElement && container.contains(focused);
  container.replaceChildren(...nodesOf(content));
  if (!hadFocus || focused === container) return;
  const key = focused.dataset.key;
  const twin = focused.isConnected
    ? focused
    : key && container.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
  if (document.activeElement !== twin) focus(container);
}

/**
 * Puts the focus on an element that is not a control.
 * @param {HTMLElement} element
 */
export function focus(element) {
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/**
 * Puts the focus on an element that is not a control, and brings it into view.
 * @param {HTMLElement} element
 */
export function reveal(element) {
  focus(element);
  element.scrollIntoView({ block: "nearest" });
}

/**
 * Gives the focus to an element's parent, if it is about to be lost with the element.
 * @param {HTMLElement} element
 */
export function moveFocusOutOf(element) {
  if (element.parentElement && element.contains(document.activeElement))
    focus(element.parentElement);
}

/**
 * @param {Content} content
 * @returns {(Node | string)[]}
 */
function nodesOf(content) {
  if (Array.isArray(content)) return content.flatMap(nodesOf);
  if (content instanceof Node) return [content];
  return content || content === 0 ? [String(content)] : [];
}

/**
 * Says something to the user of a screen reader.
 * @param {string} text
 */
export function announce(text) {
  document.getElementById("announcements")?.replaceChildren(text);
}
