/** The dialog that gives a notebook's link. */

import { actions, button, copyButton, dialog, field } from "../base/controls.js";
import { h } from "../base/dom.js";
import { pack } from "../base/links.js";

/** @param {import("../base/notebook.js").Notebook} notebook */
export async function share(notebook) {
  const link = h("input", {
    readonly: true,
    value: new URL(`#solve?notebook=${await pack(notebook)}`, location.href).href,
  });
  const element = dialog(
    "Share this notebook",
    field(
      "Link",
      link,
      "The link holds the whole notebook. It works for anyone who can reach this server.",
    ),
    actions(
      copyButton(link, { class: "primary" }),
      button("Close", () => element.close()),
    ),
  );
  link.select();
}
