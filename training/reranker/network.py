"""The reranker: it scores each passage of a shortlist, then lets the best ones vouch for others, twice."""

import torch
from torch import Tensor, nn

OWN, PAIR, VECTOR = 18, 16, 384
_WIDTH, _MESSAGE, _MATCHES, _RANK, _HOPS = 48, 24, 4, 32, 2
_SOURCES = 8


def _two_layers(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, _WIDTH), nn.GELU(), nn.Linear(_WIDTH, outputs))


class Hop(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.pair = nn.Linear(PAIR, _MESSAGE)
        self.target, self.source = nn.Linear(_WIDTH, _MESSAGE), nn.Linear(_WIDTH, _MESSAGE)
        self.update = _two_layers(_WIDTH + _MESSAGE + 1, _WIDTH)

    def forward(self, states: Tensor, scores: Tensor, pairs: Tensor) -> Tensor:
        weights = scores.softmax(-1)
        messages = self.pair(pairs) + self.target(states)[:, :, None] + self.source(states)[:, None]
        places = torch.arange(states.shape[1])
        others = places[:, None] != places
        heard = (messages.relu() * (weights[:, None] * others)[..., None]).sum(2)
        return states + self.update(torch.cat([states, heard, weights[..., None]], -1))


class Reranker(nn.Module):
    def __init__(self, dropout: float = 0.2) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.question = nn.Sequential(
            nn.Linear(VECTOR, 256), nn.GELU(), nn.Dropout(dropout), nn.Linear(256, _MATCHES * _RANK + 8)
        )
        self.passage = nn.Sequential(
            nn.Linear(VECTOR, 256), nn.GELU(), nn.Dropout(dropout), nn.Linear(256, _MATCHES * _RANK + 8)
        )
        self.own = _two_layers(OWN + _MATCHES + 16, _WIDTH)
        self.hops = nn.ModuleList(Hop() for _ in range(_HOPS))
        self.score = nn.Linear(_WIDTH, 1)
        nn.init.zeros_(self.score.weight)

    def forward(
        self, own: Tensor, pairs: Tensor, vectors: Tensor, question: Tensor, padding: Tensor
    ) -> Tensor:
        """Logits. They start from the scores that search gave, which are the first feature."""
        asked = self.question(self.dropout(question * 10))[:, None].expand(-1, own.shape[1], -1)
        told = self.passage(self.dropout(vectors * 10))
        matches = (asked[..., 8:] * told[..., 8:]).reshape(own.shape[0], -1, _MATCHES, _RANK).sum(-1)
        states = self.own(torch.cat([own, matches, asked[..., :8], told[..., :8]], -1))
        start = 3 * own[..., 0] + padding
        for hop in self.hops:
            states = hop(states, start + self.score(states)[..., 0], pairs)
        return start + self.score(states)[..., 0]
