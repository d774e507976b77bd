"""Run some examples through the network, and score each head against their labels."""

from collections.abc import Sequence

import numpy as np
import torch
from examples import Example, Target
from network import Heads, Network
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, softplus

from hitherto.language.reader.inputs import QUESTION, Tokens, tokenised
from hitherto.language.reader.labels import LONGEST_QUOTE, ONE_QUOTE, Intent

_FEWEST_KEPT, _MOST_DECOYS, _KEPT_FROM = 3, 4, -2.5


def losses(network: Network, tokenizer: Tokenizer, examples: Sequence[Example]) -> list[tuple[Tensor, bool]]:
    """Each example's loss, and whether the network had it right."""
    texts = [tokenised(tokenizer, each.question, each.excerpts) for each in examples]
    ids, hints = (
        torch.from_numpy(np.concatenate([getattr(t, name) for t in texts])) for name in ("ids", "hints")
    )
    states, relevance = network.skim(ids, hints, _distances(texts))
    skimmed = [_pooled(*pair) for pair in zip(relevance.split(_lengths(texts)), texts, strict=True)]
    kept = [np.isin(t.owners, _kept(e, s)) for t, e, s in zip(texts, examples, skimmed, strict=True)]
    texts = [text.where(mask) for text, mask in zip(texts, kept, strict=True)]
    states = network.read(states[torch.from_numpy(np.concatenate(kept))], _distances(texts))
    scored = []
    for example, text, own, skim in zip(examples, texts, states.split(_lengths(texts)), skimmed, strict=True):
        heads = network.heads(own, torch.from_numpy(text.owners == QUESTION).float())
        loss, is_right = _answer_loss(heads, example, text)
        if example.has_evidence_labels:
            loss = loss + 0.5 * _evidence_loss(skim, example.evidence | example.related, frozenset())
            loss = loss + 0.3 * _evidence_loss(
                _pooled(heads.evidence, text), example.evidence, example.related
            )
        scored.append((loss, is_right))
    return scored


def _lengths(texts: Sequence[Tokens]) -> list[int]:
    return [len(each.ids) for each in texts]


def _distances(texts: Sequence[Tokens]) -> list[Tensor]:
    return [torch.from_numpy(each.distances) for each in texts]


def _pooled(logits: Tensor, text: Tokens) -> dict[int, Tensor]:
    parts = logits.tensor_split(text.openings.tolist())[1:]
    return {int(text.owners[at]): part.logsumexp(0) for at, part in zip(text.openings, parts, strict=True)}


def _kept(example: Example, skimmed: dict[int, Tensor]) -> list[int]:
    """The evidence, and the decoys that the lower half likes best, which are the hard ones."""
    needed = example.evidence | example.related
    ranked = sorted(skimmed, key=lambda each: -skimmed[each].item())
    liked = [each for at, each in enumerate(ranked) if at < _FEWEST_KEPT or skimmed[each] > _KEPT_FROM]
    return [QUESTION, *needed, *[each for each in liked if each not in needed][:_MOST_DECOYS]]


def _evidence_loss(
    logits: dict[int, Tensor], evidence: frozenset[int], unsure: frozenset[int]
) -> Tensor | float:
    return sum(
        binary_cross_entropy_with_logits(logit, torch.tensor(float(owner in evidence)))
        for owner, logit in logits.items()
        if owner not in unsure
    )


def _answer_loss(heads: Heads, example: Example, text: Tokens) -> tuple[Tensor, bool]:
    loss = cross_entropy(heads.intent, torch.tensor(int(example.intent)))
    is_right = heads.intent.argmax().item() == example.intent
    located = [_located(target, text) for target in example.targets]
    if not all(located):
        return loss, False
    starts = [[start for start, _ in spans] for spans in located]
    if example.intent is Intent.UNKNOWN:
        return loss - 0.5 * heads.only.log_softmax(0)[0], is_right
    if example.intent in ONE_QUOTE:
        loss = loss - heads.only.log_softmax(0)[starts[0]].logsumexp(0)
        is_right &= heads.only.argmax().item() in starts[0]
    elif starts:
        others = np.setdiff1d(np.arange(len(text.ids)), np.concatenate(starts))
        members = torch.stack([heads.among[each].logsumexp(0) for each in starts])
        # A long list shouldn't outweigh several single values.
        loss = loss + (softplus(heads.among[others]).sum() + softplus(-members).sum()) / len(starts) ** 0.5
        is_right &= bool(members.min() > 0 > heads.among[others].max())
    for target, spans in zip(example.targets, located, strict=True):
        start, end = max(spans, key=lambda span: (heads.only + heads.among)[span[0]].item())
        part, has_end = _extent_loss(heads, start, end, target)
        if target.key and (keys := _located(target.key, text)):
            part = part - heads.keys[start].log_softmax(0)[[at for at, _ in keys]].logsumexp(0)
            part = part + _extent_loss(heads, *keys[0], target.key)[0]
            is_right &= heads.keys[start].argmax().item() in dict(keys)
        loss, is_right = loss + part / len(starts), is_right and has_end
    return loss, is_right


def _extent_loss(heads: Heads, start: int, end: int, target: Target) -> tuple[Tensor, bool]:
    ends = heads.ends[start, start : start + LONGEST_QUOTE]
    loss = cross_entropy(ends, torch.tensor(end - start))
    role = cross_entropy(heads.roles[start], torch.tensor(int(target.role)))
    return loss + 0.5 * role, ends.argmax().item() == end - start


def _located(target: Target, text: Tokens) -> list[tuple[int, int]]:
    """The first and last token of each of the quote's places."""
    spans = []
    for owner, start, end in target.places:
        own = text.owners == owner
        starts, ends = text.spans.T
        inside = np.flatnonzero(own & ((starts < end) & (start < ends) if end else starts == start))
        if len(inside) and (not end or inside[-1] - inside[0] < LONGEST_QUOTE):
            spans.append((int(inside[0]), int(inside[-1 if end else 0])))
    return spans
