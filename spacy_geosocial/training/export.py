"""Exports a trained pipeline's transformer to int8 ONNX, so that the pipeline runs fast and without PyTorch."""

import argparse
import logging
import tempfile
import warnings
from pathlib import Path
from typing import Any

import spacy
import torch
from spacy.language import Language
from thinc.api import Model

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.places.features import FIELDS
from spacy_geosocial.places.transformer import compiled, trainable
from spacy_geosocial.places.transformer.recogniser import TransformerRecogniser


class _WholeTagger(torch.nn.Module):
    """The three layers of a trained model as one module, for a single window."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        encoder: Any = model.layers[0]
        hints, head = model.layers[1:]
        self.encoder = encoder.transformer.cpu().eval()
        self.encoder.set_attn_implementation("eager")
        self.hints, self.weights, self.bias = (
            torch.tensor(model.ops.to_numpy(layer.get_param(name)))
            for layer, name in ((hints, "E"), (head, "W"), (head, "b"))
        )
        self.weights *= model.attrs["head_gain"]

    def forward(self, ids: torch.Tensor, hints: torch.Tensor) -> torch.Tensor:
        embeddings = self.encoder.get_input_embeddings()(ids) + self.hints[hints].sum(dim=1)
        return self.encoder(inputs_embeds=embeddings[None]).last_hidden_state[0] @ self.weights.T + self.bias


def export_model(model: Model) -> bytes:
    compiled.onnx_runtime()
    from onnxruntime.quantization import QuantType, quantize_dynamic

    example = torch.ones(9, dtype=torch.int64), torch.ones(9, len(FIELDS), dtype=torch.int64)
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        full, small = Path(folder, "full.onnx"), Path(folder, "small.onnx")
        axes = {name: {0: "pieces"} for name in ("ids", "hints")}
        torch.onnx.export(
            _WholeTagger(model).eval(), example, full, input_names=list(axes), dynamic_axes=axes, dynamo=False
        )
        # Seven bits of the eight, or the sums overflow on processors that lack VNNI.
        quantize_dynamic(full, small, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True)
        graph = small.read_bytes()
    return compiled.pack_transformer(graph, trainable.cutter_of(model).tokenizer_json, model.layers[0].attrs["name"])


def average(model: Model, other: Model) -> None:
    """Make a model's weights the mean of its own and another's, where one was trained on from the other."""
    own, theirs = (_torch_weights(each) for each in (model, other))
    if {name: weights.shape for name, weights in own.items()} != {
        name: weights.shape for name, weights in theirs.items()
    }:
        raise GeosocialError("the two transformers have different encoders, so they cannot be averaged")
    for name, weights in own.items():
        weights.copy_((weights + theirs[name]) / 2)
    for layer, other_layer in zip(model.layers[1:], other.layers[1:], strict=True):
        for name in layer.param_names:
            layer.set_param(name, (layer.get_param(name) + other_layer.get_param(name)) / 2)


def _torch_weights(model: Model) -> dict[str, torch.Tensor]:
    encoder: Any = model.layers[0]
    return {name: weights.data for name, weights in encoder.transformer.named_parameters()}


def _trained(nlp: Language) -> list[tuple[str, Any]]:
    trained = [(name, pipe) for name, pipe in nlp.pipeline if isinstance(pipe, TransformerRecogniser) and pipe.model]
    if not trained:
        raise GeosocialError("the pipeline has no geo_transformer that was trained and is not yet exported")
    return trained


def export(nlp: Language) -> None:
    """Replace each trained `geo_transformer` of a pipeline with its export."""
    for name, pipe in _trained(nlp):
        files = pipe.tagger.files() | {"transformer": export_model(pipe.model)}
        settings = {key: value for key, value in nlp.get_pipe_config(name).items() if key not in ("factory", "model")}
        exported: Any = nlp.replace_pipe(name, "geo_transformer", config=settings)
        exported.use(files)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pipeline", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--average-with", type=Path, metavar="PIPELINE", help="one that this was trained on from")
    args = parser.parse_args()
    logging.getLogger().setLevel(logging.ERROR)
    nlp = spacy.load(args.pipeline)
    if args.average_with:
        for (_, own), (_, other) in zip(_trained(nlp), _trained(spacy.load(args.average_with)), strict=True):
            average(own.model, other.model)
    export(nlp)
    nlp.to_disk(args.output)


if __name__ == "__main__":
    main()
