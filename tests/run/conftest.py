import json
import subprocess
import sys
import time

import pytest

from spacy_geosocial.cli import main

POSTS = 2600
BAD_LINES = (3, 1200, 2500)


@pytest.fixture(scope="session")
def folder_of_posts(tmp_path_factory, demo_texts):
    """Three files, which hold a few bad lines."""
    lines = [
        json.dumps({"id": f"p{number}", "text": f"{demo_texts[number % len(demo_texts)][:70]} {number}"}) + "\n"
        for number in range(POSTS)
    ]
    for number in BAD_LINES:
        lines.insert(number, '{"text": "cut\n')
    folder = tmp_path_factory.mktemp("posts")
    for number in range(3):
        (folder / f"{number}.jsonl").write_text("".join(lines[number * 900 : number * 900 + 900]))
    return folder


@pytest.fixture(scope="session")
def undisturbed(folder_of_posts, tmp_path_factory):
    """The bytes of the output and of the rejects that one process gives."""
    output = tmp_path_factory.mktemp("undisturbed") / "out.jsonl"
    assert main(["annotate", str(folder_of_posts), "-o", str(output), "-q"]) == 0
    return output.read_bytes(), output.with_name("out.jsonl.rejects.jsonl").read_bytes()


@pytest.fixture
def start():
    """Starts `geosocial annotate` in a process of its own, after running `setup` there."""
    processes = []

    def start(*arguments, setup=""):
        program = f"{setup}\nfrom spacy_geosocial.cli import main\nraise SystemExit(main())"
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "-c", program, "annotate", *map(str, arguments)]
        processes.append(subprocess.Popen(command, bufsize=0, **pipes))
        return processes[-1]

    yield start
    for process in processes:
        with process:
            process.kill()


@pytest.fixture(scope="session")
def until():
    def wait(condition):
        deadline = time.monotonic() + 60
        while not (found := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.01)
        return found

    return wait
