from collections.abc import Callable


class Memo[K, V](dict[K, V]):
    """The results of a function, by argument, forgotten when there are too many.

    Hot loops call `map(memo.__getitem__, words)`, which is a plain dictionary look-up on a hit.
    """

    def __init__(self, compute: Callable[[K], V], limit: int = 100_000) -> None:
        self._compute = compute
        self._limit = limit

    def __missing__(self, key: K) -> V:
        if len(self) >= self._limit:
            self.clear()
        value = self[key] = self._compute(key)
        return value
