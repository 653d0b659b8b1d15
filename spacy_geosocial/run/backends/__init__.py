"""The one way of running: batches go to a back end, and their outcomes come back in order."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import closing
from importlib.util import find_spec

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts import Post
from spacy_geosocial.run.backends.base import Backend, Pending, WorkersLost
from spacy_geosocial.run.backends.processes import Processes
from spacy_geosocial.run.work import Outcome, Work

__all__ = ["WorkersLost", "check_backend", "outcomes"]

MOST_WORKERS = 256
_ADDRESS = re.compile(r"(?:(?:tcp|tls|wss?)://)?(?:[\w.-]+|\[[\da-fA-F:]+\]):\d{1,5}")


class Sequential:
    def __init__(self, work: Work) -> None:
        self._work = work

    def room(self) -> int:
        return 1

    def submit(self, posts: list[Post]) -> Pending:
        future = Future[Outcome]()
        future.set_result(self._work(posts))
        return future

    def close(self) -> None:
        pass


def check_backend(workers: int, scheduler: str | None) -> None:
    if not 1 <= workers <= MOST_WORKERS:
        raise GeosocialError(f"the number of workers is {workers}, but must be from 1 to {MOST_WORKERS}")
    if scheduler and workers > 1:
        raise GeosocialError("a scheduler has its own workers: give it or a number of workers, and not both")
    if scheduler and not find_spec("distributed"):
        raise GeosocialError('a cluster needs Dask: pip install "spacy-geosocial[dask]"')
    if scheduler and not _ADDRESS.fullmatch(scheduler):
        raise GeosocialError(f"{scheduler!r} is no scheduler's address: give one such as tcp://HOST:8786")


def _backend(work: Work, workers: int, scheduler: str | None) -> Backend:
    check_backend(workers, scheduler)
    if scheduler:
        from spacy_geosocial.run.backends.cluster import Cluster

        return Cluster(work, scheduler)
    return Processes(work, workers) if workers > 1 else Sequential(work)


def outcomes(
    work: Work, batches: Iterable[list[Post]], workers: int = 1, scheduler: str | None = None
) -> Iterator[tuple[list[Post], Outcome]]:
    """Each batch with its outcome. An empty batch is a stream's tick, and is passed on if nothing is under way."""
    pending = deque[tuple[list[Post], Pending]]()
    batches = iter(batches)
    with closing(_backend(work, workers, scheduler)) as backend:

        def finished(room: int) -> Iterator[tuple[list[Post], Outcome]]:
            while pending and (len(pending) >= room or pending[0][1].done()):
                posts, task = pending.popleft()
                yield posts, task.result()

        while True:
            try:
                batch = next(batches)
            except Exception as end:
                # What was read before an error is given too: a stream cannot be read again.
                yield from finished(room=0)
                if isinstance(end, StopIteration):
                    return
                raise
            if batch:
                pending.append((batch, backend.submit(batch)))
            elif not pending:
                yield batch, Outcome([], b"", Counter())
            yield from finished(backend.room())
