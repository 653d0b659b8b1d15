import json
import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import forkserver

import psutil
import pytest
import spacy
from cluster import guarded, local_cluster
from spacy.language import Language

from spacy_geosocial import GeosocialError
from spacy_geosocial.posts import Post
from spacy_geosocial.run import annotate

SPAWN = "import multiprocessing; multiprocessing.set_start_method('spawn')"


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(2) as running:
        yield running


def written(output):
    return output.read_bytes(), output.with_name(f"{output.name}.rejects.jsonl").read_bytes()


def test_one_process_accounts_for_every_record(undisturbed):
    records = [json.loads(line) for line in undisturbed[0].splitlines()]
    assert [record["id"] for record in records] == [f"p{number}" for number in range(2600)]
    assert {record["analysis"]["area"] for record in records} == {"Texas, United States"}
    assert [json.loads(line)["position"] for line in undisturbed[1].splitlines()] == [4, 301, 701]


@pytest.mark.parametrize("setup", ["", SPAWN], ids=["fork", "spawn"])
def test_workers_give_the_same_bytes(start, folder_of_posts, undisturbed, tmp_path, setup):
    process = start(folder_of_posts, "-o", tmp_path / "out.jsonl", "--workers", 2, setup=setup)
    assert process.communicate()[1].decode().endswith("2,603 read, 2,600 written, 0 filtered, 3 rejected\n")
    assert written(tmp_path / "out.jsonl") == undisturbed


@pytest.mark.parametrize("ending", ["csv", "geojson", "parquet", "spacy"])
def test_every_format_and_filter_is_the_same_on_every_back_end(geosocial, folder_of_posts, cluster, tmp_path, ending):
    options = ["--area", "Texas", "--in", "Houston", "--keyword", "water,flood*", "--language", "en"]
    for number, backend in enumerate([[], ["--workers", 2], ["--scheduler", cluster[0].scheduler.address]]):
        status, lines = geosocial(
            "annotate", folder_of_posts, "-o", tmp_path / f"{number}.{ending}", *options, *backend
        )
        assert status == 0 and " 0 written" not in lines[-1]
    assert len({path.read_bytes() for path in tmp_path.glob(f"?.{ending}")}) == 1


def test_a_cluster_outlives_a_worker_and_loads_the_pipeline_once_on_each(
    cluster, folder_of_posts, undisturbed, tmp_path, until
):
    client, _ = cluster
    before, process_ids = len(client.get_events("geosocial")), client.run(os.getpid)
    command = ["annotate", folder_of_posts, "-o", tmp_path / "out.jsonl", "--scheduler", client.scheduler.address]
    with psutil.Popen(guarded("spacy_geosocial", *command)) as process:
        until(lambda: len(client.get_events("geosocial")) == before + 2)
        busy = next(address for address, tasks in client.processing().items() if tasks)
        os.kill(process_ids[busy], signal.SIGKILL)
    assert (process.returncode, len(client.nthreads())) == (0, 1)
    assert written(tmp_path / "out.jsonl") == undisturbed
    assert len(client.get_events("geosocial")) == before + 2


def test_a_cluster_that_is_lost_is_an_error(cluster, nlp, monkeypatch, until):
    client, (scheduler, *workers) = cluster
    address, posts = client.scheduler.address, [Post("1", "Snow in Oslo")]
    for worker in workers:
        worker.kill()
    until(lambda: not client.nthreads())
    with monkeypatch.context() as patch, pytest.raises(GeosocialError, match="no worker"):
        patch.setattr("spacy_geosocial.run.backends.cluster.NO_WORKER_SECONDS", 0.1)
        list(annotate(nlp, posts, scheduler=address))
    until(lambda: not client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks)))
    with ThreadPoolExecutor(1) as thread, pytest.raises(GeosocialError, match="was lost"):
        records = thread.submit(list, annotate(nlp, posts, scheduler=address))
        until(lambda: client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks)))
        client.close()
        scheduler.kill()
        records.result()


def test_a_scheduler_that_dies_in_mid_run_leaves_no_traceback(folder_of_posts, until):
    with local_cluster(1) as (client, (scheduler, _)):
        command = guarded("spacy_geosocial", "annotate", folder_of_posts, "--scheduler", client.scheduler.address)
        with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
            until(lambda: client.get_events("geosocial"))
            client.close()
            scheduler.kill()
            said = process.communicate()[1]
    assert "was lost" in said and "Traceback" not in said


def test_an_address_with_no_scheduler_is_an_error(geosocial, folder_of_posts, monkeypatch):
    monkeypatch.setattr("spacy_geosocial.run.backends.cluster.CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for address, cause in ((f"127.0.0.1:{deaf.getsockname()[1]}", "no Dask scheduler"), ("8786", "HOST:8786")):
            status, (line,) = geosocial("annotate", folder_of_posts, "--scheduler", address, "--area=world")
            assert status == 1 and cause in line


def test_the_lack_of_dask_names_the_install_command(geosocial, folder_of_posts, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, (line,) = geosocial("annotate", folder_of_posts, "--scheduler", "unused")
    assert status == 1 and 'pip install "spacy-geosocial[dask]"' in line


@Language.component("test_ends_its_process")
def ends_its_process(doc):
    if doc.text == "die":
        os.kill(os.getpid(), signal.SIGKILL)
    return {"raise": None}.get(doc.text, doc) or 1 / 0


@pytest.mark.parametrize(("text", "error"), [("die", GeosocialError), ("raise", ZeroDivisionError)])
def test_a_worker_that_fails_is_an_error_and_leaves_no_process(text, error):
    nlp = spacy.blank("en")
    nlp.add_pipe("test_ends_its_process")
    forkserver.ensure_running()  # it stays, and the workers are its children
    before = set(psutil.Process().children(recursive=True))
    with pytest.raises(error):
        list(annotate(nlp, [Post(str(n), text if n == 1200 else "fine") for n in range(5000)], workers=2))
    assert set(psutil.Process().children(recursive=True)) <= before


def test_the_input_is_read_no_further_ahead_than_the_workers_need():
    posts = (Post(str(number), "fine") for number in range(100_000))
    records = annotate(spacy.blank("en"), posts, workers=2)
    assert next(records)["id"] == "0"
    assert int(next(posts).id) <= 3000
    records.close()
