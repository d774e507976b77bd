"""Train the reranker on the recorded shortlists, and write it into the package: train.py BUILD"""

import pickle
import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from network import OWN, PAIR, VECTOR, Reranker
from torch import Tensor, nn
from torch.nn.functional import softplus

from hitherto.recall.search.reranker import FILE

Shortlist = dict[str, Any]

_EPOCHS, _BATCH, _RATE, _DECAY = 2, 32, 2e-3, 0.1
_CHATS, _CHAT_WEIGHT = ("friends", "groups"), 3
_ABSENT = -1e4
_TRUST = 0.35
"""Search's own weights were fitted to other kinds of text. A third of the learned change does best on all."""


class Changes(nn.Module):
    """What to add to each passage's score, for one shortlist."""

    def __init__(self, reranker: Reranker) -> None:
        super().__init__()
        self.reranker = reranker

    def forward(self, own: Tensor, pairs: Tensor, vectors: Tensor, question: Tensor) -> Tensor:
        logits = self.reranker(own[None], pairs[None], vectors[None], question[None], 0 * own[None, :, 0])[0]
        return _TRUST * 10 * (logits / 3 - own[:, 0])


def padded(batch: Sequence[Shortlist], name: str) -> Tensor:
    longest = max(len(each["own"]) for each in batch)
    along = 2 if name == "pairs" else 1
    arrays = [
        np.pad(each[name], [(0, longest - len(each["own"]))] * along + [(0, 0)] * (each[name].ndim - along))
        for each in batch
    ]
    return torch.from_numpy(np.stack(arrays)).float()


def logits_of(reranker: Reranker, batch: Sequence[Shortlist]) -> Tensor:
    own = padded(batch, "own")
    questions = torch.from_numpy(np.stack([each["question"] for each in batch]))
    return reranker(
        own, padded(batch, "pairs"), padded(batch, "vectors"), questions, _ABSENT * (own[..., 1] == 0)
    )


def trained(shortlists: list[Shortlist]) -> Reranker:
    torch.manual_seed(0)
    reranker, random = Reranker(), Random(0)
    optimiser = torch.optim.AdamW(reranker.parameters(), weight_decay=_DECAY, fused=True)
    steps = len(shortlists) // _BATCH
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, _EPOCHS * steps, pct_start=0.1)
    for _ in range(_EPOCHS):
        shortlists.sort(key=lambda each: len(each["own"]) + 4 * random.random())
        for step in random.sample(range(steps), steps):
            batch = shortlists[step * _BATCH : (step + 1) * _BATCH]
            logits, evidence = logits_of(reranker, batch), padded(batch, "is_evidence")
            # Each piece of evidence competes with the decoys, and not with the other evidence.
            decoys = (logits + _ABSENT * (evidence + padded(batch, "is_related"))).logsumexp(1, keepdim=True)
            ((softplus(decoys - logits) * evidence).sum(1) / evidence.sum(1).sqrt()).mean().backward()
            nn.utils.clip_grad_norm_(reranker.parameters(), 1)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
    return reranker.eval()


def recorded(build: Path) -> list[Shortlist]:
    return [
        each
        for path in sorted(build.glob("shortlists/*.pickle"))
        for each in pickle.loads(path.read_bytes()) * (_CHAT_WEIGHT if path.name.startswith(_CHATS) else 1)
        if each["is_evidence"].any()
    ]


def export(reranker: Reranker) -> None:
    shapes = {"own": (5, OWN), "pairs": (5, 5, PAIR), "vectors": (5, VECTOR), "question": (VECTOR,)}
    axes = {name: dict.fromkeys(range(len(shape) - 1), "passages") for name, shape in shapes.items()}
    example = tuple(map(torch.zeros, shapes.values()))
    torch.onnx.export(
        Changes(reranker).eval(), example, FILE, input_names=[*shapes], dynamic_axes=axes, dynamo=False
    )


if __name__ == "__main__":
    torch.set_num_threads(1)
    export(trained(recorded(Path(sys.argv[1]))))
