"""Extensions whose values are stored as plain data, so that a `Doc` survives `DocBin` and `n_process`."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import chain
from operator import attrgetter
from typing import Any

from spacy.tokens import Doc, Span, Token


def _store(doc: Doc, key: Any, value: Any) -> None:
    """Most values are None, and every key that is kept is work for the garbage collector."""
    if value is None:
        doc.user_data.pop(key, None)
    else:
        doc.user_data[key] = value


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
        _store(span.doc, self._key(span), value)

    def _key(self, span: Span) -> Any:
        return "._.", self._name, span.start_char, span.end_char


class SpanLink(SpanValue):
    """Another span of the same group. Its offsets are from the span's own, so they hold when docs are joined.

    A link can be withdrawn. It then reads as None, but is kept for a component that runs again.
    """

    def __init__(self, name: str, group: str) -> None:
        super().__init__(name)
        self._group = group

    def extent(self, span: Span, even_withdrawn: bool = False) -> Any:
        start, end, stands = super().get(span) or (0, 0, None)
        return (
            (span.start_char + start, span.start_char + end)
            if stands or (even_withdrawn and stands is not None)
            else None
        )

    def get(self, span: Span) -> Span | None:
        extent, group = self.extent(span), span.doc.spans.get(self._group)
        if extent is None or group is None:
            return None
        # A group is mostly in order, and then the first try is the one.
        first = bisect_left(group, extent[0], key=attrgetter("start_char"))
        others = (group[number] for number in chain(range(first, len(group)), range(first)))
        return next((other for other in others if (other.start_char, other.end_char) == extent), None)

    def set(self, span: Span, value: Span | None) -> None:
        start = span.start_char
        super().set(span, None if value is None else (value.start_char - start, value.end_char - start, True))

    def uphold(self, span: Span, stands: bool) -> None:
        super().set(span, (*super().get(span)[:2], stands))


class DocValue:
    """The same for `doc._.NAME`."""

    def __init__(self, name: str, restore: Callable[[Any], Any]) -> None:
        self._key: Any = "._.", name, None, None
        self._restore = restore
        Doc.set_extension(name, getter=self.get, setter=self.set, force=True)

    def get(self, doc: Doc) -> Any:
        return self._restore(doc.user_data.get(self._key))

    def set(self, doc: Doc, value: Any) -> None:
        _store(doc, self._key, value)


class TokenValue:
    """The same for `token._.NAME`."""

    def __init__(self, name: str) -> None:
        self._name = name
        Token.set_extension(name, getter=self.get, setter=self.set, force=True)

    def get(self, token: Token) -> Any:
        return token.doc.user_data.get(self._key(token))

    def set(self, token: Token, value: Any) -> None:
        _store(token.doc, self._key(token), value)

    def is_in(self, doc: Doc) -> bool:
        return any(isinstance(key, tuple) and key[1:2] == (self._name,) for key in doc.user_data)

    def _key(self, token: Token) -> Any:
        return "._.", self._name, token.idx, None


class SpanValueBySource(SpanValue):
    """Kept apart for each `span.id_`, so that two components that find the same span keep a value each."""

    def get(self, span: Span) -> Any:
        return (super().get(span) or {}).get(span.id_)

    def set(self, span: Span, value: Any) -> None:
        span.doc.user_data.setdefault(self._key(span), {})[span.id_] = value
