"""How long reading takes in each format, and in how much memory, at the usual size and ten times that.

python benchmarks/reading.py [--posts 20000] [FORMAT ...]

Each figure comes from a fresh process: its CPU time, and how far its peak memory rose while it read. pandas reads the
same file into a frame, and so does less: it finds no columns, joins nothing and parses no time.
"""

import argparse
import csv
import gzip
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import pandas

from spacy_geosocial.posts import ReadOptions, read_posts

Row = dict[str, Any]
START = datetime(2024, 3, 25, tzinfo=UTC)


def rows(count: int) -> Iterator[Row]:
    texts = [post.text for post in read_posts(Path(__file__).parent.parent / "corpus/invented_posts.csv")]
    for n in range(count):
        text, when = f"{texts[n % len(texts)]} https://t.co/{n:010}", START + timedelta(seconds=n)
        yield {"id": str(1772239571234567891 + n), "time": when, "text": text, "username": f"user{n % 5000}"}


def flat(row: Row) -> Row:
    return row | {"time": row["time"].isoformat()}


def v1(row: Row, retweet: bool = True) -> Row:
    """With as many fields as the API gave. Every other one is a retweet, which holds a second tweet."""
    user = {"id_str": "7", "screen_name": row["username"], "location": "Houston, TX", "description": row["text"]}
    user |= {f"profile_setting_{n}": (None, n, False, "https://a.example/images/1/theme.png")[n % 4] for n in range(36)}
    ring = [[-95.8, 29.5], [-95.8, 30.1], [-95.0, 30.1], [-95.0, 29.5]]
    entity = {"screen_name": "desk", "name": "Desk", "id": 6, "id_str": "6", "indices": [0, 5]}
    tweet = {
        **{"created_at": row["time"].strftime("%a %b %d %H:%M:%S +0000 %Y"), "id": int(row["id"]), "id_str": row["id"]},
        **{"text": row["text"], "lang": "en", "user": user, "coordinates": None},
        "place": {"full_name": "Houston, TX", "bounding_box": {"type": "Polygon", "coordinates": [ring]}},
        "entities": {"hashtags": [{"text": "txwx", "indices": [6, 11]}], "urls": [], "user_mentions": [entity]},
        **{f"engagement_field_{n}": (None, n, False, "low")[n % 4] for n in range(20)},
    }
    return tweet | ({"retweeted_status": v1(row, False)} if retweet and int(row["id"]) % 2 else {})


def v2_pages(posts: Iterable[Row]) -> Iterator[Row]:
    for page in zip(*[iter(posts)] * 100, strict=True):
        data = [
            {"id": row["id"], "text": row["text"], "created_at": row["time"].isoformat(), "author_id": row["id"]}
            | {"lang": "en", "public_metrics": dict.fromkeys(("like_count", "reply_count", "retweet_count"), 1)}
            for row in page
        ]
        users = [{"id": row["id"], "username": row["username"], "description": row["text"]} for row in page]
        yield {"data": data, "includes": {"users": users}}


def mastodon(row: Row) -> Row:
    tag = '<a href="https://social.example/tags/txwx" class="mention hashtag" rel="tag">#<span>txwx</span></a>'
    account = {"id": "7", "acct": row["username"], "note": f"<p>{row['text']}</p>", "fields": []}
    status = {"id": row["id"], "created_at": row["time"].isoformat(), "content": f"<p>{row['text']} {tag}</p>"}
    return status | {"account": account} | {f"engagement_field_{n}": n for n in range(40)}


def jetstream(row: Row) -> Row:
    record = {"$type": "app.bsky.feed.post", "createdAt": row["time"].isoformat(), "langs": ["en"], "text": row["text"]}
    commit = {"operation": "create", "collection": "app.bsky.feed.post", "rkey": row["id"], "record": record}
    return {"did": f"did:plc:{row['username']}", "time_us": 1, "kind": "commit", "commit": commit}


def reddit(row: Row) -> Row:
    comment = {"id": row["id"], "body": row["text"], "author": row["username"], "subreddit": "houston"}
    comment |= {"created_utc": int(row["time"].timestamp()), "link_id": "t3_a", "parent_id": "t3_a"}
    return comment | {f"moderation_field_{n}": None for n in range(20)}


def telegram(row: Row) -> Row:
    message = {"id": int(row["id"]), "type": "message", "date": row["time"].isoformat()[:19], "from_id": "user7"}
    return message | {"date_unixtime": str(int(row["time"].timestamp())), "from": row["username"], "text": row["text"]}


def as_lines(line: Callable[[Row], str]) -> Callable[[Path, Iterable[Row]], None]:
    def write(path: Path, posts: Iterable[Row]) -> None:
        with (gzip.open if path.suffix == ".gz" else open)(path, "wt", encoding="utf-8") as file:
            file.writelines(line(row) + "\n" for row in posts)

    return write


def as_jsonl(record: Callable[[Row], Row]) -> Callable[[Path, Iterable[Row]], None]:
    return as_lines(lambda row: json.dumps(record(row)))


def as_array(record: Callable[[Row], Row], head: str, tail: str, indent: int | None = None) -> Callable[..., None]:
    def write(path: Path, posts: Iterable[Row]) -> None:
        with path.open("w", encoding="utf-8") as file:
            file.write(head)
            file.writelines("," * bool(n) + json.dumps(record(row), indent=indent) for n, row in enumerate(posts))
            file.write(tail)

    return write


def as_csv(time_format: str) -> Callable[[Path, Iterable[Row]], None]:
    def write(path: Path, posts: Iterable[Row]) -> None:
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, ["id", "time", "text", "username"])
            writer.writeheader()
            writer.writerows(row | {"time": row["time"].strftime(time_format)} for row in posts)

    return write


def as_workbook(path: Path, posts: Iterable[Row]) -> None:
    pandas.DataFrame(row | {"time": row["time"].replace(tzinfo=None)} for row in posts).to_excel(path, index=False)


WRITERS: dict[str, Callable[[Path, Iterable[Row]], None]] = {
    "table.csv": as_csv("%Y-%m-%dT%H:%M:%SZ"),
    "day-first.csv": as_csv("%d/%m/%Y %H:%M"),
    "month-names.csv": as_csv("%b %d, %Y %I:%M:%S %p"),
    "table.jsonl": as_jsonl(flat),
    "table.parquet": lambda path, posts: pandas.DataFrame(posts).to_parquet(path),
    "table.xlsx": as_workbook,
    "lines.txt": as_lines(lambda row: " ".join(row["text"].split())),
    "twitter-v1.jsonl": as_jsonl(v1),
    "twitter-v1.jsonl.gz": as_jsonl(v1),
    "twitter-v1-array.json": as_array(v1, "[", "]"),
    "twitter-v2.jsonl": lambda path, posts: as_jsonl(dict)(path, v2_pages(posts)),
    "mastodon.jsonl": as_jsonl(mastodon),
    "jetstream.jsonl": as_jsonl(jetstream),
    "reddit.jsonl": as_jsonl(reddit),
    "telegram.json": as_array(telegram, '{"name": "Desk", "type": "public_channel", "id": 5, "messages": [', "]}", 1),
    "whatsapp.txt": as_lines(lambda row: f"{row['time']:%d/%m/%Y, %H:%M} - {row['username']}: {row['text']}"),
}
PANDAS: dict[str, Callable[[Path], Any]] = {
    ".csv": pandas.read_csv,
    ".jsonl": lambda path: pandas.read_json(path, lines=True, convert_dates=False),
    ".json": lambda path: pandas.read_json(path, convert_dates=False),
    ".parquet": pandas.read_parquet,
    ".xlsx": lambda path: pandas.read_excel(path, engine="calamine"),
}


def megabytes(field: str) -> float:
    return int(Path("/proc/self/status").read_text(encoding="ascii").partition(field)[2].split()[0]) / 1024


def measure(reader: str, path: Path) -> None:
    next(rows(1))  # for the readers' imports
    before, start = megabytes("VmRSS:"), time.process_time()
    if reader == "pandas":
        PANDAS[path.suffixes[0]](path)
    else:
        sum(1 for _ in read_posts(path, ReadOptions(date_order="dmy")))
    print(time.process_time() - start, megabytes("VmHWM:") - before)


def figures(reader: str, path: Path, count: int) -> str:
    if reader == "pandas" and path.suffixes[0] not in PANDAS:
        return f"{'':>18}"
    printed = subprocess.run([sys.executable, __file__, "--measure", reader, path], capture_output=True, check=True)
    seconds, memory = map(float, printed.stdout.split())
    return f"{seconds / count * 1e6:7.1f} µs {memory:4.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("formats", nargs="*", metavar="FORMAT", help=f"of {', '.join(WRITERS)}")
    parser.add_argument("--posts", type=int, default=20_000, help="the usual size, a multiple of 100")
    parser.add_argument("--measure", nargs=2, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.measure:
        return measure(args.measure[0], Path(args.measure[1]))
    print(f"{'a post':22}{'bytes':>6}{args.posts:>18,}{'pandas':>18}{10 * args.posts:>18,}{'pandas':>18}")
    for name in args.formats or WRITERS:
        cells = []
        with tempfile.TemporaryDirectory() as folder:
            for count in (args.posts, 10 * args.posts):
                WRITERS[name](path := Path(folder, name), rows(count))
                cells += [figures(reader, path, count) for reader in ("ours", "pandas")]
            print(f"{name:22}{path.stat().st_size // count:6}{''.join(cells)}", flush=True)


if __name__ == "__main__":
    main()
