"""Columns as they cross the C ABI, and their conversion from and to lists."""

import ctypes
import re
from array import array
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate, pairwise, repeat
from typing import Any

from . import _native as native
from ._cell import Cell, Kind, cell_of, copy

_BYTES_A_ROW = {"offsets": 4, "wide_offsets": 8, "views": 16, "kinds": 1, "numbers": 8}


class Column:
    """An `lw_column`, with the storage that it points into."""

    def __init__(self, storage: object, **fields: object) -> None:
        self._storage = storage
        self.struct = native.struct("lw_column", **fields)

    def __len__(self) -> int:
        return int(self.struct.length)

    def find_typed_rows(self) -> list[int]:
        """Return the indices of the cells that are not blank, or none if the column is all text."""
        kinds = ctypes.string_at(self.struct.kinds, len(self)) if self.struct.kinds else b""
        return [match.start() for match in re.finditer(rb"[^\0]", kinds)]

    def part(self, start: int, end: int) -> "Column":
        """Lend some of the rows."""
        part = Column(self)
        part.struct = lent = type(self.struct).from_buffer_copy(self.struct)
        lent.length, lent.validity_offset = end - start, lent.validity_offset + start
        for field, size in _BYTES_A_ROW.items():
            if pointer := getattr(lent, field):
                address = (ctypes.cast(pointer, ctypes.c_void_p).value or 0) + size * start
                setattr(
                    lent,
                    field,
                    address if field == "views" else ctypes.cast(address, type(pointer)),
                )
        return part


def from_list(values: Sequence[Any]) -> Column:
    """Copy Python values into a column."""
    with suppress(TypeError, UnicodeEncodeError):
        return _packed(list(map(str.encode, values)))
    cells = list(map(cell_of, values))
    return _packed(
        [cell.text.encode(errors="surrogatepass") for cell in cells],
        kinds=array("B", [cell.kind for cell in cells]),
        numbers=array("d", [cell.number for cell in cells]),
    )


def _packed(texts: list[bytes], **arrays: "array[Any]") -> Column:
    arrays["wide_offsets"] = array("Q", accumulate(map(len, texts), initial=0))
    addresses = {field: it.buffer_info()[0] for field, it in arrays.items()}
    return Column(arrays, length=len(texts), buffer=native.text(b"".join(texts)), **addresses)


class Outputs:
    """A column that the engine has written, lent for as long as this object lives."""

    def __init__(self, cells: native.Owned) -> None:
        self.cells = cells
        self.struct = native.call("lw_cells_column", cells, native.constant("LW_", "utf8"))
        self.length: int = self.struct.length
        self.kinds = ctypes.string_at(self.struct.kinds, self.length)

    def cell(self, row: int) -> Cell:
        """Copy one cell."""
        return copy(native.call("lw_cells_get", self.cells, row))

    def to_list(self) -> list[Any]:
        """Copy the cells as Python values."""
        if self.struct.numbers:
            return [cell.value for cell in self.to_cells()]
        texts = self._texts()
        return texts if all(texts) else [text or None for text in texts]

    def to_cells(self) -> list[Cell]:
        """Copy the cells with their kinds and displayed text."""
        numbers = self.struct.numbers[: self.length] if self.struct.numbers else repeat(0.0)
        kinds = {kind.value: kind for kind in Kind}
        return list(map(Cell, self._texts(), map(kinds.__getitem__, self.kinds), numbers))

    def _texts(self) -> list[str]:
        if not self.length:
            return []
        data = self.struct.buffer.data[: self.struct.buffer.length]
        bounds = pairwise(self.struct.offsets[: self.length + 1])
        if data.isascii():
            text = data.decode()
            return [text[start:end] for start, end in bounds]
        return [data[start:end].decode() for start, end in bounds]
