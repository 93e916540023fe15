import doctest
import pickle
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import likewise

NAMES = ["Ada Lovelace", "Alan Turing", "Grace Hopper", "Kurt Gödel"]
SURNAMES = ["Lovelace", "Turing", "Hopper", "Gödel"]
PLACES = ["Leuven, Belgium, 2009", "Corvallis, OR, USA, 2007", "Austin, TX, USA, 2011"]


def problem(examples):
    constraints = "".join(f'(constraint (= (f "{it}") "{out}"))' for it, out in examples.items())
    return f"""(set-logic SLIA)
    (synth-fun f ((x String)) String ((S String) (I Int))
      ((S String (x " " "!" (str.++ S S) (str.substr S I I) (str.replace S S S)))
       (I Int (0 1 (+ I I) (str.len S) (str.indexof S S I)))))
    {constraints} (check-synth)"""


UNSOLVABLE = problem({"ab cd": "7", "ef gh": "8"})


def test_the_manual_and_the_docstrings_run():
    manual = Path(__file__).parents[3] / "docs/python.md"
    flags = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
    for outcome in (
        doctest.testfile(str(manual), module_relative=False, optionflags=flags),
        doctest.testmod(likewise._session),
    ):
        assert outcome.attempted
        assert not outcome.failed


@pytest.mark.parametrize(
    "examples", [SURNAMES[:2], [None, "Turing", "", "Gödel"], {0: "Lovelace", 2: "Hopper"}]
)
def test_examples_come_in_any_form(examples):
    assert likewise.fill(NAMES, examples) == SURNAMES


def test_a_series_needs_no_columns_and_continues_in_a_later_batch():
    filled = likewise.Session([()] * 3, ["INV-0041", "INV-0042"]).fill()
    assert filled.values[2] == "INV-0043"
    assert filled.program.apply([()] * 2, start=10) == ["INV-0051", "INV-0052"]


def test_a_row_that_is_not_unicode_fails_alone():
    filled = likewise.Session([*NAMES, "Bad \ud800"], SURNAMES[:2]).fill()
    assert filled.values == [*SURNAMES, None]
    assert list(filled.doubts) == [4]


def test_an_unsure_fill_warns_and_an_answer_settles_it():
    with pytest.warns(likewise.UnsureWarning, match="first in row 1"):
        likewise.fill(PLACES, ["Belgium"])
    session = likewise.Session(PLACES, ["Belgium"])
    before = session.fill()
    assert before.confidences[0] == 1 > before.confidences[1]
    assert before.doubts[1].code
    assert {"OR", "USA"} <= {choice.value for choice in before.alternatives(1)}
    question = before.question
    assert question.inputs == (PLACES[question.row],)
    session.answer(question, next(it for it in question.choices if it.value == "USA"))
    assert session.fill().values == ["Belgium", "USA", "USA"]
    session.retract(question.row)
    assert session.fill().values == before.values


def test_a_prefix_narrows_the_fill():
    for prefix, last in [("U", "USA"), ("O", "TX")]:
        session = likewise.Session(PLACES, ["Belgium"])
        session.set_prefix(1, prefix)
        assert session.fill().values[2] == last


def test_a_slip_is_reported_and_kept_until_it_is_confirmed():
    names, typed = [*NAMES, "Emmy Noether"], ["Lovelace", "Turing", "Hoper", "Gödel"]
    with pytest.warns(likewise.UnsureWarning, match="row 2 looks mistyped"):
        assert likewise.fill(names, typed) == [*typed, "Noether"]
    session = likewise.Session(names, typed)
    [suspect] = session.fill().suspects
    assert (suspect.row, suspect.typed, suspect.expected) == (2, "Hoper", "Hopper")
    session.confirm(2)
    assert 2 not in [it.row for it in session.fill().suspects]


def test_proposals_are_reviewed_and_used():
    replies = ['=TEXTAFTER(TEXTBEFORE(A2,", ",-1),", ",-1)', "Sorry."]
    session = likewise.Session(PLACES, ["Belgium"], instruction="The country", proposals=replies)
    good, bad = session.review_proposals()
    assert (good.validity, good.fits, good.fault) == ("valid", (0,), None)
    assert bad.validity == "useless"
    assert session.fill().values == ["Belgium", "USA", "USA"]
    for prompt in session.proposal_prompt(), session.algorithms_prompt(4):
        assert "The country" in prompt
        assert "Austin" in prompt
    assert "Split at commas" in session.programs_prompt("Split at commas")


@pytest.mark.parametrize(("locale", "month"), [("en-US", "March"), ("en-GB", "April")])
def test_the_locale_breaks_ties(locale, month):
    filled = likewise.Session(["01/01/2020", "02/02/2021", "03/04/2022"], locale=locale)
    filled.set_example(0, "January")
    filled.set_example(1, "February")
    assert filled.fill().values[2] == month


def test_a_program_pickles_saves_and_is_shared_by_threads():
    program = likewise.Session(NAMES, SURNAMES[:2]).fill().program
    for copy in pickle.loads(pickle.dumps(program)), likewise.Program.load(program.save()):
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(copy.apply, [NAMES * 500] * 8)) == [SURNAMES * 500] * 8
    assert program.apply([]) == []


def test_a_program_is_a_formula_in_either_dialect():
    table = [("Ada", "King"), ("Alan", "Turing")]
    program = likewise.Session(table, ["A/King", "A/Turing"]).fill().program
    assert {"A2", "B2"} == set(re.findall(r"[A-Z]\d+", program.formula(table)))
    formula = program.formula(table, "libreoffice", references=["C5", "F5"])
    assert {"C5", "F5"} == set(re.findall(r"[A-Z]\d+", formula))
    assert "," not in formula


def test_a_program_finds_its_columns_by_name():
    table = {"id": ["7", "8"], "first": ["Ada", "Alan"], "last": ["King", "Turing"]}
    program = likewise.Session(table, ["King, Ada", "Turing, Alan"]).fill().program
    assert program.apply({"last": ["Wu"], "first": ["Li"]}) == ["Wu, Li"]
    with pytest.raises(KeyError, match="'last'"):
        program.apply({"surname": ["Wu"], "first": ["Li"], "id": ["9"]})


@pytest.mark.parametrize(
    ("table", "examples", "options", "error"),
    [
        (NAMES, [], {}, likewise.ExamplesError),
        (["a", "a", "b"], ["x", "y"], {}, likewise.ExamplesError),
        (NAMES, SURNAMES * 2, {}, ValueError),
        (NAMES, {4: "x"}, {}, IndexError),
        (NAMES, {-1: "x"}, {}, IndexError),
        (NAMES, "Lovelace", {}, KeyError),
        ("Ada Lovelace", ["Lovelace"], {}, TypeError),
        ([("a", "b"), ("c",)], ["a"], {}, ValueError),
        ({"a": ["x"], "b": ["y", "z"]}, ["x"], {}, ValueError),
        (NAMES, SURNAMES, {"polcy": "random"}, TypeError),
        (NAMES, SURNAMES, {"policy": "best"}, ValueError),
        (NAMES, SURNAMES, {"steps": -1}, ValueError),
        (NAMES, SURNAMES, {"language": "klingon"}, likewise.Error),
    ],
)
def test_bad_input_raises(table, examples, options, error):
    with pytest.raises(error):
        likewise.fill(table, examples, **options)


def test_an_error_keeps_its_code_across_processes():
    with pytest.raises(likewise.InvalidError) as caught:
        likewise.Program.load("(likewise")
    assert pickle.loads(pickle.dumps(caught.value)).message.code == caught.value.message.code != ""
    with pytest.raises(TypeError, match="only a Program"):
        pickle.dumps(likewise.Session(NAMES))


def test_a_space_eliminates_programs():
    space = likewise.Space([[4, 6, 0], [4, 9, 0], [4, 9, ZeroDivisionError()]], weights=[2, 1, 1])
    assert (space.best, space.hypotheses) == (0, 3)
    assert space.weights == pytest.approx([0.5, 0.25, 0.25], abs=0.01)
    space.set_example(1, 9)
    question = space.question
    assert (question.row, {it.value for it in question.choices}) == (2, {0, None})
    assert "Square it" in space.prompt(question, [2, 3, 0], "Square it")
    space.answer(question, next(it for it in question.choices if it.value is None))
    assert space.best == 2
    space.answer(question, 5)
    assert space.best is None


def test_sygus_is_solved():
    answer = likewise.solve(problem({"Ada King": "Ada!", "Grace Hopper": "Grace!"}))
    assert "(define-fun f ((x String)) String" in answer


def test_a_timeout_stops_a_search():
    assert likewise.solve(UNSOLVABLE, timeout=0.01).strip() == "fail"


def test_ctrl_c_stops_a_search():
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        with pytest.raises(KeyboardInterrupt):
            likewise.solve(UNSOLVABLE)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
