"""Write the trained head into the package as ONNX, with its label names, in 8 and 16 bits."""

import io

import numpy as np
import onnx
import torch
from corpus import BUILD, WEIGHTS
from network import Head
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import quantize_dynamic

from hitherto.language.models.encoder import Encoder


def traced(head: Head) -> onnx.ModelProto:
    file = io.BytesIO()
    by_word, by_pair = {0: "words"}, {0: "words", 1: "words"}
    inputs = {"states": by_word, "spellings": by_word}
    outputs = {"tags": by_word, "entities": by_word, "arcs": by_pair, "deps": by_pair}
    torch.onnx.export(
        head.eval(),
        (torch.zeros(5, Encoder.dimensions), torch.zeros(5, 3, dtype=torch.int64)),
        file,
        input_names=list(inputs),
        output_names=list(outputs),
        dynamic_axes=inputs | outputs,
        opset_version=17,
        dynamo=False,
    )
    return onnx.load_from_string(file.getvalue())


def with_int8_lstms(model: onnx.ModelProto) -> onnx.ModelProto:
    """The LSTMs take most of the time. Seven bits of range keep CPUs without VNNI from overflowing."""
    path = BUILD / "head.int8.onnx"
    quantize_dynamic(model, path, op_types_to_quantize=["LSTM"], per_channel=True, reduce_range=True)
    return onnx.load(path)


def halve(graph: onnx.GraphProto) -> None:
    """Store each other weight in 16 bits behind a cast, which onnxruntime folds away on loading."""
    for weight in graph.initializer:
        if weight.data_type == TensorProto.FLOAT:
            name = weight.name
            weight.CopyFrom(
                numpy_helper.from_array(numpy_helper.to_array(weight).astype(np.float16), f"{name}.half")
            )
            graph.node.insert(0, helper.make_node("Cast", [weight.name], [name], to=TensorProto.FLOAT))
    for node in graph.node:
        node.doc_string = ""


def main() -> None:
    saved = torch.load(BUILD / "head.pt")
    head = Head(**{name: len(values) for name, values in saved["labels"].items()})
    head.load_state_dict(saved["weights"])
    model = with_int8_lstms(traced(head))
    halve(model.graph)
    helper.set_model_props(model, {name: " ".join(values) for name, values in saved["labels"].items()})
    onnx.checker.check_model(model)
    onnx.save(model, WEIGHTS)
    print(f"{WEIGHTS.name}: {WEIGHTS.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
