"""What the kinds of feedback that mark each position have in common."""

from abc import abstractmethod
from collections.abc import Iterable
from itertools import product

from nextprobe_solver.feedback.rule import FeedbackRule
from nextprobe_solver.feedback.value import Feedback


class MarkingRule(FeedbackRule):
    """A kind that gives each position a mark. Its packed feedback has a digit for each."""

    base: int
    """This is the number of different marks."""

    @abstractmethod
    def digits(self, feedback: Feedback) -> tuple[int, ...]:
        """Give each position's mark as a digit, or as UNKNOWN."""

    @abstractmethod
    def from_digits(self, digits: Iterable[int]) -> Feedback:
        """Undo `digits`."""

    def number(self, feedback: Feedback, length: int) -> int:
        number = 0
        for digit in self.digits(feedback):
            number = number * self.base + digit
        return number

    def every_feedback(self, length: int) -> Iterable[Feedback]:
        return map(self.from_digits, product(range(self.base), repeat=length))
