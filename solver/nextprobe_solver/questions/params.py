"""Holds the thresholds of the questions, and gathers all those of one `Solver`."""

from dataclasses import dataclass

from nextprobe_solver.advice.params import DEFAULT_PARAMS, AdviceParams
from nextprobe_solver.engines.params import DEFAULT_ENGINE_PARAMS, EngineParams


@dataclass(frozen=True)
class ReviewParams:
    """How much work a review may take."""

    rows_in_full: int = 12
    """More rows share the budget of this many. Proofs share the budget of one."""
    few_candidates: int = 2_048
    """A row with more candidates is heavy, as is any row that is sampled or rolled out."""
    heavy_row_symbols: int = 256
    """Where a heavy row is sampled, it counts once for so many positions times symbols."""
    unclimbed_factor: int = 4
    """It counts so many times as often where probes cannot climb, as all of them are then rated."""
    max_heavy_rows: int = 48
    """Figures end once so many have been counted."""


@dataclass(frozen=True)
class CheckParams:
    """How far a check looks for what is wrong. Budgets are in CP-SAT's deterministic seconds."""

    max_repair_feedbacks: int = 3**7
    """A repair lists at most so many feedbacks, enough for any counts or seven positions' marks."""
    variant_budget: float = 1.0
    """An engine has this budget to say whether one variant of a fault gives the rows."""
    large_table_codes: int = 1 << 20
    """With so many secrets or more, CP-SAT is asked about a variant before the table is."""
    quick_variant_budget: float = 0.1
    """CP-SAT then has this budget."""
    message_budget: float = 0.25
    """A contradictory state's conflict, its repair and its offer each have this budget."""
    boards_after_stop: int = 4
    """The first so many boards are checked even if a stop has come."""


@dataclass(frozen=True)
class StepParams:
    """How much work an explanation in steps may take, and how it finds its witnesses."""

    work: int = 100_000_000
    """An explanation may do this much work. A unit takes about 60 nanoseconds."""
    engine_seconds: float = 6
    """So many seconds of an engine's work would use all of that up."""
    solve_budget: float = 2.0
    """CP-SAT has this budget for each witness, in its deterministic seconds."""
    max_listed_codes: int = 1 << 18
    """Once the cells that are left make no more codes than this, all of them are witnesses."""
    drawn_witnesses: int = 20_000
    """Until then, so many are drawn at the start, and a quarter as many after each step."""
    neighbours: int = 400
    """A witness that an engine found brings up to so many codes that differ a little from it."""
    max_letter_search_size: int = 2
    """In a game of words, a step that no player's rule gives has at most this size."""
    letter_share: float = 0.5
    """The steps about letters have this share of the work, so that the last step is reached."""


@dataclass(frozen=True)
class PuzzleParams:
    """How long puzzles are looked for, and what their rows are chosen from."""

    explanations: int = 5
    """A request has the budget of this many explanations in steps."""
    max_failed_tries: int = 2_000
    """A request ends after so many tries in a row that gave no new puzzle."""
    drawn_codes: int = 32
    """So many random codes are drawn for a puzzle's secret, and for each of its probes."""
    drawn_words: int = 256
    """In a game of words, so many are drawn for each probe, as few tell close rivals apart."""
    max_unlisted_rivals: float = 3
    """Under a guessed dictionary, the other strings that fit may together look as much like a word
    as so many average words do."""
    max_weighed_length: int = 5
    """That is for words up to this length. Longer ones are few among the strings that look so."""
    tries_to_judge: int = 200
    """So many puzzles are made to judge whether a difficulty is within reach."""
    min_near_misses: int = 5
    """It is if one of them is as hard as is asked, or if so many are one step easier."""
    rows_compared: int = 4
    """A hard word puzzle chooses each row among so many, for each step of difficulty above 2."""


@dataclass(frozen=True)
class Params:
    """Every threshold of a `Solver`. A test gives it others, to send tiny games down every path."""

    advice: AdviceParams = DEFAULT_PARAMS
    engines: EngineParams = DEFAULT_ENGINE_PARAMS
    check: CheckParams = CheckParams()
    steps: StepParams = StepParams()
    puzzles: PuzzleParams = PuzzleParams()
    review: ReviewParams = ReviewParams()
    facts_budget: float = 6.0
    """Where the candidates are not all known, CP-SAT has this budget to prove facts about them."""
    max_uncached_codes: int = 2_048
    """A table of up to so many codes is filtered again, which is about as quick as caching."""
    max_solutions_to_explain: int = 1 << 15
    """A check or steps keep a model's constraints apart from its rows if those allow so few."""
    max_strings: int = 200
    """Where no word of a guessed dictionary fits, advice aims at so many likely strings."""
    max_parts: int = 20_000
    """One answer lists at most this many parts, over all its suggestions."""
