import gc
import sys
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal

import dask.dataframe as dd
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from dask.distributed import Client, LocalCluster

import likewise

NAMES = ["Ada Lovelace", "Alan Turing", None, "Li Wu", "Kurt Gödel", "Sofia Kovalevskaya"]
SURNAMES = ["Lovelace", "Turing", None, "Wu", "Gödel", "Kovalevskaya"]
PADDED = ["x y"] * 3 + NAMES


def listed(column):
    return column if isinstance(column, list) else pa.array(column).to_pylist()


@pytest.fixture(scope="module")
def surname():
    return likewise.Session({"name": NAMES}, SURNAMES[:2]).fill().program


@pytest.mark.parametrize(
    "column",
    [
        *(pa.array(PADDED, of)[3:] for of in (pa.string(), pa.large_string(), pa.string_view())),
        pa.chunked_array([NAMES[:1], [], NAMES[1:]], pa.string()),
        pa.chunked_array([NAMES[:1], NAMES[1:]], pa.string_view()),
        pa.array(NAMES).dictionary_encode(),
        *(pd.Series(PADDED, dtype=of)[3:] for of in (object, "string", "category")),
        *(pl.Series(PADDED, dtype=of)[3:] for of in (pl.String, pl.Categorical)),
    ],
)
def test_every_layout_of_text(column, surname):
    assert listed(likewise.fill(column, SURNAMES[:2])) == SURNAMES
    assert listed(surname.apply(column[:0])) == []
    assert listed(surname.apply(column[2:3])) == [None]


@pytest.mark.parametrize(
    ("make", "result"),
    [
        (dict, list),
        (lambda it: pd.DataFrame(it).to_dict("records"), list),
        (pd.DataFrame, pd.Series),
        (pl.DataFrame, pl.Series),
        (pa.table, pa.Array),
        (pa.record_batch, pa.Array),
    ],
)
def test_a_table_gives_a_column_of_its_own_library(make, result):
    table = {"first": ["Ada", "Alan", "Li"], "tag": ["A. King", "A. Turing", None]}
    table["last"] = ["King", "Turing", "Wu"]
    filled = likewise.Session(make(table), "tag").fill().values
    assert isinstance(filled, result)
    assert listed(filled) == ["A. King", "A. Turing", "L. Wu"]


def test_pandas_labels_are_kept_and_examples_are_aligned():
    names = pd.Series(NAMES, index=list("fedcba"))
    filled = likewise.fill(names, pd.Series({"b": "Gödel", "f": "Lovelace"}))
    assert list(filled.index) == list("fedcba")
    assert listed(filled) == SURNAMES


def test_a_pandas_column_may_mix_types():
    mixed = pd.Series(["a", 12, pd.NA, 2.5, float("nan")], dtype=object)
    assert listed(likewise.Session(mixed, ["<a>", "<12>"]).fill().values)[2:] == [
        None,
        "<2.5>",
        None,
    ]


@pytest.mark.parametrize("make", [list, pa.array, pl.Series])
@pytest.mark.parametrize(
    ("values", "texts"),
    [
        ([7, None, -(2**60) - 1], ["7", None, "-1152921504606846977"]),
        ([2.5, float("nan"), 15551234567.0, float("inf")], ["2.5", None, "15551234567", None]),
        ([True, None, False], ["TRUE", None, "FALSE"]),
        ([Decimal("1.50"), None], ["1.50", None]),
        ([date(1850, 3, 5), None], ["1850-03-05", None]),
        ([datetime(2021, 3, 5, 14, 30), None], ["2021-03-05 14:30:00", None]),
        ([datetime(2021, 3, 5, 0, 0, 0, 250000)], ["2021-03-05 00:00:00.250000"]),
        ([time(9, 5)], ["09:05:00"]),
        ([timedelta(hours=-26, minutes=-5)], ["-26:05:00"]),
    ],
)
def test_typed_inputs_have_one_text_in_every_library(make, values, texts):
    saved = '(likewise 1)(language sheet)(inputs 1)(output "")(blank-rows blank)(program x0)'
    assert listed(likewise.Program.load(saved).apply(make(values))) == texts


@pytest.mark.parametrize("make", [list, pa.array, pd.Series, pl.Series])
@pytest.mark.parametrize(
    ("inputs", "outputs"),
    [
        (["a 12", "b 7", None, "c 1300"], [12, 7, None, 1300]),
        (["a 12.5", "b 7.25", "c 0.125"], [12.5, 7.25, 0.125]),
        ([1, 200, 3, 400, 2, 500], [False, True, False, True, False, True]),
        (["90 min", "45 min", "200 min"], [timedelta(minutes=it) for it in (90, 45, 200)]),
        (
            ["5 March 2021 14:30", "17 May 2020 09:05", "9 June 1999 23:59"],
            [
                datetime(2021, 3, 5, 14, 30),
                datetime(2020, 5, 17, 9, 5),
                datetime(1999, 6, 9, 23, 59),
            ],
        ),
        (
            [datetime(2021, 3, 5, 14, 3), datetime(2020, 5, 7, 1, 2), datetime(2020, 5, 8, 11, 9)],
            [time(14, 3), time(1, 2), time(11, 9)],
        ),
    ],
)
def test_typed_examples_give_typed_cells(make, inputs, outputs):
    filled = listed(likewise.Session(make(inputs), make(outputs[:-1])).fill().values)
    assert list(map(repr, filled)) == list(map(repr, outputs))


@pytest.mark.parametrize("make", [list, pa.array, pl.Series])
def test_dates_are_read_by_value_and_written_as_dates(make):
    days = [date(2021, 3, 5), date(2020, 12, 27), date(1900, 2, 24)]
    later = [day + timedelta(days=7) for day in days]
    assert listed(likewise.Session(make(days), make(later[:2])).fill().values) == later


@pytest.mark.parametrize("make", [list, pa.array, pd.Series])
def test_a_time_zone_gives_its_own_clock(make):
    zone = timezone(timedelta(hours=9))
    moments = [datetime(2021, 3, day, 2, tzinfo=zone) for day in (15, 16, 19)]
    filled = likewise.Session(make(moments), ["Monday", "Tuesday"]).fill()
    assert listed(filled.values)[2] == "Friday"


def test_outputs_outlive_all_that_made_them():
    columns = [likewise.fill(make(NAMES * 500), SURNAMES[:2]) for make in (pa.array, pl.Series)]
    gc.collect()
    likewise.fill(pa.array(["x yyyyyyyy"] * 3000), ["yyyyyyyy"])
    assert list(map(listed, columns)) == [SURNAMES * 500] * 2


@pytest.mark.parametrize("make", [pa.array, pd.Series, pl.Series])
@pytest.mark.parametrize("values", [NAMES, [1, None], [1.5], [date(2021, 3, 5)]])
def test_no_python_call_is_made_for_a_cell(make, values, surname):
    def calls(column):
        events = []
        sys.setprofile(lambda *event: events.append(None))
        surname.apply(column)
        sys.setprofile(None)
        return len(events)

    column = make(values * 20_000)
    surname.apply(column)
    assert calls(column) < 5_000


def test_a_program_runs_on_a_dask_cluster(surname):
    frame = dd.from_pandas(pd.DataFrame({"name": NAMES * 1000}), npartitions=5)
    settings = {"n_workers": 2, "processes": True, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**settings) as cluster, Client(cluster):
        filled = frame.map_partitions(surname.apply, meta=(None, "string")).compute()
    assert listed(filled) == SURNAMES * 1000


@pytest.mark.parametrize("of", [pa.string(), pa.large_string(), pa.string_view(), list, pl.Series])
def test_threads_give_the_same_cells(of, surname):
    names = (["x y", *NAMES] * 12_000)[1:]
    column = of(names) if callable(of) else pa.array(["", *names], of)[1:]
    assert listed(surname.apply(column, threads=3)) == (["y", *SURNAMES] * 12_000)[1:]


def test_threads_give_a_column_one_type_and_a_series_its_positions():
    halves = likewise.Session([2, 5, 9, 12], [1, 2.5, 4.5]).fill().program
    applied = halves.apply(
        pd.Series([None] * 30_000 + [0] * 30_000 + [4] * 59_999 + [3], dtype="Int64"), threads=4
    )
    assert listed(applied) == [None] * 30_000 + [0] * 30_000 + [2] * 59_999 + [1.5]
    count = likewise.Session([()] * 5, [1, 2, 3]).fill().program
    assert count.apply([()] * 60_000, start=7, threads=2) == list(range(8, 60_008))
