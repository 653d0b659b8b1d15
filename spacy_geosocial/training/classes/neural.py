"""The CNN and the BiLSTM of the comparison. Both start from the classifier's word vectors, and tune them."""

from collections import Counter

import numpy as np
import torch
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence

from spacy_geosocial.situation.classifying.network import Network
from spacy_geosocial.situation.classifying.vocabulary import GAP, UNKNOWN, words_in
from spacy_geosocial.training.classes.encoder import batches_by_length

EPOCHS = 6
LEAST_STEPS = 100
RATE = 2e-3


class Cnn(nn.Module):
    """Kim (2014)."""

    width = 300

    def __init__(self, dimensions: int) -> None:
        super().__init__()
        self.filters = nn.ModuleList(
            nn.Conv1d(dimensions, self.width // 3, size, padding=size - 1) for size in (3, 4, 5)
        )

    def forward(self, vectors: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        return torch.cat([layer(vectors.transpose(1, 2)).amax(2).relu() for layer in self.filters], 1)


class BiLstm(nn.Module):
    width = 200

    def __init__(self, dimensions: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(dimensions, self.width // 2, bidirectional=True)

    def forward(self, vectors: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        states, _ = self.lstm(pack_padded_sequence(vectors, lengths, batch_first=True, enforce_sorted=False))
        return pad_packed_sequence(states, padding_value=-1)[0].amax(0)


def guesses_of(name: str, train: list[list[str]], labels: np.ndarray, test: list[list[str]]) -> np.ndarray:
    """Texts are tokens, and labels are numbers from nought."""
    torch.manual_seed(0)
    chance = np.random.default_rng(0)
    counts = Counter(word for text in train for token in text for word in words_in(token))
    vocabulary = Network().vocabulary.including(word for word, count in counts.items() if count > 1)
    encoded = [vocabulary.encode([text])[1:] for text in [*train, *test]]
    # A table of just the words at hand is much quicker to update.
    used = np.unique(np.concatenate([[GAP, UNKNOWN], *encoded]))
    texts = [torch.from_numpy(used.searchsorted(rows)) for rows in encoded]
    table = torch.from_numpy(vocabulary.vectors[used] / np.float32(50))
    embedding = nn.Embedding.from_pretrained(table, freeze=False, padding_idx=GAP)
    body = Cnn(table.shape[1]) if name == "cnn" else BiLstm(table.shape[1])
    head = nn.Sequential(nn.Dropout(0.5), nn.Linear(body.width, labels.max() + 1))

    def logits(rows: np.ndarray) -> torch.Tensor:
        chosen = [texts[row] for row in rows]
        return head(body(embedding(pad_sequence(chosen, True)), torch.tensor(list(map(len, chosen)))))

    optimizer = torch.optim.Adam(nn.ModuleList([embedding, body, head]).parameters(), RATE, fused=True)
    batches = list[np.ndarray]()
    while len(batches) < LEAST_STEPS or sum(map(len, batches)) < EPOCHS * len(train):
        batches += batches_by_length(list(map(len, texts[: len(train)])), chance)
    for batch in batches:
        nn.functional.cross_entropy(logits(batch), torch.from_numpy(labels[batch])).backward()
        optimizer.step()
        optimizer.zero_grad()
    head.eval()
    with torch.inference_mode():
        return np.array([logits(np.array([row])).argmax().item() for row in range(len(train), len(texts))])
