"""The model that users get: the engine's own, with a name on every variable and constraint.

Names are given afterwards, to whatever a step has added, so the engine's models pay nothing.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from google.protobuf import text_format
from ortools.sat import cp_model_pb2
from ortools.sat.python.cp_model import IntVar

from nextprobe_solver.base.codes import Code, Codes
from nextprobe_solver.base.errors import PreconditionError, counted
from nextprobe_solver.base.stop import Stop, check_abandoned
from nextprobe_solver.engines.cpsat.model import SecretModel
from nextprobe_solver.model.clues import Clue
from nextprobe_solver.model.notebook import Notebook

_LEAST_BYTES = 20
"""A constraint and its name take at least this much, as a message holds them."""


class NamedModel(SecretModel):
    """The model of a notebook of one board. It is refused if it would pass `max_bytes`.

    `positions` has a variable for each position, whose value is the symbol there.
    """

    def __init__(
        self, notebook: Notebook, stop: Stop | None = None, max_bytes: float = math.inf
    ) -> None:
        self._notebook = notebook
        self._alphabet = notebook.rules.alphabet
        self._max_bytes = max_bytes
        self._rule_numbers: dict[Clue, int] = {
            each: number for number, each in enumerate(notebook.rules.secret_constraints, 1)
        }
        self.positions: list[IntVar] = []
        self._of_rows: list[int] = []
        super().__init__(notebook.rules.secret_space, (), stop)
        self.cp.name = notebook.game.name or "custom game"
        self._require_clues()
        if self.stop.is_set:
            raise PreconditionError("the deadline came before the model was whole; allow more time")

    def to_bytes(self) -> bytes:
        """Give the model as a serialized `CpModelProto`."""
        try:
            # OR-Tools serializes only to a file. Its text is many times slower to read back.
            with TemporaryDirectory() as folder:
                path = Path(folder, "model.pb")
                data = path.read_bytes() if self.cp.export_to_file(str(path)) else b""
        except OSError:
            data = b""
        if not data:
            message = text_format.Parse(str(self.cp.proto), cp_model_pb2.CpModelProto())
            data = message.SerializeToString()
        self._check_size(len(data))
        return data

    def drop_rows(self) -> None:
        """Stop requiring the rows. The secret still determines every variable of theirs."""
        for index in self._of_rows:
            constraint = self.cp.proto.constraints[index]
            constraint.copy_from(type(constraint)())

    # These name what the game's rules add.

    def require_one_symbol_per_position(self) -> None:
        for number, cells in enumerate(self.cells, 1):
            for name, cell in zip(self._alphabet, cells, strict=True):
                cell.with_name(f"p{number}={name}")
            with self._naming(f"p{number} holds one symbol"):
                self.cp.add_exactly_one(cells)
            with self._naming(f"the value of p{number}"):
                self.positions.append(self.cp.new_int_var(0, len(cells) - 1, f"p{number}"))
                self.cp.add_map_domain(self.positions[-1], cells)

    def require_distinct_symbols(self) -> None:
        with self._naming("distinct symbols"):
            super().require_distinct_symbols()

    def require_one_of(self, words: Codes) -> None:
        with self._naming("the word list"):
            super().require_one_of(words)

    def require(self, clue: Clue) -> None:
        """Require one of the game's constraints."""
        self._require_named(clue, f"rule {self._rule_numbers[clue]}", str(clue))

    # These name what the notebook adds.

    def _require_clues(self) -> None:
        notebook = self._notebook
        texts = [f"{notebook.game.text(probe)}={given}" for probe, given in notebook.rows]
        names = [(f"row {number}", text) for number, text in enumerate(texts, 1)]
        names += [(f"constraint {n}", each.text) for n, each in enumerate(notebook.constraints, 1)]
        for index, clue in enumerate(notebook.clues):
            if index < len(names):
                indices = self._require_named(clue, *names[index])
                self._of_rows += indices if index < len(notebook.rows) else ()
            elif notebook.possible_secrets and clue is notebook.possible_secrets:
                with self._naming("possible secrets"):
                    super().require_one_of(notebook.possible_secrets.codes)
            else:
                most = f"at most {counted(notebook.most_wrong, 'row')} may be wrong"
                self._of_rows += self._require_named(clue, "wrong rows", most)

    def _require_named(self, clue: Clue, name: str, text: str) -> range:
        """Require a clue, and give the indices of the constraints that do so.

        Only those quote its text. The others define its variables, and may be very many.
        """
        with self._naming(name):
            sums = list(self._linear(clue))
        first = len(self.cp.proto.constraints)
        with self._naming(f"{name}: {text}"):
            for total, allowed in sums:
                self.cp.add_linear_expression_in_domain(total, allowed)
        return range(first, len(self.cp.proto.constraints))

    def _require_trie(self, words: list[list[int]], prefix: Code) -> None:
        if len(words) > 1:
            self._check_growth()
        super()._require_trie(words, prefix)

    @cached_property
    def _copies(self) -> list[list[IntVar]]:
        first = len(self.cp.proto.variables)
        with self._naming("counts of symbols"):
            copies = super()._copies
            for index, (name, own) in enumerate(zip(self._alphabet, copies, strict=True), first):
                self.cp.proto.variables[index].name = f"count({name})"
                for earlier, has_copy in enumerate(own):
                    has_copy.with_name(f"count({name})>{earlier}")
        return copies

    @contextmanager
    def _naming(self, name: str) -> Iterator[None]:
        """Name all that the block adds, apart from what has a name by then."""
        variables = self.cp.proto.variables
        constraints = self.cp.proto.constraints
        first_variable = len(variables)
        first_constraint = len(constraints)
        yield
        self._check_growth()
        added = (variables[index] for index in range(first_variable, len(variables)))
        for number, variable in enumerate((each for each in added if not each.name), 1):
            variable.name = f"{name}, part {number}"
        for index in range(first_constraint, len(constraints)):
            constraints[index].name = constraints[index].name or name

    def _check_growth(self) -> None:
        check_abandoned()
        self._check_size(_LEAST_BYTES * len(self.cp.proto.constraints))

    def _check_size(self, size: int) -> None:
        if size > self._max_bytes:
            raise PreconditionError(
                f"its model is too large to send, as a message holds {self._max_bytes:,} bytes; "
                "give fewer words, rows or constraints, or raise the limit on a message",
                "notebook",
            )


def as_text(model: bytes) -> str:
    """Give a serialized `CpModelProto` in protobuf's text form, with its names unescaped."""
    message = cp_model_pb2.CpModelProto.FromString(model)
    return text_format.MessageToString(message, as_utf8=True, use_short_repeated_primitives=True)
