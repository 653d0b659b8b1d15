import json
import os
import resource
import shutil
import signal
from contextlib import contextmanager

import psutil
import pytest

EAGER = "import spacy_geosocial.run.output as output; output.CHECKPOINT_SECONDS = 0"
FINISHED = {"out.jsonl", "out.jsonl.rejects.jsonl", "out.jsonl.run.json"}


@pytest.fixture
def output(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/out.jsonl").write_text("earlier")
    return tmp_path / "out/out.jsonl"


@contextmanager
def files_of_at_most(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_killed_run_goes_on_and_no_other_can_interfere(start, geosocial, folder_of_posts, undisturbed, output, until):
    process = start(folder_of_posts, "-o", output, "--workers", 2, setup=EAGER)
    until(output.with_name(".out.jsonl.checkpoint").exists)
    process.send_signal(signal.SIGSTOP)
    status, (line,) = geosocial("annotate", folder_of_posts, "-o", output)
    assert status == 1 and "another run is writing it" in line
    workers = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    until(lambda: all(not worker.is_running() or worker.status() == "zombie" for worker in workers))
    assert output.read_text() == "earlier"
    with output.with_name(".out.jsonl.part").open("a") as part:
        part.write('{"id": "half a li')

    status, lines = geosocial("annotate", folder_of_posts, "-o", output)
    assert status == 0 and "going on after" in lines[0]
    assert lines[-1].endswith("2,603 read, 2,600 written, 0 filtered, 3 rejected")
    assert (output.read_bytes(), output.with_name("out.jsonl.rejects.jsonl").read_bytes()) == undisturbed
    assert {path.name for path in output.parent.iterdir()} == FINISHED


def test_a_full_disk_damages_nothing_and_the_run_goes_on(geosocial, folder_of_posts, undisturbed, output):
    with files_of_at_most(len(undisturbed[0]) // 2):
        status, (line,) = geosocial("annotate", folder_of_posts, "-o", output, "-q")
    assert status == 1 and f"cannot write {output}: File too large; the same command will go on after 1,000" in line
    assert [path.read_text() for path in output.parent.glob("out*")] == ["earlier"]
    assert "going on after the 1,000" in geosocial("annotate", folder_of_posts, "-o", output)[1][0]
    assert output.read_bytes() == undisturbed[0]


@pytest.mark.parametrize("ending", ["csv", "geojson", "parquet"])
def test_each_format_resumes(geosocial, folder_of_posts, tmp_path, ending):
    command = ["annotate", folder_of_posts, "--components", "hashtags", "-o"]
    geosocial(*command, tmp_path / f"whole.{ending}")
    with files_of_at_most(700_000):
        assert geosocial(*command, tmp_path / f"resumed.{ending}")[0] == 1
    assert "going on" in geosocial(*command, tmp_path / f"resumed.{ending}")[1][0]
    assert (tmp_path / f"resumed.{ending}").read_bytes() == (tmp_path / f"whole.{ending}").read_bytes()


@pytest.mark.parametrize("change", ["input", "new file", "setting", "part"])
def test_a_run_never_goes_on_after_a_change(geosocial, folder_of_posts, output, tmp_path, read_jsonl, change):
    posts = shutil.copytree(folder_of_posts, tmp_path / "posts")
    command = ["annotate", posts, "--components", "hashtags", "-o", output]
    with files_of_at_most(300_000):
        assert "will go on" in geosocial(*command)[1][-1]
    first = posts / "0.jsonl"
    if change == "input":
        times = first.stat()
        first.write_text(first.read_text().replace('"p0"', '"q0"'))
        os.utime(first, ns=(times.st_atime_ns, times.st_mtime_ns))
    elif change == "new file":
        (posts / "0.a.jsonl").write_text(json.dumps({"id": "q0", "text": "new"}))
    elif change == "part":
        os.truncate(output.with_name(".out.jsonl.part"), 1000)
    status, lines = geosocial(*command, *["--no-source"] * (change == "setting"))
    records = read_jsonl(output)
    assert status == 0 and "starts anew" in lines[0]
    assert len({record["id"] for record in records}) == len(records) == 2600 + (change == "new file")
    assert (records[0]["id"] == "q0") == (change in ("input", "new file"))
    assert ("source" in records[0]) == (change != "setting")


def test_a_full_disk_spares_an_earlier_report(geosocial, root, tmp_path):
    (tmp_path / "out.html").write_text("earlier")
    with files_of_at_most(10_000):
        status, (line,) = geosocial("report", root / "corpus/invented_posts.csv", "-o", tmp_path / "out.html", "-q")
    assert status == 1 and "out.html: File too large" in line
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]
