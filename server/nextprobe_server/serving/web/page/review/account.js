/** Rounds a review's figures so that they add up as they are shown. */

/**
 * Gives each row's probes lost, luck and chance lost in hundredths, with their totals. The probes
 * expected, plus those lost, less the luck, are then exactly the length of a game that was won.
 * @param {v1.ReviewNotebookResponse} review
 * @param {boolean} isFirstDealt The game itself played the first row, so its regret is bad luck.
 */
export function account({ rows, state, expectedProbes = 0 }, isFirstDealt) {
  const isDealt = rows.map((_, at) => isFirstDealt && at === 0);
  const regrets = rows.map(({ regret = 0 }, at) => (isDealt[at] ? 0 : regret));
  const badLucks = rows.map(({ luck = 0, regret = 0 }, at) => (isDealt[at] ? regret : 0) - luck);
  const chances = rows.map((row, at) => (isDealt[at] ? 0 : (row.winChanceLost ?? 0)));
  const terms = [expectedProbes, sum(regrets), sum(badLucks)];
  const [expected = 0, lost = 0, badLuck = 0] =
    state === "NOTEBOOK_STATE_SOLVED" ? shares(terms, rounded(sum(terms))) : terms.map(rounded);
  const totals = { lost, luck: -badLuck, chanceLost: rounded(sum(chances)) };
  const lostShares = shares(regrets, lost);
  const badLuckShares = shares(badLucks, badLuck);
  const chanceShares = shares(chances, totals.chanceLost);
  const figures = rows.map((_, at) => ({
    lost: lostShares[at] ?? 0,
    luck: -(badLuckShares[at] ?? 0),
    chanceLost: chanceShares[at] ?? 0,
  }));
  return { expected, figures, totals };
}

/** @param {number} value */
const rounded = (value) => Math.round(100 * value);

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/**
 * Rounds to hundredths by the largest remainders, so that they come to a total.
 * @param {number[]} values
 * @param {number} total In hundredths.
 */
function shares(values, total) {
  const parts = values.map((value) => ({ whole: Math.floor(100 * value), exact: 100 * value }));
  const spare = total - sum(parts.map(({ whole }) => whole));
  const byRemainder = parts.toSorted((a, b) => b.exact - b.whole - (a.exact - a.whole));
  for (const part of byRemainder.slice(0, spare)) part.whole++;
  return parts.map(({ whole }) => whole);
}
