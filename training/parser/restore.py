"""Read the packaged weights back into a head, so that training can carry on from them."""

from pathlib import Path

import numpy as np
import onnx
import torch
from network import Head
from onnx import numpy_helper
from torch import Tensor


def restored(path: Path) -> tuple[Head, dict[str, list[str]]]:
    """The head and its label names. The LSTMs keep the rounding of their export."""
    model = onnx.load(path)
    labels = {entry.key: entry.value.split() for entry in model.metadata_props}
    stored = {
        weight.name.removesuffix(".half"): torch.from_numpy(numpy_helper.to_array(weight).astype(np.float32))
        for weight in model.graph.initializer
    }
    head = Head(**{name: len(values) for name, values in labels.items()})
    weights = {name: stored[name] for name in head.state_dict() if name in stored}
    for node in model.graph.node:
        # Matrices lose their names on export, but a node is named after its layer: "/deps/MatMul".
        *_, layer, operation = ["", *node.name.split("/")]
        if layer and operation.endswith("MatMul"):
            weights[f"{layer}.weight"] = stored[node.input[1]].T
        elif operation == "LSTM_quant":
            weights |= lstm_weights(layer, [stored.get(name) for name in node.input])
    head.load_state_dict(weights)
    return head, labels


def lstm_weights(layer: str, inputs: list[Tensor]) -> dict[str, Tensor]:
    """From the inputs of onnxruntime's DynamicQuantizeLSTM."""
    _, forward, recurrent, biases, *_, forward_scale, forward_zero, recurrent_scale, recurrent_zero = inputs
    both_ways = {
        "weight_ih": ((forward - forward_zero[:, None]) * forward_scale[:, None]).mT,
        "weight_hh": ((recurrent - recurrent_zero[:, None]) * recurrent_scale[:, None]).mT,
        "bias_ih": biases.chunk(2, dim=1)[0],
        "bias_hh": biases.chunk(2, dim=1)[1],
    }
    return {
        f"{layer}.{name}_l0{suffix}": in_torch_order(gates)
        for name, pair in both_ways.items()
        for suffix, gates in zip(("", "_reverse"), pair, strict=True)
    }


def in_torch_order(gates: Tensor) -> Tensor:
    entry, output, forget, cell = gates.chunk(4)
    return torch.cat([entry, forget, cell, output])
