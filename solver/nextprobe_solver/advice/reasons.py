"""One sentence on why a probe is suggested."""

from nextprobe_solver.advice.parts import Parts
from nextprobe_solver.answers import Basis, Outlook, Strategy
from nextprobe_solver.game.errors import counted


def explain(
    strategy: Strategy, may_win: bool, parts: Parts, rival: Parts | None, outlook: Outlook | None
) -> str:
    """`rival` is how the best candidate would split them."""
    if may_win and parts.sizes.sum() == 1:
        return "Nothing else that is known fits the rows."
    opening = _opening(may_win)
    if outlook and rival is None:
        return f"{opening} {_split(parts)}: {_prospect(outlook)}."
    ours, theirs = _merit(strategy, parts)[0], ""
    if not may_win and rival and _merit(strategy, rival)[0] != ours:
        theirs = f", where {_merit(strategy, rival)[1]}"
    return f"{opening} {ours}{theirs}."


def explain_by_sample(may_win: bool, parts: Parts, are_candidates: bool) -> str:
    sample = counted(
        parts.sizes.sum(), "sampled candidate" if are_candidates else "nearly fitting code"
    )
    return f"{_opening(may_win)} tells {parts.entropy_bits:.2f} bits about {sample}."


def _opening(may_win: bool) -> str:
    return "It could be the secret, and it" if may_win else "It cannot be the secret, but it"


def _merit(strategy: Strategy, parts: Parts) -> tuple[str, str]:
    """What a probe does by the strategy's measure: said of it, and said of the best candidate."""
    match strategy:
        case Strategy.KNUTH:
            most = counted(parts.largest, "candidate")
            return f"leaves at most {most}", f"a candidate may leave {parts.largest:,}"
        case Strategy.MOST_PARTS:
            return _split(parts), f"the best candidate makes {len(parts.sizes):,}"
        case Strategy.EXPECTED_SIZE:
            size = f"{parts.expected_size:,.2f}"
            return f"leaves {size} candidates on average", f"the best candidate leaves {size}"
        case _:
            bits = f"{parts.entropy_bits:.3f}"
            return f"tells {bits} bits on average", f"the best candidate tells {bits}"


def _split(parts: Parts) -> str:
    if len(parts.sizes) == 1:
        return "secures points in case of a loss"
    if parts.largest == 1:
        return f"tells all {len(parts.sizes):,} candidates apart"
    return f"splits the candidates into {len(parts.sizes):,} parts"


def _prospect(outlook: Outlook) -> str:
    if outlook.basis is Basis.ESTIMATE:
        return f"the game should take about {outlook.expected_probes:.1f} probes from here"
    play = "best play" if outlook.basis is Basis.OPTIMAL else "the best play found, not proven,"
    if outlook.win_chance is None or outlook.win_chance == 1:
        return f"{play} then wins in {outlook.expected_probes:.2f} probes on average"
    points = "" if outlook.expected_score is None else f" and {outlook.expected_score:.2f} points"
    return f"{play} then has a {min(outlook.win_chance, 0.999):.1%} chance to win{points}"
