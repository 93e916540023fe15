"""The C ABI's calling convention: statuses raise, `out` is returned, handles free themselves."""

import ctypes
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

from ._header import Header
from ._messages import ERRORS, Error, Message

_FOLDER = Path(__file__).with_name("native")
_SUFFIX = {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")
_HEADER = Header((_FOLDER / "likewise.h").read_text(encoding="utf-8"))
_LIBRARY = ctypes.CDLL(str(_FOLDER / f"library{_SUFFIX}"))

# A poll callback in Python would wait for the GIL several times a millisecond. `strlen` serves as
# one without it: given a flag as its context, it returns 1 until the flag is cleared.
_POLL = ctypes.CDLL("msvcrt" if sys.platform == "win32" else None).strlen


class Owned:
    """A handle or record from the library. What it lends is valid only while it is referenced."""

    def __init__(self, pointer: Any) -> None:
        self._as_parameter_ = pointer
        self._free = _function(f"{pointer._type_.__name__}_free")

    def __del__(self) -> None:
        self._free(self._as_parameter_)

    def __getattr__(self, field: str) -> Any:
        return getattr(self._as_parameter_.contents, field)

    def __reduce__(self) -> NoReturn:
        raise TypeError("of Likewise's objects, only a Program can be pickled or copied")


@cache
def _function(name: str) -> Any:
    function = getattr(_LIBRARY, name)
    function.restype, parameters = _HEADER.signature(name)
    function.argtypes = list(parameters.values())
    function.out = parameters["out"]._type_ if "out" in parameters else None
    return function


def call(name: str, *arguments: object) -> Any:
    """Make a call that can fail, without its `out` and `error`. A `str` crosses as an `lw_text`."""
    function = _function(name)
    passed = [text(it) if isinstance(it, str) else it for it in arguments]
    out = None
    if function.out:
        is_struct = issubclass(function.out, ctypes.Structure)
        out = struct(function.out.__name__) if is_struct else function.out()
        passed.append(ctypes.byref(out))
    error = ctypes.POINTER(_HEADER.types["lw_message"])()
    if status := function(*passed, ctypes.byref(error)):
        kind = next((it for key, it in ERRORS.items() if _HEADER.constants[key] == status), Error)
        raise kind(message(Owned(error)) if error else Message(f"{name} failed with {status}"))
    if isinstance(out, ctypes._Pointer):
        return Owned(out) if out else None
    return out


def search(
    name: str, before: Iterable[object], after: Iterable[object], timeout: float | None
) -> Any:
    """Make a call with a poll between its arguments, and stop it at `timeout` or on Ctrl+C."""
    running = ctypes.create_string_buffer(b"\1")
    with ThreadPoolExecutor(1) as worker:
        try:
            outcome = worker.submit(call, name, *before, _POLL, running, *after)
            wait([outcome], timeout)
        finally:
            running.value = b""
    return outcome.result()


def version() -> str:
    """Give the version of the library."""
    return ctypes.string_at(_function("lw_version")()).decode()


def struct(name: str, /, **fields: object) -> Any:
    """Make a struct, with its size if it has one. A pointer may be given as an address."""
    declared = _HEADER.types[name]
    types = dict(declared._fields_)
    made = declared()
    if declared._fields_[0][0] == "size":
        made.size = ctypes.sizeof(declared)
    for field, value in fields.items():
        if isinstance(value, str):
            value = text(value)
        elif isinstance(value, int) and issubclass(types[field], ctypes._Pointer):
            value = ctypes.cast(value, types[field])
        elif isinstance(value, int) and value < 0:
            raise ValueError(f"{field} cannot be negative")
        setattr(made, field, value)
    return made


def array(name: str, items: Iterable[object]) -> Any:
    """Make a C array of the type called `name`."""
    listed = list(items)
    return (_HEADER.types[name] * len(listed))(*listed)


def constant(prefix: str, name: str) -> int:
    """Give the constant that a name such as `zero_one` stands for after `LW_OBJECTIVE_`."""
    names = _names(prefix)
    if name not in names:
        raise ValueError(f"{name!r} is not one of {', '.join(map(repr, names))}")
    return names[name]


def constant_name(prefix: str, value: int) -> Any:
    """Give the name that `constant` takes for a value."""
    return next(name for name, it in _names(prefix).items() if it == value)


@cache
def _names(prefix: str) -> dict[str, int]:
    constants = _HEADER.constants.items()
    return {key[len(prefix) :].lower(): it for key, it in constants if key.startswith(prefix)}


def text(content: str | bytes) -> Any:
    """Make an `lw_text` that keeps its bytes alive. The library judges whether they are Unicode."""
    data = content.encode(errors="surrogatepass") if isinstance(content, str) else content
    made = _HEADER.types["lw_text"](length=len(data))
    made.data = ctypes.create_string_buffer(data)
    return made


def string(lent: Any) -> str:
    """Copy an `lw_text`."""
    return ctypes.string_at(lent.data, lent.length).decode()


def call_for_string(name: str, *arguments: object) -> str:
    """Make a call that gives an `lw_string`."""
    owned = call(name, *arguments)
    return string(owned.text)


def message(lent: Any) -> Message:
    """Copy an `lw_message`."""
    arguments = tuple(message(it.contents) for it in lent.arguments[: lent.argument_count])
    return Message(string(lent.text), string(lent.code), string(lent.wording), arguments)


def optional_message(pointer: Any) -> Message | None:
    """Copy the `lw_message` at a pointer that may be null."""
    return message(pointer.contents) if pointer else None
