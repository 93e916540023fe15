"""Finds the table that a selection means: its rows, inputs, header and examples."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from com.sun.star.sheet import CellFlags

import likewise
from likewise import Cell, Kind

from .cells import read_column, rows_in

_ROWS_OF_EVIDENCE = 100
_TOTAL = re.compile(r"=(SUM|SUBTOTAL|AVERAGE|COUNTA?|MIN|MAX)\(")


class Refusal(Exception):
    """Why nothing can be filled, in words for the user."""


@dataclass(frozen=True)
class Table:
    """The visible rows beside a column to fill. A `row` is a position in `rows`."""

    document: Any
    sheet: Any
    column: int
    input_columns: list[int]
    rows: list[int]
    """The sheet's index for each row."""
    inputs: list[tuple[Cell, ...]]
    typed: list[Cell | None]
    """What the column holds, or `None` where it is empty."""
    headers: tuple[str, ...] = ()

    @cached_property
    def empty(self) -> list[int]:
        """The rows to fill."""
        return [row for row, cell in enumerate(self.typed) if cell is None]

    @cached_property
    def examples(self) -> dict[int, Cell]:
        """The rows that show what is wanted."""
        return {row: cell for row, cell in enumerate(self.typed) if cell and cell.text}

    def cell(self, row: int, column: int | None = None) -> Any:
        """Give Calc's cell, in the column to fill unless another is named."""
        return self.sheet.getCellByPosition(
            self.column if column is None else column, self.rows[row]
        )

    def name(self, row: int, column: int | None = None) -> str:
        """Give a cell's name, such as `C5`."""
        return f"{self.cell(row, column).Columns.ElementNames[0]}{self.rows[row] + 1}"

    def session(self) -> likewise.Session:
        """Give the table to the engine."""
        named = dict(zip(self.headers, zip(*self.inputs, strict=True), strict=False))
        table = named if named and len(named) == len(self.input_columns) else self.inputs
        locale = self.document.CharLocale
        return likewise.Session(table, self.examples, locale=f"{locale.Language}-{locale.Country}")

    def below(self, header: int) -> "Table":
        """Take a row as the header, and leave out any title above it."""
        rest = slice(header + 1, None)
        names = tuple(cell.text for cell in self.inputs[header])
        rows, inputs, typed = self.rows[rest], self.inputs[rest], self.typed[rest]
        return replace(self, rows=rows, inputs=inputs, typed=typed, headers=names)


def read_table(document: Any) -> Table:
    """Read the block around the selected cell, or the selected rows of one column."""
    selection = document.CurrentSelection
    is_range = selection.supportsService("com.sun.star.sheet.SheetCellRange")
    if not is_range or selection.Columns.Count != 1:
        raise Refusal("select one cell, or some rows of one column")
    sheet, column = selection.Spreadsheet, selection.RangeAddress.StartColumn
    if document.isReadonly() or sheet.isProtected():
        raise Refusal("the sheet is protected or read-only")
    left, right, top, bottom = _bounds(selection)

    def span(index: int) -> Any:
        return sheet.getCellRangeByPosition(index, top, index, bottom)

    rows = sorted(rows_in(span(column).queryVisibleCells()))
    input_columns = [index for index in range(left, right + 1) if index != column]
    outputs, *inputs = (read_column(document, span(index)) for index in (column, *input_columns))
    empty = rows_in(span(column).queryEmptyCells())
    # A formula below the gaps is a total, not an example.
    formulas = rows_in(span(column).queryContentCells(CellFlags.FORMULA))
    last_gap = max(empty, default=bottom)
    rows = [row for row in rows if row not in formulas or row < last_gap]
    if len(rows) > 2 and _sums_up(sheet, input_columns, rows[-1]):
        rows.pop()
    table = Table(
        document,
        sheet,
        column,
        input_columns,
        rows,
        inputs=[tuple(cells[row - top] for cells in inputs) for row in rows],
        typed=[None if row in empty else outputs[row - top] for row in rows],
    )
    table = _without_header(table)
    if not table.examples:
        raise Refusal("first type an example or two in this column")
    if not table.empty:
        raise Refusal("this column has no empty cell beside the table")
    return table


def _bounds(selection: Any) -> tuple[int, int, int, int]:
    sheet, selected = selection.Spreadsheet, selection.RangeAddress
    cursor = sheet.createCursor()
    cursor.gotoEndOfUsedArea(False)
    top, bottom = selected.StartRow, selected.EndRow
    if bottom == sheet.Rows.Count - 1:
        bottom = max(top, cursor.RangeAddress.EndRow)
    cursor = sheet.createCursorByRange(selection.getCellRangeByPosition(0, 0, 0, bottom - top))
    cursor.collapseToCurrentRegion()
    region = cursor.RangeAddress
    if selected.StartRow == selected.EndRow:
        top, bottom = region.StartRow, region.EndRow
    return region.StartColumn, region.EndColumn, top, bottom


def _sums_up(sheet: Any, columns: list[int], row: int) -> bool:
    """Say whether a row has a formula that totals a column, where the row above has no such one."""

    def totals(column: int, row: int) -> bool:
        return bool(_TOTAL.match(sheet.getCellByPosition(column, row).Formula))

    return any(totals(column, row) and not totals(column, row - 1) for column in columns)


def _without_header(table: Table) -> Table:
    first = min(table.examples, default=0)
    for row in (first, 0):
        if _looks_like_header(table, row):
            return table.below(row)
    is_under_example = bool(table.rows) and table.rows[first] > 0 and _text_above(table, first)
    if len(table.examples) > 1 and not is_under_example and not _follows_the_rule(table, first):
        return table.below(first)
    return table


def _text_above(table: Table, row: int) -> bool:
    return bool(table.sheet.getCellByPosition(table.column, table.rows[row] - 1).String)


def _looks_like_header(table: Table, row: int) -> bool:
    """Say whether a row is all text, above a row that is less bold or has a typed value."""
    if row + 1 >= len(table.rows):
        return False
    upper, lower = ([*table.inputs[it], table.typed[it]] for it in (row, row + 1))
    texts = (Kind.TEXT, Kind.BLANK)
    if any(cell and cell.kind not in texts for cell in upper):
        return False
    column = (table.input_columns or [table.column])[0]
    if table.cell(row, column).CharWeight > table.cell(row + 1, column).CharWeight:
        return True
    return any(
        above and below and above.text and below.kind not in (*texts, Kind.ERROR)
        for above, below in zip(upper, lower, strict=True)
    )


def _follows_the_rule(table: Table, row: int) -> bool:
    """Say whether some program that fits the examples below gives this one too."""
    try:
        typed = [None] * (row + 1) + table.typed[row + 1 :]
        end = max(table.examples) + _ROWS_OF_EVIDENCE
        others = replace(table, inputs=table.inputs[:end], typed=typed[:end])
        allowed = others.session().fill().alternatives(row)
        return any(choice.cell.text == table.examples[row].text for choice in allowed)
    except likewise.Error:
        return False
