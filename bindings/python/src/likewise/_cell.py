"""Python's values as the engine's cells, and back."""

import json
import math
import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import IntEnum
from numbers import Integral, Real
from typing import Any

from . import _native as native
from ._libraries import is_instance, is_tabular, unbox_scalar

EPOCH = datetime(1899, 12, 30)
DAY = timedelta(days=1)
# From here on a double may round an integer, and the cell's text holds its digits.
LARGEST_EXACT = 2**53
# The most significant digits that the engine reads from a number's text. A longer one is text.
MAX_DIGITS = 28
_DAY_MICROSECONDS = 86_400_000_000


class Kind(IntEnum):
    """What a cell holds."""

    BLANK = native.constant("LW_KIND_", "blank")
    TEXT = native.constant("LW_KIND_", "text")
    NUMBER = native.constant("LW_KIND_", "number")
    DATE_TIME = native.constant("LW_KIND_", "date_time")
    DURATION = native.constant("LW_KIND_", "duration")
    BOOLEAN = native.constant("LW_KIND_", "boolean")
    ERROR = native.constant("LW_KIND_", "error")


@dataclass(frozen=True, slots=True)
class Cell:
    """A value together with how it is displayed, as in a spreadsheet."""

    text: str
    kind: Kind = Kind.TEXT
    number: float = 0.0
    """Dates and durations are in days, and day 0 is 30 December 1899."""

    @property
    def value(self) -> Any:
        """The plain Python value, or `None` if there is none."""
        match self.kind:
            case Kind.TEXT:
                return self.text
            case Kind.NUMBER:
                if abs(self.number) < LARGEST_EXACT:
                    return int(self.number) if _is_whole(self.number) else self.number
                exact = _read_digits(self)
                return self.number if exact is None or exact != int(exact) else int(exact)
            case Kind.BOOLEAN:
                return bool(self.number)
            case Kind.DURATION:
                return _span(self.number)
            case Kind.DATE_TIME:
                moment = EPOCH + _span(self.number)
                if ":" not in self.text and float(self.number).is_integer():
                    return moment.date()
                return moment.time() if 0 <= self.number < 1 else moment
        return None


_BLANK = Cell("", Kind.BLANK)


def _is_whole(number: float) -> bool:
    return float(number).is_integer() and abs(number) < LARGEST_EXACT


def _span(days: float) -> timedelta:
    # A whole number of milliseconds is preferred if it is within one unit in the last place of
    # `days`, which is 0.63 microseconds for today's dates. `_arrow` has the same rule.
    whole_days, fraction = divmod(days, 1)
    microseconds = fraction * _DAY_MICROSECONDS
    rounded = round(microseconds, -3)
    is_noise = abs(microseconds - rounded) <= math.ulp(days) * _DAY_MICROSECONDS
    return timedelta(whole_days, microseconds=round(rounded if is_noise else microseconds))


def _read_digits(cell: Cell) -> Decimal | None:
    """Return the number that the digits of `cell.text` spell, if it rounds to `cell.number`."""
    digits = re.sub(r"[^0-9]", "", cell.text)
    if not digits or not math.isfinite(cell.number):
        return None
    sign = "-" if cell.number < 0 else ""
    # The position of the decimal mark follows from the magnitude, whatever the locale.
    magnitude = Decimal(digits).adjusted() - Decimal(cell.number).adjusted()
    scales = [magnitude, magnitude + 1, magnitude - 1] if cell.number else [len(digits) - 1]
    candidates = (Decimal(f"{sign}{digits}e-{scale}") for scale in scales if scale >= 0)
    return next((number for number in candidates if float(number) == cell.number), None)


def read_decimal(cell: Cell) -> Decimal:
    """Return a number cell's value with the scale of its text, unless that text is rounded."""
    exact = _read_digits(cell)
    return Decimal(repr(cell.number)) if exact is None else exact


def cell_of(value: object) -> Cell:
    """Give the cell for a Python value. One of an unknown type is the text that it prints as."""
    if isinstance(value, str):
        return Cell(value) if value else _BLANK
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return _BLANK
    if type(unboxed := unbox_scalar(value)) is not type(value):
        return cell_of(unboxed)
    match value:
        case Cell():
            return value
        case bool():
            return Cell(str(value).upper(), Kind.BOOLEAN, float(value))
        case Integral() if abs(int(value)) >= LARGEST_EXACT:
            return _convert_decimal(Decimal(int(value)))
        case Decimal() if value.is_finite():
            return _convert_decimal(value)
        case Real() | Decimal():
            return _number(value)
        case datetime():
            local = value.replace(tzinfo=None)
            return Cell(local.isoformat(" "), Kind.DATE_TIME, _days(local))
        case date():
            return Cell(value.isoformat(), Kind.DATE_TIME, (value - EPOCH.date()).days)
        case time():
            clock = value.replace(tzinfo=None)
            return Cell(clock.isoformat(), Kind.DATE_TIME, _days(datetime.combine(EPOCH, clock)))
        case timedelta():
            return Cell(_hours(value), Kind.DURATION, value / DAY)
        case bytes():
            return Cell(value.decode(errors="surrogateescape"))
        case list() | tuple() | dict():
            return Cell(json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str))
        case BaseException():
            return Cell("", Kind.ERROR)
    if is_instance(value, "pandas", "Period"):
        return _convert_period(value)
    if is_tabular(value):
        raise TypeError(f"expected the value of one cell, not a {type(value).__name__}")
    return Cell(str(value))


def _convert_period(period: Any) -> Cell:
    start = period.start_time
    is_whole_days = period.end_time - start > DAY - timedelta(seconds=1)
    return cell_of(start.date() if is_whole_days else start)


def _convert_decimal(value: Decimal) -> Cell:
    text, number = f"{value:f}", float(value)
    is_exact = len(text.lstrip("-0.").replace(".", "")) <= MAX_DIGITS
    if is_exact or (value != int(value) and Decimal(repr(number)) == value):
        return Cell(text, Kind.NUMBER, number)
    return Cell(text)


def _number(value: Real | Decimal) -> Cell:
    number = float(value)
    if math.isnan(number):
        return _BLANK
    if math.isinf(number):
        return Cell("", Kind.ERROR)
    return Cell(str(int(number)) if _is_whole(number) else repr(number), Kind.NUMBER, number)


def _days(moment: datetime) -> float:
    # Rebuilt, because subtracting from a pandas timestamp overflows beyond 292 years.
    return (datetime.combine(moment.date(), moment.time()) - EPOCH) / DAY


def _hours(span: timedelta) -> str:
    hours, rest = divmod(abs(span), timedelta(hours=1))
    clock = (EPOCH + rest).time().isoformat()
    return f"{'-' if span < timedelta() else ''}{hours}{clock[2:]}"


def lend(value: object) -> Any:
    """Make the `lw_cell` for a Python value."""
    cell = cell_of(value)
    return native.struct("lw_cell", text=cell.text, kind=cell.kind, number=float(cell.number))


def copy(lent: Any) -> Cell:
    """Copy an `lw_cell`."""
    return Cell(native.string(lent.text), Kind(lent.kind), lent.number)
