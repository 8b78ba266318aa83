/** Sends what is typed to the row, wherever the focus is but in a field. */

/** Whether the focus last moved by a click or a tap, and not by the keyboard. */
let isPointing = false;
document.addEventListener("pointerdown", () => (isPointing = true));
document.addEventListener("keydown", ({ key }) => {
  if (key === "Tab" || key.startsWith("Arrow")) isPointing = false;
});

export const wasPointedAt = () => isPointing;

/**
 * Says whether a key or a paste belongs to its target, and not to the page. A closed list takes
 * none, or the letters of a probe would choose a game.
 * @param {Event} event
 */
export function takesText(event) {
  const fields = "dialog, textarea, input:not([type=radio], [type=checkbox])";
  return Boolean(/** @type {Element} */ (event.target).closest(fields));
}

/** @type {(() => void)[] | undefined} What was typed while a game is loading. */
let held;

/**
 * Gives an element every key that types, while it is shown.
 * @param {HTMLElement} element
 * @param {(event: KeyboardEvent) => void} take
 * @param {boolean} [canWait] Whether it can take a key later, once a game has loaded.
 */
export function takeTyping(element, take, canWait = false) {
  document.addEventListener("keydown", (event) => {
    const isShortcut = (event.ctrlKey && !event.altKey) || event.metaKey;
    const types = /^(.|Enter|Backspace)$/u.test(event.key) && !isShortcut;
    if (!types || !element.isConnected || takesText(event)) return;
    const isInList = event.target instanceof HTMLSelectElement;
    if (element.hidden && isInList && /^\S$/u.test(event.key)) event.preventDefault();
    const give = () => element.hidden || take(event);
    // Enter or Space by itself is for the control in focus, such as Cancel.
    if (canWait && held && (held.length || /^\S$/u.test(event.key))) {
      event.preventDefault();
      held.push(give);
    } else give();
  });
}

/**
 * Loads a game, and keeps what is typed meanwhile for its row.
 * @param {() => Promise<unknown>} load
 */
export async function typingAfter(load) {
  const own = (held = [...(held ?? [])]);
  try {
    await load();
  } finally {
    if (held === own) held = undefined;
  }
  for (const give of own) give();
}
