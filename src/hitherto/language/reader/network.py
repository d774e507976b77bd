"""The reader's network. Its lower half skims every excerpt, and its upper half reads those that matter."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from hitherto.language.models.runtime import Lazy, open_network
from hitherto.language.reader.decoding import Heads, Logits, sigmoid
from hitherto.language.reader.inputs import QUESTION, Excerpt, Tokens, tokenised
from hitherto.model.errors import ModelError

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

FOLDER = Path(__file__).parents[1] / "data" / "reader"


@dataclass(frozen=True, slots=True)
class Skimmed:
    tokens: Tokens
    states: Logits
    relevance: dict[int, float]
    """For each excerpt, the probability that it is evidence."""


class Network:
    """Loads its files at first use, and raises `ModelError` if it can't. Threads may share one."""

    def __init__(self, folder: Path = FOLDER) -> None:
        self._parts = Lazy(lambda: _load(folder))

    def length(self, text: str) -> int:
        """In tokens."""
        return len(self._parts.get()[0].encode(text.encode(errors="replace").decode()).ids)

    def skim(self, question: Excerpt, excerpts: Sequence[Excerpt]) -> Skimmed:
        tokenizer, lower, _ = self._parts.get()
        tokens = tokenised(tokenizer, question, excerpts)
        states, relevance = lower.run(
            None, {"ids": tokens.ids, "hints": tokens.hints, "distances": tokens.distances}
        )
        return Skimmed(tokens, states, by_excerpt(relevance, tokens))

    def read(self, skimmed: Skimmed, excerpts: Sequence[int]) -> tuple[Tokens, Heads]:
        kept = np.isin(skimmed.tokens.owners, [QUESTION, *excerpts])
        tokens = skimmed.tokens.where(kept)
        in_question = (tokens.owners == QUESTION).astype(np.float32)
        feed = {"states": skimmed.states[kept], "in_question": in_question, "distances": tokens.distances}
        return tokens, Heads(*self._parts.get()[2].run(None, feed))


def by_excerpt(logits: Logits, tokens: Tokens) -> dict[int, float]:
    """An excerpt's odds are the sum of its tokens'."""
    pooled = sigmoid(np.logaddexp.reduceat(logits, tokens.openings))
    return dict(zip(tokens.owners[tokens.openings].tolist(), pooled.tolist(), strict=True))


def default_network() -> Network:
    """The one that the whole process shares."""
    return _DEFAULT


def _load(folder: Path) -> tuple[Tokenizer, InferenceSession, InferenceSession]:
    from tokenizers import Tokenizer

    try:
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        return tokenizer, open_network(folder / "skim.onnx"), open_network(folder / "read.onnx")
    except ImportError:
        raise
    except Exception as error:  # Both libraries raise direct subclasses of Exception.
        raise ModelError(
            f"The reader's files in {folder} are missing or damaged. Reinstall hitherto."
        ) from error


_DEFAULT = Network()
