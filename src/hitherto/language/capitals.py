"""The names in a text, as far as capital letters show them. It needs no model and no list of entities."""

import re

from hitherto.language.terms import folded, is_stop_word

_TOKEN = re.compile(r"[^\W_]+|[^\s.'’-]|\n|(?<=\w\w)\.")


def capitalised_names(text: str) -> list[str]:
    """Each run of capitalised words, folded, in the order of first mention."""
    runs: list[list[str]] = [[]]
    for token in _TOKEN.findall(text):
        word = folded(token)
        if token[0].isupper() and not is_stop_word(word):
            runs[-1].append(word)
        elif runs[-1]:
            runs.append([])
    return list(dict.fromkeys(" ".join(run) for run in runs if run))
