"""Refuses rules that cannot work together, and names the fields that would mend them."""

from nextprobe_solver.base.errors import InputError, within
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.base.phrases import Phrase, named, phrased, setting
from nextprobe_solver.base.values import read_number
from nextprobe_solver.model.rules import ProbeRule, Rules

_LOSS_POINTS = "scoring.loss_points_per_in_place"
_WRONG_ROWS = "lies.max_wrong_rows"
_FALSE_MARKS = "lies.marks_per_row"


def check_sizes(rules: Rules, limits: Limits) -> None:
    # Built-in games are read under the default limits, so one may exceed this server's.
    with within("length"):
        read_number(rules.length, 1, limits.max_length)
    with within("alphabet_size"):
        read_number(rules.alphabet_size, 1, limits.max_alphabet_size)
    for flag in "distinct_secret_symbols", "distinct_probe_symbols":
        if getattr(rules, flag) and rules.length > rules.alphabet_size:
            problem = phrased(
                f"a length of {rules.length} needs as many distinct symbols, but ",
                named("alphabet_size"),
                f" is {rules.alphabet_size}; change either, or ",
                setting(flag, "false"),
            )
            raise InputError(problem, flag)


def check_combination(rules: Rules) -> None:
    if rules.probe_rule is ProbeRule.REUSE_HINTS and not rules.feedback_rule.gives_hints:
        cure = "; without them the probe rule is any or consistent"
        raise InputError(phrased("reuse-hints ", _needs_marks(rules), cure), "probe_rule")
    _check_lies(rules)
    _check_boards(rules)
    if rules.pays_for_losses and not rules.feedback_rule.tells_in_place:
        problem = phrased(
            "it pays for symbols in place, which ",
            named("feedback_kind"),
            f" {rules.feedback_kind} does not tell; ",
            setting(_LOSS_POINTS, 0),
            ", or choose another kind",
        )
        raise InputError(problem, _LOSS_POINTS)


def _check_lies(rules: Rules) -> None:
    if rules.lies and rules.probe_rule is not ProbeRule.ANY:
        lie = _FALSE_MARKS if rules.false_marks else _WRONG_ROWS
        problem = phrased(
            f"{rules.probe_rule} holds a probe to the rows, which ",
            named(lie),
            " allows to be wrong",
            _either(setting("probe_rule", ProbeRule.ANY), setting(lie, 0)),
        )
        raise InputError(problem, "probe_rule")
    if not rules.false_marks:
        return
    with within(_FALSE_MARKS):
        if rules.most_wrong_rows:
            problem = phrased(
                "it may not be set with ",
                named(_WRONG_ROWS),
                f", and in this game it is {rules.false_marks}",
                _either(setting(_FALSE_MARKS, 0), setting(_WRONG_ROWS, 0)),
            )
            raise InputError(problem)
        if not rules.liar:
            raise InputError(phrased("it ", _needs_marks(rules)))
        if rules.false_marks > rules.length:
            raise InputError(f"{rules.false_marks} is more than the length, {rules.length}")
        if rules.pays_for_losses:
            cure = _either(setting(_FALSE_MARKS, 0), setting(_LOSS_POINTS, 0))
            raise InputError(phrased("false marks leave ", named(_LOSS_POINTS), " unknown", cure))


def _check_boards(rules: Rules) -> None:
    marks = rules.feedback_description.marks
    if rules.boards > 1 and rules.length == 1 and any(each.text == "-" for each in marks):
        problem = phrased(
            "the mark - of ",
            named("custom_feedback"),
            " could be read two ways, as it also stands for a solved board; rename it",
        )
        raise InputError(problem, "boards")
    if rules.boards > 1 and rules.probe_rule is not ProbeRule.ANY:
        problem = phrased(
            "no probe can obey ",
            named("probe_rule"),
            f" {rules.probe_rule} on every board at once",
            _either(setting("boards", 1), setting("probe_rule", ProbeRule.ANY)),
        )
        raise InputError(problem, "boards")
    if rules.boards > 1 and rules.pays_for_losses:
        problem = phrased(
            named(_LOSS_POINTS),
            " pays for the count of one board",
            _either(setting("boards", 1), setting(_LOSS_POINTS, 0)),
        )
        raise InputError(problem, "boards")


def _needs_marks(rules: Rules) -> str:
    own = " as Wordle gives them" if rules.feedback_description.marks else ""
    return phrased(f"needs marks{own}, but ", named("feedback_kind"), f" is {rules.feedback_kind}")


def _either(first: Phrase, second: Phrase) -> str:
    """End a problem with its two cures."""
    return phrased("; ", first, ", or ", second)
