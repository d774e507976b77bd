"""SPARQL text as tokens.

No lexer can read SPARQL exactly: in `?a<?b&&?c>1` only the grammar knows that there is no IRI. So tokens
serve for hints and refinements, and the guard leaves every decision that matters to the engine's own parser.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_NAME = r"(?:[^\W]|[:\-\u00b7\u0300-\u036f\u203f\u2040]|%[0-9A-Fa-f]{2}|\\\S)"
_TOKEN = re.compile(
    "|".join(
        (
            r"(?P<space>(?:\s|#[^\r\n]*+)++)",
            r'(?P<string>"""(?:"{0,2}(?:[^"\\]|\\.))*+"""|"(?:[^"\\\r\n]|\\.)*+"',
            r"'''(?:'{0,2}(?:[^'\\]|\\.))*+'''|'(?:[^'\\\r\n]|\\.)*+')",
            r'(?P<iri><[^<>"{}|^`\x00-\x20]*+>)',
            r"(?P<variable>[?$]\w++)",
            r"(?P<number>[+-]?(?:\d++(?:\.\d*+(?=[eE])|\.\d++)?|\.\d++)(?:[eE][+-]?\d++)?)",
            r"(?P<language>@[A-Za-z0-9-]++)",
            rf"(?P<word>{_NAME}++(?:\.++{_NAME}++)*+)",
            r"(?P<mark><<|>>|\{\||\|\}|\^\^|.)",
        )
    ),
    re.DOTALL,
)


class Token(NamedTuple):
    kind: str
    text: str
    start: int

    @property
    def keyword(self) -> str:
        return self.text.upper() if self.kind == "word" and ":" not in self.text else ""


def tokens(text: str) -> Iterator[Token]:
    for match in _TOKEN.finditer(text):
        if match.lastgroup != "space":
            yield Token(match.lastgroup or "", match[0], match.start())
