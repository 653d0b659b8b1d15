"""Posts in batches: of a fixed size from a file, and as they arrive from a stream."""

from collections.abc import Iterable, Iterator
from queue import Empty, Queue
from threading import Event, Thread

from spacy_geosocial.posts import Post

POSTS_AT_ONCE = 500
CHARACTERS_AT_ONCE = 250_000
TICK_SECONDS = 0.05


def fixed_batches(posts: Iterable[Post]) -> Iterator[list[Post]]:
    """The cuts depend on the posts alone, so they fall alike with any back end and after any resumption."""
    batch, characters = [], 0
    for post in posts:
        batch.append(post)
        characters += len(post.text)
        if len(batch) >= POSTS_AT_ONCE or characters >= CHARACTERS_AT_ONCE:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def live_batches(posts: Iterable[Post], stop: Event) -> Iterator[list[Post]]:
    """What has arrived, or an empty batch at each tick while nothing does. On `stop`, what was read is still given."""
    arrived = Queue[Post](POSTS_AT_ONCE)
    failures: list[BaseException] = []

    def read() -> None:
        try:
            for post in posts:
                arrived.put(post)
                if stop.is_set():
                    break
        except BaseException as error:
            failures.append(error)

    # A thread that waits for input cannot be ended, so the process must not wait for it.
    reader = Thread(target=read, daemon=True)
    reader.start()
    while True:
        has_ended = stop.is_set() or not reader.is_alive()
        try:
            first = arrived.get(timeout=TICK_SECONDS)
        except Empty:
            if has_ended:
                break
            yield []
        else:
            yield from fixed_batches([first, *(arrived.get() for _ in range(arrived.qsize()))])
    if failures:
        raise failures[0]
