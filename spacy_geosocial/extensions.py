"""Span extensions whose values are stored as plain data, so that a `Doc` survives `DocBin` and `n_process`."""

from collections.abc import Callable
from typing import Any

from spacy.tokens import Span


class SpanValue:
    """Registers `span._.NAME`, which gives `restore(stored)`. Hot loops call `set`, which skips spaCy's dispatch.

    msgpack turns tuples into lists and lists into tuples; `restore` makes the type the same after any trip.
    It may not be a lambda, because spaCy pickles the extensions for spawned workers.
    """

    def __init__(self, name: str, restore: Callable[[Any], Any] | None = None) -> None:
        self._name = name
        self._restore = restore
        Span.set_extension(name, getter=self.get, setter=self.set, force=True)

    def get(self, span: Span) -> Any:
        stored = span.doc.user_data.get(self._key(span))
        return self._restore(stored) if self._restore else stored

    def set(self, span: Span, value: Any) -> None:
        span.doc.user_data[self._key(span)] = value

    def _key(self, span: Span) -> Any:
        return "._.", self._name, span.start_char, span.end_char


class SpanValueBySource(SpanValue):
    """Kept apart for each `span.id_`, so that two components that find the same span keep a value each."""

    def get(self, span: Span) -> Any:
        return (super().get(span) or {}).get(span.id_)

    def set(self, span: Span, value: Any) -> None:
        span.doc.user_data.setdefault(self._key(span), {})[span.id_] = value
