"""What the answer to one question may draw on: the solver's cache, books, limits and threads."""

from dataclasses import dataclass

from nextprobe_solver.advice.books.files import BookIndex
from nextprobe_solver.advice.budget import Budget, budget_for
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.engines import choose_engine
from nextprobe_solver.engines.protocol import CandidateEngine
from nextprobe_solver.engines.shortlist import ShortlistEngine
from nextprobe_solver.model.answers import Effort, Engine
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.rules import Rules
from nextprobe_solver.questions.cache import AnswerCache
from nextprobe_solver.questions.params import Params


@dataclass(frozen=True)
class Context:
    cache: AnswerCache
    books: BookIndex
    limits: Limits
    threads: int
    stop: Stop
    params: Params

    def budget_for(self, notebook: Notebook, effort: Effort) -> Budget:
        return budget_for(notebook, effort, self.limits, self.params.advice.budget)

    def engine(
        self,
        rules: Rules,
        forced: Engine | None = None,
        budget: float | None = None,
        *,
        for_witnesses: bool = False,
    ) -> CandidateEngine:
        """Choose an engine as `choose_engine` does, with this question's stop and thresholds.

        The choice waits for the clues, since possible secrets make any game a short list.
        """
        params = self.params.engines

        def choose(own: Rules) -> CandidateEngine:
            return choose_engine(
                own, self.stop, forced, budget, for_witnesses=for_witnesses, params=params
            )

        return ShortlistEngine(rules, choose)
