"""A filled column, and all that was learned on the way."""

import ctypes
import re
from array import array
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from functools import cached_property
from typing import Any, Literal

from . import _cell
from . import _native as native
from ._cell import Cell, Kind
from ._column import Outputs
from ._messages import Message
from ._output_type import infer_output_type
from ._program import Program
from ._questions import Choice, Question, checked_row, choices_in
from ._table import Batch, ColumnLike, Table
from ._zones import ZONE_DOUBT

# Two offsets are plausible for a row that has `ZONE_DOUBT`.
_ZONE_DOUBT_CONFIDENCE = 0.5


@dataclass(frozen=True)
class Suspect:
    """An example that looks mistyped. It is kept, and the column is filled from the others."""

    row: int
    typed: Any
    expected: Any
    message: Message


class Fill:
    """What `Session.fill` gives. It never changes. Rows are positions, counted from 0."""

    program: Program
    suspects: tuple[Suspect, ...]
    worth_offering: bool
    """Whether it is good enough to show a person who has not asked for it."""
    stop: Literal["finished", "steps", "bytes", "programs", "cancelled", "exhausted"]
    """Why the search ended. A timeout is `cancelled`."""

    def __init__(
        self,
        result: native.Owned,
        outputs: Outputs,
        table: Table,
        batch: Batch,
        examples: Mapping[int, object],
    ) -> None:
        self._result, self._outputs, self._table, self._batch = result, outputs, table, batch
        self.program = Program(native.call("lw_result_program", result))
        columns = table.align_columns()
        used_columns = {index: columns[index] for index in self.program.columns}
        self._examples = dict(examples)
        self._output_type = self.program._output_type = infer_output_type(examples, used_columns)
        self._inputs = self._output_type.select_inputs(columns)
        summary = native.call("lw_result_summary", result)
        self.stop = native.constant_name("LW_STOP_", summary.stop)
        self.worth_offering = summary.worth_offering
        self.suspects = tuple(
            Suspect(
                it.id,
                self._convert_cell(_cell.copy(it.typed), it.id),
                self._convert_cell(_cell.copy(it.expected), it.id),
                native.message(it.message.contents),
            )
            for it in summary.suspects[: summary.suspect_count]
        )

    @cached_property
    def values(self) -> ColumnLike:
        """The whole column, examples included, of the same library as the table."""
        name = self.program._output_header
        if self._output_type.zone_rule:
            return self._table.wrap_values(list(self._zoned_values), name)
        return self._table.build_column([self._outputs], name, self._output_type, self._inputs)

    @cached_property
    def cells(self) -> list[Cell]:
        """The whole column, with each cell's kind and displayed text."""
        return self._outputs.to_cells()

    @cached_property
    def doubts(self) -> dict[int, Message]:
        """The rows whose cells should be looked at, each with the reason."""
        marks = native.call("lw_cells_marks", self._outputs.cells)
        codes = ctypes.string_at(marks.doubts, marks.length)
        reasons = {it: native.message(native.call("lw_doubt_message", it)) for it in {*codes} - {0}}
        doubts = {it.start(): reasons[ord(it[0])] for it in re.finditer(rb"[^\0]", codes)}
        zone_doubts = dict.fromkeys(self._uncertain_zone_rows, ZONE_DOUBT)
        return dict(sorted((zone_doubts | doubts).items())) if zone_doubts else doubts

    @cached_property
    def confidences(self) -> Sequence[float]:
        """For each row, the chance that its cell is right."""
        marks = native.call("lw_cells_marks", self._outputs.cells)
        size = marks.length * ctypes.sizeof(ctypes.c_float)
        confidences = array("f", ctypes.string_at(marks.confidences, size))
        for row in self._uncertain_zone_rows:
            confidences[row] = min(confidences[row], _ZONE_DOUBT_CONFIDENCE)
        return confidences

    @cached_property
    def question(self) -> Question | None:
        """The question that would settle most, if any is worth asking."""
        handle = native.call("lw_result_question", self._result)
        return Question(handle, self._convert_cell) if handle else None

    def cell(self, row: int) -> Cell:
        """Give one output with its kind and its displayed text."""
        return self._outputs.cell(checked_row(row, self._table.length))

    def alternatives(self, row: int) -> tuple[Choice, ...]:
        """Give the outputs that the program and its rivals have on a row, the heaviest first."""
        position = checked_row(row, self._table.length)
        rows = self._batch.struct
        record = native.call("lw_result_alternatives", self._result, rows, position)
        return choices_in(record, self._convert_cell)

    def _convert_cell(self, cell: Cell, row: int) -> Any:
        return self._output_type.convert_cell(cell, self._inputs, row)

    @cached_property
    def _zoned_values(self) -> list[Any]:
        """The outputs, in which each example keeps its own zone."""
        return [
            self._examples[row]
            if isinstance(self._examples.get(row), datetime | time) and cell.kind == Kind.DATE_TIME
            else self._convert_cell(cell, row)
            for row, cell in enumerate(self.cells)
        ]

    @cached_property
    def _uncertain_zone_rows(self) -> list[int]:
        if not (rule := self._output_type.zone_rule):
            return []
        return [
            row
            for row, value in enumerate(self._zoned_values)
            if row not in self._examples
            and rule.is_uncertain(value, [column[row] for column in self._inputs])
        ]

    def __repr__(self) -> str:
        counts = f"{self._table.length} rows, {len(self.doubts)} unsure"
        return f"<likewise.Fill of {counts}: {self.program.description or self.program.expression}>"
