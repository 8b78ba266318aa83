"""Settles a full set of rule fields into Rules: the defaults, and the checks that span fields."""

from nextprobe_solver.base.errors import InputError, within
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.base.values import read_number
from nextprobe_solver.feedback import DEFAULT_KIND
from nextprobe_solver.formats.rule_fields import RuleFields
from nextprobe_solver.model.rules import ProbeRule, Rules, Scoring
from nextprobe_solver.words import alphabets
from nextprobe_solver.words.word_lists import WordRules, prepare_words


def build_rules(fields: RuleFields, limits: Limits) -> tuple[Rules, tuple[str, ...]]:
    """The rules, and warnings about whatever in the fields has no effect."""
    length, size, alphabet = fields.get("length"), fields.get("alphabet_size"), None
    if size and "alphabet" in fields:
        alphabet = alphabets.resized(fields["alphabet"], size)
    distinct_secrets = fields.get("distinct_secret_symbols", False)
    distinct_probes = fields.get("distinct_probe_symbols", False)

    words = None
    warnings: tuple[str, ...] = ()
    if "words" in fields:
        with within("words"):
            if not fields["words"].secrets:
                raise InputError("missing; extra probes need a list of secrets to join", "secrets")
            asked = WordRules(length, alphabet, size, distinct_secrets, distinct_probes)
            words, alphabet, warnings = prepare_words(fields["words"], asked, limits)
        length = words.secrets.shape[1]
    if not length:
        raise InputError(f"missing; give the positions, 1 to {limits.max_length}", "length")
    if not alphabet:
        if not size:
            raise InputError(
                "missing; give an alphabet_size, an alphabet or words", "alphabet_size"
            )
        alphabet = alphabets.resized((), size)

    scoring, max_probes = fields.get("scoring"), fields.get("max_probes", 0)
    if scoring == Scoring(0, 0, 0):
        scoring = None
    if scoring and not max_probes:
        scoring = None
        warnings += ("Points count from the last probe, so with no max_probes nothing is scored.",)

    rules = Rules(
        length=length,
        alphabet=alphabet,
        feedback_kind=fields.get("feedback_kind", DEFAULT_KIND),
        distinct_secret_symbols=distinct_secrets,
        distinct_probe_symbols=distinct_probes,
        probe_rule=fields.get("probe_rule", ProbeRule.ANY),
        max_probes=max_probes,
        scoring=scoring,
        words=words,
    )
    _check(rules, limits)
    return rules, warnings


def _check(rules: Rules, limits: Limits) -> None:
    # A built-in game may be larger than this server's limits.
    with within("length"):
        read_number(rules.length, 1, limits.max_length)
    with within("alphabet_size"):
        read_number(rules.alphabet_size, 1, limits.max_alphabet_size)
    for flag in "distinct_secret_symbols", "distinct_probe_symbols":
        if getattr(rules, flag) and rules.length > rules.alphabet_size:
            raise InputError(
                f"a length of {rules.length} needs as many distinct symbols, but alphabet_size is "
                f"{rules.alphabet_size}; change either, or set this to false",
                flag,
            )
    if rules.probe_rule is ProbeRule.REUSE_HINTS and not rules.feedback_rule.gives_hints:
        raise InputError(
            f"reuse-hints needs marks, but feedback_kind is {rules.feedback_kind}; "
            "without marks the probe rule is any or consistent",
            "probe_rule",
        )
    if rules.pays_for_losses and not rules.feedback_rule.tells_in_place:
        raise InputError(
            f"it pays for symbols in place, which feedback_kind {rules.feedback_kind} does not "
            "tell; set it to 0, or choose another kind",
            "scoring.loss_points_per_in_place",
        )
