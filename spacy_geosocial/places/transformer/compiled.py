"""An exported transformer, run by ONNX Runtime."""

import os
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

import numpy as np

from spacy_geosocial import packed
from spacy_geosocial.crf.spans import LABELS
from spacy_geosocial.places.transformer.pieces import HintedPost, PieceCutter

FORMAT = ("transformer", 1)
BUNDLED_TRANSFORMER = packed.BUNDLED / "places.transformer"


def onnx_runtime() -> ModuleType:
    # Its builds report to their maker unless this is set before they start (onnxruntime's Privacy.md).
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    return onnxruntime


def pack_transformer(graph: bytes, tokenizer_json: str, encoder: str) -> bytes:
    parts = {"graph": np.frombuffer(graph, np.uint8), "tokenizer": np.frombuffer(tokenizer_json.encode(), np.uint8)}
    return packed.pack(*FORMAT, {"encoder": encoder, "labels": LABELS}, parts)


class CompiledTransformer:
    def __init__(self, source: Path | bytes) -> None:
        self.file = packed.Packed(source, *FORMAT)
        self._cutter = PieceCutter(self.file.array("tokenizer").tobytes().decode())
        runtime = onnx_runtime()
        options = runtime.SessionOptions()
        # A post is too little work to share, and a pool of threads does not survive the fork of `n_process`.
        options.intra_op_num_threads = 1
        self._session = runtime.InferenceSession(self.file.array("graph").tobytes(), options, ["CPUExecutionProvider"])

    def predict(self, posts: Sequence[HintedPost]) -> np.ndarray:
        """One window at a time: int8 scales are taken over a whole input, so in a batch posts sway each other."""
        scores = [
            self._session.run(None, {"ids": window.ids, "hints": window.hints})[0][window.firsts]
            for post in posts
            for window in self._cutter.windows(post)
        ]
        return np.concatenate([np.empty((0, len(LABELS)), np.float32), *scores])
