"""The parser's head: a BiLSTM over the encoder's word states that scores tags, entities and labelled arcs."""

import torch
from torch import Tensor, nn

from hitherto.language.models.encoder import Encoder
from hitherto.language.parser.features import SHAPE_BUCKETS, SUFFIX_BUCKETS, WORD_BUCKETS

WIDTH = 320
ARC = 128
LABEL = 96
REACH = 16


class Head(nn.Module):
    """Takes batches of sentences of one length, so nothing is padded. The root is its own head."""

    def __init__(self, tags: int, deps: int, entities: int) -> None:
        super().__init__()
        self.project = nn.Sequential(
            nn.LayerNorm(Encoder.dimensions), nn.Dropout(0.15), nn.Linear(Encoder.dimensions, WIDTH - 96)
        )
        self.spellings = nn.ModuleList(
            [
                nn.Embedding(WORD_BUCKETS, 40),
                nn.Embedding(SUFFIX_BUCKETS, 32),
                nn.Embedding(SHAPE_BUCKETS, 24),
            ]
        )
        self.layers = nn.ModuleList(
            nn.LSTM(WIDTH, WIDTH // 2, batch_first=True, bidirectional=True) for _ in range(2)
        )
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in self.layers)
        self.dropout = nn.Dropout(0.2)
        self.tags = nn.Linear(WIDTH, tags)
        self.entities = nn.Linear(WIDTH, entities)
        self.arc_child = nn.Sequential(nn.Linear(WIDTH, ARC), nn.LeakyReLU(0.1), nn.Linear(ARC, ARC))
        self.arc_head = nn.Sequential(nn.Linear(WIDTH, ARC), nn.LeakyReLU(0.1))
        self.arc_distance = nn.Linear(WIDTH, 2 * REACH + 1)
        self.label_child = nn.Linear(WIDTH, LABEL)
        self.label_head = nn.Linear(WIDTH, LABEL)
        self.label_distance = nn.Embedding(2 * REACH + 1, LABEL)
        self.deps = nn.Linear(LABEL, deps)
        for table in [*self.spellings, self.label_distance]:
            nn.init.normal_(table.weight, std=0.1)

    def read(self, states: Tensor, spellings: Tensor) -> Tensor:
        spelt = [table(spellings[:, :, column]) for column, table in enumerate(self.spellings)]
        words = torch.cat([self.project(states), *spelt], dim=-1)
        for layer, norm in zip(self.layers, self.norms, strict=True):
            words = norm(words + 2 * layer(self.dropout(words))[0])
        return self.dropout(words)

    def arcs(self, words: Tensor) -> Tensor:
        """Scores by sentence, child and head."""
        distance = distances(words).expand(words.shape[0], -1, -1)
        affinity = self.arc_child(words) @ self.arc_head(words).transpose(1, 2) / ARC**0.5
        return affinity + self.arc_distance(words).gather(2, distance)

    def labels(self, words: Tensor, heads: Tensor) -> Tensor:
        """Scores for the label of each word's arc to the given head."""
        distance = (heads - torch.arange(words.shape[1])).clamp(-REACH, REACH) + REACH
        above = self.label_head(words).gather(1, heads[:, :, None].expand(-1, -1, LABEL))
        return self.deps(torch.relu(self.label_child(words) + above + self.label_distance(distance)))

    def forward(self, states: Tensor, spellings: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """The exported graph, for one sentence. It labels every possible arc, as the tree is chosen later."""
        words = self.read(states[None], spellings[None])
        pairs = self.label_child(words[0])[:, None] + self.label_head(words[0])
        labels = self.deps(torch.relu(pairs + self.label_distance(distances(words))))
        return self.tags(words[0]), self.entities(words[0]), self.arcs(words)[0], labels


def distances(words: Tensor) -> Tensor:
    places = torch.arange(words.shape[1])
    return (places[None, :] - places[:, None]).clamp(-REACH, REACH) + REACH
