/** The dialog in which a game's rules are changed, and a word file is loaded. */

import {
  VERBATIM,
  actions,
  button,
  checkField,
  dialog,
  disclosure,
  field,
  form,
  select,
} from "../base/controls.js";
import { h } from "../base/dom.js";
import { Task } from "../base/task.js";
import { linesOf } from "../base/wording.js";
import { textOf, wordsOf } from "./word_files.js";

/** @import { Game, Reading } from "../base/notebook.js" */
/** @typedef {v1.Given<v1.Rules>} Rules */

/** @type {[v1.Rules["feedbackKind"], string][]} */
const FEEDBACK_KINDS = [
  ["FEEDBACK_KIND_COUNTS", "Two counts, as in Mastermind"],
  ["FEEDBACK_KIND_MARKS", "Marks, as in Wordle"],
  ["FEEDBACK_KIND_IN_PLACE_ONLY", "The count in place only"],
  ["FEEDBACK_KIND_TOTAL", "One total, as in Jotto"],
  ["FEEDBACK_KIND_CUSTOM", "The game's own"],
];
/** @type {[v1.Rules["probeRule"], string][]} */
const PROBE_RULES = [
  ["PROBE_RULE_ANY", "Any probe"],
  ["PROBE_RULE_REUSE_HINTS", "Hard mode: reuse the hints"],
  ["PROBE_RULE_CONSISTENT", "Only probes that fit every row"],
];

/**
 * @param {Game} game
 * @param {Reading} reading
 * @param {Game} plain The game without any changes.
 * @param {(game: Game, signal: AbortSignal, isNew: boolean) => Promise<unknown>} change
 */
export function editRules(game, reading, plain, change) {
  const { content, read } = ruleFields(reading);
  const before = read();
  const secrets = h("input", { type: "file" });
  const probes = h("input", { type: "file" });
  const task = new Task();
  /** @param {(signal: AbortSignal) => Promise<Game>} make */
  const apply = (make) =>
    task.run("Checking the rules", async (signal) => {
      const changed = await make(signal);
      const isSame = JSON.stringify(changed.rules ?? {}) === JSON.stringify(game.rules ?? {});
      if (!isSame) await change(changed, signal, false);
      element.close();
    });

  /**
   * Only what was changed is sent, so that the rest can follow from the game or its word list.
   * @param {AbortSignal} signal
   */
  const changedGame = async (signal) => {
    const entries = Object.entries(read());
    const edits = entries.filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(Reflect.get(before, name)),
    );
    /** @type {Rules} */
    const changes = Object.fromEntries(edits);
    const kept = { ...game.rules };
    const [secretFile, probeFile] = [secrets.files?.[0], probes.files?.[0]];
    if (changes.alphabet || changes.alphabetSize || secretFile) delete kept.alphabetSize;
    if (changes.alphabetSize || (secretFile && !game.name)) delete kept.alphabet;
    if (secretFile && !game.name) delete kept.length;
    if (secretFile)
      kept.words = { extraProbes: kept.words?.extraProbes, text: await textOf(secretFile) };
    const rules = { ...kept, ...changes };
    if (probeFile) {
      rules.words = { ...rules.words, extraProbes: [] };
      rules.words.extraProbes = await wordsOf(probeFile, { ...game, rules }, signal);
    }
    return { ...game, rules };
  };

  const loaded = game.rules?.words
    ? " A list is loaded now, and stays unless you choose another."
    : "";
  const buttons = [
    h("button", { class: "primary" }, "Apply"),
    button("Reset", () => apply(async () => plain)),
    button("Close", () => element.close()),
  ];
  const element = dialog(
    "Rules and words",
    form(
      () => apply(changedGame),
      field(
        "Word file",
        secrets,
        `The possible secrets: a list, a table with weights, JSON or a source module.${loaded}`,
      ),
      field("File of further probes", probes, "Words that may be played besides the secrets."),
      content,
      h("p", { class: "hint" }, "In Play and Puzzles, a change of rules starts a new game."),
      h("div", { class: "pinned" }, task.element, actions(buttons)),
    ),
  );
  element.addEventListener("close", () => task.stop());
}

/** @param {Reading} reading */
function ruleFields({ rules, symbols }) {
  /** @param {number | undefined} value @param {number} min */
  const number = (value, min) =>
    h("input", { type: "number", value: value ?? 0, min, required: true });
  /** @param {boolean | undefined} checked */
  const box = (checked) => h("input", { type: "checkbox", checked });
  /** @param {string[]} lines */
  const area = (lines) => h("textarea", { rows: 2, ...VERBATIM }, lines.join("\n"));
  const [length, size] = [number(rules.length, 1), number(symbols.length, 1)];
  const [limit, boards] = [number(rules.maxProbes, 0), number(rules.boards, 1)];
  const [wrongRows, falseMarks] = [
    number(rules.lies?.maxWrongRows, 0),
    number(rules.lies?.marksPerRow, 0),
  ];
  const names = h("input", {
    value: symbols.map((each) => each.name).join(" "),
    required: true,
    ...VERBATIM,
  });
  const [kind, rule] = [
    select(rules.customFeedback ? FEEDBACK_KINDS : FEEDBACK_KINDS.slice(0, -1), rules.feedbackKind),
    select(PROBE_RULES, rules.probeRule),
  ];
  const [distinctSecret, distinctProbe] = [
    box(rules.distinctSecretSymbols),
    box(rules.distinctProbeSymbols),
  ];
  const accents = box(rules.ignoreAccents);
  const [onSecrets, onProbes] = [area(rules.secretConstraints), area(rules.probeConstraints)];
  const content = [
    h(
      "div",
      { class: "pairs" },
      field("Length", length),
      field("Symbols", size),
      field("Most probes", limit, "0 means no limit."),
      field("Boards", boards),
    ),
    field("Names of the symbols", names, "Put spaces between them."),
    field("Feedback", kind),
    field("Probes allowed", rule),
    checkField("No symbol twice in the secret", distinctSecret),
    checkField("No symbol twice in a probe", distinctProbe),
    disclosure(
      "More rules",
      h(
        "div",
        { class: "pairs" },
        field("Rows that may be wrong", wrongRows),
        field("False marks in each row", falseMarks),
      ),
      field("Constraints on every secret", onSecrets, "One on each line, such as p1 != 0."),
      field("Constraints on every probe", onProbes),
      checkField("An accented letter counts as its base letter", accents),
    ),
  ];
  /** @returns {Rules} */
  const read = () => ({
    length: length.valueAsNumber,
    alphabetSize: size.valueAsNumber,
    alphabet: namesOf(names.value),
    maxProbes: limit.valueAsNumber,
    boards: boards.valueAsNumber,
    feedbackKind: FEEDBACK_KINDS[kind.selectedIndex]?.[0],
    probeRule: PROBE_RULES[rule.selectedIndex]?.[0],
    distinctSecretSymbols: distinctSecret.checked,
    distinctProbeSymbols: distinctProbe.checked,
    lies: { maxWrongRows: wrongRows.valueAsNumber, marksPerRow: falseMarks.valueAsNumber },
    secretConstraints: linesOf(onSecrets.value),
    probeConstraints: linesOf(onProbes.value),
    ignoreAccents: accents.checked,
  });
  return { content, read };
}

/**
 * Reads `A B C`, `A, B, C` and `ABC` alike.
 * @param {string} text
 */
function namesOf(text) {
  const names = text.split(/[\s,]+/).filter(Boolean);
  return names.length === 1
    ? Array.from(new Intl.Segmenter().segment(names[0] ?? ""), (each) => each.segment)
    : names;
}
