"""Writes into the empty cells of a table, a block of rows at a time."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from com.sun.star.sheet.FillDateMode import FILL_DATE_DAY
from com.sun.star.sheet.FillDirection import TO_BOTTOM
from com.sun.star.sheet.FillMode import SIMPLE
from com.sun.star.table import CellRangeAddress

from likewise import Cell, Kind, Program

from .cells import day_zero, stored
from .table import Refusal, Table

UNSURE_COLOUR = 0xFFE699
# Calc records a block for Undo in about the time of this many cells.
_LEAST_BLOCK = 5


class Mismatch(Refusal):
    """Calc computed something other than the engine did."""


@contextmanager
def undo_step(document: Any, title: str) -> Iterator[None]:
    """Make the block's changes one step of Undo. A `Mismatch` takes them back."""
    history = document.UndoManager
    document.lockControllers()
    document.addActionLock()
    history.enterUndoContext(title)
    try:
        try:
            yield
        finally:
            history.leaveUndoContext()
    except Mismatch:
        history.undo()
        history.clearRedo()
        raise
    finally:
        document.removeActionLock()
        document.unlockControllers()


def write_values(table: Table, cells: Mapping[int, Cell]) -> None:
    """Write values. Text stays text, even if it looks like a formula or a number."""
    zero = day_zero(table.document)
    values = {row: stored(cell, zero) for row, cell in cells.items() if cell.text}
    # This comes first, so that undoing it also removes the format that Calc gives `007`.
    _format_like_examples(table, values)
    for rows, target in _blocks(table, values):
        if len(rows) > 1:
            # Calc 7.4 leaves the cells when it undoes `setDataArray`, but not when it undoes this.
            _fill_down(target)
            target.setDataArray([(values[row],) for row in rows])
        elif isinstance(value := values[rows[0]], str):
            target.setString(value)
        else:
            target.setValue(value)


def write_formulas(table: Table, cells: Mapping[int, Cell], program: Program) -> None:
    """Write the program as a formula, and check that Calc gets the engine's values from it."""
    typed = {row: it for row, it in cells.items() if it.kind not in (Kind.BLANK, Kind.TEXT)}
    cells = typed or cells
    first = min(cells)
    formula = program.formula(
        table.inputs,
        "libreoffice",
        references=[table.name(first, column) for column in table.input_columns],
        first_row=table.rows[0] + 1,
        localised=table.document.CharLocale.Language != "en",
    )
    tokens = None
    for rows, target in _blocks(table, cells):
        head = table.cell(rows[0]) if len(rows) > 1 else target
        if tokens is None:
            head.setFormula(formula)
            tokens = head.getTokens()
        else:
            head.setTokens(tokens)
        if len(rows) > 1:
            _fill_down(target)
    _format_like_examples(table, typed)
    zero, top = day_zero(table.document), table.rows[first]
    computed = _range(table, list(cells)).DataArray
    for row, cell in cells.items():
        if not _agree(computed[table.rows[row] - top][0], stored(cell, zero)):
            raise Mismatch(f"the formula gives another value in {table.name(row)}")


def mark(table: Table, unsure: Iterable[int], notes: Mapping[int, str]) -> None:
    """Colour the unsure cells, and add each note unless its cell has one already."""
    _set(table, unsure, "CellBackColor", UNSURE_COLOUR)
    for row, note in notes.items():
        if not (cell := table.cell(row)).Annotation.String:
            table.sheet.Annotations.insertNew(cell.CellAddress, note)


def _blocks(table: Table, rows: Iterable[int]) -> Iterator[tuple[list[int], Any]]:
    """Group rows that can be written at once, each group with its range.

    Writing a block drops its comments and spreads its first format, so each of those ends one.
    """
    formats = _range(table, [0, len(table.rows) - 1]).UniqueCellFormatRanges
    places = (it.Position for it in table.sheet.Annotations)
    commented = {it.Row for it in places if it.Column == table.column}
    edges = {it.StartRow for alike in formats for it in alike.RangeAddresses}
    for run in _runs(table, rows, edges | commented | {row + 1 for row in commented}):
        if len(run) >= _LEAST_BLOCK:
            yield run, _range(table, run)
        else:
            yield from (([row], table.cell(row)) for row in run)


def _fill_down(target: Any) -> None:
    target.fillSeries(TO_BOTTOM, SIMPLE, FILL_DATE_DAY, 0, 0)


def _runs(table: Table, rows: Iterable[int], edges: Collection[int] = ()) -> list[list[int]]:
    """Group rows that are neighbours in the sheet."""
    runs: list[list[int]] = []
    expected = None
    for row in rows:
        if table.rows[row] != expected or expected in edges:
            runs.append([])
        runs[-1].append(row)
        expected = table.rows[row] + 1
    return runs


def _range(table: Table, rows: list[int]) -> Any:
    top, bottom = table.rows[rows[0]], table.rows[rows[-1]]
    return table.sheet.getCellRangeByPosition(table.column, top, table.column, bottom)


def _set(table: Table, rows: Iterable[int], name: str, value: object) -> None:
    sheet, column = table.sheet.RangeAddress.Sheet, table.column
    spans = [(table.rows[run[0]], table.rows[run[-1]]) for run in _runs(table, rows)]
    if addresses := [CellRangeAddress(sheet, column, top, column, end) for top, end in spans]:
        ranges = table.document.createInstance("com.sun.star.sheet.SheetCellRanges")
        ranges.addRangeAddresses(addresses, False)
        ranges.setPropertyValue(name, value)


def _agree(computed: str | float | None, expected: str | float) -> bool:
    if isinstance(computed, float) and not isinstance(expected, str):
        return math.isclose(computed, expected, rel_tol=1e-12)
    return computed == expected


def _format_like_examples(table: Table, rows: Iterable[int]) -> None:
    _set(table, rows, "NumberFormat", table.cell(min(table.examples)).NumberFormat)
