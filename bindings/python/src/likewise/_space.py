"""Choosing among programs that the caller runs."""

import ctypes
from collections.abc import Iterable

from . import _cell
from . import _native as native
from ._questions import Answering, Choice, Policy, Question, choices_in
from ._table import Batch, ColumnLike, Table, TableLike, column_of

_NO_PROGRAM = ctypes.c_size_t(-1).value


class Space(Answering):
    """Chooses among programs that the engine cannot run, by their outputs alone.

    `outputs` has a column for each program, with the exception wherever it raised one. Outputs are
    equal if their texts are, and all exceptions are equal. `weights` are priors, on any scale.
    """

    def __init__(
        self,
        outputs: Iterable[ColumnLike],
        *,
        weights: Iterable[float] = (),
        policy: Policy = "weighted",
        seed: int = 0,
    ) -> None:
        columns = list(map(column_of, outputs))
        length = len(columns[0]) if columns else 0
        batch, priors = Batch(length, columns), native.array("float", weights)
        handle = native.call("lw_space_new", batch.struct, priors, len(priors))
        native.call("lw_space_set_policy", handle, native.constant("LW_POLICY_", policy), seed)
        super().__init__(handle, "lw_space", length)

    @property
    def best(self) -> int | None:
        """The position of the likeliest program, or `None` if all are eliminated."""
        best: int = native.call("lw_space_standing", self._handle).best
        return None if best == _NO_PROGRAM else best

    @property
    def hypotheses(self) -> int:
        """How many different behaviours are left."""
        return int(native.call("lw_space_standing", self._handle).hypotheses)

    @property
    def weights(self) -> list[float]:
        """Each program's share of the weight: 0 if it is eliminated."""
        standing = native.call("lw_space_standing", self._handle)
        return list(standing.weights[: standing.program_count])

    @property
    def question(self) -> Question | None:
        """The question that would settle most, if any is worth asking."""
        handle = native.call("lw_space_question", self._handle)
        return Question(handle) if handle else None

    def set_example(self, row: int, output: object) -> None:
        """Eliminate the programs that give anything else on a row."""
        native.call("lw_space_set_example", self._handle, self._row(row), _cell.lend(output))

    def alternatives(self, row: int) -> tuple[Choice, ...]:
        """Give the outputs that the remaining programs have on a row, the heaviest first."""
        return choices_in(native.call("lw_space_alternatives", self._handle, self._row(row)))

    def prompt(self, question: Question, inputs: TableLike, instruction: str = "") -> str:
        """Give the text that puts a question to a model. `inputs` is what the programs ran on."""
        batch = Table(inputs).batch()
        arguments = (self._handle, question._handle, batch.struct, instruction)
        return native.call_for_string("lw_space_prompt", *arguments)
