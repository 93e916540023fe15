"""SyGuS problems whose constraints are examples."""

from collections.abc import Iterable

from . import _native as native


def solve(problem: str, *, proposals: Iterable[str] = (), timeout: float | None = None) -> str:
    """Solve the text of a problem in SyGuS-IF 1 or 2, with a model's raw replies as hints.

    It gives what a solver prints: the `define-fun` between brackets, `infeasible` or `fail`.
    """
    parsed = native.call("lw_sygus_new", problem)
    session = native.call("lw_sygus_session", parsed)
    for reply in [proposals] if isinstance(proposals, str) else proposals:
        native.call("lw_session_add_proposal", session, reply)
    result = native.search("lw_session_learn", [session], [], timeout)
    return native.call_for_string("lw_sygus_answer", parsed, result)
