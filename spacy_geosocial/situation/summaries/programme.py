"""The integer linear programme that chooses a summary's sentences."""

import heapq
import math
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

GAP = 0.01  # a solution this near the best counts as the best


class Choice(NamedTuple):
    """What may be put in the summary, as a whole or not at all."""

    length: int
    terms: frozenset[Hashable]
    merit: float  # its own, beside the weight of the terms that it covers
    uses: frozenset[int] = frozenset()  # posts, each of which may be used once


def greedy(choices: Sequence[Choice], weights: Mapping[Hashable, float], budget: int) -> list[int]:
    """The most new weight for its length, again and again."""
    left, used, chosen = defaultdict(float, weights), set[int](), []

    def worth(choice: Choice) -> float:
        return (choice.merit + math.fsum(map(left.__getitem__, choice.terms))) / max(choice.length, 1)

    # A choice's worth only falls, so only the top of the heap has to be worked out again.
    heap = [(-worth(choice), number) for number, choice in enumerate(choices)]
    heapq.heapify(heap)
    while heap and budget > 0:
        _, number = heapq.heappop(heap)
        choice = choices[number]
        if choice.length > budget or not used.isdisjoint(choice.uses) or (now := worth(choice)) <= 0:
            continue
        if heap and now < -heap[0][0]:
            heapq.heappush(heap, (-now, number))
            continue
        chosen.append(number)
        used |= choice.uses
        budget -= choice.length
        left.update(dict.fromkeys(choice.terms, 0))
    return chosen


def solve(
    choices: Sequence[Choice], weights: Mapping[Hashable, float], budget: int, seconds: float
) -> tuple[list[int], bool]:
    """The choices with the most merit and weight of distinct terms, and whether HiGHS had the time to prove it."""
    import highspy

    if not choices:
        return [], True
    holders: dict[Hashable, list[int]] = defaultdict(list)
    users: dict[int, list[int]] = defaultdict(list)
    for number, choice in enumerate(choices):
        for term in choice.terms:
            holders[term].append(number)
        for post in choice.uses:
            users[post].append(number)
    # Terms that the same choices hold are one variable, and those of a single choice need none.
    alike: dict[tuple[int, ...], list[float]] = defaultdict(list)
    for term, numbers in holders.items():
        alike[tuple(numbers)].append(weights.get(term, 0))
    # Exact sums do not depend on the order of a set, which differs from run to run.
    together = {numbers: math.fsum(parts) for numbers, parts in alike.items() if any(parts)}
    gains = [choice.merit + together.pop((number,), 0) for number, choice in enumerate(choices)]
    shared = sorted(together)
    start = set(greedy(choices, weights, budget))

    solver = highspy.Highs()
    for option, value in {"output_flag": False, "threads": 1, "time_limit": float(seconds), "mip_rel_gap": GAP}.items():
        solver.setOptionValue(option, value)
    gains += map(together.__getitem__, shared)
    columns, own = np.arange(len(gains), dtype=np.int32), np.arange(len(choices), dtype=np.int32)
    solver.addVars(len(gains), np.zeros(len(gains)), np.ones(len(gains)))
    solver.changeColsCost(len(gains), columns, -np.array(gains, float))
    solver.changeColsIntegrality(len(own), own, np.ones(len(own), np.uint8))

    def at_most(limit: float, variables: Sequence[int], factors: Sequence[float]) -> None:
        solver.addRow(-highspy.kHighsInf, limit, len(factors), np.array(variables, np.int32), np.array(factors, float))

    at_most(budget, range(len(choices)), [choice.length for choice in choices])
    for _, numbers in sorted(users.items()):
        at_most(1, numbers, [1] * len(numbers))
    for column, holding in enumerate(shared, len(choices)):
        at_most(0, [*holding, column], [-1] * len(holding) + [1])
    # It starts from the greedy summary, so it has an answer however little time it gets.
    values = [number in start for number in range(len(choices))] + [not start.isdisjoint(held) for held in shared]
    solver.setSolution(len(gains), columns, np.array(values, float))
    solver.run()
    solution = solver.getSolution()
    chosen = np.flatnonzero(np.array(solution.col_value)[own] > 0.5).tolist() if solution.value_valid else sorted(start)
    return chosen, solver.getModelStatus() == highspy.HighsModelStatus.kOptimal
