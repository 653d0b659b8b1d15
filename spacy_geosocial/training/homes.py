"""A small network after Miura et al. (2017), which attends over a user's text, metadata and neighbours."""

from collections import Counter
from typing import NamedTuple, Self

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import nn

from spacy_geosocial.gazetteer.names import fold
from spacy_geosocial.users.beliefs import Beliefs, chunks, largest, rows_of, shares, stacked
from spacy_geosocial.users.cells import Cells
from spacy_geosocial.users.crowd import Crowd
from spacy_geosocial.users.locator import Locator
from spacy_geosocial.users.network.ties import weighted
from spacy_geosocial.users.text.locators import LEAST_USERS, MOST_WORDS, MOST_WRITERS
from spacy_geosocial.users.towns import NO_TOWN, towns
from spacy_geosocial.users.user import TooLittleEvidence, User

WIDTH = 96
WORDS_READ, METADATA_READ, NEIGHBOURS_READ = 96, 24, 32  # of a user: the rarest words, and the closest neighbours
CELEBRITY = 20
BATCH, LEAST_STEPS = 128, 150
RATE, DROPOUT, ITEM_DROPOUT = 5e-3, 0.3, 0.3


class Bag(NamedTuple):
    """A row of items for each user, and the weight of each. The item 0 is padding."""

    items: torch.Tensor
    weights: torch.Tensor


class Attention(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.score = nn.Sequential(nn.Linear(WIDTH, 16), nn.Tanh(), nn.Linear(16, 1))

    def forward(self, vectors: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
        """An item of weight 0 is not there."""
        scores = (self.score(vectors)[..., 0] + weights.clamp(min=1e-12).log()).softmax(1) * (weights > 0)
        return torch.einsum("ui,uiw->uw", scores, vectors)


class Network(nn.Module):
    """Attention within each kind of evidence, and then among the kinds."""

    def __init__(self, sizes: list[int], cells: int) -> None:
        super().__init__()
        self.embeddings = nn.ModuleList(nn.Embedding(size + 1, WIDTH) for size in sizes)
        for weights in self.embeddings.parameters():
            nn.init.normal_(weights, std=0.05)
        self.within, self.among = nn.ModuleList(Attention() for _ in sizes), Attention()
        self.pointing = nn.Parameter(torch.ones(()))
        self.output = nn.Sequential(nn.Dropout(DROPOUT), nn.Linear(WIDTH, cells))

    def forward(self, bags: list[Bag]) -> torch.Tensor:
        kinds, are_there = [], []
        for (items, weights), embed, attend in zip(bags, self.embeddings, self.within, strict=True):
            if self.training:
                weights = weights * (torch.rand_like(weights) > ITEM_DROPOUT)
            kinds.append(attend(embed(items), weights))
            are_there.append(weights.any(1))
        scores = self.output(self.among(torch.stack(kinds, 1), torch.stack(are_there, 1).float()))
        # The last bag is of the neighbours' cells, and a few homes cannot teach that each points to itself.
        pointed = torch.zeros(len(scores), scores.shape[1] + 1).scatter_add(1, items.long(), weights)[:, 1:]
        return scores + self.pointing * torch.log1p(200 * pointed)


class NeuralLocator(Locator):
    """It is fitted on the users whose homes are known. A neighbour is a known home one or two ties away."""

    kinds = ("text, profile and network",)

    def __init__(self, epochs: int = 4, cells: int | None = None, random_state: int | None = 0) -> None:
        self.epochs, self.cells, self.random_state = epochs, cells, random_state

    def learn(self, crowd: Crowd, known: np.ndarray) -> Self:
        homes, chance = np.flatnonzero(known != NO_TOWN), np.random.default_rng(self.random_state)
        if len(np.unique(towns().lead[known[homes]])) < 2:
            raise TooLittleEvidence("the neural method needs known homes in two places or more")
        self.cells_ = Cells(known[homes], self.cells or int(2 * np.sqrt(len(homes))), self.random_state)
        rows = chance.permutation(homes)[:MOST_WRITERS]
        users = np.bincount(crowd.words[rows].indices, minlength=crowd.words.shape[1])
        self.columns_ = np.argsort(-users, kind="stable")[: min(MOST_WORDS, (users >= LEAST_USERS).sum())]
        seen = Counter(token for row in rows for token in _metadata(crowd[row])).most_common(MOST_WORDS)
        self.metadata_ = {token: column for column, (token, count) in enumerate(seen) if count >= LEAST_USERS}
        bags = self._bags(crowd, known, rows)
        if not len(usable := np.flatnonzero(_has_evidence(bags))):
            raise TooLittleEvidence("the neural method needs known homes that share words, profiles or ties")
        labels = torch.as_tensor(self.cells_.of_towns(known[rows])).long()
        with torch.random.fork_rng():
            torch.manual_seed(int(chance.integers(2**31)))
            self.network_ = Network([len(self.columns_), len(self.metadata_), self.cells_.size], self.cells_.size)
            optimizer = torch.optim.Adam(self.network_.parameters(), RATE, fused=True)
            for _ in range(max(self.epochs * len(usable) // BATCH, LEAST_STEPS)):
                batch = chance.choice(usable, min(BATCH, len(usable)), replace=False)
                optimizer.zero_grad()
                scores = self.network_([Bag(items[batch], weights[batch]) for items, weights in bags])
                nn.functional.cross_entropy(scores, labels[batch]).backward()
                optimizer.step()
        self.network_.eval()
        return self

    def beliefs(self, crowd: Crowd, known: np.ndarray, rows: np.ndarray) -> Beliefs:
        bags, parts = self._bags(crowd, known, rows), []
        with torch.no_grad():
            for chunk in chunks(len(rows)):
                some = [Bag(items[chunk], weights[chunk]) for items, weights in bags]
                chances = self.network_(some).softmax(1).numpy()
                parts.append(self.cells_.beliefs(chances * _has_evidence(some)[:, None]))
        return stacked(parts)

    def _bags(self, crowd: Crowd, known: np.ndarray, rows: np.ndarray) -> list[Bag]:
        found = [
            (position, self.metadata_[token])
            for position, row in enumerate(rows)
            for token in _metadata(crowd[row])
            if token in self.metadata_
        ]
        where = np.array(found, int).reshape(-1, 2).T
        metadata = csr_array((np.ones(len(found)), tuple(where)), shape=(len(rows), len(self.metadata_)))
        words = _rarest(crowd.words[rows][:, self.columns_], WORDS_READ)
        return [words, _rarest(metadata, METADATA_READ), self._neighbours(crowd, known, rows)]

    def _neighbours(self, crowd: Crowd, known: np.ndarray, rows: np.ndarray) -> Bag:
        moves, homes = shares(weighted(crowd.ties, CELEBRITY)), np.flatnonzero(known != NO_TOWN)
        to_homes, parts = moves[:, homes], []
        to_cells = csr_array(
            (np.ones(len(homes)), (np.arange(len(homes)), self.cells_.of_towns(known[homes]))),
            shape=(len(homes), self.cells_.size),
        )
        for chunk in chunks(len(rows)):
            reached = csr_array(to_homes[rows[chunk]] + moves[rows[chunk]] @ to_homes / 2)
            # A walk out and back would show the network the very home that it is to learn.
            reached.data[homes[reached.indices] == rows[chunk][rows_of(reached)]] = 0
            parts.append(reached @ to_cells)
        cells, weights = largest(stacked(parts), NEIGHBOURS_READ)
        return Bag(torch.as_tensor(cells + 1), torch.as_tensor(weights))


def _metadata(user: User) -> list[str]:
    fields = enumerate((user.profile, user.description, user.timezone))
    return list(dict.fromkeys(f"{n} {word}" for n, text in fields if isinstance(text, str) for word in fold(text)))


def _rarest(used: csr_array, most: int) -> Bag:
    """The columns are in order, from the commonest."""
    used.data = used.indices.astype(np.float32) + 1
    columns, ranks = largest(used, most)
    return Bag(torch.as_tensor(columns + 1), torch.as_tensor(ranks > 0).float())


def _has_evidence(bags: list[Bag]) -> np.ndarray:
    return torch.stack([weights.any(1) for _, weights in bags]).any(0).numpy()
