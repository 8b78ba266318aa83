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


def choose_engine(
    rules: Rules, stop: Stop, forced: Engine | None = None, budget: float | None = None
) -> CandidateEngine:
    """Give the table wherever it can list the secrets, and otherwise CP-SAT with the sampler.

    The answers of one engine share its budget. The table has a budget of its own.
    """
    budget = BUDGET if budget is None else budget
    if not rules.secret_space.can_be_listed:
        if forced is Engine.TABLE:
            raise PreconditionError(
                f"the table engine lists at most {MAX_LISTED:,} secrets, and this game has "
                f"{rules.secret_count:.3g}; leave the engine unset or choose CP-SAT",
                "engine",
            )
        from nextprobe_solver.engines.sampler.engine import SamplerEngine

        return SamplerEngine(rules, stop, budget)
    if forced is Engine.CP_SAT:
        return CpSatEngine(rules, stop, budget)
    from nextprobe_solver.engines.table import TableEngine

    return TableEngine(rules, stop)
