import bz2
import gzip
import io
import json
import lzma
import shutil
import subprocess
import sys
import zipfile
from compression import zstd
from datetime import datetime, timedelta, timezone
from decimal import Decimal

import exports as x
import openpyxl
import pandas
import pyarrow.parquet
import pytest

from spacy_geosocial import GeosocialError
from spacy_geosocial.posts import ReadOptions, input_files, read_posts, warnings_of

TABLE = b"id,text\n1,a\n2,b\n"


def long_window_zstd(data):
    compressor = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 31})
    return compressor.compress(data) + compressor.flush()


def zipped(data, name="posts.csv"):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return buffer.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, long_window_zstd])
def test_a_compressed_file_is_read_whatever_its_name_and_through_every_stream(read_saved, pack):
    assert read_saved(pack(TABLE) + pack(b"3,c\n")).texts == ["a", "b", "c"]


@pytest.mark.parametrize("pack", [gzip.compress, lzma.compress, zstd.compress])
def test_a_cut_off_download_gives_its_whole_posts_and_says_so(read_saved, pack):
    data = pack(b"text\n" + b"".join(b"post %d ends here\n" % (number**3) for number in range(20_000)))
    posts = read_saved(data[: len(data) * 3 // 4])
    assert len(posts) > 5000 and all(text.endswith("here") for text in posts.texts)
    assert ("cut off" in posts.rejects[0].cause, "cut off" in warnings_of(posts.counts)[0]) == (True, True)


def test_packing_upon_packing_is_refused(read_saved):
    assert read_saved(zipped(gzip.compress(TABLE), "a.csv.gz")).texts == ["a", "b"]
    data = TABLE
    for _ in range(5):
        data = gzip.compress(data)
    with pytest.raises(GeosocialError, match="more than 4 times"):
        read_saved(data)


def test_a_workbook_that_unpacks_past_the_limit_is_refused_unread(read_saved):
    data = bytearray(zipped(b"a", "xl/workbook.xml"))
    size_at = data.index(b"PK\x01\x02") + 24
    data[size_at : size_at + 4] = (2_000_000_000).to_bytes(4, "little")
    with pytest.raises(GeosocialError, match="unpacks to over 1,000,000,000"):
        read_saved(bytes(data))


def test_a_workbook_gives_each_visible_sheet_of_posts(read_saved):
    noon = x.NOON.replace(tzinfo=None)
    monday = [[], [None, "Flood posts"], [], [None, "ID", "Date", "Text"], [None, 7, noon, "a\nb"], [None, None, noon]]
    tuesday = [["id", "date", "time", "text"], [1772239571234567891, noon.date(), noon.time(), 112]]
    posts = read_saved(workbook(notes=[["Made by"]], monday=monday, empty=[], tuesday=tuesday, hidden=tuesday))
    assert [(post.text, post.time) for post in posts] == [("a\nb", x.NOON), ("112", x.NOON)]
    assert (posts[0].id, posts.counts["rounded_ids"]) == ("7", 1)
    assert [(reject.file.rpartition("/")[2], reject.position) for reject in posts.rejects] == [
        ("notes", None),
        ("monday", 6),
        ("empty", None),
    ]


@pytest.fixture
def frame():
    manila = x.NOON.astimezone(timezone(timedelta(hours=8)))
    columns = {
        "id": pandas.array([int(x.TWEET_ID), 2], "Int64"),
        "created_at": pandas.to_datetime([manila, None]).as_unit("ns"),
        "text": ["a", "b"],
        "lat": [52.6, float("nan")],
        "lon": [-1.1, float("nan")],
        "user": [{"screen_name": "echo", "joined": datetime(2020, 1, 1)}, None],
        "price": [Decimal("1.5"), None],
        "tags": [["x"], []],
    }
    return pandas.DataFrame(columns)


@pytest.mark.parametrize(
    "kind", ["frame", "indexed frame", "parquet", "zipped parquet", "dataset", "streamed", "splits"]
)
def test_typed_tables_give_plain_records(read_all, save, frame, kind):
    import datasets

    dataset = datasets.Dataset.from_pandas(frame)
    source = {
        "frame": frame,
        "indexed frame": frame.set_index("id"),
        "parquet": save(frame.to_parquet(row_group_size=1)),
        "zipped parquet": save(zipped(frame.to_parquet(), "a.parquet"), "zipped"),
        "dataset": dataset.with_format("numpy"),
        "streamed": dataset.to_iterable_dataset(),
        "splits": datasets.DatasetDict(train=dataset.select([0]), test=dataset.select([1])),
    }[kind]
    first, second = posts = read_all(source)
    assert (first.id, first.time, first.geotag, first.author) == (x.TWEET_ID, x.NOON, (52.6, -1.1), "echo")
    assert (second.id, second.time, second.geotag, warnings_of(posts.counts)) == ("2", None, None, [])
    assert json.loads(json.dumps([post.source for post in posts], allow_nan=False))[0]["tags"] == ["x"]


def test_parquet_keeps_a_platforms_layout(read_all, tmp_path):
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist([x.V1]), tmp_path / "tweets")
    assert [(post.text, post.box) for post in read_all(tmp_path / "tweets")] == [(x.WHOLE, x.BOX)]


def test_a_frame_with_no_text_says_so(read_all, frame):
    with pytest.raises(GeosocialError, match="the frame: no text column among 'id'"):
        read_all(frame.drop(columns="text"))


@pytest.fixture
def folder(save, tmp_path):
    save("text\nsame\n", "in/day10/posts.csv")
    save("text\nsame\n", "in/day2/posts.csv")
    save(gzip.compress(json.dumps(x.V1).encode()), "in/a.json.gz")
    save(x.ANDROID, "in/chat.txt")
    strays = {
        "README.md": "id,text\n1,junk\n",
        "notes.txt": "Collected in March\nSend a message\n",
        "photo": b"\xff\xd8\xff\xe0\0\x10JFIF\0",
        "package.json": '{"name": "scraper", "description": "junk"}',
        "users.csv": "name,town\nné,Évora\n".encode("cp1252"),
        "empty.csv": "",
        "out.jsonl.rejects.jsonl": '{"cause": "x", "record": {"text": "junk"}}',
    }
    for name, content in strays.items():
        save(content, f"in/{name}")
    save("text\njunk\n", "in/.cache/posts.csv")
    return tmp_path / "in", sorted(strays)


@pytest.mark.parametrize("packing", [None, "zip", "gztar"])
def test_a_folders_strays_are_named_and_give_no_posts(read_all, folder, packing):
    path, strays = folder
    posts = read_all(shutil.make_archive(path, packing, path) if packing else path)
    assert (len(posts), len({post.id for post in posts}), "junk" in repr(posts)) == (6, 6, False)
    assert sorted(reject.file.rpartition("/")[2] for reject in posts.rejects) == strays
    assert "7 files" in warnings_of(posts.counts)[0]


def test_a_folders_listed_files_read_as_the_folder_does(read_all, folder):
    path, _ = folder
    files = input_files(path)
    assert [file.path.parent.name for file in files if file.path.name == "posts.csv"] == ["day2", "day10"]
    assert read_all(path) == read_all(files)


def test_progress_ends_at_the_size(folder, save, frame):
    posts = read_posts([folder[0], save(frame.to_parquet()), save(zipped(TABLE), "zipped")], on_reject=lambda _: None)
    assert list(posts) == list(posts) and posts.rereadable
    assert (posts.bytes_read, posts.counts["posts"]) == (posts.size, 10)


def test_inputs_with_no_posts_say_why(read_all, save, tmp_path):
    with pytest.raises(GeosocialError, match="folder is empty"):
        read_all(tmp_path)
    with pytest.raises(GeosocialError, match=r"absent\.csv: no such file"):
        read_all([save("id,words\n1,a\n", "a.csv"), tmp_path / "absent.csv"])
    save("Notes", "z.md")
    with pytest.raises(GeosocialError, match=r"no input holds posts; .*a\.csv: no text column .*--text-column"):
        read_all(tmp_path)
    with pytest.raises(GeosocialError, match=r"holds no posts; .*/b\.csv: no text column"):
        read_all(save(zipped(b"id,words\n1,a\n", "b.csv")))


def test_a_fault_that_a_flag_mends_ends_the_reading_of_a_folder(read_all, save, tmp_path):
    save(TABLE, "a.csv")
    save("text,date\na,03/04/2024\n", "b.csv")
    with pytest.raises(GeosocialError, match=r"b\.csv: line 2: .*--date-order"):
        read_all(tmp_path)


@pytest.mark.parametrize("bad", [{"encoding": "base64"}, {"date_order": "DMY"}, {"input_timezone": "Mars"}])
def test_a_bad_option_is_refused(bad):
    with pytest.raises(GeosocialError, match=next(iter(bad.values()))):
        ReadOptions(**bad)


def test_importing_loads_no_reader():
    code = "import sys, spacy_geosocial.posts; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"pyarrow", "pandas", "python_calamine", "dateutil", "spacy_geosocial.posts.formats"} & set(loaded)
