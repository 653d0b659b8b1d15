import gzip
from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_geosocial import GeosocialError
from spacy_geosocial.trends import SeriesOptions, read_series
from spacy_geosocial.trends.tables import read_table

DAYS = {"2024-03-13": 1.5, "2024-03-14": -2.0, "2024-03-15": 1203.25}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("series") / "series.csv"

    def read(content, several=False, **options):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_series(path, SeriesOptions(**options), several)

    return read


def values(series):
    return {f"{day:%F}": value for day, value in series.values.iloc[:, 0].dropna().items()}


CLEAN = "date,level\n2024-03-13,1.5\n2024-03-14,-2\n2024-03-15,1203.25\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-16"),
        gzip.compress(CLEAN.encode(), mtime=0),
        CLEAN.partition("\n")[2],
        "River levels\nIn metres, at noon\n\n" + CLEAN + ",\nTotal,1202.75\nSource: invented\n",
        "\ufeffDatum;Pegel\r\n15.03.2024;1.203,25\r\n14.03.2024;-2\r\n13.03.2024;1,5\r\n",
        'DATE , Level\n3/13/2024,1.5%\n\n3/14/2024,(2)\n3/15/2024,"1,203.25"\n',
        "date\tlevel\n13 March 2024\t１．５\n14 March 2024\t2-\n15 March 2024\t1 203.25\n",
        ",date,level\n0,2024-03-13 00:00:00+02:00,1.5\n1,2024-03-14 00:00:00+02:00,-2\n"
        "2,2024-03-15 00:00:00+02:00,1203.25\n",
        "year,month,day,level\n2024.0,3.0,13.0,1.5\n2024,3,14,−2\n2024,3,15,1203.25\n",
    ],
    ids="clean utf-16 gzip headless titled german american typed pandas split".split(),
)
def test_a_table_is_read_however_it_was_saved(read, content):
    series = read(content, timezone="America/Chicago")
    assert (values(series), series.periods.unit) == (DAYS, "day")


def test_a_workbooks_first_visible_sheet_of_values_is_read(tmp_path):
    frame = pd.DataFrame({"Date": pd.to_datetime(list(DAYS)), "Level": DAYS.values()})
    with pd.ExcelWriter(tmp_path / "series.xlsx") as book:
        pd.DataFrame(["River levels", "Issued 2024"]).to_excel(book, sheet_name="Cover", index=False, header=False)
        book.book.create_sheet("Empty")
        frame.assign(Level=7).to_excel(book, sheet_name="Draft", index=False)
        book.sheets["Draft"].sheet_state = "hidden"
        frame.to_excel(book, sheet_name="Levels", startrow=2, startcol=1, index=False)
    assert values(read_series(tmp_path / "series.xlsx")) == DAYS


@pytest.mark.parametrize(
    ("content", "options", "unit", "first"),
    [
        ("week,n\n2024-01-06,1\n2024-01-13,2\n", {}, "week", "2023-12-31"),
        ("week,n\n2024-01-01,1\n2024-01-08,2\n", {}, "week", "2024-01-01"),
        ("week ending,n\n2024-01-07,1\n2024-01-14,2\n", {}, "week", "2024-01-01"),
        ("week,n\n2024-01-07,1\n2024-01-14,2\n", {"weeks": "starting"}, "week", "2024-01-07"),
        ("week,n\n2024-01-07 - 2024-01-13,1\n2024-01-14 - 2024-01-20,2\n", {}, "week", "2024-01-07"),
        ("week,n\n2024-W01,1\n2024-W02,2\n", {}, "week", "2024-01-01"),
        ("YEAR,WEEK,n\n2014,53,1\n2015,1,2\n", {}, "week", "2014-12-28"),
        ("Week,n\n2013.4,1\n2013.41,2\n", {"weeks": "mmwr"}, "week", "2013-09-29"),
        ("month,n\nJan 2024,1\nFeb 2024,2\n", {}, "month", "2024-01-01"),
        ("date,n\n2024-01-31,1\n2024-02-29,2\n", {}, "month", "2024-01-01"),
    ],
)
def test_a_period_goes_by_its_first_day(read, content, options, unit, first):
    series = read(content, **options)
    assert (series.periods.unit, len(series.values), values(series)[first]) == (unit, 2, 1)


def test_the_hour_that_the_clocks_repeat_is_two_periods(read):
    rows = "".join(f"2024-11-03 0{hour}:00,{value}\n" for value, hour in enumerate([0, 1, 1, 2], 5))
    found = read("time,n\n" + rows, timezone="America/New_York").values["n"]
    assert dict(zip(found.index.tz_convert("UTC").hour, found, strict=True)) == {4: 5, 5: 6, 6: 7, 7: 8}


def test_known_names_show_the_header_of_a_table_of_names(tmp_path):
    (path := tmp_path / "ties.csv").write_text("Ties\nUser,Friend\nann,bo\n123,ann\n", encoding="utf-8")
    assert read_table(path, known=["user", "friend"]).cells == {"User": ["ann", "123"], "Friend": ["bo", "ann"]}


def test_a_gap_is_missing_and_not_zero(read):
    found = read("date,n\n2024-03-13,4\n2024-03-14,X\n2024-03-16,0\n").values["n"]
    np.testing.assert_array_equal(found, [4, np.nan, np.nan, 0])


def test_a_long_table_is_filtered_or_split(read):
    content = "date,party,share\n2024-03-13,Red,40\n2024-03-13,Blue,50\n2024-03-14,Red,41\n2024-03-14,Blue,49\n"
    assert read(content, where={"Party": "blue"}).values["share"].tolist() == [50, 49]
    assert read(content, True, split_column="party").values.to_dict("list") == {"Blue": [50, 49], "Red": [40, 41]}
    with pytest.raises(GeosocialError, match=r'line 3: .* repeated from line 2: .* --where "party=Red"'):
        read(content)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "2024-03-14,7\n", "line 5: the date 2024-03-14 is repeated from line 3"),
        ("date,n\n2024-03-13,1\n", "too short"),
        ("date,n\n03/04/2024,1\n04/04/2024,2\n", "--series-date-order"),
        ('date,n\n2024-03-13,"1,203"\n2024-03-14,"2,500"\n', "--decimal"),
        ("date,n\n2024-01-07,1\n2024-01-14,2\n", "Sundays, which may start weeks or end them"),
        ("year,week,n\n2024,20,1\n2024,21,2\n", "--weeks iso"),
        ("date,a,b\n2024-03-13,4,2\n2024-03-14,3,4\n", "choose one of 'a', 'b' with --value-column"),
        (CLEAN + "2024-03-16,about 3\n", "line 5: 'about 3' in 'level' is no number"),
        ("year,n\n2023,4\n2024,2\n", "is a year or a quarter"),
        ("date,Côte\n2024-03-13,1\n".encode("cp1252"), "--series-encoding"),
        ("", "empty"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(read, content, message):
    with pytest.raises(GeosocialError, match=message):
        read(content)


@settings(max_examples=30)
@given(
    st.lists(st.integers(-(10**7), 10**7), min_size=3, max_size=6),
    st.sampled_from([(",", "."), (";", ","), ("\t", ","), ("|", ".")]),
    st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d %b %Y"]),
)
def test_any_values_come_back(read, cents, marks, form):
    expected = {date(2024, 5, 13) + timedelta(day): cent / 100 for day, cent in enumerate(cents)}
    rows = [(f"{day:{form}}", f"{value:.2f}".replace(".", marks[1])) for day, value in expected.items()]
    series = read("\n".join(map(marks[0].join, [("date", "value"), *rows])))
    assert values(series) == {str(day): value for day, value in expected.items()}
