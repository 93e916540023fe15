"""One column to fill, and what is known about it."""

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Literal

from . import _cell
from . import _native as native
from ._column import Outputs
from ._fill import Fill
from ._libraries import unbox_scalar
from ._messages import Message, UnsureWarning
from ._options import Options, language_for, limits_for
from ._questions import Answering, Choice, Question
from ._table import ColumnLike, Table, TableLike, column_of, normalize_column
from ._trust import Audit, EditKind, Grouping, Margins, Vote, audit_in, margins_in, vote_in

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Review:
    """What the engine made of one proposal."""

    validity: Literal["valid", "repaired", "useless"]
    program: str
    """As it was understood, with `?` for each hole."""
    fits: tuple[int, ...]
    """The rows whose examples it fits."""
    fault: Message | None


class Session(Answering):
    """A table with examples, answers and proposals. Rows are positions, counted from 0.

    `examples` is a partly filled column, which may end early; or the name of such a column in the
    table; or a mapping from rows to outputs. `instruction` says what is wanted, for prompts.
    """

    def __init__(
        self,
        table: TableLike,
        examples: ColumnLike | str | Mapping[int, object] = (),
        *,
        instruction: str = "",
        proposals: Iterable[str] = (),
        **options: "Unpack[Options]",
    ) -> None:
        self._table = Table(table)
        handle = native.call("lw_session_new", language_for(options))
        super().__init__(handle, "lw_session", self._table.length)
        native.call("lw_session_set_options", handle, limits_for(options))
        native.call("lw_session_set_instruction", handle, instruction)
        if isinstance(examples, str):
            native.call("lw_session_set_output_header", handle, examples)
            examples = self._table.pop(examples)
        names = native.array("lw_text", map(native.text, self._table.names))
        native.call("lw_session_set_headers", handle, names, len(names))
        self._batch = self._table.batch()
        self._has_rows = False
        # By row. They determine the Python type of the outputs, so a column of text is left out.
        self._examples: dict[int, object] = {}
        if isinstance(examples, Mapping):
            for row, output in examples.items():
                self.set_example(row, output)
        else:
            self._set_examples(examples)
        for reply in [proposals] if isinstance(proposals, str) else proposals:
            self.add_proposal(reply)

    def fill(self, *, timeout: float | None = None) -> Fill:
        """Learn, and fill every row. After `timeout` seconds, the best program so far is used."""
        cells = native.call("lw_cells_new")
        self._has_rows = True
        arguments = [self._handle, self._batch.struct]
        result = native.search("lw_session_fill", arguments, [cells], timeout)
        return Fill(result, Outputs(cells), self._table, self._batch, self._examples)

    def set_example(self, row: int, output: object) -> None:
        """Say what a row should give. Here `None` and `""` say that it should be blank."""
        cell = _cell.lend(output)
        native.call(
            "lw_session_set_example", self._handle, self._batch.struct, self._row(row), cell
        )
        self._examples[self._row(row)] = unbox_scalar(output)

    def _set_examples(self, examples: ColumnLike) -> None:
        outputs = self._table.align(normalize_column(examples))
        column = column_of(outputs)
        if len(column) > self._length:
            raise ValueError(f"there are {len(column)} examples for {self._length} rows")
        native.call("lw_session_set_examples", self._handle, self._batch.struct, column.struct)
        if rows := column.find_typed_rows():
            head = list(islice(outputs, rows[-1] + 1))
            self._examples.update({row: unbox_scalar(head[row]) for row in rows})

    def answer(self, question: Question, value: object) -> None:
        """Take a person's answer: one of the question's choices, or any value."""
        super().answer(question, value)
        output = value.value if isinstance(value, Choice) else unbox_scalar(value)
        self._examples[question.row] = output

    def retract(self, row: int) -> None:
        """Take back whatever was said about a row."""
        super().retract(row)
        self._examples.pop(row, None)

    def confirm(self, row: int) -> None:
        """Say that the example in a row is right, so that it is never taken for a slip."""
        native.call("lw_session_confirm_example", self._handle, self._row(row))

    def set_prefix(self, row: int, prefix: str) -> None:
        """Say how the cell that is being typed begins."""
        native.call(
            "lw_session_set_prefix", self._handle, self._batch.struct, self._row(row), prefix
        )
        self._examples.pop(row, None)

    def prompt(self, question: Question) -> str:
        """Give the text that puts a question to a language model."""
        return native.call_for_string("lw_session_prompt", self._handle, question._handle)

    def proposal_prompt(self, *, retry: bool = False) -> str:
        """Give the text that asks a model for a program. A retry shows how the others failed."""
        return self._request("retry" if retry else "program")

    def algorithms_prompt(self, count: int) -> str:
        """Give the text that asks a model for distinct algorithms in plain words."""
        return self._request("algorithms", count=count)

    def programs_prompt(self, algorithms: str) -> str:
        """Give the text that asks for a program for each algorithm in a model's reply."""
        return self._request("programs", algorithms=algorithms)

    def add_proposal(self, reply: str) -> None:
        """Take a model's raw reply as a hint. It is used only so far as it fits the examples."""
        native.call("lw_session_add_proposal", self._handle, reply)

    def review_proposals(self) -> list[Review]:
        """Report on each proposal, in the order they were added."""
        self._show_rows()
        record = native.search("lw_session_review_proposals", [self._handle], [], None)
        return [
            Review(
                native.constant_name("LW_PROPOSAL_", it.validity),
                native.string(it.program),
                tuple(it.fits[: it.fit_count]),
                native.optional_message(it.fault),
            )
            for it in record.reviews[: record.review_count]
        ]

    def vote(
        self,
        *,
        grouping: Grouping = "fixed",
        groups: int = 0,
        seed: int = 0,
        timeout: float | None = None,
    ) -> Vote:
        """Learn from `groups` parts of the examples, by default of about two each, and compare."""
        code = native.constant("LW_GROUPING_", grouping)
        options = native.struct("lw_vote_options", grouping=code, groups=groups, seed=seed)
        return vote_in(self._study("lw_session_vote", timeout, options))

    def margins(self, *, timeout: float | None = None) -> Margins:
        """Find the rules that would fill the column otherwise, and what holds each off."""
        return margins_in(self._study("lw_session_margins", timeout))

    def audit(
        self,
        *,
        edits: int = 0,
        only: Iterable[EditKind] = (),
        search: Literal["beam", "greedy", "exact"] = "beam",
        thorough: bool = False,
        timeout: float | None = None,
    ) -> Audit:
        """Look for the fewest edits to the examples that change the fill.

        `edits` is the most in a set (0 for the default), and `only` names the kinds to try.
        A `thorough` audit tries every set that the search makes, however long that takes.
        """
        options = native.struct(
            "lw_audit_options",
            max_edits=edits,
            kinds=sum({native.constant("LW_EDIT_", kind) for kind in only}),
            search=native.constant("LW_AUDIT_", search),
            steps=2**64 - 1 if thorough else 0,
        )
        return audit_in(self._study("lw_session_audit", timeout, options))

    def _study(self, call: str, timeout: float | None, *options: object) -> native.Owned:
        self._show_rows()
        record: native.Owned = native.search(
            call, [self._handle, self._batch.struct, *options], [], timeout
        )
        return record

    def _request(self, kind: str, **fields: object) -> str:
        self._show_rows()
        request = native.struct("lw_request", kind=native.constant("LW_REQUEST_", kind), **fields)
        return native.call_for_string("lw_session_proposal_prompt", self._handle, request)

    def _show_rows(self) -> None:
        """Sample the table for a call that comes before any fill."""
        if not self._has_rows:
            native.call("lw_session_add_rows", self._handle, self._batch.struct)
            self._has_rows = True


def fill(
    table: TableLike,
    examples: ColumnLike | str | Mapping[int, object],
    *,
    proposals: Iterable[str] = (),
    timeout: float | None = None,
    **options: "Unpack[Options]",
) -> ColumnLike:
    """Give the whole column that the examples begin, of the same library as the table.

    It takes what `Session` takes, and warns with `UnsureWarning` of unsure cells and of slips.

    >>> fill(["Ada Lovelace", "Alan Turing", "Grace Hopper"], ["Lovelace", "Turing"])
    ['Lovelace', 'Turing', 'Hopper']
    """
    filled = Session(table, examples, proposals=proposals, **options).fill(timeout=timeout)
    concerns = [f"the example in row {it.row} looks mistyped" for it in filled.suspects[:1]]
    if doubts := filled.doubts:
        concerns.append(f"unsure of {len(doubts)} of the cells, first in row {min(doubts)}")
    if concerns:
        advice = "Session(...).fill() has the details"
        warnings.warn("; ".join([*concerns, advice]), UnsureWarning, stacklevel=2)
    return filled.values
