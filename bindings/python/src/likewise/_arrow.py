"""Columns from and to Arrow arrays, a buffer at a time. Only this module needs pyarrow."""

import ctypes
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

try:
    import pyarrow as pa
    import pyarrow.compute as pc
except ModuleNotFoundError as error:
    raise ImportError("pandas and Polars columns cross as Arrow: pip install pyarrow") from error

from . import _native as native
from ._cell import EPOCH, LARGEST_EXACT, Kind, cell_of
from ._column import Column, Outputs, from_list

_UNIX_DAY = (datetime(1970, 1, 1) - EPOCH).days
_DAY_MICROSECONDS = 86_400_000_000
_EXPONENT_BITS = 0x7FF << 52
_VALUE_KINDS = set(Kind) - {Kind.BLANK, Kind.ERROR}


def from_pandas(series: Any) -> Column:
    """Lend a pandas series. One that mixes types has no Arrow form, and is copied cell by cell."""
    if _has_mixed_objects(series):
        return from_list(series.tolist())
    try:
        values = pa.array(series, from_pandas=True)
    except (pa.ArrowException, OverflowError, UnicodeEncodeError):
        return from_list(series.tolist())
    return from_arrow(values)


def _has_mixed_objects(series: Any) -> bool:
    """Return whether Arrow might coerce the objects of `series` to the first one's type or zone."""
    objects = getattr(series.dtype, "categories", series)
    if objects.dtype != object:
        return False
    uniform_types = ({str}, {date}, {int}, {float}, {bool})
    return set(map(type, objects.to_numpy())) not in uniform_types and (
        set(map(type, objects.dropna().to_numpy())) not in uniform_types
    )


def from_arrow(values: Any) -> Column:
    """Lend an array. Text stays where it is, and typed values get the text that `cell_of` gives."""
    if isinstance(values, pa.ChunkedArray):
        if values.num_chunks > 1 and values.type == pa.string():
            values = values.cast(pa.large_string())
        values = values.chunk(0) if values.num_chunks == 1 else values.combine_chunks()
    of, types = values.type, pa.types
    if types.is_dictionary(of):
        entries = values.dictionary
        entries = entries.cast(pa.large_string()) if types.is_string_view(entries.type) else entries
        return from_arrow(entries.take(values.indices))
    if not len(values):
        return from_list([])
    if getattr(of, "extension_name", "") == "pandas.period":
        return from_list(values.to_pandas().tolist())
    if types.is_null(of):
        return _lend(values.cast(pa.string()))
    if types.is_string(of) or types.is_large_string(of) or types.is_string_view(of):
        return _lend(values)
    if types.is_boolean(of):
        return _lend(pc.if_else(values, "TRUE", "FALSE"), _kind(Kind.BOOLEAN), values)
    if types.is_integer(of):
        return _lend(values.cast(pa.string()), _kind(Kind.NUMBER), values)
    if types.is_float32(of) or types.is_float64(of):
        return _from_floats(values)
    if types.is_date(of):
        days = pc.add(values.cast(pa.date32()).cast(pa.int32()), _UNIX_DAY)
        return _lend(values.cast(pa.string()), _kind(Kind.DATE_TIME), days)
    if types.is_timestamp(of):
        return _from_timestamps(values)
    return from_list(values.to_pylist())


def _from_floats(values: Any) -> Column:
    texts = pc.if_else(pc.is_nan(values), None, values.cast(pa.string()))
    # Going by the text keeps a single-precision 0.1 from becoming 0.10000000149.
    numbers = values if values.type == pa.float64() else texts.cast(pa.float64())
    integers = numbers.cast(pa.int64(), safe=False).cast(pa.string())
    texts = pc.if_else(_is_whole(numbers), integers, texts)
    return _lend(texts, _either(pc.is_inf(values), Kind.ERROR, Kind.NUMBER), numbers)


def _from_timestamps(values: Any) -> Column:
    local = pc.local_timestamp(values).cast(pa.timestamp("us"), safe=False)
    texts = pc.replace_substring(local.cast(pa.string()), ".000000", "")
    microseconds = pc.add(local.cast(pa.int64()), _UNIX_DAY * _DAY_MICROSECONDS)
    days = pc.divide(_doubles(microseconds), float(_DAY_MICROSECONDS))
    return _lend(texts, _kind(Kind.DATE_TIME), days)


def _is_whole(numbers: Any) -> Any:
    small = pc.less(pc.abs(numbers), float(LARGEST_EXACT))
    return pc.and_(pc.equal(pc.floor(numbers), numbers), small)


def _kind(kind: Kind) -> Any:
    return pa.scalar(kind.value, pa.uint8())


def _either(test: Any, yes: Kind, no: Kind) -> Any:
    return pc.if_else(test, _kind(yes), _kind(no))


def _doubles(values: Any) -> Any:
    return values.cast(pa.float64(), safe=False)


def _first(values: Any) -> int:
    return int(values.buffers()[1].address + values.offset * values.type.byte_width)


def _span(buffer: Any) -> Any:
    return native.struct("lw_text", data=buffer.address, length=buffer.size)


def _lend(texts: Any, kinds: Any = None, numbers: Any = None) -> Column:
    validity, index, *data = texts.buffers()
    spans = [_span(buffer or pa.py_buffer(b"")) for buffer in data]
    fields: dict[str, object] = {"length": len(texts)}
    if texts.null_count:
        fields.update(validity=validity.address, validity_offset=texts.offset)
    if texts.type == pa.string_view():
        fields.update(views=index.address + 16 * texts.offset, view_buffer_count=len(spans))
        fields.update(view_buffers=native.array("lw_text", spans))
    elif texts.type == pa.large_string():
        fields.update(wide_offsets=index.address + 8 * texts.offset, buffer=spans[0])
    else:
        fields.update(offsets=index.address + 4 * texts.offset, buffer=spans[0])
    if kinds is not None:
        kinds = pc.if_else(texts.is_valid(), kinds, _kind(Kind.BLANK))
        numbers = pc.if_else(texts.is_valid(), _doubles(numbers), 0.0)
        fields.update(kinds=_first(kinds), numbers=_first(numbers))
    return Column((texts, kinds, numbers), **fields)


def to_arrow(parts: Sequence[Outputs]) -> Any:
    """Wrap the outputs as an array, with a chunk for each part if there are several.

    Text is not copied, and keeps the outputs alive. The result is `None` if the buffers do not
    determine the array: the kinds are mixed, or a number may have more digits than its double.
    """
    present = {kind: part for part in parts for kind in _VALUE_KINDS if kind in part.kinds}
    if present.keys() <= {Kind.TEXT}:
        return _joined(list(map(_texts, parts)))
    if len(present) > 1:
        return None
    [(kind, part)] = present.items()
    numbers = _joined(list(map(_numbers, parts)))
    if pc.max(pc.abs(numbers)).as_py() >= LARGEST_EXACT:
        return None
    return _from_doubles(numbers, part.cell(part.kinds.rindex(kind)).value)


def build_array(values: Sequence[Any], library: str) -> Any:
    """Build an array of Python `values` for `library`, without rounding or coercing any.

    Values that no Arrow type holds give an object series for pandas, and otherwise their text.
    """
    types = set(map(type, values)) - {type(None)}
    zones = {str(value.tzinfo) for value in values if isinstance(value, datetime | time)}
    if types == {int}:
        for integer_type in (pa.int64(), pa.uint64()):
            with suppress(OverflowError):
                return pa.array(values, integer_type)
    if types == {int, float} and all(
        abs(value) < LARGEST_EXACT for value in values if isinstance(value, int)
    ):
        return pa.array(values, pa.float64())
    is_uniform = len(types) == 1 and types != {int} and len(zones) <= 1
    has_zoned_times = time in types and zones != {"None"}
    if library == "pandas":
        import pandas as pd

        if is_uniform and types == {datetime}:
            return pa.array(values)
        return pd.Series(values, dtype=None if is_uniform else object)
    with suppress(pa.ArrowException):
        if types <= {int, float, Decimal} and types != {float}:
            return pa.array([None if value is None else Decimal(str(value)) for value in values])
        if types == {datetime} and "None" not in zones:
            # Polars has no zones of a fixed offset.
            has_offset = library == "polars" and any(zone.startswith("UTC") for zone in zones)
            keeps_zone = is_uniform and not has_offset
            return pa.array(values, None if keeps_zone else pa.timestamp("us", "UTC"))
        if is_uniform and not has_zoned_times:
            return pa.array(values)
    return pa.array(map(_format_value, values), pa.string())


def _format_value(value: object) -> str | None:
    return str(value) if getattr(value, "tzinfo", None) else cell_of(value).text or None


def _joined(chunks: list[Any]) -> Any:
    return chunks[0] if len(chunks) == 1 else pa.chunked_array(chunks)


def _wrap(outputs: Outputs, pointer: Any, size: int) -> Any:
    return pa.foreign_buffer(ctypes.cast(pointer, ctypes.c_void_p).value or 0, size, outputs)


def _validity(outputs: Outputs) -> Any:
    if Kind.BLANK not in outputs.kinds and Kind.ERROR not in outputs.kinds:
        return None
    kinds = pa.Array.from_buffers(pa.uint8(), outputs.length, [None, pa.py_buffer(outputs.kinds)])
    valid = pc.and_(pc.not_equal(kinds, _kind(Kind.BLANK)), pc.not_equal(kinds, _kind(Kind.ERROR)))
    return valid.buffers()[1]


def _texts(outputs: Outputs) -> Any:
    lent, length = outputs.struct, outputs.length
    if not lent.buffer.length:
        return pa.nulls(length, pa.string())
    if lent.buffer.length >= 2**31:
        raise OverflowError("a column of outputs holds at most 2 GiB of text; pass fewer rows")
    offsets = _wrap(outputs, lent.offsets, 4 * (length + 1))
    text = _wrap(outputs, lent.buffer.data, lent.buffer.length)
    return pa.Array.from_buffers(pa.string(), length, [_validity(outputs), offsets, text])


def _numbers(outputs: Outputs) -> Any:
    if not outputs.struct.numbers:
        return pa.nulls(outputs.length, pa.float64())
    buffers = [_validity(outputs), _wrap(outputs, outputs.struct.numbers, 8 * outputs.length)]
    return pa.Array.from_buffers(pa.float64(), outputs.length, buffers)


def _from_doubles(numbers: Any, sample: object) -> Any:
    """Convert to the type of `sample`, which is one of the cells as a Python value."""
    if isinstance(sample, bool):
        return numbers.cast(pa.bool_())
    if isinstance(sample, int | float):
        return numbers.cast(pa.int64()) if pc.all(_is_whole(numbers)).as_py() else numbers
    if type(sample) is date and pc.all(_is_whole(numbers)).as_py():
        return pc.subtract(numbers, _UNIX_DAY).cast(pa.int32()).cast(pa.date32())
    microseconds = _round_microseconds(numbers)
    if not isinstance(sample, date | time):
        return microseconds.cast(pa.duration("us"))
    if isinstance(sample, time) and pc.all(pc.equal(pc.floor(numbers), 0)).as_py():
        return microseconds.cast(pa.time64("us"))
    return pc.subtract(microseconds, _UNIX_DAY * _DAY_MICROSECONDS).cast(pa.timestamp("us"))


def _round_microseconds(days: Any) -> Any:
    """Convert `days` to integer microseconds, by the rule of `_cell._span`."""
    if isinstance(days, pa.ChunkedArray):
        return pa.chunked_array(map(_round_microseconds, days.chunks))
    whole_days = pc.floor(days)
    microseconds = pc.multiply(pc.subtract(days, whole_days), float(_DAY_MICROSECONDS))
    rounded = pc.round(microseconds, -3)
    power_of_two = pc.bit_wise_and(days.view(pa.int64()), _EXPONENT_BITS).view(pa.float64())
    tolerance = pc.multiply(power_of_two, _DAY_MICROSECONDS / 2**52)
    is_noise = pc.less_equal(pc.abs(pc.subtract(microseconds, rounded)), tolerance)
    fraction = pc.round(pc.if_else(is_noise, rounded, microseconds)).cast(pa.int64())
    return pc.add(pc.multiply_checked(whole_days.cast(pa.int64()), _DAY_MICROSECONDS), fraction)


def to_pandas(values: Any, index: Any, name: str | None) -> Any:
    """Give a series whose dtype has room for missing cells."""
    import pandas as pd

    dtypes = {
        pa.string(): pd.StringDtype("pyarrow"),
        pa.int64(): pd.Int64Dtype(),
        pa.uint64(): pd.UInt64Dtype(),
        pa.bool_(): pd.BooleanDtype(),
    }
    series = values
    if not isinstance(values, pd.Series):
        series = values.to_pandas(types_mapper=dtypes.get, date_as_object=False)
    series.index, series.name = series.index if index is None else index, name
    return series
