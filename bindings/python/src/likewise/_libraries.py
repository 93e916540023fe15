"""Recognizes the types of pandas, Polars, Arrow and NumPy, without importing any of them."""

import sys
from collections.abc import Iterable, Mapping
from typing import Any

FRAMES = {"pandas": ("DataFrame",), "polars": ("DataFrame",), "pyarrow": ("Table", "RecordBatch")}
SERIES = {
    "pandas": ("Series", "Index"),
    "polars": ("Series",),
    "pyarrow": ("Array", "ChunkedArray"),
}
_NUMPY_DATE_UNITS = ("Y", "M", "W", "D")


def is_instance(data: object, library: str, *class_names: str) -> bool:
    """Return whether `library` is imported and `data` is an instance of one of its classes."""
    module = sys.modules.get(library)
    return isinstance(data, tuple(getattr(module, name, ()) for name in class_names))


def find_library(data: object, class_names: Mapping[str, Iterable[str]]) -> str | None:
    """Return the key of `class_names` under which the class of `data` is listed."""
    return next((key for key, names in class_names.items() if is_instance(data, key, *names)), None)


def is_tabular(data: object) -> bool:
    """Return whether `data` is a data frame, a series or an Arrow stream, of any library."""
    # On the type, because the attribute of a lazy frame runs a query.
    names = ("columns", "__arrow_c_stream__", "__arrow_c_array__")
    return any(hasattr(type(data), name) for name in names)


def unbox_scalar(value: Any) -> Any:
    """Convert an Arrow or NumPy scalar to the standard library's type. Other values are unchanged.

    A NumPy date or duration that the standard library cannot represent gives an exception object.
    """
    match type(value).__module__.partition(".")[0]:
        case "pyarrow" if is_instance(value, "pyarrow", "Scalar"):
            return value.as_py()
        case "numpy" if value is sys.modules["numpy"].ma.masked:
            return None
        case "numpy" if is_instance(value, "numpy", "datetime64", "timedelta64"):
            return _unbox_numpy_time(value)
        case "numpy" if is_instance(value, "numpy", "generic", "ndarray"):
            return unbox_array(value)
    return value


def unbox_array(array: Any) -> Any:
    """Return `array.tolist()`, but with dates and durations where that gives counts of ticks."""
    dtype = getattr(array, "dtype", None)
    field_types = [field[0] for field in (getattr(dtype, "fields", None) or {}).values()]
    if not any(getattr(member, "kind", "") in ("M", "m") for member in [dtype, *field_types]):
        return array.tolist()
    is_record = is_instance(array, "numpy", "void")
    return list(map(unbox_scalar, array)) if array.ndim or is_record else unbox_scalar(array[()])


def _unbox_numpy_time(value: Any) -> object:
    unit, _ = sys.modules["numpy"].datetime_data(value.dtype)
    if unit not in _NUMPY_DATE_UNITS:
        value = value.astype(f"{value.dtype.kind}8[us]")
    unboxed = value.item()
    return OverflowError(f"{value!r} is out of range") if isinstance(unboxed, int) else unboxed
