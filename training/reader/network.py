"""The reader's network. Its lower half skims every excerpt, and its upper half reads those that matter."""

from typing import NamedTuple

import torch
from encoder import WIDTH, Encoder
from torch import Tensor, nn

from hitherto.language.reader.inputs import Hint
from hitherto.language.reader.labels import Intent, Role

FROZEN, SKIMMING = 2, 6
"""How many layers are not trained, and how many see every excerpt."""
_POINTER = 64


class Heads(NamedTuple):
    """Logits, for one text."""

    intent: Tensor
    only: Tensor
    """For each token, that the only quote starts there. The first token stands for none."""
    among: Tensor
    """That one of several quotes starts there."""
    evidence: Tensor
    roles: Tensor
    ends: Tensor
    """For each start, where its quote ends."""
    keys: Tensor
    """For each start of a candidate, where its time or number starts."""


class Pointer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.source = nn.Linear(WIDTH, _POINTER)
        self.target = nn.Linear(WIDTH, _POINTER)
        self.prior = nn.Linear(WIDTH, 1)

    def forward(self, states: Tensor) -> Tensor:
        return self.source(states) @ self.target(states).t() / _POINTER**0.5 + self.prior(states).t()


class Network(nn.Module):
    def __init__(self, vocabulary: int) -> None:
        super().__init__()
        self.encoder = Encoder(vocabulary)
        self.hints = nn.Embedding(len(Hint), WIDTH, padding_idx=Hint.NONE)
        self.relevance = nn.Sequential(nn.Linear(WIDTH, 128), nn.GELU(), nn.Linear(128, 1))
        self.intent = nn.Sequential(nn.Linear(2 * WIDTH, WIDTH), nn.GELU(), nn.Linear(WIDTH, len(Intent)))
        self.marks = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.GELU(), nn.Linear(WIDTH, 3 + len(Role)))
        self.ends, self.keys = Pointer(), Pointer()
        nn.init.zeros_(self.hints.weight)
        nn.init.constant_(self.relevance[-1].bias, -4)
        nn.init.constant_(self.marks[-1].bias, -4)
        for frozen in (self.encoder.words, self.encoder.norm, self.encoder.layers[:FROZEN]):
            frozen.requires_grad_(False)

    def skim(self, ids: Tensor, hints: Tensor, distances: list[Tensor]) -> tuple[Tensor, Tensor]:
        """Each token's state, and how much it suggests that its excerpt is evidence."""
        states = self.encoder.norm(self.encoder.words(ids))
        for number, layer in enumerate(self.encoder.layers[:SKIMMING]):
            if number == FROZEN:
                states = states + self.hints(hints).sum(1)
            states = layer(states, distances)
        return states, self.relevance(states)[:, 0]

    def read(self, states: Tensor, distances: list[Tensor]) -> Tensor:
        for layer in self.encoder.layers[SKIMMING:]:
            states = layer(states, distances)
        return states

    def heads(self, states: Tensor, in_question: Tensor) -> Heads:
        question = (in_question[:, None] * states).sum(0) / in_question.sum()
        marks = self.marks(states)
        intent = self.intent(torch.cat([states[0], question])[None])[0]
        return Heads(intent, *marks[:, :3].unbind(1), marks[:, 3:], self.ends(states), self.keys(states))
