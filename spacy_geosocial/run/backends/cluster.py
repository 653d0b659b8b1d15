"""Workers of a Dask cluster. They get the pipeline and the posts from this process, so they need no shared files."""

import asyncio
import logging
import pickle
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import lru_cache
from threading import Lock
from uuid import uuid4

from distributed import Client, Future, KilledWorker, WorkerPlugin, get_worker

from spacy_geosocial.about import __version__
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts import Post
from spacy_geosocial.run.backends.base import Pending, WorkersLost, pack, unpack
from spacy_geosocial.run.work import Outcome, Work

BATCHES_A_WORKER = 4
CONNECT_SECONDS = 10
NO_WORKER_SECONDS = 120
CENSUS_SECONDS = 2

_one_at_a_time = Lock()  # a pipeline cannot be shared among a worker's threads


def _is_news(entry: logging.LogRecord) -> bool:
    """A client that has lost its scheduler logs a traceback for each try to reconnect that closing cancels."""
    return not (entry.exc_info and isinstance(entry.exc_info[1], asyncio.CancelledError))


logging.getLogger("distributed.client").addFilter(_is_news)


class Parcel(WorkerPlugin):
    """The scheduler hands it to every worker, those that join later too."""

    def __init__(self, work: bytes) -> None:
        self.work = work


@lru_cache(2)
def _opened(name: str, version: str) -> Work:
    if version != __version__:
        raise GeosocialError(f"a worker has spacy_geosocial {__version__}, and this machine has {version}")
    worker = get_worker()
    worker.log_event("geosocial", {"loaded": name})
    parcel = worker.plugins[name]
    assert isinstance(parcel, Parcel)
    return unpack(parcel.work)


def annotate_batch(name: str, version: str, posts: bytes) -> Outcome:
    with _one_at_a_time:
        return _opened(name, version)(pickle.loads(posts))


class Cluster:
    def __init__(self, work: Work, address: str) -> None:
        self._address, self._name = address, f"geosocial-{uuid4().hex}"
        self._count, self._counted = 0, -float(CENSUS_SECONDS)
        parcel = Parcel(pack(work))
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, TypeError, OverflowError) as error:
            raise WorkersLost(f"no Dask scheduler answers at {address}: {error}") from error
        try:
            self._client.register_plugin(parcel, name=self._name)
        except ImportError as error:
            self.close()
            raise WorkersLost(f"install spacy-geosocial[dask] on the scheduler and each worker: {error}") from error

    def room(self) -> int:
        return BATCHES_A_WORKER * max(self._workers(), 1)

    def submit(self, posts: list[Post]) -> Pending:
        with self._explained():
            # As bytes, which Dask does not search for tasks of its own.
            future = self._client.submit(annotate_batch, self._name, __version__, pickle.dumps(posts), pure=False)
        return _Task(self, future)

    def wait(self, future: Future) -> Outcome:
        """The scheduler gives a dead worker's batches to another, and would wait forever if there were none."""
        manned = time.monotonic()
        while time.monotonic() - manned < NO_WORKER_SECONDS:
            with self._explained(), suppress(asyncio.TimeoutError):
                return future.result(CENSUS_SECONDS)
            if self._workers():
                manned = time.monotonic()
        raise WorkersLost(f"the cluster at {self._address} has had no worker for {NO_WORKER_SECONDS} seconds")

    def close(self) -> None:
        if self._client.status == "running":
            with suppress(OSError, ValueError):
                self._client.unregister_worker_plugin(self._name)
        self._client.close()

    def _workers(self) -> int:
        if time.monotonic() - self._counted >= CENSUS_SECONDS:
            with self._explained():
                self._count, self._counted = len(self._client.nthreads()), time.monotonic()
        return self._count

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except KilledWorker as error:
            raise WorkersLost("several workers died on one batch, perhaps for want of memory") from error
        except Exception as error:
            if isinstance(error, CancelledError | OSError) or self._client.status != "running":
                raise WorkersLost(f"the Dask scheduler at {self._address} was lost") from error
            raise


class _Task:
    def __init__(self, cluster: Cluster, future: Future) -> None:
        self._cluster, self._future = cluster, future

    def done(self) -> bool:
        return self._future.done()

    def result(self) -> Outcome:
        return self._cluster.wait(self._future)
