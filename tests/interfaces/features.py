"""The features through Python, on `lists` or on `arrow`. See tests/src/benchmark/interfaces."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pyarrow as pa

from likewise import Program, Session

layout, folder, passes = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3])
tickets, owners, wanted, mistyped, [proposal] = (
    (folder / name).read_text(encoding="utf-8").splitlines()
    for name in ("tickets", "owners", "wanted", "mistyped", "proposal")
)
# Columns without names give the same descriptions as in the other languages.
table: Any = (
    pa.Table.from_arrays([pa.array(tickets), pa.array(owners)], ["", ""])
    if layout == "arrow"
    else list(zip(tickets, owners, strict=True))
)
program = Session(table, wanted[:3]).fill().program
saved = program.save()


def _answer() -> object:
    session = Session(table, wanted[:1])
    if question := session.fill().question:
        session.answer(question, wanted[question.row])
    return session.fill().values[-1]


FEATURES: dict[str, Callable[[], object]] = {
    "Fill": lambda: Session(table, wanted[:3]).fill().values[-1],
    "Doubts": lambda: len(Session(table, wanted[:1]).fill().doubts),
    "Question and answer": _answer,
    "Slip": lambda: Session(table, mistyped).fill().suspects[0].row,
    "Proposal": lambda: Session(table, wanted[:1], proposals=[proposal]).fill().values[-1],
    "Formula": lambda: program.formula(table),
    "Load and describe": lambda: Program.load(saved).description,
    "Save": lambda: program.save().count("\n"),
    "Load and apply": lambda: Program.load(saved).apply(table, threads=1)[-1],
    "Vote": lambda: Session(table, wanted[:6]).vote().votes,
    "Audit": lambda: Session(table, wanted[:3]).audit().tried,
}

for feature, work in FEATURES.items():
    times = []
    for _ in range(passes):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    print(feature, 1000 * min(times), result, sep="\t")
