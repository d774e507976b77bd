"""Markdown and typography that bear on what a text states. Every change keeps the text's offsets."""

import re

PASTED_CONTEXT = r"(?s:<memory\b.*?(?:</memory>|\Z))"

_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f]")
_STRUCK_OUT = re.compile(r"(?<!~)~~(?=[^\s~])[^~\n]+(?<!\s)~~")
_UNCHECKED = re.compile(r"^[ \t>]*+(?:[-*+]|\d+[.)])[ \t]+\[ \].*", re.MULTILINE)
_VOID = re.compile(rf"{PASTED_CONTEXT}|^[ \t>*+-]*+{_STRUCK_OUT.pattern}\.?[ \t]*$", re.M)
_COMMAND = re.compile(r"`([^`\n]+)`")


def with_plain_spaces(text: str) -> str:
    return _ODD_SPACE.sub(" ", text)


def as_stated(text: str) -> str:
    """With plain spaces, and with blanks for what is struck out or still to do."""
    text = with_plain_spaces(text)
    for pattern in (_UNCHECKED, _STRUCK_OUT):
        text = pattern.sub(lambda match: " " * len(match[0]), text)
    return text


def void_spans(text: str) -> list[tuple[int, int]]:
    """A context that was pasted back in, and lines that are struck out whole."""
    return [each.span() for each in _VOID.finditer(text)]


def command_words(text: str) -> set[str]:
    """The words that stand only in inline code of several words, where none is a name by itself."""
    inside = {word for code in _COMMAND.findall(text) if " " in code for word in code.split()}
    outside = _COMMAND.sub(" ", text)
    return {word for word in inside if word not in outside}
