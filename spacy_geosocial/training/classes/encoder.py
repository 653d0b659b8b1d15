"""A pretrained transformer, fine-tuned to sort posts: the classifier's teacher, and one of the compared models."""

from collections.abc import Sequence

import numpy as np
import torch
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

MOST_PIECES = 72
BATCH = 32
RATE = 1e-4
HEAD_RATE = 2e-3


def batches_by_length(lengths: Sequence[int], chance: np.random.Generator) -> list[np.ndarray]:
    """Posts of about one length go together, so that little time is spent on padding."""
    order = np.argsort(np.array(lengths) + chance.uniform(0, 4, len(lengths)))
    batches = np.array_split(order, -(-len(order) // BATCH))
    return [batches[number] for number in chance.permutation(len(batches))]


class Encoder:
    def __init__(self, name: str, classes: int, bfloat16: bool = False, seed: int = 0) -> None:
        torch.manual_seed(seed)
        self.chance = np.random.default_rng(seed)
        self.bfloat16 = bfloat16
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = AutoModel.from_pretrained(name)
        self.model.get_input_embeddings().requires_grad_(False)
        self.head = torch.nn.Linear(self.model.config.hidden_size, classes)

    def fit(self, texts: list[str], allowed: np.ndarray, epochs: int, shift: np.ndarray | None = None) -> None:
        """A text is of one of its `allowed` classes. Its `shift` is added to the logits, for its corpus's bias."""
        pieces = self._pieces(texts)
        batches = [batch for _ in range(epochs) for batch in batches_by_length(list(map(len, pieces)), self.chance)]
        groups = [{"params": self.model.parameters()}, {"params": self.head.parameters(), "lr": HEAD_RATE}]
        optimizer = torch.optim.AdamW(groups, RATE, fused=True)
        schedule = get_linear_schedule_with_warmup(optimizer, len(batches) // 15, len(batches))
        # Left in eval mode: on a CPU, dropout takes a third of the time, and two passes do not overfit.
        for batch in tqdm(batches, desc="fine-tuning", disable=None, leave=False):
            logits = self._logits([pieces[row] for row in batch])
            if shift is not None:
                logits = logits + torch.from_numpy(shift[batch])
            kept = logits.masked_fill(torch.from_numpy(~allowed[batch]), -torch.inf)
            (logits.logsumexp(1) - kept.logsumexp(1)).mean().backward()
            torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0, foreach=True)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()

    def logits(self, texts: list[str]) -> np.ndarray:
        pieces = self._pieces(texts)
        logits = np.zeros((len(texts), self.head.out_features), np.float32)
        with torch.inference_mode():
            for batch in tqdm(
                batches_by_length(list(map(len, pieces)), self.chance), desc="reading", disable=None, leave=False
            ):
                logits[batch] = self._logits([pieces[row] for row in batch]).numpy()
        return logits

    def _pieces(self, texts: list[str]) -> list[list[int]]:
        return self.tokenizer(texts, truncation=True, max_length=MOST_PIECES)["input_ids"]

    def _logits(self, pieces: list[list[int]]) -> torch.Tensor:
        inputs = self.tokenizer.pad({"input_ids": pieces}, return_tensors="pt")
        with torch.autocast("cpu", torch.bfloat16, enabled=self.bfloat16):
            states = self.model(**inputs).last_hidden_state
        present = inputs["attention_mask"].unsqueeze(-1)
        return self.head((states.float() * present).sum(1) / present.sum(1))
