"""Any Hugging Face encoder as a tagger of words, through spacy-transformers. Only training and export import this."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from spacy_transformers.layers.transformer_model import TransformerModel, huggingface_from_pretrained
from spacy_transformers.span_getters import get_doc_spans
from thinc.api import ArgsKwargs, Embed, Linear, Model, torch2xp, xp2torch, zero_init
from torch.nn.utils.rnn import pad_sequence

from spacy_geosocial.crf.spans import LABELS
from spacy_geosocial.places.transformer.pieces import HINT_BITS, HintedPost, PieceCutter, Window

WINDOWS_AT_ONCE = 16  # of like length, so that little of the work goes into padding


def build(name: str, transformer_config: dict[str, Any], bfloat16: bool, head_gain: float) -> Model:
    encoder = TransformerModel(name, get_doc_spans, {}, transformer_config)
    # spacy-transformers passes piece ids. We pass their embeddings, with the hints' added.
    encoder.layers[0].attrs.update(convert_inputs=_to_torch, convert_outputs=_from_torch)
    layers = [encoder, Embed(nV=1 << HINT_BITS, initializer=zero_init), Linear(len(LABELS), init_W=zero_init)]
    settings = {"bfloat16": bfloat16, "head_gain": head_gain}
    return Model("place_transformer", _forward, init=_initialize, layers=layers, attrs=settings)


def _initialize(model: Model, X: Any = None, Y: Any = None) -> None:
    encoder: Any = model.layers[0]
    hints, head = model.layers[1:]
    if not encoder.attrs["has_transformer"]:
        settings = dict(encoder._init_transformer_config)
        encoder.attrs["set_transformer"](encoder, huggingface_from_pretrained(encoder.attrs["name"], {}, settings))
    transformer = encoder.transformer.float()
    hints.set_dim("nO", transformer.get_input_embeddings().embedding_dim)
    head.set_dim("nI", transformer.config.hidden_size)
    hints.initialize()
    head.initialize()


def cutter_of(model: Model) -> PieceCutter:
    if "cutter" not in model.attrs:
        encoder: Any = model.layers[0]
        model.attrs["cutter"] = PieceCutter(encoder.tokenizer.backend_tokenizer.to_str())
    return model.attrs["cutter"]


def _forward(model: Model, posts: Sequence[HintedPost], is_train: bool) -> tuple[np.ndarray, Callable]:
    """A row of scores for each word of each post."""
    encoder, hints, head = model.layers
    windows = [window for post in posts for window in cutter_of(model).windows(post)]
    edges = np.cumsum([0, *(len(window.firsts) for window in windows)])
    by_length = sorted(range(len(windows)), key=lambda number: len(windows[number].ids))
    states: Any = model.ops.alloc2f(int(edges[-1]), head.get_dim("nI"))
    callbacks = []
    for start in range(0, len(windows), WINDOWS_AT_ONCE):
        group = by_length[start : start + WINDOWS_AT_ONCE]
        rows = np.concatenate([np.arange(edges[number], edges[number + 1]) for number in group])
        with torch.autocast("cpu", torch.bfloat16, enabled=model.attrs["bfloat16"]):
            states[rows], callback = _encode(encoder.layers[0], hints, [windows[number] for number in group], is_train)
        callbacks.append((rows, callback))
    # The head starts at nought, and Adam moves each weight by the learning rate at most. A gain speeds it up.
    gain = model.attrs["head_gain"]
    scores, backprop_head = head(states * gain, is_train)

    def backprop(d_scores: Any) -> list[Any]:
        d_states = backprop_head(model.ops.asarray2f(d_scores)) * gain
        for rows, callback in callbacks:
            callback(d_states[rows])
        return []

    return model.ops.to_numpy(scores), backprop


def _encode(wrapper: Model, hints: Model, windows: list[Window], is_train: bool) -> tuple[Any, Callable]:
    rows: Any = np.concatenate([window.hints for window in windows])
    vectors, backprop_hints = hints(hints.ops.asarray1i(rows.ravel()), is_train)
    summed = vectors.reshape(*rows.shape, -1).sum(axis=1)
    states, backprop_encoder = wrapper((windows, summed), is_train)
    return states, lambda d_states: backprop_hints(backprop_encoder(d_states).repeat(rows.shape[1], axis=0))


def _to_torch(wrapper: Model, inputs: tuple[list[Window], Any], is_train: bool) -> tuple[ArgsKwargs, Callable]:
    windows, hints = inputs
    shim: Any = wrapper.shims[0]
    ids = pad_sequence([torch.from_numpy(window.ids) for window in windows], True, -1).to(shim.device)
    mask = ids >= 0
    # The pieces' own embeddings stay as they are, so that names which training never shows keep their meaning.
    embeddings = shim._model.get_input_embeddings()(ids.clamp(min=0)).detach()
    embeddings[mask] += xp2torch(hints, device=shim.device)
    keywords = {"inputs_embeds": embeddings.requires_grad_(is_train), "attention_mask": mask.long()}
    return ArgsKwargs((), keywords), lambda gradients: torch2xp(gradients.kwargs["inputs_embeds"][mask])


def _from_torch(wrapper: Model, inputs_and_output: Any, is_train: bool) -> tuple[Any, Callable]:
    (windows, _), output = inputs_and_output
    states = torch.cat([row[window.firsts] for row, window in zip(output.last_hidden_state, windows, strict=False)])
    states = states.float()
    return torch2xp(states), lambda d: ArgsKwargs((states,), {"grad_tensors": xp2torch(d, device=states.device)})
