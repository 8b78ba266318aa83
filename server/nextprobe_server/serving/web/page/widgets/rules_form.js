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
import { LABELS, OPTIONS } from "../base/labels.js";
import { Task } from "../base/task.js";
import { linesOf } from "../base/wording.js";
import { loadedFiles, textOf, wordsOf } from "./word_files.js";

/** @import { Game, Reading } from "../base/notebook.js" */
/** @typedef {v1.Given<v1.Rules>} Rules */

/** Further symbols take their names from these, unless all the names are numbers. */
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/** No server takes so many symbols, so more are left unnamed for it to refuse. */
const MAX_NAMED = 1000;

/**
 * @param {Game} game
 * @param {Reading} reading
 * @param {Game} plain The game without any changes.
 * @param {(game: Game, signal: AbortSignal) => Promise<unknown>} change
 */
export function editRules(game, reading, plain, change) {
  const { content, read } = ruleFields(game, reading);
  const before = read();
  const loaded = loadedFiles(game);
  const secrets = fileField(
    LABELS.words,
    loaded.secrets,
    "The possible secrets: a list, a table with weights, JSON or a source module.",
  );
  const probes = fileField(
    LABELS.extra_probes,
    loaded.probes,
    "Words that may be played besides the secrets.",
  );
  const task = new Task();
  /** @param {(signal: AbortSignal) => Promise<Game>} make */
  const apply = (make) =>
    task.run("Checking the rules", async (signal) => {
      const changed = await make(signal);
      const isSame = JSON.stringify(changed.rules ?? {}) === JSON.stringify(game.rules ?? {});
      if (!isSame) await change(changed, signal);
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
    const notes = { ...game.notes, ...(changes.lies && { doubts: 0 }) };
    const secretFile = secrets.file();
    const probeFile = probes.file();
    const changesSymbols = changes.alphabet || changes.alphabetSize;
    if (changesSymbols || secretFile) delete kept.alphabetSize;
    if (changesSymbols || (secretFile && !game.name)) delete kept.alphabet;
    if (secretFile && !game.name) delete kept.length;
    if (probes.isRemoved()) kept.words = { ...kept.words, extraProbes: undefined };
    if (secrets.isRemoved()) kept.words = { extraProbes: kept.words?.extraProbes };
    if (secretFile) {
      kept.words = { extraProbes: kept.words?.extraProbes, text: await textOf(secretFile) };
      notes.wordFile = secretFile.name;
    }
    if (!Object.values(kept.words ?? {}).some(Boolean)) delete kept.words;
    // With its list, a game of the player's own may have lost its length and its symbols.
    const lostList = secrets.isRemoved() && !secretFile && !game.name;
    const rules = {
      ...(lostList && { length: before.length, alphabet: before.alphabet }),
      ...kept,
      ...changes,
    };
    if (probeFile) {
      rules.words = { ...rules.words, extraProbes: [] };
      rules.words.extraProbes = await wordsOf(probeFile, { ...game, rules }, signal);
      notes.probeFile = probeFile.name;
    }
    return { ...game, rules, notes };
  };

  const buttons = [
    h("button", { class: "primary" }, "Apply"),
    button("Reset", () => apply(async () => plain)),
    button("Close", () => element.close()),
  ];
  const element = dialog(
    "Rules and words",
    form(
      () => apply(changedGame),
      secrets.content,
      probes.content,
      content,
      h("p", { class: "hint" }, "In Play and Puzzles, a change of rules starts a new game."),
      h("div", { class: "pinned" }, task.element, actions(buttons)),
    ),
  );
  element.addEventListener("close", () => task.stop());
}

/**
 * A field for a file, with a box that removes the one that is loaded.
 * @param {string} label
 * @param {string} loaded
 * @param {string} hint
 */
function fileField(label, loaded, hint) {
  const input = h("input", { type: "file" });
  const removal = h("input", { type: "checkbox" });
  return {
    content: [field(label, input, hint), loaded && checkField(`Remove ${loaded}`, removal)],
    file: () => input.files?.[0],
    isRemoved: () => removal.checked,
  };
}

/** @param {Game} game @param {Reading} reading */
function ruleFields(game, { rules, symbols }) {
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
  linkNamesAndSize(names, size, Boolean(game.rules?.alphabet?.length));
  const kinds = Object.entries(OPTIONS.feedback_kind);
  const kind = select(rules.customFeedback ? kinds : kinds.slice(0, -1), rules.feedbackKind);
  const rule = select(Object.entries(OPTIONS.probe_rule), rules.probeRule);
  const [distinctSecret, distinctProbe] = [
    box(rules.distinctSecretSymbols),
    box(rules.distinctProbeSymbols),
  ];
  const lossPoints = number(rules.scoring?.lossPointsPerInPlace, 0);
  const accents = box(rules.ignoreAccents);
  const [onSecrets, onProbes] = [area(rules.secretConstraints), area(rules.probeConstraints)];
  const content = [
    h(
      "div",
      { class: "pairs" },
      field(LABELS.length, length),
      field(LABELS.alphabet_size, size),
      field(LABELS.max_probes, limit, "0 means no limit."),
      field(LABELS.boards, boards),
    ),
    field(LABELS.alphabet, names, "Put spaces between them."),
    field(LABELS.feedback_kind, kind),
    field(LABELS.probe_rule, rule),
    checkField(LABELS.distinct_secret_symbols, distinctSecret),
    checkField(LABELS.distinct_probe_symbols, distinctProbe),
    disclosure(
      "More rules",
      h(
        "div",
        { class: "pairs" },
        field(LABELS.max_wrong_rows, wrongRows),
        field(LABELS.marks_per_row, falseMarks),
        Boolean(rules.scoring?.lastProbePoints) &&
          field(LABELS.loss_points_per_in_place, lossPoints, "For each symbol in place."),
      ),
      field(LABELS.secret_constraints, onSecrets, "One on each line, such as p1 != 0."),
      field(LABELS.probe_constraints, onProbes),
      checkField(LABELS.ignore_accents, accents),
    ),
  ];
  /** @returns {Rules} */
  const read = () => ({
    length: length.valueAsNumber,
    alphabetSize: size.valueAsNumber,
    alphabet: namesOf(names.value),
    maxProbes: limit.valueAsNumber,
    boards: boards.valueAsNumber,
    feedbackKind: /** @type {Rules["feedbackKind"]} */ (kind.value),
    probeRule: /** @type {Rules["probeRule"]} */ (rule.value),
    distinctSecretSymbols: distinctSecret.checked,
    distinctProbeSymbols: distinctProbe.checked,
    lies: { maxWrongRows: wrongRows.valueAsNumber, marksPerRow: falseMarks.valueAsNumber },
    secretConstraints: linesOf(onSecrets.value),
    probeConstraints: linesOf(onProbes.value),
    scoring: { ...rules.scoring, lossPointsPerInPlace: lossPoints.valueAsNumber },
    ignoreAccents: accents.checked,
  });
  return { content, read };
}

/**
 * Makes the number of the symbols and their names follow each other.
 * @param {HTMLInputElement} names
 * @param {HTMLInputElement} size
 * @param {boolean} areOwn Whether the player gave the names. A game names its own further symbols.
 */
function linkNamesAndSize(names, size, areOwn) {
  let given = namesOf(names.value);
  names.addEventListener("input", () => {
    given = namesOf(names.value);
    areOwn = true;
    size.valueAsNumber = given.length;
  });
  size.addEventListener("input", () => {
    const count = size.valueAsNumber;
    if (!areOwn || !(count >= 1 && count <= MAX_NAMED)) return;
    const areNumbers = given.every((name) => /^\d+$/.test(name));
    const first = areNumbers ? Number(given[0] ?? 0) : 0;
    const numbers = Array.from({ length: count + given.length }, (_, at) => String(first + at));
    const taken = given.map((name) => name.toUpperCase());
    const spare = [...(areNumbers ? "" : LETTERS), ...numbers].filter(
      (each) => !taken.includes(each),
    );
    names.value = [...given, ...spare].slice(0, count).join(" ");
  });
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
