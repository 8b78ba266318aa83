/** Asks for the token of a server that wants one, and keeps it until the tab is closed. */

import { actions, button, dialog, field, form } from "./controls.js";
import { h } from "./dom.js";

const KEY = "nextprobe.token";

let token = "";
/** @type {Promise<boolean> | undefined} */
let asking;

try {
  token = sessionStorage.getItem(KEY) ?? "";
} catch {
  // A browser that blocks storage asks again after a reload.
}

export const savedToken = () => token;

/**
 * Says whether the user gave a token. Calls that wait at the same time share one dialog.
 * @param {boolean} wasRefused
 */
export function askForToken(wasRefused) {
  return (asking ??= new Promise((resolve) => {
    const input = h("input", {
      type: "password",
      required: true,
      autocomplete: "off",
      pattern: "\\s*[!-~]+\\s*",
    });
    const element = dialog(
      "This server needs a token",
      wasRefused &&
        h("p", { class: "problem", role: "alert" }, "The server did not accept that token."),
      form(
        () => {
          save(input.value.trim());
          element.close("given");
        },
        field(
          "Token",
          input,
          "Ask whoever runs the server. The token is kept until you close this tab.",
        ),
        actions(
          h("button", { class: "primary" }, "Continue"),
          button("Cancel", () => element.close()),
        ),
      ),
    );
    element.addEventListener("close", () => {
      asking = undefined;
      resolve(element.returnValue === "given");
    });
  }));
}

/** @param {string} given */
function save(given) {
  token = given;
  try {
    sessionStorage.setItem(KEY, token);
  } catch {
    // As above, the token then lasts until a reload.
  }
}
