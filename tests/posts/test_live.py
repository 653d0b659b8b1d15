import gzip
import json
import os
import subprocess
import sys
from concurrent.futures import Future
from threading import Thread

import pytest

from spacy_geosocial import GeosocialError
from spacy_geosocial.posts import ReadOptions, read_posts

PATIENCE = 20  # seconds; only a reader that hangs comes near it


def ask(posts):
    """For the next post's text, without waiting for it."""
    answer = Future()
    Thread(target=lambda: answer.set_result(next(posts).text), daemon=True).start()
    return answer


@pytest.mark.parametrize(
    ("start", "line"),
    [
        ("", "{}\n".format),
        ("id,text\r\n", '1,"{}"\r\n'.format),
        ("\n", lambda text: json.dumps({"text": text}) + "\n"),
        ('ut off"}\n', lambda text: '{"id": 1\n' + json.dumps({"text": text}) + "\n"),
        ("", lambda text: json.dumps({"text": text}, indent=2) + "\n"),
        ("[\n", lambda text: json.dumps({"text": text}) + ",\n"),
    ],
    ids=["lines", "csv", "jsonl", "damaged jsonl", "indented", "array"],
)
def test_a_pipe_gives_each_post_before_the_next_is_written(start, line):
    out, into = os.pipe()
    source = read_posts(f"/dev/fd/{out}", on_reject=lambda _: None)
    posts = iter(source)
    with os.fdopen(into, "wb", buffering=0) as pipe:
        for before, text in zip((start, "", ""), ("Rain, then hail", "b", "c"), strict=True):
            pipe.write((before + line(text)).encode())
            assert ask(posts).result(PATIENCE) == text
    assert (list(posts), source.rereadable, source.size) == ([], False, None)
    os.close(out)


def test_standard_input_reads_as_a_file_does():
    code = "from spacy_geosocial.posts import read_posts; print([(p.text, p.time.month) for p in read_posts('-')])"
    table = gzip.compress(b"Flood posts\n\ntext;date\na;13/04/2024\nb;03/04/2024\n")
    printed = subprocess.run([sys.executable, "-c", code], input=table, capture_output=True, check=True).stdout
    assert printed.strip() == b"[('a', 4), ('b', 4)]"


def append(path, data):
    with path.open("ab") as file:
        file.write(data)


def test_following_waits_for_a_half_written_line(save):
    path, line = save(""), '{"text": "Évora"}\n'.encode()
    posts = iter(read_posts(path, ReadOptions(follow=True)))
    for _ in range(2):
        answer = ask(posts)
        append(path, line[:11])  # in the middle of a letter
        with pytest.raises(TimeoutError):
            answer.result(0.25)
        append(path, line[11:])
        assert answer.result(PATIENCE) == "Évora"


def test_following_goes_on_through_truncation_and_rotation(save):
    path = save("id,text\n1,first\n")
    posts = iter(read_posts(path, ReadOptions(follow=True)))
    assert ask(posts).result(PATIENCE) == "first"
    for text in ("cut", "longer than all that was there"):
        save(f"text,id\n{text},2\n")
        assert ask(posts).result(PATIENCE) == text
    old = path.rename(path.with_name("old"))
    append(old, b"late,3\n")
    save("id,text\n4,rotated\n")
    assert [ask(posts).result(PATIENCE) for _ in range(2)] == ["late", "rotated"]


def test_only_one_file_can_be_followed(save):
    with pytest.raises(GeosocialError, match="one file"):
        read_posts(save("a").parent, ReadOptions(follow=True))
