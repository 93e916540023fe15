"""Reads `likewise.h` into ctypes declarations.

The header ships beside the library, so no struct or signature is written a second time here, where
it could drift. cbindgen writes it, in the few regular forms that the patterns below match.
"""

import ctypes
import re
from typing import Any

_SCALARS = {
    "bool": ctypes.c_bool,
    "char": ctypes.c_char,
    "double": ctypes.c_double,
    "float": ctypes.c_float,
    "size_t": ctypes.c_size_t,
    "void": None,
    **{
        f"{sign}int{bits}_t": getattr(ctypes, f"c_{sign}int{bits}")
        for sign in ("", "u")
        for bits in (8, 16, 32, 64)
    },
}
_DECLARATION = re.compile(r"(?:const )?(?:struct )?(\w+) (.*?)(\w*)")


class Header:
    """The constants, types and calls that a header declares."""

    def __init__(self, source: str) -> None:
        code = re.sub(r"//.*", "", source)
        self.constants = {
            name: int(value) for name, value in re.findall(r"(LW_\w+) = (\d+),", code)
        }
        self.types: dict[str, Any] = dict(_SCALARS)
        for scalar, name in re.findall(r"typedef (\w+) (lw_\w+);", code):
            self.types[name] = self.types[scalar]
        for name in re.findall(r"typedef \w+ \(\*(lw_\w+)\)", code):
            self.types[name] = ctypes.c_void_p
        for name in re.findall(r"typedef struct (lw_\w+)", code):
            self.types[name] = type(name, (ctypes.Structure,), {})
        for name, fields in re.findall(r"typedef struct (lw_\w+) \{(.*?);\s*\}", code, re.DOTALL):
            self.types[name]._fields_ = [self._declared(field) for field in fields.split(";")]
        calls = re.findall(
            r"^(lw_status|void|const char) (\*?)(lw_\w+)\((.*?)\);", code, re.M | re.S
        )
        self._calls = {name: (f"{base} {star}", rest) for base, star, name, rest in calls}

    def signature(self, call: str) -> tuple[Any, dict[str, Any]]:
        """Give the type of a call's result, and those of its parameters by name."""
        result, parameters = self._calls[call]
        listed = [] if parameters == "void" else parameters.split(",")
        return self._declared(result + "result")[1], dict(map(self._declared, listed))

    def _declared(self, declaration: str) -> tuple[str, Any]:
        match = _DECLARATION.fullmatch(" ".join(declaration.split()))
        if not match:
            raise ImportError(f"cannot read the declaration {declaration!r} in likewise.h")
        base, stars, name = match.groups()
        declared = self.types[base]
        for _ in range(stars.count("*")):
            declared = ctypes.POINTER(declared)
        return name, declared
