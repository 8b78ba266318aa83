/** The dialog that gives a notebook's link. */

import { actions, button, dialog, field } from "../base/controls.js";
import { h } from "../base/dom.js";
import { pack } from "../base/storage.js";

/** @param {import("../base/notebook.js").Notebook} notebook */
export async function share(notebook) {
  const link = h("input", {
    readonly: true,
    value: new URL(`#solve?notebook=${await pack(notebook)}`, location.href).href,
  });
  const outcome = h("p", { role: "status" });
  const copy = async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      outcome.textContent = "The link is copied.";
    } catch {
      outcome.textContent =
        "This browser does not let the page copy. The link is selected, so copy it yourself.";
    }
  };
  const element = dialog(
    "Share this notebook",
    field(
      "Link",
      link,
      "The link holds the whole notebook. It works for anyone who can reach this server.",
    ),
    outcome,
    actions(
      button("Copy", copy, { class: "primary" }),
      button("Close", () => element.close()),
    ),
  );
  link.select();
}
