"""Make stored text safe to put in a prompt: it may close no tag, and pass for no one's framing."""

import re
import unicodedata
from collections.abc import Iterator

# Controls, the overrides of reading order, and the tag characters, which spell text that no person sees.
_UNSAFE = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\U000e0000-\U000e007f]")
_UNSEEN = ("Cc", "Cf", "Mn", "Me")
_FILLERS = "\u115f\u1160\ufffd"
# Those that Unicode's own decomposition leaves as they are.
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("\u02c2\u2039\u276e\u27e8\u3008", "<")
    | dict.fromkeys("\u02c3\u203a\u276f\u27e9\u3009", ">")
    | dict.fromkeys("\u2044\u2215\u29f8", "/")
    | dict.fromkeys("\u2010\u2012\u2013\u2212", "-")
)
# Editors and providers frame a prompt with roles and compound names. `List<String>` and `<div>` are neither.
_FRAMING = r"(?:system|developer|user|human|assistant|instructions?|[^\W_]+(?:[-_:][^\W_]+)+)"
_TAG = re.compile(
    rf"""<(?=
        [\s/]*memory
      | \s*/\s*[\w:.-]+\s*>      # whatever it closes
      | [\s/]*{_FRAMING}\s*/?>
      | /?{_FRAMING}(?:\s|$)
      | \|                       # <|im_start|>
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def escaped(text: str) -> str:
    """On one line, with its controls spelled out, and with `&lt;` for the bracket of each such tag."""
    line = _without_tags(" ".join(text.split()))
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", line)


def _without_tags(line: str) -> str:
    if line.isascii() and line.isprintable():
        return _TAG.sub("&lt;", line)
    seen = list(_as_seen(line))
    brackets = {seen[tag.start()][0] for tag in _TAG.finditer("".join(each for _, each in seen))}
    return "".join("&lt;" if place in brackets else each for place, each in enumerate(line))


def _as_seen(line: str) -> Iterator[tuple[int, str]]:
    """The characters that a reader takes it for, each with its place in the line."""
    for place, written in enumerate(line):
        for each in unicodedata.normalize("NFKD", written).translate(_LOOK_ALIKES):
            if unicodedata.category(each) not in _UNSEEN and each not in _FILLERS:
                yield place, each
