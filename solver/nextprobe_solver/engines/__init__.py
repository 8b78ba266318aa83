"""The engines that find candidates, and the choice among them.

Each is imported when it is first needed, so that a command which needs none starts sooner.
"""

from nextprobe_solver.base.errors import PreconditionError
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.engines.cpsat.engine import CpSatEngine
from nextprobe_solver.engines.protocol import CandidateEngine
from nextprobe_solver.model.answers import Engine
from nextprobe_solver.model.rules import Rules
from nextprobe_solver.model.space import MAX_LISTED

BUDGET = 5.0
"""An engine may usually spend this many of CP-SAT's deterministic seconds."""

_MOST_FILTERED_OFTEN = 1 << 18
"""The table filters all the secrets for each witness, so beyond this many CP-SAT finds them."""


def choose_engine(
    rules: Rules,
    stop: Stop,
    forced: Engine | None = None,
    budget: float | None = None,
    *,
    for_witnesses: bool = False,
) -> CandidateEngine:
    """Give the table wherever it can list the secrets, and otherwise the sampler.

    `forced` is the user's choice. `for_witnesses` says that the caller will ask again and again for
    a few candidates.

    The answers of one engine share its budget. The table has a budget of its own.
    """
    space = rules.secret_space
    budget = BUDGET if budget is None else budget
    if not space.can_be_listed:
        if forced is Engine.TABLE:
            raise PreconditionError(
                f"the table engine lists at most {MAX_LISTED:,} secrets, and this game has "
                f"{rules.secret_count:.3g}; leave the engine unset or choose CP-SAT",
                "engine",
            )
        from nextprobe_solver.engines.sampler.engine import SamplerEngine

        return SamplerEngine(rules, stop, budget)
    is_large = space.words is None and space.size > _MOST_FILTERED_OFTEN
    if forced is Engine.CP_SAT or (forced is None and for_witnesses and is_large):
        return CpSatEngine(rules, stop, budget)
    from nextprobe_solver.engines.table import TableEngine

    return TableEngine(rules, stop)
