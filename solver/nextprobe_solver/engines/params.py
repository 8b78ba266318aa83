"""Holds the thresholds of the engines, as frozen values.

A test gives a `Solver` lower ones, which sends tiny games to the engines of large ones. Budgets are
in CP-SAT's deterministic seconds, unless they say otherwise.
"""

from dataclasses import dataclass

from nextprobe_solver.model.space import MAX_LISTED, CodeSpace


@dataclass(frozen=True)
class TableEngineParams:
    """How much work the table engine may do."""

    max_scored_symbols: int = 1 << 31
    """The explanations and proofs of one engine may score this many symbols."""
    max_masked_symbols: int = 1 << 14
    """An engine whose table has at most so many symbols remembers which secrets pass each clue."""
    variant_factor: int = 2
    """Under a faulty variant, each symbol counts so many times."""


@dataclass(frozen=True)
class CpSatParams:
    """How large CP-SAT's models are, and how it lists their solutions."""

    max_candidates: int = 1 << 16
    """CP-SAT counts this far when it is forced."""
    max_counted_cells: int = 1 << 21
    """On a large board it stops sooner, at so many candidates times positions times symbols."""
    words_per_model: int = 1_000
    """A word list is taken in stretches of this size, as one model of it all would be too large."""
    clues_per_round: int = 24
    """To explain a notebook, a model starts with so many clues, and adds so many that it fails."""
    max_codes_for_fixed_search: int = 10**9
    """Among more codes than this, a search that must branch from left to right starts to stall."""
    unordered_batch: int = 200
    """So many candidates are collected out of order, in the hope that there are no more."""
    max_strong_parts: int = 512
    """So many parts of a model's expressions get encodings that propagate well.

    Those take a constraint for each symbol. Later parts get lean encodings, so that a model grows
    only as the text does.
    """
    max_strong_constraints: int = 1 << 15
    """In a large alphabet fewer parts get them, so that they take at most so many constraints."""
    max_implied_terms: int = 1 << 16
    """This bounds the constraints that only help the search, as no stop ends a model's loading."""


@dataclass(frozen=True)
class SamplerParams:
    """How the sampler's walkers are cooled, and when CP-SAT is asked to finish their work."""

    walkers: int = 1_000
    """The population has this many walkers."""
    steps_per_cell: int = 2
    """In each stage, a walker takes so many steps for each pair of a position and a symbol."""
    max_clue_steps: int = 1 << 17
    """This bounds the clues times the steps of a stage, as a step is checked against every clue."""
    cooling_rate: float = 0.7
    """A stage cools by this many standard deviations of the energy."""
    max_stages: int = 60
    """Cooling ends after this many stages."""
    max_coldness: float = 8.0
    """It also ends at this inverse temperature."""
    arrived_share: float = 0.2
    """It also ends when this share of the walkers are candidates. Colder, they would mix slowly."""
    max_harvests: int = 20
    """The walkers that are candidates are then gathered up to so many times, a stage apart."""
    codes_per_walker: int = 4
    """Gathering ends sooner, once it has so many codes for each walker."""
    max_estimate_to_complete: int = 300
    """With an estimate up to this, CP-SAT is asked to complete the pool and prove it."""
    small_board_factor: int = 5
    """On a small board it is asked up to so many times that, as advice can search as many."""
    max_small_cells: int = 100
    """A small board has at most so many pairs of a position and a symbol."""
    max_unguided_to_complete: int = 100
    """Where some clue is outside the energy, it is also asked of a pool up to this size."""
    completion_budget_per_cell: float = 0.001
    """CP-SAT's budget for that is this much for each pair of a position and a symbol."""


@dataclass(frozen=True)
class EngineParams:
    """All the thresholds of the engines, and of the choice among them."""

    max_table_codes: int = MAX_LISTED
    """The table takes a space of up to so many codes, which is at most `MAX_LISTED`."""
    max_table_codes_for_witnesses: int = 1 << 18
    """The table filters all the secrets for each witness, so beyond this many CP-SAT finds them."""
    budget: float = 5.0
    """An engine has this budget, unless its question gives another."""
    table: TableEngineParams = TableEngineParams()
    cpsat: CpSatParams = CpSatParams()
    sampler: SamplerParams = SamplerParams()

    def fits_the_table(self, space: CodeSpace) -> bool:
        """Say whether the table engine takes the space. It takes any list of words."""
        return space.can_be_listed_within(self.max_table_codes)


DEFAULT_ENGINE_PARAMS = EngineParams()
