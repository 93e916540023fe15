import itertools
import pickle
import re
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from pathlib import Path
from zoneinfo import ZoneInfo

import dask
import dask.dataframe as dd
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import likewise

IDENTITY = '(likewise 1)(language sheet)(inputs 1)(output "")(blank-rows blank)(program x0)'
BERLIN, TOKYO = ZoneInfo("Europe/Berlin"), ZoneInfo("Asia/Tokyo")
DAYS = ["2022-02-11", "2019-10-28", "2023-06-09", "2020-12-17"]
NAMES, SURNAMES = ["Ada King", "Li Wu", "Al Roy", "Bo Ek"], ["King", "Wu", "Roy", "Ek"]
LIBRARIES = [list, pa.array, pd.Series, pl.Series]


def to_list(column):
    if isinstance(column, pd.Series):
        return [None if pd.isna(value) else value for value in column.tolist()]
    return column.to_pylist() if hasattr(column, "to_pylist") else list(column)


def get_texts(column):
    return to_list(likewise.Program.load(IDENTITY).apply(column))


def fill_column(inputs, examples):
    return likewise.Session(inputs, examples).fill()


@pytest.mark.parametrize(
    "column",
    [
        *(np.array(DAYS, f"datetime64[{unit}]") for unit in ("D", "s", "us", "ns")),
        np.array(DAYS, "datetime64[ns]").reshape(-1, 1),
        np.array([(day,) for day in DAYS], [("day", "datetime64[ns]")]),
        list(np.array(DAYS, "datetime64[ns]")),
        list(np.array(DAYS, "datetime64[ns]").reshape(-1, 1)),
        pd.PeriodIndex(DAYS, freq="D"),
        pd.Series(DAYS, dtype="period[h]"),
        pd.Series(DAYS, dtype="period[D]").astype("category"),
        pa.array(pd.Series(DAYS, dtype="period[D]")),
        [pd.Period(day) for day in DAYS],
        list(pa.array(map(date.fromisoformat, DAYS))),
    ],
)
def test_periods_and_numpy_times_are_dates(column):
    weekdays = ["Friday", "Monday", "Friday", "Thursday"]
    assert to_list(fill_column(column, weekdays[:2]).values) == weekdays


def test_numpy_scalars_are_read_by_value():
    durations = np.array([5_400_000_000_000, "NaT"], "timedelta64[ns]")
    assert get_texts(durations) == get_texts(list(durations)) == ["1:30:00", None]
    assert get_texts([np.True_, np.int8(4), np.longdouble(0.5)]) == ["TRUE", "4", "0.5"]
    assert get_texts(np.array(["12000-01-01", "2020-05"], "datetime64[M]")) == [None, "2020-05-01"]
    masked = np.ma.array(np.array(DAYS[:2], "datetime64[D]"), mask=[True, False])
    assert get_texts(masked) == [None, DAYS[1]]


@pytest.mark.parametrize("dtype", [object, "category"])
@pytest.mark.parametrize(
    "values",
    [
        [date(2022, 2, 11), datetime(2022, 3, 4, 17, 20), None],
        [datetime(2022, 3, 4, 17, 20), date(2022, 2, 11)],
        [datetime(2022, 3, 4, 9, tzinfo=BERLIN), datetime(2022, 3, 4, 23, tzinfo=TOKYO)],
        [datetime(2022, 3, 4, 9), datetime(2022, 3, 4, 23, tzinfo=TOKYO)],
        [date(2022, 2, 11), 17],
        [timedelta(hours=2), 17],
        [2.5, True],
        [Decimal("1.5"), Decimal("2.125"), 3],
    ],
)
def test_each_cell_of_an_object_column_keeps_its_type(values, dtype):
    assert get_texts(pd.Series(values, dtype=object).astype(dtype)) == get_texts(values)


def test_outputs_of_several_kinds_give_an_object_series():
    inputs = ["a 12", "b 7", "c 40", "d 31"]
    values = fill_column(pd.Series(inputs), {0: 12, 1: 7, 2: 40, 3: "unknown"}).values
    assert values.tolist() == [12, 7, 40, "unknown"]


@pytest.mark.parametrize("make", LIBRARIES)
def test_decimal_examples_give_decimals(make):
    expected = [Decimal("12.50"), Decimal("7.25"), Decimal("0.10"), Decimal("1300.00")]
    inputs = make([f"fee {value} due" for value in expected])
    filled = fill_column(inputs, make(expected[:2]))
    restored = pickle.loads(pickle.dumps(filled.program))
    for values in filled.values, restored.apply(inputs):
        assert list(map(repr, to_list(values))) == list(map(repr, expected))


def test_period_examples_give_periods():
    periods = pd.Series(DAYS, dtype="period[D]")
    assert fill_column(periods, (periods + 3)[:2]).values.equals(periods + 3)


@pytest.mark.parametrize("make", LIBRARIES)
@pytest.mark.parametrize("zone", [TOKYO, timezone.utc, timezone(timedelta(hours=5, minutes=30))])
def test_examples_with_a_zone_give_outputs_in_that_zone(make, zone):
    expected = [datetime.fromisoformat(f"{day} 1{day[-1]}:25").replace(tzinfo=zone) for day in DAYS]
    inputs = make([f"{value:%d %B %Y %H:%M}" for value in expected])
    filled = fill_column(inputs, expected[:3])
    assert to_list(filled.values) == to_list(filled.program.apply(inputs)) == expected
    assert not filled.doubts
    if make is not pl.Series:
        assert to_list(filled.values)[3].utcoffset() == expected[3].utcoffset()


@pytest.mark.parametrize("make", [list, pd.Series])
def test_outputs_follow_the_zone_of_their_input(make):
    zones = [BERLIN, BERLIN, TOKYO, None]
    inputs = [datetime(2022, 2, 3 + row, 9 + row, tzinfo=zone) for row, zone in enumerate(zones)]
    expected = [value + timedelta(days=2) for value in inputs]
    values = to_list(fill_column(make(inputs), expected[:2]).values)
    assert list(map(repr, values)) == list(map(repr, expected))


@pytest.mark.parametrize("convert", [lambda value: value, datetime.isoformat])
def test_a_conversion_between_zones_is_marked_where_the_offset_changes(convert):
    instants = [
        datetime(2022, month, 9, month, 5, tzinfo=timezone.utc) for month in (1, 2, 3, 7, 12)
    ]
    expected = [instant.astimezone(BERLIN) for instant in instants]
    filled = fill_column(list(map(convert, instants)), expected[:3])
    assert filled.values[4] == expected[4]
    assert filled.doubts.keys() == {3}
    assert filled.confidences[3] <= 0.5


def test_examples_in_unexplained_zones_are_kept_and_the_other_rows_are_marked():
    examples = [
        datetime(2022, 2, 11, 8, 5, tzinfo=BERLIN),
        datetime(2021, 3, 4, 9, 7, tzinfo=TOKYO),
    ]
    filled = fill_column(["2022-02-11 08:05", "2021-03-04 09:07", "2020-01-15 10:30"], examples)
    assert filled.values[:2] == examples
    assert filled.doubts.keys() == {2}


def test_a_time_keeps_its_zone_and_a_retracted_example_does_not_set_the_type():
    session = likewise.Session(["at 09:15", "at 17:40", "at 11:05"], [time(9, 15)])
    session.set_example(0, time(9, 15, tzinfo=timezone.utc))
    assert session.fill().values[2] == time(11, 5, tzinfo=timezone.utc)
    session.retract(0)
    session.set_example(1, time(17, 40))
    assert session.fill().values[2] == time(11, 5)


def make_reader(**columns):
    return pa.table(columns).to_reader(max_chunksize=1)


@pytest.mark.parametrize(
    "make", [pd.DataFrame, pl.DataFrame, pa.table, lambda data: make_reader(**data)]
)
def test_a_table_of_examples_must_have_one_column(make):
    assert to_list(likewise.fill(make({"name": NAMES}), make({"last": SURNAMES[:2]}))) == SURNAMES
    with pytest.raises(TypeError, match="expected one column"):
        likewise.fill(NAMES, make({"a": SURNAMES, "b": SURNAMES}))


@pytest.mark.parametrize(
    "table",
    [
        pa.table({"name": NAMES}).to_batches(max_chunksize=1),
        [pd.Series(NAMES)],
        [pa.array(NAMES)],
        pl.LazyFrame({"name": NAMES}),
        dd.from_pandas(pd.DataFrame({"name": NAMES}), npartitions=2),
    ],
    ids=["batches", "series", "arrays", "lazy", "dask"],
)
def test_other_containers_are_refused(table):
    with pytest.raises(TypeError):
        likewise.fill(table, SURNAMES[:1])


def test_a_series_continues_across_dask_partitions_or_is_refused():
    frame = dd.from_pandas(pd.DataFrame({"name": NAMES * 5}), npartitions=3)
    program = fill_column(frame.head(5), ["T-101", "T-102", "T-103"]).program
    expected = [f"T-{101 + row}" for row in range(20)]
    with pytest.raises(ValueError, match="each partition"):
        frame.map_partitions(program.apply, meta=(None, "string")).compute()
    manual = (Path(__file__).parents[3] / "docs/python.md").read_text()
    [recipe] = re.findall(r"```python\n(starts = .*?)```", manual, re.DOTALL)
    exec(recipe, {"dask": dask, "itertools": itertools, "frame": frame, "program": program})
    assert frame["id"].compute().tolist() == expected
    assert frame["id"].partitions[2].compute().tolist() == expected[14:]
