"""DeBERTa-v3's encoder for a CPU: no padding, no dropout, and relative positions worked out once."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from hitherto.language.reader.inputs import REACH

WIDTH, HEADS, LAYERS = 384, 6, 12
HEAD = WIDTH // HEADS
_EPSILON = 1e-7
_SCALE = 1 / math.sqrt(3 * HEAD)


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.project = nn.Linear(WIDTH, 3 * WIDTH)
        self.mix = nn.Linear(WIDTH, WIDTH)
        self.widen = nn.Linear(WIDTH, 4 * WIDTH)
        self.narrow = nn.Linear(4 * WIDTH, WIDTH)
        self.first_norm = nn.LayerNorm(WIDTH, _EPSILON)
        self.second_norm = nn.LayerNorm(WIDTH, _EPSILON)
        self.register_buffer("position_keys", torch.zeros(HEADS, HEAD, 2 * REACH + 1))
        self.register_buffer("position_queries", torch.zeros(HEADS, HEAD, 2 * REACH + 1))

    def forward(self, states: Tensor, distances: list[Tensor]) -> Tensor:
        """`states` holds several texts end to end, and `distances` a square for each."""
        projected = self.project(states)
        if torch.onnx.is_in_onnx_export():
            attended = self._attend_by_head(projected, distances[0])
        else:
            texts = projected.split([len(each) for each in distances])
            attended = torch.cat([self._attend(*pair) for pair in zip(texts, distances, strict=True)])
        states = self.first_norm(states + self.mix(attended))
        return self.second_norm(states + self.narrow(functional.gelu(self.widen(states))))

    def _attend(self, projected: Tensor, distance: Tensor) -> Tensor:
        queries, keys, values = projected.view(-1, 3, HEADS, HEAD).permute(1, 2, 0, 3).unbind()
        scores = (queries @ self.position_keys).gather(2, distance.expand(HEADS, -1, -1))
        scores = scores + (keys @ self.position_queries).transpose(1, 2).gather(
            1, distance.expand(HEADS, -1, -1)
        )
        weights = torch.baddbmm(scores, queries, keys.transpose(1, 2), alpha=_SCALE).softmax(-1)
        return (weights @ values).transpose(0, 1).reshape(-1, WIDTH)

    def _attend_by_head(self, projected: Tensor, distance: Tensor) -> Tensor:
        """The same sums. One head's square fits in the CPU's cache, which makes onnxruntime faster."""
        parts, heads = projected.split(HEAD, 1), []
        for head in range(HEADS):
            queries, keys, values = parts[head::HEADS]
            scores = (queries @ self.position_keys[head]).gather(1, distance)
            scores = scores + (keys @ self.position_queries[head]).gather(1, distance.t()).t()
            heads.append(torch.addmm(scores, queries, keys.t(), alpha=_SCALE).softmax(-1) @ values)
        return torch.cat(heads, 1)


class Encoder(nn.Module):
    def __init__(self, vocabulary: int) -> None:
        super().__init__()
        self.words = nn.Embedding(vocabulary, WIDTH)
        self.norm = nn.LayerNorm(WIDTH, _EPSILON)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))

    def take(self, weights: dict[str, Tensor], rows: list[int]) -> None:
        """Start from a published checkpoint, keeping those rows of its vocabulary."""

        def pair(name: str) -> dict[str, Tensor]:
            return {part: weights[f"deberta.{name}.{part}"] for part in ("weight", "bias")}

        self.words.weight.data = weights["deberta.embeddings.word_embeddings.weight"][rows]
        self.norm.load_state_dict(pair("embeddings.LayerNorm"))
        table = weights["deberta.encoder.rel_embeddings.weight"]
        middle = len(table) // 2
        table = table[middle - REACH : middle + REACH + 1]
        positions = functional.layer_norm(table, [WIDTH], **pair("encoder.LayerNorm"), eps=_EPSILON)
        for number, layer in enumerate(self.layers):
            name = f"encoder.layer.{number}"
            parts = [pair(f"{name}.attention.self.{each}_proj") for each in ("query", "key", "value")]
            layer.project.load_state_dict({key: torch.cat([each[key] for each in parts]) for key in parts[0]})
            layer.mix.load_state_dict(pair(f"{name}.attention.output.dense"))
            layer.first_norm.load_state_dict(pair(f"{name}.attention.output.LayerNorm"))
            layer.widen.load_state_dict(pair(f"{name}.intermediate.dense"))
            layer.narrow.load_state_dict(pair(f"{name}.output.dense"))
            layer.second_norm.load_state_dict(pair(f"{name}.output.LayerNorm"))
            for buffer, part in ((layer.position_queries, parts[0]), (layer.position_keys, parts[1])):
                projected = functional.linear(positions, **part) * _SCALE
                buffer.copy_(projected.view(-1, HEADS, HEAD).permute(1, 2, 0))


def distances_within(length: int) -> Tensor:
    places = torch.arange(length)
    return (places[:, None] - places).clamp(-REACH, REACH) + REACH
