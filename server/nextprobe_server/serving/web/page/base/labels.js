/** The page's names for the rules, which both its form and its messages use. */

export const LABELS = {
  length: "Length",
  alphabet_size: "Symbols",
  alphabet: "Names of the symbols",
  max_probes: "Most probes",
  boards: "Boards",
  feedback_kind: "Feedback",
  custom_feedback: "Feedback",
  probe_rule: "Probes allowed",
  distinct_secret_symbols: "No symbol twice in the secret",
  distinct_probe_symbols: "No symbol twice in a probe",
  lies: "Rows that may be wrong, or false marks",
  max_wrong_rows: "Rows that may be wrong",
  marks_per_row: "False marks in each row",
  secret_constraints: "Constraints on every secret",
  probe_constraints: "Constraints on every probe",
  ignore_accents: "An accented letter counts as its base letter",
  loss_points_per_in_place: "Points for a loss",
  words: "Word file",
  secrets: "Word file",
  extra_probes: "File of further probes",
  rejected_words: "Rejected word",
};

/** The options of the rules that are chosen from a list, by the server's names for them. */
export const OPTIONS = {
  feedback_kind: {
    FEEDBACK_KIND_COUNTS: "Two counts, as in Mastermind",
    FEEDBACK_KIND_MARKS: "Marks, as in Wordle",
    FEEDBACK_KIND_IN_PLACE_ONLY: "The count in place only",
    FEEDBACK_KIND_TOTAL: "One total, as in Jotto",
    FEEDBACK_KIND_CUSTOM: "The game's own",
  },
  probe_rule: {
    PROBE_RULE_ANY: "Any probe",
    PROBE_RULE_REUSE_HINTS: "Hard mode: reuse the hints",
    PROBE_RULE_CONSISTENT: "Only probes that fit every row",
  },
};

/** These parts of a path name nothing that the player sees. */
const UNSEEN = ["notebook", "game", "rules", "text"];

/** @param {string} path */
const nameOf = (path) => path.match(/[a-z_]+/g)?.findLast((each) => !UNSEEN.includes(each)) ?? "";

/**
 * Gives "Most probes" for `game.rules.max_probes`.
 * @param {string} path
 * @returns {string}
 */
export function labelOf(path) {
  const name = nameOf(path);
  return Object.hasOwn(LABELS, name) ? Reflect.get(LABELS, name) : name.replaceAll("_", " ");
}

/**
 * Tells the player to give a field a value.
 * @param {string} path
 * @param {string} value
 */
export function settingOf(path, value) {
  const label = `“${labelOf(path)}”`;
  if (/^(true|false)$/i.test(value)) return `turn ${/^t/i.test(value) ? "on" : "off"} ${label}`;
  const name = nameOf(path);
  const option = Reflect.get(OPTIONS, name)?.[
    `${name}_${value}`.toUpperCase().replaceAll("-", "_")
  ];
  return `set ${label} to ${option ? `“${option}”` : value}`;
}
