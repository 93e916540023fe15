"""Likewise learns a program from a few examples, and fills a column with it.

`fill` is the whole job in one call. `Session` adds doubts, questions, slips and proposals, and
gives a `Program` to keep. `Space` chooses among programs that you run, and `solve` takes SyGuS.
"""

from . import _native
from ._cell import Cell, Kind
from ._fill import Fill, Suspect
from ._messages import (
    Error,
    ExamplesError,
    InvalidError,
    Message,
    NoProgramError,
    UnsupportedError,
    UnsureWarning,
)
from ._options import Options
from ._program import Program
from ._questions import Choice, Question
from ._session import Review, Session, fill
from ._space import Space
from ._sygus import solve
from ._trust import Audit, Ballot, Change, Edit, Finding, Margins, Rival, Vote

__version__ = _native.version()

__all__ = [
    "Audit",
    "Ballot",
    "Cell",
    "Change",
    "Choice",
    "Edit",
    "Error",
    "ExamplesError",
    "Fill",
    "Finding",
    "InvalidError",
    "Kind",
    "Margins",
    "Message",
    "NoProgramError",
    "Options",
    "Program",
    "Question",
    "Review",
    "Rival",
    "Session",
    "Space",
    "Suspect",
    "UnsupportedError",
    "UnsureWarning",
    "Vote",
    "fill",
    "solve",
]
