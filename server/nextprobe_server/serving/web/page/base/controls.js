/** The controls that every view uses, each with its label for screen readers. */

import { focus, h, newId } from "./dom.js";

/** @import { Attributes, Content } from "./dom.js" */

/**
 * @param {Content} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  const key = typeof label === "string" ? label : undefined;
  return h("button", { type: "button", "data-key": key, onclick, ...attributes }, label);
}

/**
 * A button that shows a picture, such as a tile. A screen reader hears the label in its place.
 * @param {Content} picture
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function pictureButton(picture, label, onclick, attributes) {
  return button(
    [h("span", { class: "picture", "aria-hidden": true }, picture), unseen(label)],
    onclick,
    attributes,
  );
}

/**
 * A button that copies an element's text, with a place for the outcome.
 * @param {HTMLElement} source
 * @param {Attributes} [attributes]
 */
export function copyButton(source, attributes) {
  const outcome = h("span", { class: "hint", "aria-live": "polite" });
  const copy = async () => {
    const isField = source instanceof HTMLInputElement;
    let isCopied = true;
    try {
      await navigator.clipboard.writeText(isField ? source.value : source.textContent);
    } catch {
      // A page without TLS has no clipboard, but may still copy its selection.
      if (isField) source.select();
      else getSelection()?.selectAllChildren(source);
      isCopied = document.execCommand("copy");
    }
    outcome.textContent = isCopied ? "Copied." : "It is selected, so copy it yourself.";
  };
  return [
    button("Copy", copy, { onblur: () => outcome.replaceChildren(), ...attributes }),
    outcome,
  ];
}

/** @param {string} text What only a screen reader is told. */
export const unseen = (text) => h("span", { class: "unseen" }, text);

/** @param {Content[]} content */
export const actions = (...content) => h("div", { class: "actions" }, content);

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  const hintId = newId();
  control.id = newId();
  if (hint) control.setAttribute("aria-describedby", hintId);
  return h(
    "div",
    { class: "field" },
    h("label", { for: control.id }, label),
    control,
    hint && h("p", { class: "hint", id: hintId }, hint),
  );
}

/** @param {string} label @param {HTMLInputElement} box */
export const checkField = (label, box) => h("label", { class: "check" }, box, label);

/** The attributes that keep a phone from correcting a probe or a constraint. */
export const VERBATIM = {
  autocapitalize: "off",
  autocomplete: "off",
  autocorrect: "off",
  spellcheck: "false",
};

/**
 * @param {[value: string | number, label: string][]} options
 * @param {string | number} chosen
 * @param {Attributes} [attributes]
 */
export function select(options, chosen, attributes = {}) {
  const items = options.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return h("select", attributes, items);
}

/** @param {() => unknown} submit @param {Content[]} content */
export function form(submit, ...content) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { onsubmit }, content);
}

/** @param {string} title @param {Content[]} content */
export const disclosure = (title, ...content) => h("details", {}, h("summary", {}, title), content);

/** @param {string} title @param {Content[]} content */
export function card(title, ...content) {
  const id = newId();
  return h("section", { class: "card", "aria-labelledby": id }, h("h2", { id }, title), content);
}

/**
 * Opens a modal dialog, which leaves the page when it closes.
 * @param {string} title
 * @param {Content[]} content
 */
export function dialog(title, ...content) {
  const id = newId();
  const element = h("dialog", { "aria-labelledby": id }, h("h2", { id }, title), content);
  element.addEventListener("close", () => element.remove());
  document.body.append(element);
  element.showModal();
  return element;
}

/**
 * Asks a question in a dialog, which any answer closes.
 * @param {string} title
 * @param {Content} detail
 * @param {[label: string, act: () => unknown][]} answers
 */
export function ask(title, detail, ...answers) {
  const buttons = answers.map(([label, act]) =>
    button(label, () => {
      element.close();
      act();
    }),
  );
  const cancel = button("Cancel", () => element.close(), { autofocus: true });
  const element = dialog(title, detail, actions(buttons, cancel));
}

/**
 * A table that scrolls sideways where it is too wide.
 * @param {string} label
 * @param {Content[]} headings
 * @param {HTMLTableSectionElement} body
 */
export function table(label, headings, body) {
  const head = h(
    "thead",
    {},
    h(
      "tr",
      {},
      headings.map((each) => h("th", { scope: "col" }, each)),
    ),
  );
  return h(
    "div",
    { class: "scroll", role: "group", "aria-label": label, tabindex: 0 },
    h("table", {}, head, body),
  );
}

/**
 * Shows a few numbers side by side, and passes over those that have no value.
 * @param {[name: string, value: string | false][]} figures
 */
export function figureList(figures) {
  const items = figures.map(
    ([name, value]) => value && h("div", {}, h("dt", {}, name), h("dd", {}, value)),
  );
  return items.some(Boolean) && h("dl", { class: "figures" }, items);
}

const STEPS = new Map([
  ["ArrowLeft", -1],
  ["ArrowUp", -1],
  ["ArrowRight", 1],
  ["ArrowDown", 1],
]);

/**
 * Makes many buttons one stop for the Tab key. The arrow keys move among them.
 * @param {Attributes} attributes
 * @param {Content[]} content
 */
export function toolbar(attributes, ...content) {
  const element = h("div", { role: "toolbar", ...attributes }, content);
  const buttons = [...element.querySelectorAll("button")];
  /** @param {unknown} stop */
  const setStop = (stop) => buttons.forEach((each) => (each.tabIndex = each === stop ? 0 : -1));
  setStop(buttons[0]);
  element.addEventListener("focusin", (event) => setStop(event.target));
  element.addEventListener("keydown", (event) => {
    const step = STEPS.get(event.key);
    if (!step) return;
    event.preventDefault();
    buttons
      .at((buttons.findIndex((each) => each === event.target) + step) % buttons.length)
      ?.focus();
  });
  return element;
}

/**
 * Puts the first few items into a container, and returns a button that adds the rest.
 * @param {HTMLElement} container
 * @param {HTMLElement[]} items
 * @param {number} count
 */
export function showFirst(container, items, count) {
  const rest = items.length > count + 2 ? items.slice(count) : [];
  container.append(...items.slice(0, items.length - rest.length));
  const more = button(
    `Show ${rest.length.toLocaleString("en")} more`,
    () => {
      container.append(...rest);
      more.remove();
      focus(container);
    },
    { class: "quiet" },
  );
  return rest.length > 0 && more;
}
