/** Takes rows as text, from its own field or from a paste anywhere in the view. */

import { VERBATIM, actions, disclosure, field, form } from "../base/controls.js";
import { announce, h } from "../base/dom.js";
import { Task } from "../base/task.js";
import { takesText } from "../widgets/keys.js";

/** @param {(text: string, signal: AbortSignal) => Promise<unknown>} addRows */
export function pasteBox(addRows) {
  const area = h("textarea", { rows: 3, required: true, ...VERBATIM });
  const task = new Task();
  const add = () =>
    task.run("Reading the rows", async (signal) => {
      const text = area.value;
      await addRows(text, signal);
      if (area.value === text) area.value = "";
      announce("The rows are added.");
    });
  const hint = "One on each line, such as crane BYBBG or RGBY 1,2. Coloured squares work too.";
  const submit = actions(h("button", {}, "Add these rows"));
  const box = disclosure(
    "Paste rows",
    form(add, field("Rows to add", area, hint), task.element, submit),
  );
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (!text || !box.isConnected || takesText(event)) return;
    area.value += (area.value && "\n") + text;
    box.open = true;
    add();
  });
  return box;
}
