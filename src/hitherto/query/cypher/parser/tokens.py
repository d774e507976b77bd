"""Cut a query into tokens, and step through them."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from hitherto.model.errors import QueryError

T = TypeVar("T")

_TOKEN = re.compile(
    r"""(?P<blank> \s+ | //[^\r\n]* | /\*.*?\*/ )
      | (?P<number> 0x[0-9a-fA-F]+ | 0o[0-7]+
                 | (?:[0-9][0-9_]*(?:\.[0-9]+)? | \.[0-9]+) (?:[eE][+-]?[0-9]+)? )
      | (?P<word> [^\W\d]\w* )
      | (?P<quoted> `(?:[^`]|``)*+` )
      | (?P<string> '(?:[^'\\]|\\.)*+' | "(?:[^"\\]|\\.)*+" )
      | (?P<symbol> <> | != | <= | >= | =~ | \+= | \.\. | :: | \|\|
                 | /(?!\*) | [-+*%^=<>()\[\]{},.:;|&!$] )""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPES = {"t": "\t", "b": "\b", "n": "\n", "r": "\r", "f": "\f", "'": "'", '"': '"', "\\": "\\"}
_OPENING, _CLOSING = tuple("([{"), tuple(")]}")


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    key: str
    """What the grammar knows it by: a symbol, or a word in capitals. Empty for anything else."""


def unescaped(string: str) -> str:
    """The value of a string token. An unknown escape keeps its backslash, as regular expressions need."""

    def character(found: re.Match[str]) -> str:
        return chr(int(found[1], 16)) if found[1] else _ESCAPES.get(found[2], found[0])

    value = re.sub(r"\\(?:u([0-9a-fA-F]{4})|(.))", character, string[1:-1], flags=re.DOTALL)
    # Two escapes may spell one character between them.
    return value.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


class Cursor:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = list(self._cut())
        self._closers = self._pair_brackets()
        self.place = 0

    def peek(self, ahead: int = 0) -> Token:
        return self._tokens[min(self.place + ahead, len(self._tokens) - 1)]

    def next(self) -> Token:
        token = self.peek()
        self.place += 1
        return token

    def at(self, *keys: str) -> bool:
        """Whether these come next, in this order."""
        if self.peek().key != keys[0]:
            return False
        return all(self.peek(ahead).key == key for ahead, key in enumerate(keys[1:], 1))

    def take(self, *keys: str) -> bool:
        if found := self.at(*keys):
            self.place += len(keys)
        return found

    def expect(self, *keys: str) -> None:
        if not self.take(*keys):
            raise self.expected(" ".join(keys))

    def at_name(self, ahead: int = 0) -> bool:
        return self.peek(ahead).kind in ("word", "quoted")

    def name(self, what: str = "a name") -> str:
        if not self.at_name() or self.peek().text == "``":
            raise self.expected(what)
        token = self.next()
        return token.text[1:-1].replace("``", "`") if token.kind == "quoted" else token.text

    def several(self, item: Callable[[], T], closer: str | None = None) -> tuple[T, ...]:
        """Items between commas. There may be none only if a closing bracket ends them."""
        if closer and self.take(closer):
            return ()
        items = [item()]
        while self.take(","):
            items.append(item())
        if closer:
            self.expect(closer)
        return tuple(items)

    def past_bracket(self, ahead: int = 0) -> int:
        """How far ahead the token is that follows the bracket which opens there."""
        return self._closers.get(self.place + ahead, len(self._tokens)) + 1 - self.place

    def source_since(self, place: int) -> str:
        last = self._tokens[self.place - 1]
        return self._text[self._tokens[place].start : last.start + len(last.text)]

    def expected(self, what: str) -> QueryError:
        found = f"{self.peek().text[:40]!r}" if self.peek().text else "the end of the query"
        return self.error(f"Expected {what}, but found {found}")

    def error(self, problem: str, hint: str = "", offset: int | None = None) -> QueryError:
        before = self._text[: self.peek().start if offset is None else offset]
        line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
        return QueryError(f"{problem} (line {line}, column {column}). {hint}".strip())

    def _cut(self) -> Iterator[Token]:
        offset = 0
        while offset < len(self._text):
            if not (found := _TOKEN.match(self._text, offset)):
                sign = self._text[offset]
                problem = "A quote or comment is never closed" if sign in "'\"`/" else f"Unexpected {sign!r}"
                raise self.error(problem, offset=offset)
            kind, text = found.lastgroup or "", found[0]
            if kind != "blank":
                known = kind in ("word", "symbol") and text.isascii()
                yield Token(kind, text, offset, text.upper() if known else "")
            offset = found.end()
        yield Token("end", "", offset, "")

    def _pair_brackets(self) -> dict[int, int]:
        closers: dict[int, int] = {}
        opened: list[int] = []
        for place, token in enumerate(self._tokens):
            if token.key in _OPENING:
                opened.append(place)
            elif token.key in _CLOSING and opened:
                closers[opened.pop()] = place
        return closers
