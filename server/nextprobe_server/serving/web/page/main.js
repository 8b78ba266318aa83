/** Starts the page, and shows the view that the address names. */

import { call } from "./base/api.js";
import { fill, h } from "./base/dom.js";
import { upgradeStorage } from "./base/migration.js";
import { guardAgainstDoublePresses } from "./base/presses.js";
import { storageNotice } from "./base/storage.js";
import { Task, clearProblems } from "./base/task.js";
import { PlayView } from "./play/view.js";
import { PuzzlesView } from "./puzzles/view.js";
import { ReviewView } from "./review/view.js";
import { SolveView } from "./solve/view.js";

/** @typedef {{element: HTMLElement, open(parameters: URLSearchParams): void}} View */

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
guardAgainstDoublePresses();
const starting = new Task();
fill(main, h("h1", { class: "unseen" }, "nextprobe"), starting.element);
starting.run("Loading the games", async (signal) => {
  const { games } = await call("ListGames", {}, signal);
  upgradeStorage(games);
  const review = new ReviewView(games);
  /** @param {import("./base/notebook.js").Notebook} notebook @param {v1.Code[]} [secrets] */
  const toReview = (notebook, secrets) => {
    review.take(notebook, secrets);
    location.hash = "review";
  };
  const views = new Map(
    /** @type {[string, View][]} */ ([
      ["solve", new SolveView(games, toReview)],
      ["review", review],
      ["play", new PlayView(games, toReview)],
      ["puzzles", new PuzzlesView(games)],
    ]),
  );
  addEventListener("hashchange", () => route(views).focus({ preventScroll: true }));
  route(views);
});

/**
 * Shows a view, and returns its heading.
 * @param {Map<string, View>} views
 */
function route(views) {
  const [asked = "", query] = location.hash.slice(1).split("?");
  const name = views.has(asked) ? asked : "solve";
  const heading = h("h1", { class: "unseen", tabindex: -1 });
  for (const link of document.querySelectorAll("nav a")) {
    const isCurrent = link.getAttribute("href") === `#${name}`;
    link.ariaCurrent = isCurrent ? "page" : null;
    if (isCurrent) heading.textContent = link.textContent;
  }
  document.title = `${heading.textContent} · nextprobe`;
  // A shared notebook is opened once. If it stayed in the address, a reload would undo later edits.
  if (query) history.replaceState(null, "", `#${name}`);
  const view = /** @type {View} */ (views.get(name));
  clearProblems();
  main.replaceChildren(heading, storageNotice.element, view.element);
  view.open(new URLSearchParams(query));
  return heading;
}
