"""The tables that callers have, as batches. Outputs go back in the caller's own kind of column."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, pairwise, repeat
from operator import itemgetter
from typing import Any, TypeAlias

from . import _native as native
from ._column import Column, Outputs, from_list
from ._libraries import (
    FRAMES,
    SERIES,
    find_library,
    is_instance,
    is_tabular,
    unbox_array,
    unbox_scalar,
)
from ._output_type import OutputType

TableLike: TypeAlias = Any
"""A column, a list of rows, a mapping of names to columns, or a pandas, Polars or Arrow table."""
ColumnLike: TypeAlias = Any
"""A list, or a pandas, Polars or Arrow column."""


def _read_stream(data: Any) -> Any:
    """Read an Arrow `RecordBatchReader` to its end. Other data is returned unchanged."""
    return data.read_all() if is_instance(data, "pyarrow", "RecordBatchReader") else data


def _listed(data: Any) -> Sequence[Any]:
    is_container = isinstance(data, Iterable) and not isinstance(data, str | bytes | set | Mapping)
    if not is_container or is_tabular(data):
        name = f"{type(data).__module__}.{type(data).__name__}".removeprefix("builtins.")
        raise TypeError(f"expected a list or a pandas, Polars or Arrow column or table, not {name}")
    if hasattr(data, "tolist"):
        return list(unbox_array(data))
    return data if isinstance(data, list | tuple) else list(data)


def normalize_column(data: ColumnLike) -> ColumnLike:
    """Return a series, an Arrow array or a sequence. A table must have exactly one column."""
    data = _read_stream(data)
    if find_library(data, SERIES):
        return data
    if not find_library(data, FRAMES) and not (
        is_instance(data, "numpy", "ndarray") and data.ndim > 1
    ):
        return _listed(data)
    columns = Table(data).columns
    if len(columns) != 1:
        raise TypeError(f"expected one column, not a {type(data).__name__} of {len(columns)}")
    return columns[0]


def column_of(data: ColumnLike) -> Column:
    """Lend or copy one column."""
    data = normalize_column(data)
    library = find_library(data, SERIES)
    if library is None:
        return from_list(data)
    from . import _arrow

    if library == "pandas":
        return _arrow.from_pandas(data)
    if library == "polars":
        # These have no standard Arrow type.
        if str(data.dtype) in ("Object", "Int128", "UInt128"):
            return from_list(data.to_list())
        data = data.to_arrow(compat_level=sys.modules["polars"].CompatLevel.newest())
    return _arrow.from_arrow(data)


class Batch:
    """An `lw_batch`, with the columns that it points into."""

    def __init__(self, length: int, columns: Iterable[Column], start: int = 0) -> None:
        self._columns = list(columns)
        if any(len(column) != length for column in self._columns):
            raise ValueError(f"the columns differ in length: {list(map(len, self._columns))}")
        self.struct = native.struct(
            "lw_batch",
            length=length,
            columns=native.array("lw_column", (column.struct for column in self._columns)),
            column_count=len(self._columns),
            first_position=start,
        )

    def split(self, count: int) -> list["Batch"]:
        """Lend the rows as so many batches of one length."""
        length, first = self.struct.length, self.struct.first_position
        return [
            Batch(end - start, (it.part(start, end) for it in self._columns), first + start)
            for start, end in pairwise(length * it // count for it in range(count + 1))
        ]


class Table:
    """A caller's table, taken apart into columns that are not yet converted."""

    def __init__(self, data: TableLike) -> None:
        data = _read_stream(data)
        self.library = find_library(data, FRAMES)
        self.is_named = self.library is not None or isinstance(data, Mapping)
        names: Iterable[object]
        columns: Iterable[ColumnLike]
        if self.library == "pandas":
            names, columns = data.columns, [column for _, column in data.items()]
        elif self.library == "polars":
            names, columns = data.columns, data.get_columns()
        elif self.library == "pyarrow":
            names, columns = data.column_names, data.columns
        elif isinstance(data, Mapping):
            names, columns = data.keys(), list(map(normalize_column, data.values()))
            data = columns[0] if columns else ()
            self.library = find_library(data, SERIES)
        elif library := find_library(data, SERIES):
            self.library, columns = library, [data]
            names = [name] if (name := getattr(data, "name", None)) else []
        else:
            data = _listed(data)
            names, columns = _columns_of_rows(data)
            self.is_named = bool(names)
        self.names = list(map(str, names))
        self.columns: list[ColumnLike] = list(columns)
        self.length = len(data)
        self._index = getattr(data, "index", None) if self.library == "pandas" else None

    def find(self, name: str) -> int:
        """Give the position of the one column with this name."""
        if self.names.count(name) != 1:
            raise KeyError(f"the table needs one column called {name!r}, and has {self.names}")
        return self.names.index(name)

    def pop(self, name: str) -> ColumnLike:
        """Take out the column with this name."""
        position = self.find(name)
        del self.names[position]
        return self.columns.pop(position)

    def align(self, column: ColumnLike) -> ColumnLike:
        """Match a pandas series to a pandas table by label, as pandas would."""
        if self._index is None or not is_instance(column, "pandas", "Series"):
            return column
        return column if column.index.equals(self._index) else column.reindex(self._index)

    def align_columns(self) -> list[ColumnLike]:
        """Return the columns, each matched to the table's rows."""
        return list(map(self.align, self.columns))

    def batch(self, start: int = 0) -> Batch:
        """Convert every column."""
        return Batch(self.length, map(column_of, self.align_columns()), start)

    def build_column(
        self,
        parts: Sequence[Outputs],
        name: str,
        output_type: OutputType,
        inputs: Sequence[Sequence[object]],
    ) -> ColumnLike:
        """Join the outputs as a column of the table's library. See `OutputType.convert_cell`."""
        if self.library and output_type.is_plain:
            from . import _arrow

            if (array := _arrow.to_arrow(parts)) is not None:
                return self._wrap_array(array, name)
        if output_type == OutputType():
            return self.wrap_values(list(chain.from_iterable(map(Outputs.to_list, parts))), name)
        cells = chain.from_iterable(map(Outputs.to_cells, parts))
        values = [output_type.convert_cell(cell, inputs, row) for row, cell in enumerate(cells)]
        return self.wrap_values(values, name)

    def wrap_values(self, values: list[Any], name: str) -> ColumnLike:
        """Return Python `values` as a column of the table's library."""
        if self.library is None:
            return values
        from . import _arrow

        return self._wrap_array(_arrow.build_array(values, self.library), name)

    def _wrap_array(self, array: Any, name: str) -> ColumnLike:
        from . import _arrow

        if self.library == "pandas":
            return _arrow.to_pandas(array, self._index, name or None)
        return sys.modules["polars"].Series(name, array) if self.library == "polars" else array


def _columns_of_rows(rows: Sequence[Any]) -> tuple[Sequence[object], Sequence[Sequence[Any]]]:
    if rows and isinstance(rows[0], Mapping):
        names = list({name: None for row in rows for name in row})
        return names, [[row.get(name) for row in rows] for name in names]
    if rows and is_instance(rows[0], "numpy", "ndarray"):
        rows = list(map(unbox_scalar, rows))
    if not rows or not isinstance(rows[0], list | tuple):
        return (), [rows]
    width = len(rows[0])
    if not all(map(isinstance, rows, repeat((list, tuple)))) or set(map(len, rows)) != {width}:
        fits = [isinstance(row, list | tuple) and len(row) == width for row in rows]
        raise ValueError(f"row {fits.index(False)} does not have the {width} cells of row 0")
    return (), [list(map(itemgetter(column), rows)) for column in range(width)]
