"""The keyword arguments that say how to learn."""

from typing import Any, Literal, TypedDict

from . import _native as native
from ._questions import Policy


class Options(TypedDict, total=False):
    """How a session learns. The defaults suit a fill that a person is waiting for."""

    language: str
    """`sheet` unless another is named."""
    locale: str
    """As in `de` or `en-GB`. It only breaks ties in reading dates and numbers."""
    date_order: Literal["month_first", "day_first", "year_first"]
    decimal: Literal["point", "comma"]
    pivot: int
    """The first of the hundred years that a two-digit year can mean."""
    steps: int
    """The most work in a run, in steps of about ten nanoseconds."""
    bytes: int
    programs: int
    seed: int
    strategy: Literal["auto", "beam", "genetic", "stepwise"]
    policy: Policy
    objective: Literal["slips", "zero_one", "bounded", "trimmed", "edit_distance"]
    misses: int


_CONVENTIONS = {"locale", "date_order", "decimal", "pivot"}
_NAMED = {"date_order", "decimal", "strategy", "policy", "objective"}


def _fields(options: Options) -> dict[str, object]:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unknown option {min(unknown)!r}")
    return {
        name: native.constant(f"LW_{name.upper()}_", str(value)) if name in _NAMED else value
        for name, value in options.items()
        if name != "language"
    }


def language_for(options: Options) -> Any:
    """Make the `lw_language`."""
    if (name := options.get("language", "sheet")) != "sheet":
        return native.call("lw_language_new", name)
    fields = {name: it for name, it in _fields(options).items() if name in _CONVENTIONS}
    epoch = native.constant("LW_EPOCH_", "1899")
    return native.call(
        "lw_language_new_sheet", native.struct("lw_conventions", epoch=epoch, **fields)
    )


def limits_for(options: Options) -> Any:
    """Make the `lw_options`."""
    fields = {name: it for name, it in _fields(options).items() if name not in _CONVENTIONS}
    return native.struct("lw_options", **fields)
