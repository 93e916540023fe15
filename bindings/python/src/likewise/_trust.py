"""How far a fill can be trusted: the vote, the margins and the audit."""

import ctypes
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from . import _cell
from . import _native as native
from ._messages import Message
from ._program import Program

Grouping: TypeAlias = Literal["fixed", "hidden", "leave_one_out", "subsets"]
EditKind: TypeAlias = Literal["output", "inputs", "deletion", "insertion"]

_NO_THRESHOLD = ctypes.c_size_t(-1).value


@dataclass(frozen=True)
class Ballot:
    """What one group of examples learned."""

    rows: tuple[int, ...]
    program: Program | None
    agrees: bool
    """Whether it gives the winning cell on every row to fill."""


@dataclass(frozen=True)
class Vote:
    """Whether separate groups of the examples lead to the same fill."""

    verdict: Literal["certified", "thin", "tied", "uncertified", "no_winner"]
    message: Message
    program: Program | None
    """The simplest that gives the winning cells. It need not agree with that of a fill."""
    radius: int
    """If up to this many examples get any other outputs, the vote gives the same cells."""
    votes: int
    runner_up: int
    ballots: tuple[Ballot, ...]


@dataclass(frozen=True)
class Change:
    """A cell that another program fills differently."""

    row: int
    before: Any
    after: Any


@dataclass(frozen=True)
class Edit:
    """A change to one example."""

    kind: EditKind
    row: int
    inputs: tuple[Any, ...]
    output: Any
    """The output after the edit, or the one that a deletion removes."""
    message: Message


@dataclass(frozen=True)
class Finding:
    """Edits that were seen to change the fill."""

    edits: tuple[Edit, ...]
    program: Program
    changed: int
    """How many cells change. `changes` has the first 64."""
    changes: tuple[Change, ...]
    message: Message


@dataclass(frozen=True)
class Rival:
    """A program that would fill some cell differently."""

    program: Program
    separating: tuple[int, ...]
    """The rows of the examples on which it and the winner disagree."""
    threshold: int | None
    """The fewest of those that, retyped as it has them, make it tie or win."""
    changed: int
    """How many cells it fills differently. `changes` has the first 64."""
    changes: tuple[Change, ...]


@dataclass(frozen=True)
class Margins:
    """The rules that come closest to the one in use."""

    rivals: tuple[Rival, ...]
    finding: Finding | None
    row_to_label: int | None
    """Where one more example would raise the margin most."""
    stop: str
    """Unless it is `finished`, some of the rest is missing."""


@dataclass(frozen=True)
class Audit:
    """The least that was found to change the fill."""

    finding: Finding | None
    message: Message
    pool: tuple[Edit, ...]
    tried: int
    cleared: int
    """Every set of up to this many edits from the pool was tried, and none changed the fill."""
    stop: str
    """It is `steps` if nothing was found and some sets were left untried."""


def vote_in(record: native.Owned) -> Vote:
    """Copy an `lw_vote`."""
    ballots = tuple(
        Ballot(tuple(it.ids[: it.id_count]), _optional_program(it.rule), it.agrees)
        for it in record.ballots[: record.ballot_count]
    )
    return Vote(
        native.constant_name("LW_VERDICT_", record.verdict),
        native.message(record.message.contents),
        _optional_program(record.winner),
        record.radius,
        record.votes,
        record.runner_up,
        ballots,
    )


def margins_in(record: native.Owned) -> Margins:
    """Copy an `lw_margins`."""
    rivals = tuple(
        Rival(
            _program(it.rule),
            tuple(it.separating[: it.separating_count]),
            None if it.threshold == _NO_THRESHOLD else it.threshold,
            it.changes.total,
            _changes(it.changes),
        )
        for it in record.rivals[: record.rival_count]
    )
    row = record.row_to_label if record.has_row_to_label else None
    stop = native.constant_name("LW_STOP_", record.stop)
    return Margins(rivals, _finding(record.finding), row, stop)


def audit_in(record: native.Owned) -> Audit:
    """Copy an `lw_audit`."""
    return Audit(
        _finding(record.finding),
        native.message(record.message.contents),
        tuple(map(_edit, record.pool[: record.pool_count])),
        record.tried,
        record.cleared,
        native.constant_name("LW_STOP_", record.stop),
    )


def _program(rule: Any) -> Program:
    return Program.load(native.string(rule.program))


def _optional_program(rule: Any) -> Program | None:
    return _program(rule) if rule.program.length else None


def _changes(lent: Any) -> tuple[Change, ...]:
    return tuple(
        Change(it.id, _cell.copy(it.before).value, _cell.copy(it.after).value)
        for it in lent.listed[: lent.listed_count]
    )


def _edit(lent: Any) -> Edit:
    return Edit(
        native.constant_name("LW_EDIT_", lent.kind),
        lent.id,
        tuple(_cell.copy(it).value for it in lent.inputs[: lent.input_count]),
        _cell.copy(lent.output).value,
        native.message(lent.message.contents),
    )


def _finding(pointer: Any) -> Finding | None:
    if not pointer:
        return None
    lent = pointer.contents
    return Finding(
        tuple(map(_edit, lent.edits[: lent.edit_count])),
        _program(lent.rule),
        lent.changes.total,
        _changes(lent.changes),
        native.message(lent.message.contents),
    )
