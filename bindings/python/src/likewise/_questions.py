"""Questions, and the answers that sessions and spaces both take."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from . import _cell
from . import _native as native
from ._cell import Cell
from ._messages import Message

Policy: TypeAlias = Literal["weighted", "maximin", "random"]
CellConverter: TypeAlias = Callable[[Cell, int], Any]
"""Returns the Python value of an output cell on a row."""


@dataclass(frozen=True)
class Choice:
    """An output that some of the programs give on a row."""

    cell: Cell
    weight: float
    """Their share of the weight, from 0 to 1."""
    description: Message | None
    """What the heaviest of them does, in plain words."""
    value: Any
    """The output as a Python value."""


def choices_in(
    record: native.Owned, convert_cell: CellConverter | None = None
) -> tuple[Choice, ...]:
    """Copy the choices of an `lw_choices`."""

    def copy_choice(choice: Any) -> Choice:
        cell = _cell.copy(choice.value)
        value = convert_cell(cell, record.id) if convert_cell else cell.value
        return Choice(cell, choice.weight, native.optional_message(choice.rule.description), value)

    return tuple(map(copy_choice, record.choices[: record.choice_count]))


def checked_row(row: int, length: int) -> int:
    """Give the position of a row that is in the table."""
    if not 0 <= operator.index(row) < length:
        raise IndexError(f"there is no row {row} among {length}")
    return operator.index(row)


class Question:
    """The row whose output would settle most."""

    row: int
    inputs: tuple[Any, ...]
    choices: tuple[Choice, ...]
    """The heaviest first. The right value may be missing."""

    def __init__(self, handle: native.Owned, convert_cell: CellConverter | None = None) -> None:
        self._handle = handle
        record = native.call("lw_question_choices", handle)
        self.row = record.id
        self.inputs = tuple(_cell.copy(it).value for it in record.inputs[: record.input_count])
        self.choices = choices_in(record, convert_cell)

    def __repr__(self) -> str:
        return f"<likewise.Question about row {self.row}: {[it.value for it in self.choices]}>"


class Answering:
    """Takes answers. A later answer for a row replaces an earlier one."""

    def __init__(self, handle: native.Owned, prefix: str, length: int) -> None:
        self._handle, self._prefix, self._length = handle, prefix, length

    def answer(self, question: Question, value: object) -> None:
        """Take a person's answer: one of the question's choices, or any value."""
        given = value.cell if isinstance(value, Choice) else value
        self._answer(question, "value", given)

    def answer_from_model(self, question: Question, reply: str) -> None:
        """Take a model's whole reply to `prompt`. `InvalidError` says that no choice is near it."""
        self._answer(question, "model", reply)

    def skip(self, question: Question) -> None:
        """Do not ask about this row again."""
        self._answer(question, "skip", None)

    def retract(self, row: int) -> None:
        """Take back whatever was said about a row."""
        native.call(f"{self._prefix}_retract", self._handle, self._row(row))

    def _answer(self, question: Question, kind: str, value: object) -> None:
        code = native.constant("LW_ANSWER_", kind)
        answer = native.struct("lw_answer", kind=code, value=_cell.lend(value))
        native.call(f"{self._prefix}_answer", self._handle, question._handle, answer)

    def _row(self, row: int) -> int:
        return checked_row(row, self._length)
