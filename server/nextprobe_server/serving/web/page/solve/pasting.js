/** Takes rows as text, from its own field or from a paste anywhere in the view. */

import { VERBATIM, actions, disclosure, field, form } from "../base/controls.js";
import { announce, h } from "../base/dom.js";
import { Task } from "../base/task.js";
import { takesText } from "../base/typing.js";

/** @param {import("./view.js").Entries} entries */
export function pasteBox({ keepText, save }) {
  const area = h("textarea", { rows: 3, required: true, ...VERBATIM });
  const setText = keepText("paste", area);
  const task = new Task();
  let tried = "";
  /** @param {string} text */
  const add = (text) => {
    // A text that the player is still writing stays, and one that was tried gives way.
    if (!area.value || area.value === tried) setText(text);
    tried = text;
    /** @param {AbortSignal} signal */
    const send = async (signal) => {
      await save({}, signal, text);
      if (area.value === text) setText("");
      announce("The rows are added.");
    };
    task.run("Reading the rows", send, () => (box.open = true));
  };
  const hint = "One on each line, such as crane BYBBG or RGBY 1,2. Coloured squares work too.";
  const submit = actions(h("button", {}, "Add these rows"));
  const box = disclosure(
    "Paste rows",
    form(() => add(area.value), field("Rows to add", area, hint), task.element, submit),
  );
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (!text || !box.isConnected || takesText(event)) return;
    box.open = true;
    add(text);
  });
  return box;
}
