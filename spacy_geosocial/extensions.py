"""Extensions whose values are stored as plain data, so that a `Doc` survives `DocBin` and `n_process`."""

from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc, Span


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


class SpanLink(SpanValue):
    """Another span of the same group, stored as its characters."""

    def __init__(self, name: str, group: str) -> None:
        super().__init__(name)
        self._group = group

    def extent(self, span: Span) -> Any:
        stored = super().get(span)
        return stored and tuple(stored)

    def get(self, span: Span) -> Span | None:
        extent = self.extent(span)
        others = span.doc.spans.get(self._group, ()) if extent else ()
        return next((other for other in others if (other.start_char, other.end_char) == extent), None)

    def set(self, span: Span, value: Span | None) -> None:
        super().set(span, None if value is None else (value.start_char, value.end_char))


class DocValue:
    """The same for `doc._.NAME`."""

    def __init__(self, name: str, restore: Callable[[Any], Any]) -> None:
        self._key: Any = "._.", name, None, None
        self._restore = restore
        Doc.set_extension(name, getter=self.get, setter=self.set, force=True)

    def get(self, doc: Doc) -> Any:
        return self._restore(doc.user_data.get(self._key))

    def set(self, doc: Doc, value: Any) -> None:
        doc.user_data[self._key] = value


class SpanValueBySource(SpanValue):
    """Kept apart for each `span.id_`, so that two components that find the same span keep a value each."""

    def get(self, span: Span) -> Any:
        return (super().get(span) or {}).get(span.id_)

    def set(self, span: Span, value: Any) -> None:
        span.doc.user_data.setdefault(self._key(span), {})[span.id_] = value
