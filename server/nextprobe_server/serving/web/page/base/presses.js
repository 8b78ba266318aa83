/**
 * Makes a double press act once. The first press often moves the page, so the second is dropped
 * whatever it lands on. A button that is meant to be pressed again and again has `data-repeats`.
 */

/** A finger or a key that presses again within this many milliseconds makes a double press. */
const DOUBLE_TIME = 450;
/** The second tap is within this many pixels of the first. */
const DOUBLE_REACH = 24;

export function guardAgainstDoublePresses() {
  /** @type {MouseEvent | undefined} The last press, if its button acts once. */
  let first;
  let isMouse = false;

  /** @param {MouseEvent} event */
  const isSecond = (event) => {
    if (!first) return false;
    const isSoon = event.timeStamp - first.timeStamp < DOUBLE_TIME;
    // Only a mouse's clicks are counted by every browser, and by the user's own settings.
    if (isMouse) return event.detail === 2 || (event.detail > 2 && isSoon);
    return isSoon && Math.hypot(event.x - first.x, event.y - first.y) < DOUBLE_REACH;
  };

  /** @param {MouseEvent} event */
  const onClick = (event) => {
    if (isSecond(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      const actsOnce = /** @type {Element} */ (event.target).closest("button:not([data-repeats])");
      first = actsOnce ? event : undefined;
    }
  };

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    isMouse = false;
    if (event.key !== "Enter" && event.key !== " ") first = undefined;
    else if (event.repeat && first) event.preventDefault();
  };

  addEventListener("pointerdown", (event) => (isMouse = event.pointerType === "mouse"), true);
  addEventListener("keydown", onKey, true);
  addEventListener("click", onClick, true);
}
