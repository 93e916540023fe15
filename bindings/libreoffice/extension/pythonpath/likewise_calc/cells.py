"""Calc's cells as the engine's."""

from datetime import date
from typing import Any

import uno
from com.sun.star.util import NumberFormat

from likewise import Cell, Kind

BLANK = Cell("", Kind.BLANK)
ERROR = Cell("", Kind.ERROR)


def day_zero(document: Any) -> int:
    """Give the engine's number for the day that the document numbers 0."""
    null = document.NullDate
    return (date(null.Year, null.Month, null.Day) - date(1899, 12, 30)).days


def read_column(document: Any, column: Any) -> list[Cell]:
    """Read a range of one column. Only a number costs a call of its own, for its displayed text."""
    values = [value for (value,) in column.DataArray]
    cells = [
        Cell(it) if it and isinstance(it, str) else BLANK if it == "" else ERROR for it in values
    ]
    if not any(isinstance(it, float) for it in values):
        return cells
    manager = uno.getComponentContext().ServiceManager
    formatter = manager.createInstance("com.sun.star.util.NumberFormatter")
    formatter.attachNumberFormatsSupplier(document)
    show, top = formatter.convertNumberToString, column.RangeAddress.StartRow
    for alike in column.UniqueCellFormatRanges:
        key = alike.NumberFormat
        kind, offset = _kind_and_offset(document, key)
        for row in rows_in(alike):
            if isinstance(value := values[row - top], float):
                cells[row - top] = Cell(show(key, value), kind, value + offset)
    return cells


def rows_in(ranges: Any) -> set[int]:
    """Give the sheet's rows that some ranges cover."""
    return {row for it in ranges.RangeAddresses for row in range(it.StartRow, it.EndRow + 1)}


def _kind_and_offset(document: Any, key: int) -> tuple[Kind, int]:
    shown = document.NumberFormats.getByKey(key)
    if shown.Type & NumberFormat.DATE:
        return Kind.DATE_TIME, day_zero(document)
    if shown.Type & NumberFormat.TIME:
        elapsed = any(code in shown.FormatString.upper() for code in ("[H", "[M", "[S"))
        return (Kind.DURATION if elapsed else Kind.DATE_TIME), 0
    return (Kind.BOOLEAN if shown.Type & NumberFormat.LOGICAL else Kind.NUMBER), 0


def stored(cell: Cell, zero: int) -> str | float:
    """Give what Calc keeps for a cell, in a document whose `day_zero` is `zero`."""
    if cell.kind in (Kind.BLANK, Kind.TEXT):
        return cell.text
    is_date = cell.kind == Kind.DATE_TIME and not 0 <= cell.number < 1
    return cell.number - zero if is_date else cell.number
