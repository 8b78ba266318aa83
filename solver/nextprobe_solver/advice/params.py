"""Holds the thresholds of advice, as frozen values.

A test gives a `Solver` lower ones, which sends tiny games down the paths of large ones. Work is
counted in the kernels' unit, which is about two nanoseconds of one core.
"""

from dataclasses import dataclass

from nextprobe_solver.model.space import MAX_LISTED

SECOND = 500_000_000


@dataclass(frozen=True)
class BudgetParams:
    """How much work each effort pays for."""

    normal_work: int = 110_000_000
    """A search at the normal effort has this much."""
    rating_work: int = 4 * SECOND
    """A one-step rule has this much to rate every probe, which a sample would only approximate."""
    opening_factor: int = 6
    """An opening has so many times as much. It is the hardest move, and every game shares it."""
    certain_win_work: int = 5 * SECOND
    """A search whose best strategy loses a few games has this much more to find one that does not.

    It is the same on every move, so that a later one finds again what an earlier one counted on.
    """
    quick_divisor: int = 10
    """The quick effort divides these budgets by this."""
    max_probes: int = 1 << 16
    """A search chooses from at most this many probes."""
    max_probes_to_prove: int = 1 << 20
    """A proof, or a one-step rule, chooses from at most this many."""
    provable_pairs: int = 1 << 21
    """With more pairs of a candidate and a probe than this, a book's answer is taken as it is."""


@dataclass(frozen=True)
class SampleParams:
    """When some candidates or probes stand for all of them, and how many do."""

    max_symbols: int = 1 << 22
    """The open boards share this many symbols of candidates. A table with more is thinned."""
    thinned_candidates: int = 1 << 16
    """The open boards share this many candidates once their tables are thinned."""
    max_constraint_steps: int = 1 << 25
    """Candidates times the nodes of the constraints on probes are kept to this in the same way."""
    rated_candidates: int = 5_000
    """Where the candidates are too many to search, probes are rated against so many."""
    rated_probes: int = 10_000
    """So many probes are then rated."""
    probes_beside_climbed: int = 200
    """Where a climb has found good probes, only so many others are."""
    max_listed_probes: int = MAX_LISTED
    """A search lists up to so many probes, which is at most `MAX_LISTED`. It samples more."""
    max_drawn_probes: int = 1 << 16
    """No sample of the probes is larger."""
    max_codes_to_list: int = 1 << 16
    """To find any legal probe, up to so many codes are listed. Of more, some are drawn."""
    min_acceptance: float = 0.5
    """Under a guessed dictionary, a probe that cannot win needs this chance of being accepted."""


@dataclass(frozen=True)
class TableParams:
    """When feedback is kept in a table. Past these sizes it is computed as fast as it is read."""

    max_bytes: int = 8 << 20
    max_large_bytes: int = 48 << 20
    """This is for marks, which are dear to compute, and for games whose scans read cached bits."""


@dataclass(frozen=True)
class SearchParams:
    """When the exact search is used, and how much memory it takes."""

    max_candidates_to_search: int = 200
    """Where the probes cannot be listed, a search takes this many candidates on any budget."""
    passes_over_candidates: int = 344
    """It takes more while the budget could score each pair so many times."""
    max_unlisted_probes: int = 5_000
    """Such a search chooses from the climbed probes, and so many crossings of candidates."""
    max_resident_pairs: int = 1 << 21
    """A game with at most so many pairs of a secret and a probe keeps a search set up."""
    max_resident_words: int = 1 << 15
    """So does a game with a list of at most so many probes."""
    max_short_candidates: int = 128
    """Up to so many candidates are first given to that search, in one call of a kernel."""
    max_short_work: int = 4_000_000
    """That call gives up after this much work."""
    max_share_lost: float = 0.05
    """A certain win is sought if the best strategy loses at most this share of games, or one."""
    min_pairs_for_workers: int = 500_000
    """A problem with fewer pairs of a candidate and a probe is over before threads would help."""
    first_memo_slots: int = 1 << 11
    max_memo_slots: int = 1 << 19
    """Each worker's memo grows to this size. Both sizes are powers of two."""
    prefilter_bytes: int = 4 << 20
    """Each worker keeps the prefilter's rows in this many bytes."""
    work_per_weighted_pair: int = 8
    """With weights, a one-step rule scores one pair at a time, for this much work."""


@dataclass(frozen=True)
class EndgameParams:
    """When several boards are searched to the end."""

    max_candidates: int = 63
    """The open boards may have this many candidates in all."""
    max_probes: int = 1 << 17
    work_per_step: int = 40_000
    """This is the work of following one combination of the boards' parts, in Python."""
    steps_per_combination: int = 64
    """The budget must have so many steps for each combination of candidates."""


@dataclass(frozen=True)
class RolloutParams:
    """How many probes, secrets and games the rollouts take."""

    max_secrets: int = 4_096
    """The open boards share this many candidates. Of more, a sample is taken."""
    min_secrets_of_a_board: int = 128
    max_probes: int = 1 << 15
    reserve: int = 1_024
    """After its first probe, a rollout chooses from the candidates and about so many others."""
    shortlist: int = 96
    """So many of the best-rated probes are played out."""
    first_games: int = 32
    """Each of them plays this many games before the budget is looked at."""
    max_first_work: int = SECOND * 3 // 5
    """Those games may overdraw it up to this work, and later probes are then left out.

    Octordle's opening takes two thirds of this.
    """
    min_shortlist: int = 8
    """The games are fewer where that work would not reach about so many probes."""
    forced_games: int = 128
    """A probe that has no rival plays at most this many, which only give its figures."""
    max_games: int = 1 << 16
    budget_share: float = 1 / 8
    """Rollouts take this share of a search's budget, since more of them gain next to nothing."""
    grade_share: float = 1 / 16
    """A probe to be graded plays the games that this share pays for after the best probe."""
    prior_games: int = 50
    """A probe's rating counts for as much as this many of its rollouts."""
    probes_per_bit: float = 0.2
    """A rating charges a part so many later probes for each of its bits."""
    help_exponent: float = 0.85
    """That charge is divided by the number of open boards to this power, as boards share probes."""


@dataclass(frozen=True)
class GuessParams:
    """How probes are judged under a guessed dictionary."""

    refusal_charge: float = 0.004
    """A refusal is charged this many probes."""
    opening_refusal_charge: float = 0.04
    """An opening pays more, as it is refused again in every game."""
    loss_factor: float = 20
    """A loss is charged so many times its price, since judging parts by averages hides losses."""
    growth: float = 0.08
    """In Wordle, a secret needs so many more probes when its part doubles in size beyond two."""
    min_unfamiliar_share: float = 0.01
    """An unfamiliar word is aimed at only if it has this share of the standard ones' chance."""
    likely_string_share: float = 0.25
    """Where no word fits, a string with this share of the chance is played before any word."""
    max_secrets: int = 4_000
    max_probes: int = 5_000
    few_secrets: int = 100
    """The likeliest so many candidates always count, and are always tried as probes."""
    negligible_share: float = 0.02
    """Past those, this share of the chances is left out of account."""
    min_acceptance: float = 0.1
    """A probe that cannot win needs a better chance than this of being accepted."""
    shortlist: int = 12
    """So many probes are rated again by the best reply to each feedback."""
    crowded_mass: float = 2.5
    """A part's own best reply is looked for if it is expected to hold so many secrets."""
    late_probes: int = 4
    """With no more probes left than this, it is looked for in any part of over two words."""


@dataclass(frozen=True)
class GradeParams:
    """How much work it may take to value probes besides the best."""

    share_to_value: float = 0.4
    """Each probe has this share of a search's budget."""
    share_to_prove: float = 8
    """Where the best probe is proven, each has this share instead."""
    resident_share: float = 2
    """A game's resident search first tries for a proof, with up to this share."""
    min_candidates_to_keep: int = 12
    """Values are cached from so many candidates up. Fewer are quickly valued, and seldom recur."""
    budgets_for_parts: int = 6
    """A probe that is valued part by part has so many budgets for all its parts."""
    max_searched_parts: int = 250
    """It is valued by its bits instead if more of its parts need a search."""
    max_listed_for_parts: int = 1 << 24
    """The same holds if those searches would look through more probes in all."""
    unproven_waste_share: float = 0.2
    """Where the best probe is not proven, a wasted turn is searched with this share."""
    near_limit: float = 2
    """An estimate values a wasted turn only if it expects at most so many probes to be spare."""
    min_risk: float = 0.05
    """It then uses that value only if the turn would cost this much of the chance to win."""


@dataclass(frozen=True, eq=False)
class AdviceParams:
    """All the thresholds of advice."""

    budget: BudgetParams = BudgetParams()
    sample: SampleParams = SampleParams()
    table: TableParams = TableParams()
    search: SearchParams = SearchParams()
    endgame: EndgameParams = EndgameParams()
    rollouts: RolloutParams = RolloutParams()
    guess: GuessParams = GuessParams()
    grade: GradeParams = GradeParams()
    work_after_stop: int = SECOND // 20
    """After a stop, probes are still described or graded for about this much work."""


DEFAULT_PARAMS = AdviceParams()
