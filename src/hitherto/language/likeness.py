"""How close words are in meaning. This may rank candidates, but never decides a relation's direction."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from hitherto.language import names
from hitherto.language.encoder import default_encoder
from hitherto.language.lemmas import lemma
from hitherto.language.roots import shares_a_root

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def likeness(one: str, other: str) -> float:
    return float(_vector(one.lower()) @ _vector(other.lower()))


@lru_cache(maxsize=4096)
def _vector(text: str) -> NDArray[np.float32]:
    vector: NDArray[np.float32] = default_encoder().embed([text])[0]
    return vector


def mentions(text: str, word: str) -> bool:
    """Whether the text has the word in any form."""
    wanted = names.fold(word)
    return any(
        shares_a_root(wanted, each) or (each[0] == wanted[:1] and lemma(each, "VBD") == wanted)
        for each in names.words(text)
    )
