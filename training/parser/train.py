"""Train the parser's head on the teacher's labels."""

import argparse
from collections import defaultdict
from dataclasses import dataclass
from random import Random

import torch
from corpus import BUILD, WEIGHTS, Row, load, text_of
from network import Head
from restore import restored
from torch import Tensor
from torch.nn.functional import cross_entropy
from vary import varied

from hitherto.language.models.encoder import default_encoder
from hitherto.language.parser.features import spelling
from hitherto.language.parser.masks import Token, disguise, mask_for

BATCH_WORDS = 500
RATE = 3e-3
LONGEST = 70
LOWER_CASED = 0.3
WORD_DROPOUT = 0.2
IGNORED = -100


@dataclass(frozen=True)
class Example:
    states: Tensor
    spellings: Tensor
    lower_spellings: Tensor
    targets: Tensor
    """For each word: its tag, entity, head and dep."""


def label_sets(corpus: list[list[Row]]) -> dict[str, list[str]]:
    rows = [row for sentence in corpus for row in sentence]
    kinds = sorted({row.entity[2:] for row in rows} - {""})
    return {
        "tags": sorted({row.tag for row in rows}),
        "deps": sorted({row.dep for row in rows}),
        "entities": ["O", *(f"{edge}-{kind}" for kind in kinds for edge in "BI")],
    }


def is_covered(rows: list[Row], labels: dict[str, list[str]]) -> bool:
    return all(set(used) <= set(labels[name]) for name, used in label_sets([rows]).items())


def example(rows: list[Row], labels: dict[str, list[str]]) -> Example:
    found, targets, end = [], [], 0
    places = {row.index: place for place, row in enumerate(rows)}
    for row in rows:
        start = end + len(row.gap)
        end = start + len(row.word)
        mask = row.mask or mask_for(row.word)
        found.append(Token(start, end, mask))
        tag = labels["tags"].index("NNP" if mask else row.tag)
        entity = IGNORED if mask == "identifier" else labels["entities"].index(row.entity)
        targets.append((tag, entity, places[row.head], labels["deps"].index(row.dep)))
    shown, spans = disguise(text_of(rows), found)
    words = [shown[start:end] for start, end in spans]
    # A stand-in keeps its capital however the rest was typed.
    lower = [word if token.mask else word.lower() for word, token in zip(words, found, strict=True)]
    return Example(
        torch.from_numpy(default_encoder().word_states(shown, spans)).bfloat16(),
        torch.tensor([spelling(word) for word in words]),
        torch.tensor([spelling(word) for word in lower]),
        torch.tensor(targets),
    )


def batches(examples: list[Example], random: Random) -> list[list[Example]]:
    by_length = defaultdict(list)
    for chosen in random.sample(examples, len(examples)):
        by_length[len(chosen.targets)].append(chosen)
    cut = []
    for length, alike in by_length.items():
        size = min(BATCH_WORDS // length, 96)
        cut += [alike[start : start + size] for start in range(0, len(alike), size)]
    return random.sample(cut, len(cut))


def loss(head: Head, batch: list[Example], random: Random) -> Tensor:
    spellings = torch.stack(
        [e.lower_spellings if random.random() < LOWER_CASED else e.spellings for e in batch]
    )
    spellings[:, :, 0] *= torch.rand(spellings.shape[:2]) > WORD_DROPOUT
    tags, entities, heads, deps = torch.stack([e.targets for e in batch]).unbind(-1)
    words = head.read(torch.stack([e.states for e in batch]).float(), spellings)
    scored = [
        (head.tags(words), tags),
        (head.entities(words), entities),
        (head.arcs(words), heads),
        (head.labels(words, heads), deps),
    ]
    # Summed rather than averaged, so that a small batch of a rare length counts for little.
    total = sum(cross_entropy(s.flatten(0, 1).float(), t.flatten(), reduction="sum") for s, t in scored)
    return total / BATCH_WORDS


def fit(
    head: Head, versions: list[list[Example]], random: Random, *, epochs: int, rate: float, bfloat16: bool
) -> None:
    plan = [batches([random.choice(choices) for choices in versions], random) for _ in range(epochs)]
    optimiser = torch.optim.AdamW(head.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, sum(map(len, plan)), pct_start=0.08, anneal_strategy="linear", cycle_momentum=False
    )
    for number, epoch in enumerate(plan, 1):
        total = 0.0
        for batch in epoch:
            with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
                cost = loss(head, batch, random)
            optimiser.zero_grad()
            cost.backward()
            torch.nn.utils.clip_grad_norm_(head.parameters(), 2.0)
            optimiser.step()
            schedule.step()
            total += cost.item()
        print(f"epoch {number}: loss {total / len(epoch):.3f}", flush=True)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--epochs", type=int, default=40)
    options.add_argument("--variants", type=int, default=6, help="rewritten copies of each sentence")
    options.add_argument("--resume", action="store_true", help="start from the packaged weights")
    options.add_argument("--bfloat16", action="store_true", help="for CPUs with AVX-512 BF16 or AMX")
    arguments = options.parse_args()

    random = Random(0)
    torch.manual_seed(0)
    corpus = [rows for kind in load(held_out=False).values() for rows in kind if len(rows) <= LONGEST]
    if arguments.resume:
        head, labels = restored(WEIGHTS)
        corpus = [rows for rows in corpus if is_covered(rows, labels)]
    else:
        labels = label_sets(corpus)
        head = Head(**{name: len(values) for name, values in labels.items()})
    print(f"{len(corpus)} sentences, {sum(map(len, corpus))} words", flush=True)
    versions = []
    for rows in corpus:
        copies = [rows, *(varied(rows, random) for _ in range(arguments.variants))]
        versions.append([example(copy, labels) for copy in copies])

    rate = RATE / 2 if arguments.resume else RATE
    fit(head, versions, random, epochs=arguments.epochs, rate=rate, bfloat16=arguments.bfloat16)
    torch.save({"labels": labels, "weights": head.state_dict()}, BUILD / "head.pt")


if __name__ == "__main__":
    main()
