"""The names in a text, as far as capital letters show them. It needs no model and no list of entities."""

import re

from hitherto.language.text.terms import content_terms

# A hyphen, or the full stop of an initial, doesn't end a name. A possessive does.
_TOKEN = re.compile(r"[^\W_]+(?:['’](?!s\b)[^\W_]+)?|[^\s.-]|\n|(?<=\w\w)\.")


def capitalised_names(text: str) -> list[str]:
    """Each run of capitalised words, as terms, in the order of first mention.

    A run's first word follows it as a name of its own, since "Ada Okafor" is "Ada" from then on.
    """
    runs: list[list[str]] = [[]]
    for token in _TOKEN.findall(text):
        if token[0].isupper():
            runs[-1] += content_terms(token)
        elif runs[-1]:
            runs.append([])
    return list(dict.fromkeys(name for run in runs if run for name in (" ".join(run), run[0])))
