"""Fill by Example in Calc: reads the table around the selection, and fills its empty cells."""

from dataclasses import dataclass
from typing import Any

import likewise

from .table import Refusal, Table, read_table
from .writing import mark, undo_step, write_formulas, write_values

_SECONDS = 20
_MOST_NOTES = 100


@dataclass(frozen=True)
class Report:
    """What to tell the user."""

    text: str
    needs_attention: bool


def fill_selection(document: Any, *, with_formulas: bool) -> Report:
    """Fill the selected column in one undoable step, or change nothing and say why."""
    try:
        return _fill(document, with_formulas)
    except (Refusal, likewise.Error) as reason:
        return Report(f"Nothing was filled: {reason}.", needs_attention=True)


def _fill(document: Any, with_formulas: bool) -> Report:
    table = read_table(document)
    filled = table.session().fill(timeout=_SECONDS)
    outputs = filled.cells
    cells = {row: outputs[row] for row in table.empty if outputs[row].kind != likewise.Kind.ERROR}
    unsure = [row for row in table.empty if row in filled.doubts]
    with undo_step(document, "Fill by Example"):
        if with_formulas and cells:
            write_formulas(table, cells, filled.program)
        else:
            write_values(table, cells)
        mark(table, unsure, {row: _note(filled, row) for row in unsure[:_MOST_NOTES]})
    text = _summary(table, filled, sum(bool(it.text) for it in cells.values()), len(unsure))
    return Report(text, needs_attention=bool(unsure or filled.suspects))


def _note(filled: likewise.Fill, row: int) -> str:
    others = [it.cell.text for it in filled.alternatives(row) if it.cell != filled.cell(row)]
    offer = " It could be: " + "; ".join(others[:3]) if others else ""
    return f"Unsure: {filled.doubts[row]}.{offer}"


def _summary(table: Table, filled: likewise.Fill, written: int, unsure: int) -> str:
    span = f"{table.name(0)}:{table.name(len(table.rows) - 1)}"
    sentences = [f"Filled {written} of the cells in {span}: {filled.program.description}."]
    if table.headers:
        sentences.append("The row above them was taken as the header.")
    if unsure:
        sentences.append(f"{unsure} marked as unsure.")
    if unsure and filled.question:
        sentences.append(
            f"To settle it, undo, type {table.name(filled.question.row)} and fill again."
        )
    sentences += [
        f"{table.name(it.row)} looks mistyped; the others suggest “{it.expected or ''}”."
        for it in filled.suspects[:3]
    ]
    return " ".join(sentences)
