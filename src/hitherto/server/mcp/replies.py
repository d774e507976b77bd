"""Keep a reply small enough for a model's context, and say what was left out."""

import json
from bisect import bisect_right
from typing import Any

LONGEST_REPLY = 16_000
"""In characters of JSON: about 4,000 tokens."""

_LONGEST_STRING = 1_200
_MOST_ITEMS = 500
# Every other list has its best items first. A history has its latest last.
_KEPT_FROM_THE_END = ("events",)

Reply = dict[str, Any]


def as_text(reply: Reply) -> str:
    return json.dumps(reply, ensure_ascii=False, separators=(",", ":"))


def bounded(reply: Reply) -> Reply:
    """The reply itself if it fits. If not, long strings are clipped and each list keeps as many as fit."""
    if len(as_text(reply)) <= LONGEST_REPLY:
        return reply
    lengths = range(1, _MOST_ITEMS + 1)
    return _cut(reply, bisect_right(lengths, LONGEST_REPLY, key=lambda most: len(as_text(_cut(reply, most)))))


def _cut(reply: Reply, most: int) -> Reply:
    """With at most `most` items in any list. Beside a list that is cut, `omitted` counts what it lost."""
    kept: Reply = {}
    omitted = {}
    for name, value in reply.items():
        if isinstance(value, list) and (excess := len(value) - most) > 0:
            omitted[name] = excess
            value = value[excess:] if name in _KEPT_FROM_THE_END else value[:most]
        kept[name] = _shortened(value, most)
    return kept | {"omitted": omitted} if omitted else kept


def _shortened(value: object, most: int) -> object:
    match value:
        case dict():
            return _cut(value, most)
        case list():
            return [_shortened(item, most) for item in value]
        case str() if len(value) > _LONGEST_STRING:
            half = _LONGEST_STRING // 2
            return f"{value[:half]} […] {value[-half:]}"
    return value
