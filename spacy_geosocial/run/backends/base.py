import pickle
from typing import Protocol

import srsly
from spacy.tokens.underscore import Underscore

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts import Post
from spacy_geosocial.run.work import Outcome, Work


class WorkersLost(GeosocialError):
    """No fault of the input or the settings, so the same run may be tried again."""


class Pending(Protocol):
    def done(self) -> bool: ...

    def result(self) -> Outcome: ...


class Backend(Protocol):
    def room(self) -> int:
        """How many batches may be under way."""

    def submit(self, posts: list[Post]) -> Pending: ...

    def close(self) -> None: ...


def pack(work: Work) -> bytes:
    """For a process that shares no memory with this one. It needs the user's extensions too."""
    try:
        return srsly.pickle_dumps((work, Underscore.get_state()))
    except (TypeError, pickle.PicklingError) as error:
        raise GeosocialError(f"the pipeline cannot be sent to workers: {error}") from error


def unpack(packed: bytes) -> Work:
    work, extensions = pickle.loads(packed)
    Underscore.load_state(extensions)
    return work
