"""Write a checkpoint's averaged weights into the package, as two int8 networks: export.py BUILD [TO]"""

import re
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
import onnx
import torch
from encoder import HEAD, WIDTH
from network import Heads, Network
from onnx import helper, numpy_helper
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from hitherto.language.reader.inputs import REACH
from hitherto.language.reader.network import FOLDER

_EXAMPLE_LENGTH = 9
_DENSE = re.compile(r"/(?:project|mix|widen|narrow)/Gemm")


class Lower(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, ids: Tensor, hints: Tensor, distances: Tensor) -> tuple[Tensor, Tensor]:
        return self.network.skim(ids, hints, [distances])


class Upper(Lower):
    def forward(self, states: Tensor, in_question: Tensor, distances: Tensor) -> Heads:
        return self.network.heads(self.network.read(states, [distances]), in_question)


def export(half: nn.Module, inputs: dict[str, Tensor], path: Path) -> None:
    axes = {name: {0: "tokens"} for name in inputs} | {"distances": {0: "tokens", 1: "tokens"}}
    with tempfile.TemporaryDirectory() as scratch:
        exact = Path(scratch, "exact.onnx")
        torch.onnx.export(
            half, (*inputs.values(),), exact, input_names=[*inputs], dynamic_axes=axes, dynamo=False
        )
        model = onnx.load(exact)
        _store_tables_in_int8(model.graph)
        onnx.save(model, exact)
        dense = [each.name for each in model.graph.node if _DENSE.search(each.name)]
        # Without the reduced range, int8 sums overflow on CPUs that lack VNNI.
        names = [*dense, *(f"{each}_MatMul" for each in dense)]
        quantize_dynamic(
            exact, path, ["MatMul"], per_channel=True, reduce_range=True, nodes_to_quantize=names
        )


def _store_tables_in_int8(graph: onnx.GraphProto) -> None:
    """Words are looked up in int8 and then scaled. The tables of positions are widened once, on loading."""
    for table in list(graph.initializer):
        is_words = table.name.endswith("words.weight")
        if not is_words and list(table.dims[-2:]) != [HEAD, 2 * REACH + 1]:
            continue
        values = numpy_helper.to_array(table)
        scales = np.abs(values).max(1, keepdims=True).clip(1e-8) / 127
        graph.initializer.remove(table)
        graph.initializer.append(
            numpy_helper.from_array(np.rint(values / scales).astype(np.int8), f"{table.name}/int8")
        )
        graph.initializer.append(numpy_helper.from_array(scales, f"{table.name}/scales"))
        source, result, steps = table.name, table.name, []
        if is_words:
            lookup = next(each for each in graph.node if table.name in each.input)
            graph.node.remove(lookup)
            source, result = "looked up", lookup.output[0]
            steps = [
                helper.make_node("Gather", [f"{table.name}/{part}", "ids"], [f"{source}/{part}"])
                for part in ("int8", "scales")
            ]
        steps.append(
            helper.make_node("Cast", [f"{source}/int8"], [f"{source}/float"], to=onnx.TensorProto.FLOAT)
        )
        steps.append(helper.make_node("Mul", [f"{source}/float", f"{source}/scales"], [result]))
        for step in reversed(steps):
            graph.node.insert(0, step)


if __name__ == "__main__":
    build, folder = Path(sys.argv[1]), Path(sys.argv[2]) if len(sys.argv) > 2 else FOLDER
    weights = torch.load(build / "checkpoint.pt", weights_only=False)["average"]
    network = Network(len(weights["encoder.words.weight"]))
    network.load_state_dict(weights)
    folder.mkdir(parents=True, exist_ok=True)
    whole = torch.zeros(_EXAMPLE_LENGTH, dtype=torch.int64)
    square = {"distances": whole[:, None] + whole}
    export(
        Lower(network), {"ids": whole, "hints": whole[:, None].repeat(1, 3), **square}, folder / "skim.onnx"
    )
    states = {"states": torch.zeros(_EXAMPLE_LENGTH, WIDTH), "in_question": torch.ones(_EXAMPLE_LENGTH)}
    export(Upper(network), states | square, folder / "read.onnx")
    shutil.copy(build / "tokenizer.json", folder)
