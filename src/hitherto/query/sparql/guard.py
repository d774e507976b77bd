"""Keep a query from the network, and from the parser's stack.

The engine has no switch for SERVICE and LOAD, and no pattern finds them: `SERVICEm:b {}` is one, and
`service:b` is not. So the engine is asked. In a copy of the query each such run of letters is misspelt.
Names, strings and comments bear that, and keywords don't: if the copy still parses, the query has neither.
FROM needs no guard, as the engine only ever takes it for the name of a graph that it holds.
"""

import re
from contextlib import suppress
from itertools import accumulate, count, pairwise

import pyoxigraph as ox

from hitherto.model.errors import QueryError
from hitherto.query.sparql.tokens import tokens
from hitherto.query.sparql.vocabulary import PREFIXES

DEEPEST = 100

_REACHING_OUT = re.compile("(?<=ser)(?=vice)|(?<=lo)(?=ad)", re.IGNORECASE)
_ESCAPE = re.compile(r"\\\\|\\(?:u00|U000000)([4-7][0-9A-Fa-f])")
_UPDATES = {"INSERT", "DELETE", "WITH", "LOAD", "CLEAR", "DROP", "CREATE", "ADD", "MOVE", "COPY"}
_FORM = re.compile("|".join(("SELECT", "CONSTRUCT", "DESCRIBE", "ASK", *sorted(_UPDATES))))
_DEPTH = dict.fromkeys(("(", "[", "{", "<<", "{|"), 1) | dict.fromkeys((")", "]", "}", ">>", "|}"), -1)
_PLACE = re.compile(r"error at (\d+):(\d+)")
_CAUSES = {
    "IRI parsing failed": "An IRI must be absolute, or have a BASE.",
    "is unbound": "With GROUP BY or an aggregate, SELECT takes only grouped variables and aggregates.",
}
_REFUSALS = {
    "SERVICE": "SERVICE is not allowed, since a query can't reach the network.",
    "LOAD": "LOAD is not allowed, since a query can't read files or the network. Use `hitherto import`.",
}


def is_update(text: str) -> bool:
    """A mistake here costs only a syntax error, since the engine parses queries and updates apart."""
    forms = (_FORM.match(token.keyword) for token in tokens(text))
    return next((form[0] in _UPDATES for form in forms if form), False)


def is_too_deep(text: str) -> bool:
    return any(depth > DEEPEST for depth in accumulate(_DEPTH.get(token.text, 0) for token in tokens(text)))


def check(text: str, *, update: bool) -> None:
    """Raise unless the engine may be given this text. It runs the parser, so call it in the worker."""
    if is_too_deep(text):
        raise QueryError(f"The query nests brackets more than {DEEPEST} deep. Flatten it.")
    spelt_out = _ESCAPE.sub(_letter, text)
    if not _REACHING_OUT.search(spelt_out):
        return
    try:
        _parse(_misspelt(spelt_out), update)
    except SyntaxError as error:
        words = [token.text.upper() for token in tokens(spelt_out) if token.kind == "word"]
        for keyword, refusal in _REFUSALS.items():
            if keyword in words:
                raise QueryError(refusal) from None
        raise unparsed(text, error) from None


def unparsed(text: str, error: SyntaxError) -> QueryError:
    """The parser says what it tried last, which is seldom what was meant, so only its place is passed on."""
    words = [token.text for token in tokens(text) if token.kind == "word"]
    declared = {*PREFIXES, *(name[:-1] for word, name in pairwise(words) if word.upper() == "PREFIX"), "_"}
    for prefix, colon, _ in (word.partition(":") for word in words):
        if colon and prefix not in declared:
            return QueryError(f"The prefix {prefix + colon!r:.60} is not declared. Add a PREFIX line for it.")
    if not (place := _PLACE.match(str(error))):
        return QueryError(f"The SPARQL can't be read: {error!s:.200}.")
    line, column = int(place[1]), int(place[2])
    before = "".join(text.split("\n")[line - 1 : line])[max(column - 40, 0) : column + 10]
    cause = next((f" {hint}" for sign, hint in _CAUSES.items() if sign in str(error)), "")
    return QueryError(
        f"The SPARQL has a syntax error at line {line}, column {column}, near {before!r}.{cause}"
    )


def _letter(escape: re.Match[str]) -> str:
    """The standard lets a keyword be written with escapes, and a later engine may too."""
    letter = chr(int(escape[1], 16)) if escape[1] else ""
    return letter if letter.isalpha() else escape[0]


def _misspelt(text: str) -> str:
    """The slip is one that the text lacks, so two names that differ can't become the same."""
    lowered = text.lower()
    slips = (f"q{number or ''}" for number in count())
    slip = next(each for each in slips if f"ser{each}vice" not in lowered and f"lo{each}ad" not in lowered)
    return _REACHING_OUT.sub(slip, text)


def _parse(text: str, update: bool) -> None:
    """The engine can't parse without running, so the text runs on an empty store."""
    with suppress(RuntimeError, OSError):  # It parsed, and wants a graph or a function.
        (ox.Store().update if update else ox.Store().query)(text, prefixes=PREFIXES)
