"""Checks whether a notebook can be right, and explains what is wrong if it cannot."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.phrases import joined, phrased
from nextprobe_solver.base.stop import Stop, StoppedError
from nextprobe_solver.engines.protocol import CandidateEngine, Feedbacks
from nextprobe_solver.feedback.faults import Fault, Marker, Variant
from nextprobe_solver.model.answers import (
    Check,
    Engine,
    Mismatch,
    NotebookState,
    Repair,
    Status,
    Verdict,
)
from nextprobe_solver.model.clues import row_clues
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.model.rules import Rules
from nextprobe_solver.questions import wording
from nextprobe_solver.questions.conflicts import (
    find_conflict,
    offer_to_go_on,
    repairs_of,
    would_fit_with_a_wrong_row,
)
from nextprobe_solver.questions.context import Context
from nextprobe_solver.questions.status import assess, whole_status

_MOST_SENTENCES = 3
"""A message has at most this many sentences on violated rules, and as many again on repairs."""
_EVERY_REPAIR = "every repair was found"
_UNCHECKED = Check(
    Status(NotebookState.UNDECIDED, "The deadline came before it was checked.", (), cut_short=True),
    Verdict.UNDECIDED,
)


def check_notebook(context: Context, notebook: Notebook, secret: Code | None) -> Check:
    """Check the notebook of one board, against `secret` if one is given."""
    pool, status = assess(context, notebook, explains=False)
    return Checker(context, notebook, pool, status, secret).run()


def check_boards(context: Context, notebook: Notebook) -> Check:
    """Check every board, and give the findings of the first one that is at fault, if any is."""
    boards = context.stop.until_set(notebook.boards, context.params.check.boards_after_stop)
    checks = [check_notebook(context, board, None) for board in boards]
    checks += [_UNCHECKED] * (len(notebook.boards) - len(checks))
    status = whole_status(notebook, [check.status for check in checks])
    for verdict in Verdict.INVALID, Verdict.UNDECIDED:
        if numbers := [n for n, check in enumerate(checks, 1) if check.verdict is verdict]:
            sentences = [phrased(f"Board {n}: ", checks[n - 1].status.message) for n in numbers]
            message = joined(" ", wording.first_few(sentences, _MOST_SENTENCES, "other board"))
            named = replace(status, message=message)
            return replace(checks[numbers[0] - 1], status=named, board=numbers[0])
    # A row after the whole game's win is in no board's notebook.
    if violations := list(wording.row_violations(notebook, Stop())):
        return Check(replace(status, message=violations[0]), Verdict.INVALID)
    uniques = {check.unique for check in checks}
    unique = False if False in uniques else None if None in uniques else True
    return Check(status, Verdict.VALID, unique=unique)


class Checker:
    """Runs one check. Each step returns its part of the answer, and adds to the message.

    If CP-SAT found the pool, it also answers every further question.
    """

    def __init__(
        self,
        context: Context,
        notebook: Notebook,
        pool: CandidatePool,
        status: Status,
        secret: Code | None,
    ) -> None:
        self._context = context
        self._params = context.params.check
        self._stop = context.stop
        self._notebook = notebook
        self._pool = pool
        self._status = status
        self._secret = secret
        self._sentences: list[str] = []
        self._unfinished: list[str] = []

    def run(self) -> Check:
        mismatches = self._find_mismatches()
        breaks_rules = self._breaks_rules()
        conflict: Sequence[int] = ()
        repairs: tuple[Repair, ...] = ()
        is_conflicting = self._is_conflicting()
        if is_conflicting:
            conflict = self._find_conflict()
            repairs = self._find_repairs(
                [row for row in conflict if row < len(self._notebook.rows)]
            )
        elif self._status.state is NotebookState.NOT_IN_WORD_LIST and self._secret is None:
            self._sentences.append("The guessed dictionary has no word that fits every row.")
            repairs = self._find_repairs(range(len(self._notebook.rows)), are_conflicting=False)
        notebook = self._notebook
        secret = self._secret
        is_refuted = secret is not None and not notebook.fits(secret)
        are_rows_wrong = is_conflicting if secret is None else bool(mismatches)
        faults = (
            self._find_faults()
            if are_rows_wrong and notebook.rows and notebook.has_plain_rows
            else ()
        )
        if is_conflicting and secret is None:
            is_complete = _EVERY_REPAIR not in self._unfinished
            would_fit = would_fit_with_a_wrong_row(notebook, repairs, is_complete)
            self._sentences += offer_to_go_on(self._context, notebook, would_fit)
        witness, unique = self._find_witness()
        if is_refuted or breaks_rules or is_conflicting:
            verdict = Verdict.INVALID
        elif breaks_rules is None or (
            self._status.state is NotebookState.UNDECIDED and self._secret is None
        ):
            verdict = Verdict.UNDECIDED
        else:
            verdict = Verdict.VALID
        rows, constraints = notebook.numbers_of(conflict)
        status = self._final_status(verdict, mismatches)
        return Check(
            status,
            verdict,
            witness,
            unique,
            rows,
            repairs,
            mismatches,
            faults,
            constraints,
            conflict_possible_secrets=notebook.has_list_among(conflict),
        )

    def _find_mismatches(self) -> tuple[Mismatch, ...]:
        """Find the rows that the given secret would not have given."""
        notebook = self._notebook
        secret = self._secret
        if secret is None:
            return ()
        wrong = tuple(
            Mismatch(number, notebook.rules.feedback(secret, row.probe))
            for number, row in enumerate(notebook.rows, 1)
            if not row_clues(notebook.rules, [row])[0].admits(secret)
        )
        if wrong:
            self._sentences.append(wording.mismatches(notebook, secret, wrong))
        return wrong

    def _breaks_rules(self) -> bool | None:
        """Say whether a row or the secret breaks a rule, or give None if a stop came first."""
        violations = list[str]()
        is_known = True
        try:
            violations += wording.row_violations(self._notebook, self._stop)
        except StoppedError:
            is_known = False
            self._unfinished.append("every row was held against the rules")
        if self._secret and (violation := wording.secret_violation(self._notebook, self._secret)):
            violations.insert(0, violation)
        self._sentences += wording.first_few(violations, _MOST_SENTENCES, "other objection")
        return bool(violations) if violations or is_known else None

    def _is_conflicting(self) -> bool:
        """Say whether it is proven that the rows leave no secret that the rules allow."""
        if self._notebook.rules.binding.words and self._pool.is_complete and not len(self._pool):
            return True
        return self._status.state is NotebookState.CONTRADICTORY

    def _find_conflict(self) -> Sequence[int]:
        """Find the indices of some clues that cannot all be right."""
        conflict = find_conflict(self._notebook, self._engine(self._notebook.rules.binding))
        self._sentences.append(wording.conflict(self._notebook, conflict.clues))
        if not conflict.is_minimal:
            self._unfinished.append("the conflict was shown to be minimal")
        return conflict.clues

    def _find_repairs(
        self, suspects: Sequence[int], are_conflicting: bool = True
    ) -> tuple[Repair, ...]:
        """Try to repair each suspect. A row that can be repaired alone is in every conflict."""
        engine = self._engine(self._notebook.rules)
        rows = self._notebook.rows
        tried = {
            row: repairs_of(self._notebook, row, engine, self._params.max_repair_feedbacks)
            for row in self._stop.until_set(suspects)
        }
        is_complete = sum(feedbacks.is_complete for feedbacks in tried.values()) == len(suspects)
        if not is_complete:
            self._unfinished.append(_EVERY_REPAIR)
        repairable = {row: feedbacks for row, feedbacks in tried.items() if feedbacks.found}
        if self._secret is None and repairable:
            self._describe_repairs(repairable, are_conflicting and len(suspects) == len(rows) > 1)
        elif self._secret is None and is_complete and suspects:
            self._sentences.append("No change to one row alone would leave a candidate.")
        return tuple(Repair(row + 1, feedbacks.found) for row, feedbacks in repairable.items())

    def _describe_repairs(self, repairable: dict[int, Feedbacks], do_all_conflict: bool) -> None:
        sentences = [
            wording.could_be(self._notebook, row, feedbacks)
            if do_all_conflict
            else wording.repair(row, feedbacks)
            for row, feedbacks in reversed(repairable.items())
        ]
        self._sentences += wording.first_few(sentences, _MOST_SENTENCES, "other repair")

    def _find_faults(self) -> tuple[Fault, ...]:
        """Find the known faults of an engine that would give every row."""
        faults = list[Fault]()
        rules = self._notebook.rules
        for fault, variants in rules.feedback_rule.variants_over(rules.alphabet_size).items():
            # Among so many markers one may fit by chance, so this fault is a last resort.
            if fault is Fault.MARKER_IS_A_SYMBOL and (faults or self._secret is None):
                continue
            answers = []
            for variant in variants:
                answers.append(self._explains(variant))
                if answers[-1]:
                    faults.append(fault)
                    break
            if None in answers and fault not in faults:
                self._unfinished.append(f"the fault {fault} was shown or ruled out")
        self._sentences += map(wording.suspicion, faults)
        return tuple(faults)

    def _explains(self, variant: Variant | Marker) -> bool | None:
        """Say whether the faulty variant gives every row, or give None if that stays unknown."""
        rules = self._notebook.rules
        rows = self._notebook.rows
        if self._secret is None:
            assert isinstance(variant, Variant)
            answers = (
                engine.explains(rows, variant, self._notebook.side_clues)
                for engine in self._engines_for_faults()
            )
            return next((answer for answer in answers if answer is not None), None)
        answer = rules.feedback_rule.faulty_feedback
        return all(answer(variant, self._secret, probe) == given for probe, given in rows)

    def _engines_for_faults(self) -> Iterator[CandidateEngine]:
        """Give the engines to ask in turn. CP-SAT is far quicker than a large table, as a rule."""
        rules = self._notebook.rules
        is_plain = not (rules.words or rules.secret_constraints or self._notebook.side_clues)
        is_large = is_plain and rules.secret_space.size >= self._params.large_table_codes
        if is_large and self._pool.engine is Engine.TABLE:
            yield self._context.engine(rules, Engine.CP_SAT, self._params.quick_variant_budget)
        # CP-SAT needs a new budget for each variant, while a table keeps what it has worked out.
        is_listed = self._pool.engine is Engine.TABLE
        yield self._table if is_listed else self._engine(rules, self._params.variant_budget)

    @cached_property
    def _table(self) -> CandidateEngine:
        return self._context.engine(self._notebook.rules, budget=self._params.variant_budget)

    def _find_witness(self) -> tuple[Code | None, bool | None]:
        """Give a candidate and whether it is the only one, with None for whatever is unknown."""
        notebook = self._notebook
        pool = self._pool
        likeliest = slice(2) if pool.weights is None else (-pool.weights).argsort(kind="stable")[:2]
        known: list[Code] = list(map(tuple, pool.codes[likeliest].tolist()))
        if self._secret and notebook.has_candidate(self._secret):
            known.insert(0, self._secret)
        if not known:
            return None, None
        if len(set(known)) > 1:
            return known[0], False
        if pool.is_complete or any(row.wins for row in notebook.rows):
            return known[0], True
        return known[0], self._is_unique()

    def _is_unique(self) -> bool | None:
        """Ask an engine whether there is only one candidate."""
        some = self._engine(self._notebook.rules).some(self._notebook.clues, 2)
        if len(some.codes) > 1 or some.is_complete:
            return len(some.codes) == 1
        self._unfinished.append("a second candidate was found or shown not to exist")
        return None

    def _engine(self, rules: Rules, budget: float | None = None) -> CandidateEngine:
        """Give a new engine, or the one table of a game so small that no budget can run out."""
        is_small = rules.secret_space.size <= self._context.params.max_uncached_codes
        if is_small and rules is self._notebook.rules and self._pool.engine is Engine.TABLE:
            return self._table
        forced = self._pool.engine if self._pool.engine is Engine.CP_SAT else None
        return self._context.engine(rules, forced, budget)

    def _final_status(self, verdict: Verdict, mismatches: Sequence[Mismatch]) -> Status:
        """Give the status with the check's message, and a warning for each unfinished step."""
        status = self._status
        sentences = self._sentences
        if verdict is Verdict.VALID and mismatches:
            sentences = [*sentences, "The rules allow so many wrong rows."]
        elif verdict is Verdict.VALID and self._secret:
            sentences = [f"Every row is right for {self._notebook.game.text(self._secret)}."]
            if status.state is not NotebookState.UNDECIDED:
                sentences.append(status.message)
        warnings = (f"{self._stop.cause} before {what}." for what in self._unfinished)
        return replace(
            status,
            message=joined(" ", sentences) or status.message,
            warnings=(*status.warnings, *warnings),
            cut_short=status.cut_short or (bool(self._unfinished) and self._stop.is_set),
        )
