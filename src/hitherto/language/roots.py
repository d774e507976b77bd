"""Words of one family: maintain and maintainer, renew and renewal, allergy and allergic."""

from functools import lru_cache

AGENT_ENDINGS = ("er", "or", "ist", "ant", "ar")
_ENDINGS = (
    *AGENT_ENDINGS,
    *("itor", "ator", "ation", "ition", "ion", "ment", "ance", "ence", "ency", "al", "ic", "ship", "ery"),
    *("ing", "ed", "es", "s", "e", "y"),
)
_SHORTEST_ROOT = 3
# They only look as if they had an ending.
_OWN_ROOTS = frozenset(
    {
        "mother",
        "father",
        "brother",
        "sister",
        "partner",
        "corner",
        "dinner",
        "letter",
        "number",
        "order",
        "paper",
    }
    | {
        "doctor",
        "mentor",
        "tenant",
        "career",
        "offer",
        "cover",
        "master",
        "car",
        "care",
        "star",
        "stare",
        "plane",
    }
)


@lru_cache(maxsize=8192)
def roots(word: str) -> frozenset[str]:
    if word in _OWN_ROOTS:
        return frozenset({word})
    found = {word}
    for ending in _ENDINGS:
        root = word.removesuffix(ending)
        if root != word and len(root) >= _SHORTEST_ROOT:
            # babysitter doubles a letter, and supplier turns a y into an i
            found.add(
                root[:-1] if root[-1] == root[-2] and root[-1] not in "lsf" or root[-1] == "i" else root
            )
            found.add(root)
    return frozenset(found)


def shares_a_root(one: str, other: str) -> bool:
    return not roots(one).isdisjoint(roots(other))
