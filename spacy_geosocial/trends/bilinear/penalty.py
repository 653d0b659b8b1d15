"""What a side's weights cost. They are an array of outputs by members: authors, or words."""

from dataclasses import dataclass, replace

import numpy as np


@dataclass(frozen=True)
class Groups:
    of_member: np.ndarray
    share: float  # of the lasso's part of the penalty
    sizes: np.ndarray


@dataclass(frozen=True)
class Penalty:
    """The elastic net, whose lasso takes or drops a member for all outputs at once, and a group as a whole.

    With T outputs and s = `groups.share` it is `alpha` times

        l1_ratio * ((1 - s) * sum of √T |member| + s * sum of √(T * size) |group|) + (1 - l1_ratio) / 2 * |all|²

    The roots keep the meaning of `alpha`: about the correlation with the outputs that a member needs to get in.
    """

    alpha: float
    l1_ratio: float
    groups: Groups | None = None

    def counting(self, usable: np.ndarray) -> Penalty:
        """A group's size is that of its members with data, so authors who only come later change nothing."""
        if self.groups is None:
            return self
        _, of_member = np.unique(self.groups.of_member, return_inverse=True)
        return replace(self, groups=Groups(of_member, self.groups.share, np.bincount(of_member, usable)))

    def among(self, members: np.ndarray) -> Penalty:
        """For these members, while the others stay at zero."""
        if self.groups is None:
            return self
        return replace(self, groups=replace(self.groups, of_member=self.groups.of_member[members]))

    def shrunk(self, weights: np.ndarray, step: float) -> np.ndarray:
        """The proximal operator. Members lie inside groups, so it is one shrinking after the other."""
        cut = step * self.alpha * self.l1_ratio * len(weights) ** 0.5
        lengths = np.sqrt(np.einsum("ij,ij->j", weights, weights))
        if groups := self.groups:
            kept = _kept(lengths, cut * (1 - groups.share))
            of_groups = np.sqrt(np.bincount(groups.of_member, (kept * lengths) ** 2, len(groups.sizes)))
            kept *= _kept(of_groups, cut * groups.share * np.sqrt(groups.sizes))[groups.of_member]
        else:
            kept = _kept(lengths, cut)
        return weights * (kept / (1 + step * self.alpha * (1 - self.l1_ratio)))


def _kept(lengths: np.ndarray, cut: float | np.ndarray) -> np.ndarray:
    return np.maximum(lengths - cut, 0) / np.maximum(lengths, 1e-300)
