"""A learned program, apart from the session that learned it."""

import os
import re
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

from . import _native as native
from ._column import Outputs
from ._messages import Message
from ._output_type import OutputType
from ._table import Batch, ColumnLike, Table, TableLike, column_of

# Fewer rows take no longer than starting a thread.
_LEAST_SHARE = 25_000
# The operator `position`, or `ROW()` in a formula. A match inside a constant is a safe refusal.
_POSITION_OPERATOR = re.compile(r"\bposition\b|\bROW\s*\(\s*\)", re.IGNORECASE)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Program:
    """A program that any number of threads can apply. It can be pickled."""

    expression: str
    """The program as an s-expression of its language."""
    description: Message | None
    """What it does, in plain words."""
    headers: tuple[str, ...]
    """The names of the columns that it was learned on, if they had any."""
    columns: tuple[int, ...]
    """The positions of the columns that it reads."""
    number_format: str
    """The spreadsheet format that shows a typed output as its text, or `""`."""

    def __init__(self, handle: native.Owned) -> None:
        self._handle = handle
        details = native.call("lw_program_details", handle)
        self.expression = native.string(details.expression)
        self.description = native.optional_message(details.description)
        self.headers = tuple(map(native.string, details.headers[: details.header_count]))
        self.columns = tuple(details.columns[: details.column_count])
        self.number_format = native.string(details.number_format)
        self._output_header = native.string(details.output_header)
        self._output_type = OutputType()

    @staticmethod
    def load(saved: str) -> "Program":
        """Read what `save` gave, from this or any other host. Nothing is run."""
        return Program(native.call("lw_program_load", None, saved))

    def save(self) -> str:
        """Give the program as readable text. It may hold text from the examples."""
        return native.call_for_string("lw_program_save", self._handle)

    def apply(
        self,
        table: TableLike,
        *,
        start: int = 0,
        threads: int | None = None,
        partition_info: object = None,
    ) -> ColumnLike:
        """Give a cell for each row: a missing one where the program does not apply.

        Columns are matched by name if both sides have names, and otherwise by position. `start` is
        the position of the first row in the whole table, which only a series depends on. A long
        table is shared among `threads`, by default one for each core.

        Dask's `map_partitions` passes `partition_info`. A series then raises `ValueError`, because
        every partition would have the same `start`.
        """
        if partition_info is not None and _POSITION_OPERATOR.search(self.expression):
            raise ValueError(
                "the program depends on the row's position, which map_partitions does not pass: "
                "call apply on each partition with its own start"
            )
        rows = Table(table)
        columns = self._match_columns(rows)
        batch = Batch(rows.length, map(column_of, columns), start)
        if threads is not None and threads < 1:
            raise ValueError("threads must be 1 or more")
        count = min(threads or _cores(), rows.length // _LEAST_SHARE)
        if count < 2:
            parts = [self._apply(batch)]
        else:
            with ThreadPoolExecutor(count - 1) as workers:
                first, *others = batch.split(count)
                later = workers.map(self._apply, others)
                parts = [self._apply(first), *later]
        inputs = self._output_type.select_inputs(columns)
        return rows.build_column(parts, self._output_header, self._output_type, inputs)

    def _apply(self, batch: Batch) -> Outputs:
        cells = native.call("lw_cells_new")
        native.call("lw_program_apply", self._handle, batch.struct, cells)
        return Outputs(cells)

    def formula(
        self,
        table: TableLike,
        dialect: Literal["excel", "libreoffice"] = "excel",
        *,
        references: Iterable[str] = (),
        first_row: int = 2,
        separator: Literal[",", ";"] | None = None,
        decimal_comma: bool = False,
        localised: bool = False,
    ) -> str:
        """Give a spreadsheet formula that agrees on `table`, or raise `UnsupportedError`.

        `references` name the inputs, as in `C5` or `[@Name]`. The default is columns A, B and so on
        in `first_row`. `localised` says that the spreadsheet's `TEXT` is not in English.
        """
        texts = native.array("lw_text", map(native.text, references))
        spreadsheet = native.struct(
            "lw_spreadsheet",
            dialect=native.constant("LW_DIALECT_", dialect),
            first_row=first_row,
            references=texts,
            reference_count=len(texts),
            separator=ord(separator) if separator else 0,
            decimal_comma=decimal_comma,
            is_localised=localised,
        )
        rows = Table(table)
        batch = Batch(rows.length, map(column_of, self._match_columns(rows)))
        return native.call_for_string("lw_program_formula", self._handle, spreadsheet, batch.struct)

    def _match_columns(self, rows: Table) -> list[ColumnLike]:
        if not (rows.is_named and self.headers) or tuple(rows.names) == self.headers:
            return rows.align_columns()
        # Which rows are blank depends on the columns that the program does not read, too.
        return [
            rows.align(rows.columns[rows.find(name)])
            if position in self.columns or name in rows.names
            else [""] * rows.length
            for position, name in enumerate(self.headers)
        ]

    def __reduce__(self) -> tuple[Callable[[str], "Program"], tuple[str], dict[str, OutputType]]:
        return Program.load, (self.save(),), {"_output_type": self._output_type}

    def __repr__(self) -> str:
        return f"<likewise.Program {self.expression}>"
