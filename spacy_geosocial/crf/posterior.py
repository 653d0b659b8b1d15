"""The forward-backward algorithm, over all the texts of a batch at once."""

import itertools
from collections.abc import Sequence

import numpy as np


class Posterior:
    """How probable each label, and each run of labels, is. Positions are those of the batch."""

    def __init__(self, scores: np.ndarray, transitions: np.ndarray, bounds: Sequence[tuple[int, int]]) -> None:
        self._transitions = transitions = np.exp(transitions)
        emissions = np.exp(scores - scores.max(axis=1, keepdims=True))

        # Step t holds token t of every text that has one. With the longest text first, each step is a slice.
        starts, ends = np.array(sorted(bounds, key=lambda bound: bound[0] - bound[1]), np.intp).reshape(-1, 2).T
        lengths = ends - starts
        alive = np.searchsorted(-lengths, -np.arange(lengths.max(initial=0)))
        edges = np.concatenate([[0], alive.cumsum()])
        step = np.repeat(np.arange(len(alive)), alive)
        order = starts[np.arange(len(step)) - edges[step]] + step
        steps = list(zip(edges.tolist(), edges[1:].tolist(), strict=False))

        # Multiplying by ones gives each row's sum in every column, ready to divide by.
        ones = np.ones_like(transitions)
        forward = emissions[order]
        evidence = forward.copy()  # the token's own score, times all that follows it
        backward = np.ones_like(forward)
        for (before, _), (start, end) in itertools.pairwise(steps):
            current = forward[start:end]
            current *= forward[before : before + end - start].dot(transitions)
            current /= current.dot(ones)
        for (before, _), (start, end) in reversed(list(itertools.pairwise(steps))):
            current = evidence[start:end]
            current /= current.dot(ones)
            backward[before : before + end - start] = message = current.dot(transitions.T)
            evidence[before : before + end - start] *= message

        joint = forward * backward
        self.marginals = np.zeros_like(scores)
        self.marginals[order] = joint / joint.dot(ones)
        self._evidence = np.zeros_like(scores)
        self._evidence[order] = evidence

    def next_label(self, position: int, label: int) -> list[float]:
        """The probability of each label at the next position, given `label` at this one; zeros at a text's end."""
        weights = (self._transitions[label] * self._evidence[position + 1]).tolist()
        total = sum(weights) or 1.0
        return [weight / total for weight in weights]

    def staying(self, label: int, starts: np.ndarray) -> np.ndarray:
        """At each position, the probability of `label` if its text has had no other so far. It is 1 between texts."""
        totals = self._evidence.dot(self._transitions[label])
        steps = self._transitions[label, label] * self._evidence[:, label]
        chances = np.divide(steps, totals, out=np.ones_like(steps), where=totals > 0)
        chances[starts] = self.marginals[starts, label]
        return chances
