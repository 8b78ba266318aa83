/** Lists the candidates of one board, likeliest first, and loads that board's heat map. */

import { call } from "../base/api.js";
import { button, field, pictureButton, select } from "../base/controls.js";
import { h } from "../base/dom.js";
import { Panel } from "../base/task.js";
import { counted, percent, secretCount } from "../base/wording.js";
import { codeNode, spokenCode } from "../widgets/symbols.js";
import { heatMap } from "./heat_map.js";

/** @import { Notebook, Reading } from "../base/notebook.js" */
/** @import { Edits } from "./view.js" */

const [FIRST_PAGE, LATER_PAGES] = [12, 60];

export class Candidates {
  list = new Panel("Candidates", { isAside: true });
  heatMap = new Panel("Chances by position, in percent", { isAside: true });
  #edits;

  /** @param {Edits} edits */
  constructor(edits) {
    this.#edits = edits;
  }

  /**
   * @param {Notebook} notebook
   * @param {Reading} reading
   * @param {v1.SuggestProbeResponse} advice
   */
  load(notebook, reading, advice) {
    if (advice.state !== "NOTEBOOK_STATE_OPEN" && advice.state !== "NOTEBOOK_STATE_OUT_OF_PROBES") {
      this.list.clear();
      this.heatMap.clear();
      return;
    }
    /** @type {[number, string][]} */
    const boards = advice.boards.flatMap(({ state, candidateCount, plausibleCount }, at) =>
      state === "NOTEBOOK_STATE_SOLVED"
        ? []
        : [[at + 1, `Board ${at + 1}, with ${secretCount(plausibleCount, candidateCount)}`]],
    );
    const picker = select(boards, 0, {
      onchange: () => this.#loadBoard(notebook, reading, Number(picker.value), chooser),
    });
    const chooser = boards.length > 0 && field("Board", picker);
    this.#loadBoard(notebook, reading, boards[0]?.[0] ?? 0, chooser);
  }

  /**
   * @param {Notebook} notebook
   * @param {Reading} reading
   * @param {number} board
   * @param {HTMLElement | false} chooser
   */
  #loadBoard(notebook, reading, board, chooser) {
    /** @type {HTMLElement[]} */
    const items = [];
    /** @param {string} pageToken @param {AbortSignal} signal */
    const addPage = async (pageToken, signal) => {
      const pageSize = pageToken ? LATER_PAGES : FIRST_PAGE;
      const page = await call(
        "ListCandidates",
        { notebook, board, pageSize, pageToken, order: "ORDER_LIKELIEST" },
        signal,
      );
      // Only words have weights, and only false marks make one code likelier than another.
      const chances = reading.hasWords || reading.rules.lies?.marksPerRow ? page.chances : [];
      items.push(...page.candidates.map((code, at) => this.#item(reading, code, chances[at])));
      const more = () => this.list.task.run("Listing", (next) => addPage(page.nextPageToken, next));
      this.list.show(
        chooser,
        h("p", { class: "hint" }, listingText(page, items.length)),
        h("ul", { class: "candidates mini" }, items),
        page.nextPageToken && button("Show more", more, { class: "quiet" }),
      );
    };
    // A change of board must leave the chooser usable, so it does not suspend the panel.
    this.list.task.run(
      "Listing",
      (signal) => addPage("", signal),
      () => this.list.show(chooser),
    );
    this.heatMap.load("Counting", async (signal) => {
      this.heatMap.show(heatMap(reading, await call("DeduceFacts", { notebook, board }, signal)));
    });
  }

  /**
   * @param {Reading} reading
   * @param {v1.Code} code
   * @param {number | undefined} chance
   */
  #item(reading, { symbols, text }, chance) {
    const share = chance === undefined ? "" : percent(chance);
    const face = [
      reading.hasWords ? h("bdi", {}, text) : codeNode(reading, symbols),
      share && h("span", { class: "hint" }, share),
    ];
    const label = `Use ${reading.hasWords ? text : spokenCode(reading, symbols)} ${share}`;
    return h(
      "li",
      {},
      pictureButton(face, label, () => this.#edits.use(symbols)),
    );
  }
}

/** @param {v1.ListCandidatesResponse} page @param {number} shown */
function listingText({ plausibleCount, candidateCount }, shown) {
  const showing = `Showing ${shown.toLocaleString("en")} of ${counted(candidateCount)}`;
  if (plausibleCount === undefined) return `${showing}.`;
  return `${plausibleCount.toLocaleString("en")} plausible. ${showing} words, likeliest first.`;
}
