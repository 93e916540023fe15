"""Restores the parts of the examples' type that a cell does not carry."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from ._cell import LARGEST_EXACT, Cell, Kind, cell_of, read_decimal
from ._libraries import is_instance, unbox_scalar
from ._zones import ZoneRule, infer_zone_rule

_NUMERAL = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")


@dataclass(frozen=True)
class OutputType:
    """How output cells become Python values. The default gives `Cell.value`."""

    has_decimals: bool = False
    has_floats: bool = False
    """An example is a float that is not an exact integer, so long outputs are floats too."""
    has_long_numbers: bool = False
    """An example has more than `MAX_DIGITS` digits, so it crosses as text and so do the outputs."""
    period_frequency: Any = None
    zone_rule: ZoneRule | None = None

    @property
    def is_plain(self) -> bool:
        """Whether the outputs' buffers can be converted without a Python object for each cell."""
        return self == OutputType(has_floats=self.has_floats)

    def select_inputs(self, columns: Sequence[Iterable[object]]) -> list[list[object]]:
        """Copy the input `columns` that `convert_cell` needs."""
        indices = self.zone_rule.column_indices if self.zone_rule else ()
        return [list(map(unbox_scalar, columns[index])) for index in indices]

    def convert_cell(self, cell: Cell, inputs: Sequence[Sequence[object]], row: int) -> Any:
        """Return the value of the output `cell` on `row`. `inputs` is from `select_inputs`."""
        if cell.kind == Kind.NUMBER and self.has_decimals:
            return read_decimal(cell)
        if cell.kind == Kind.NUMBER and self.has_floats and abs(cell.number) >= LARGEST_EXACT:
            return cell.number
        if cell.kind == Kind.TEXT and self.has_long_numbers and _NUMERAL.fullmatch(cell.text):
            number = Decimal(cell.text)
            return number if self.has_decimals or "." in cell.text else int(number)
        if cell.kind == Kind.DATE_TIME and self.period_frequency is not None:
            import pandas as pd

            return pd.Period(cell.value, self.period_frequency)
        if cell.kind == Kind.DATE_TIME and self.zone_rule:
            return self.zone_rule.localize_output(cell.value, [column[row] for column in inputs])
        return cell.value


def infer_output_type(
    examples: Mapping[int, object], columns: Mapping[int, Iterable[object]]
) -> OutputType:
    """Infer the type from `examples`, by row, and the program's input `columns`, by index."""
    values = examples.values()
    numbers = [value for value in values if isinstance(value, int | Decimal)]
    floats = [value for value in values if isinstance(value, float)]
    frequencies = {
        getattr(value, "freq", None) for value in values if is_instance(value, "pandas", "Period")
    }
    return OutputType(
        has_decimals=any(isinstance(number, Decimal) for number in numbers),
        has_floats=any(abs(number) % 1 > 0 or abs(number) >= LARGEST_EXACT for number in floats),
        has_long_numbers=any(cell_of(number).kind == Kind.TEXT for number in numbers),
        period_frequency=frequencies.pop() if len(frequencies) == 1 else None,
        zone_rule=infer_zone_rule(examples, columns),
    )
