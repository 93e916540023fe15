"""Applies typical programs to a million rows from Python, beside C and beside pandas' `.str`.

C's figure is the time inside `lw_program_apply` and `lw_cells_column` on an Arrow string array,
with one `lw_cells` used again and again, as a C host would. All outputs must be equal.
"""

import random
import sys
import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
import polars as pl
import pyarrow as pa

import likewise
from likewise import _native, _table

ROWS = 1_000_000
DISTINCT = 50_000
EXAMPLES = 12

FIRST = ["Ada", "Alan", "Grace", "Emmy", "Srinivasa", "Sofia", "John", "Zoë"]
LAST = ["Lovelace", "Turing", "Hopper", "Noether", "Ramanujan", "Wu", "Kovalevskaya", "Gödel"]
DOMAINS = ["example.org", "mail.example.com", "example.net"]
chance = random.Random(1)


def _name() -> str:
    return f"{chance.choice(FIRST)} {chance.choice(LAST)}"


def _email() -> str:
    return f"{chance.choice(FIRST)}{chance.randrange(256)}@{chance.choice(DOMAINS)}"


def _phone() -> str:
    return f"{chance.randrange(200, 999)}-{chance.randrange(200, 999)}-{chance.randrange(9999):04}"


TASKS: dict[str, tuple[Callable[[], str], Callable[[Any], Any]]] = {
    "last word": (_name, lambda it: it.str.split(" ").str[-1]),
    "surname first": (_name, lambda it: it.str.replace(r"(.)\S* (.*)", r"\2, \1.", regex=True)),
    "domain": (_email, lambda it: it.str.replace(".*@", "", regex=True)),
    "phone": (_phone, lambda it: "(" + it.str[:3] + ") " + it.str[4:]),
    "capitals": (_name, lambda it: it.str.upper()),
}


def _best(jobs: dict[str, Callable[[], object]], passes: int) -> dict[str, float]:
    """Time the jobs in turns, so that a change in the machine's load falls on all."""
    rounds = [[timeit.timeit(job, number=1) for job in jobs.values()] for _ in range(passes)]
    return {name: 1000 * min(times) for name, *times in zip(jobs, *rounds, strict=True)}


def compare(task: str) -> None:
    """Print the milliseconds of each way to do one task."""
    make, expression = TASKS[task]
    rows = [make() for _ in range(DISTINCT)] * (ROWS // DISTINCT)
    arrow, polars = pa.array(rows), pl.Series(rows)
    strings, objects = pd.Series(rows, dtype="str"), pd.Series(rows, dtype=object)
    expected = pl.Series(expression(strings))
    program = likewise.Session(arrow[:DISTINCT], expected[:EXAMPLES]).fill().program
    columns = {"Arrow": arrow, "Polars": polars, "pandas": strings}
    if not all(pl.Series(program.apply(it)).equals(expected) for it in columns.values()):
        raise SystemExit(f"{task}: {program} is not the pandas expression")

    batch, cells = _table.Table(arrow).batch(), _native.call("lw_cells_new")

    def through_c() -> None:
        _native.call("lw_program_apply", program._handle, batch.struct, cells)
        _native.call("lw_cells_column", cells, _native.constant("LW_", "utf8"))

    ours = {name: partial(program.apply, column) for name, column in columns.items()}
    ours |= {f"{name} on one thread": partial(it, threads=1) for name, it in ours.items()}
    peers = {".str": strings, ".str on objects": objects}
    times = _best({"C": through_c, **ours}, passes=5)
    times |= _best({name: partial(expression, column) for name, column in peers.items()}, passes=3)
    print(f"{task}:", ", ".join(f"{name} {ms:.0f}" for name, ms in times.items()), flush=True)


if __name__ == "__main__":
    for chosen in sys.argv[1:] or TASKS:
        compare(chosen)
