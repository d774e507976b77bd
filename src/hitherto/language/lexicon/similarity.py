"""How close words are in meaning. This may rank candidates, but never decides a relation's direction."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from hitherto.language.lexicon.roots import shares_a_root
from hitherto.language.lexicon.words import words
from hitherto.language.models.encoder import default_encoder
from hitherto.language.text import names
from hitherto.language.text.lemmas import lemma

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_CLEARLY_ABSTRACT, _CLEARLY_CONCRETE = 0.075, 0.02


def likeness(one: str, other: str) -> float:
    return float(_vector(one.lower()) @ _vector(other.lower()))


def is_abstract(noun: str) -> bool:
    """True of "resilience" and "talents"; not of "payroll" or "jazz"."""
    return _how_abstract(noun) > _CLEARLY_ABSTRACT


def is_concrete(noun: str) -> bool:
    """True of "marshmallows" and "clarinet"; not of "promotions"."""
    return _how_abstract(noun) < _CLEARLY_CONCRETE


def _how_abstract(noun: str) -> float:
    return float(_vector(noun.lower()) @ _abstractness())


@cache
def _abstractness() -> NDArray[np.float32]:
    abstract, concrete = (
        default_encoder().embed(sorted(words(name))).mean(axis=0) for name in ("abstract", "concrete")
    )
    direction: NDArray[np.float32] = abstract - concrete
    return direction


@lru_cache(maxsize=4096)
def _vector(text: str) -> NDArray[np.float32]:
    vector: NDArray[np.float32] = default_encoder().embed([text])[0]
    return vector


@lru_cache(maxsize=16384)
def mentions(text: str, word: str) -> bool:
    """Whether the text has the word in any form."""
    wanted = names.fold(word)
    return any(
        shares_a_root(wanted, each)
        or (each[0] == wanted[:1] and wanted in (lemma(each, "VBD"), lemma(each, "NNS")))
        for each in names.words(text)
    )
