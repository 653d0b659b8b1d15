import json
import signal

import psutil
import pytest


def line(number):
    return json.dumps({"id": str(number), "text": "Snow in Oslo"}).encode() + b"\n"


@pytest.mark.parametrize("workers", [1, 2])
def test_a_post_comes_out_before_the_next_goes_in(start, workers):
    process = start("-", "--workers", workers)
    for number in range(3):
        process.stdin.write(line(number))
        assert json.loads(process.stdout.readline())["id"] == str(number)
    rest, said = process.communicate()
    assert (process.returncode, rest) == (0, b"")
    assert said.decode().endswith("3 read, 3 written, 0 filtered, 0 rejected\n")


def test_a_closed_pipe_ends_the_run_quietly(start):
    process = start("-", "-q")
    process.stdout.close()
    process.stdin.write(line(1))
    assert (process.wait(), process.stderr.read()) == (0, b"")


def test_stopping_a_stream_keeps_its_posts_and_rejects(start, tmp_path, until, read_jsonl):
    output, rejects = tmp_path / "out.geojson", tmp_path / "out.geojson.rejects.jsonl"
    process = start("-", "-o", output)
    process.stdin.write(line(1) + b'{"cut\n' + line(2))
    until(lambda: output.exists() and b'"id":"2"' in output.read_bytes())
    assert len(read_jsonl(rejects)) == 1
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    assert [feature["properties"]["id"] for feature in json.loads(output.read_text())["features"]] == ["1", "2"]


def test_stopping_before_any_post_leaves_no_output(start, tmp_path, until):
    process = start("-", "-o", tmp_path / "out.jsonl")
    until(lambda: psutil.Process(process.pid).num_threads() > 1)  # it has begun to read
    process.terminate()
    assert (process.wait(), list(tmp_path.iterdir())) == (130, [])


def test_a_stream_replaces_no_file(start, tmp_path):
    (tmp_path / "out.jsonl").write_bytes(line(1) + line(2))
    process = start("-", "-o", tmp_path / "out.jsonl")
    assert b"replaces no file" in process.communicate(line(1))[1]
    assert (process.returncode, (tmp_path / "out.jsonl").read_bytes()) == (1, line(1) + line(2))


def test_a_followed_file_goes_on_after_any_stop(start, geosocial, tmp_path, until, read_jsonl):
    source, output = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    source.write_bytes(line(1) + b'{"cut\n')
    command = source, "--follow", "-o", output
    for number, stop in ((2, signal.SIGTERM), (3, signal.SIGKILL), (4, signal.SIGINT)):
        process = start(*command)
        until(lambda: output.exists() and output.read_bytes())
        with source.open("ab", buffering=0) as growing:
            growing.write(line(number))
        until(lambda number=number: output.read_bytes().count(b"\n") == number)
        process.send_signal(stop)
        said = process.communicate()[1].decode()
        assert process.returncode == (-stop if stop == signal.SIGKILL else 0)
    assert "going on after" in said and said.endswith("5 read, 4 written, 0 filtered, 1 rejected\n")
    assert len(read_jsonl(tmp_path / "out.jsonl.rejects.jsonl")) == 1

    source.write_bytes(line(9))  # as when a log is rotated
    status, (error,) = geosocial("annotate", *command)
    assert status == 1 and "was begun with other posts" in error
    assert [record["id"] for record in read_jsonl(output)] == ["1", "2", "3", "4"]
