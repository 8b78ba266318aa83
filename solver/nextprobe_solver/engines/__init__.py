"""The engines that find candidates, and the choice among them.

Each is imported when it is first needed, so that a command which needs none starts sooner.
"""

from nextprobe_solver.base.errors import PreconditionError
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.engines.cpsat.engine import CpSatEngine
from nextprobe_solver.engines.params import DEFAULT_ENGINE_PARAMS, EngineParams
from nextprobe_solver.engines.protocol import CandidateEngine
from nextprobe_solver.model.answers import Engine
from nextprobe_solver.model.rules import Rules


def choose_engine(
    rules: Rules,
    stop: Stop,
    forced: Engine | None = None,
    budget: float | None = None,
    *,
    for_witnesses: bool = False,
    params: EngineParams = DEFAULT_ENGINE_PARAMS,
) -> CandidateEngine:
    """Give the table wherever it can list the secrets, and otherwise the sampler.

    `forced` is the user's choice. `for_witnesses` says that the caller will ask again and again for
    a few candidates.

    The answers of one engine share its budget. The table has a budget of its own.
    """
    space = rules.secret_space
    budget = params.budget if budget is None else budget
    if forced is Engine.CP_SAT:
        return CpSatEngine(rules, stop, budget, params.cpsat)
    if not params.fits_the_table(space):
        if forced is Engine.TABLE:
            raise PreconditionError(
                f"the table engine lists at most {params.max_table_codes:,} secrets, and this game "
                f"has {rules.secret_count:.3g}; leave the engine unset or choose CP-SAT",
                "engine",
            )
        from nextprobe_solver.engines.sampler.engine import SamplerEngine

        return SamplerEngine(rules, stop, budget, params)
    is_large = not space.can_be_listed_within(params.max_table_codes_for_witnesses)
    if forced is None and for_witnesses and is_large:
        return CpSatEngine(rules, stop, budget, params.cpsat)
    from nextprobe_solver.engines.table import TableEngine

    return TableEngine(rules, stop, params.table)
