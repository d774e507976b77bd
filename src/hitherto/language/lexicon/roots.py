"""Words of one family: maintain and maintainer, renew and renewal, allergy and allergic."""

from functools import lru_cache

from hitherto.language.lexicon.words import words

AGENT_ENDINGS = ("er", "or", "ist", "ant", "ar")
_ENDINGS = (
    *AGENT_ENDINGS,
    *("itor", "ator", "ation", "ition", "ion", "ment", "ance", "ence", "ency", "al", "ic", "ship", "ery"),
    *("ing", "ed", "es", "s", "e", "y"),
)
_SHORTEST_ROOT = 3


@lru_cache(maxsize=8192)
def roots(word: str) -> frozenset[str]:
    if word in words("own_roots"):
        return frozenset({word})
    found = {word}
    for ending in _ENDINGS:
        root = word.removesuffix(ending)
        if root != word and len(root) >= _SHORTEST_ROOT:
            found.add(root)
            # babysitter doubles a letter, and supplier turns a y into an i
            if (root[-1] == root[-2] and root[-1] not in "lsf") or root[-1] == "i":
                found.add(root[:-1])
    return frozenset(found)


def shares_a_root(one: str, other: str) -> bool:
    return not roots(one).isdisjoint(roots(other))
