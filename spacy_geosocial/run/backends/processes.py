"""Workers on this machine.

Each has a pipe of its own. Those of `concurrent.futures` share one, and wait forever for a worker that is killed while
it writes to it; they also outlive a parent that is killed.
"""

import gc
import multiprocessing
import pickle
import signal
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts import Post
from spacy_geosocial.run.backends.base import Pending, WorkersLost, pack, unpack
from spacy_geosocial.run.work import Outcome, Work
from spacy_geosocial.tuning import tune_process

BATCHES_A_WORKER = 3


class Processes:
    def __init__(self, work: Work, count: int) -> None:
        # A fork brings along what the pipeline has loaded and learnt of the words so far.
        given = work if multiprocessing.get_start_method() == "fork" else pack(work)
        self._workers: dict[Connection, multiprocessing.Process] = {}
        self._idle = SimpleQueue[Connection]()
        for _ in range(count):
            ours, theirs = multiprocessing.Pipe()
            self._workers[ours] = multiprocessing.Process(target=_serve, args=(given, theirs, ours), daemon=True)
            self._workers[ours].start()
            theirs.close()
            self._idle.put(ours)
        self._couriers = ThreadPoolExecutor(count)

    def room(self) -> int:
        return BATCHES_A_WORKER * len(self._workers)

    def submit(self, posts: list[Post]) -> Pending:
        return self._couriers.submit(self._ask, pickle.dumps(posts))

    def _ask(self, posts: bytes) -> Outcome:
        pipe = self._idle.get()
        try:
            pipe.send_bytes(posts)
            answer = pipe.recv()
        except (EOFError, OSError) as error:
            worker = self._workers[pipe]
            raise WorkersLost(f"a worker (process {worker.pid}) died, perhaps for want of memory") from error
        finally:
            self._idle.put(pipe)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def close(self) -> None:
        for worker in self._workers.values():
            worker.kill()
        self._couriers.shutdown(cancel_futures=True)
        for pipe, worker in self._workers.items():
            worker.join()
            pipe.close()


def _serve(given: Work | bytes, pipe: Connection, parents_end: Connection) -> None:
    parents_end.close()  # so that the pipe ends when the parent does
    # A stop is sent to the whole group, and the parent may want its last batches.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    tune_process()
    gc.freeze()  # collecting would copy the pages that are shared with the parent
    work = unpack(given) if isinstance(given, bytes) else given
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_answer(work, pipe.recv()))


def _answer(work: Work, posts: list[Post]) -> Outcome | Exception:
    try:
        return work(posts)
    except Exception as error:
        if not isinstance(error, GeosocialError):
            error.add_note(f"In the worker:\n{traceback.format_exc()}")
        return error
