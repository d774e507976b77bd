"""Marks of a text's form that bear on what it can answer."""

import re
from datetime import datetime

from hitherto.language.text.dates import periods
from hitherto.model.passages import Trait

_ASKS_WHEN = re.compile(r"\W*(?:when|how long|(?:\w+ )?wh(?:at|ich) (?:year|month|week|day|date))\b", re.I)
_ASKS = re.compile(
    r"[?？]|\b(?:wh(?:at|o|ere|en|y|ich|om|ose)|how)(?:s|d|re)?\b|\b(?:tell|remind) me\b"
    r"|^\W*(?:am|is|are|was|were|do|does|did|have|has|had|can|could|will|would|should|list|name)(?:nt|n)?\b",
    re.I,
)
_LONGEST_QUESTION = 500
# "Remember this: …" and "Don't forget that …", but not "Remember that bug?" or "I don't remember that".
_ASKS_TO_REMEMBER = re.compile(
    r"(?:^|[.!?;:,\n]|\b(?:and|please|also|just|to|(?:can|could|will|would) you)\s)\s{0,9}"
    r"(?:(?:remember|memori[sz]e|(?:don['’]t|do not) forget)(?: this\b| that\b|\s?:)"
    r"|remember(?= (?:my|our|i|we)\b|,)|keep (?:this |that )?in mind\b|make a note\b|for future reference\b)"
    r"(?P<rest>[^.!?:\n]{0,500}[.!?:]?)",
    re.I,
)
_POLITE = re.compile(
    r"\b(?:please|thanks|ok|okay|good|great|yes|and|also|for (?:later|next time))\b|\W", re.I
)


def traits(text: str, at: datetime) -> Trait:
    last_question = max(map(text.rfind, "?？"))
    asks = Trait.ASKS if last_question >= 0 else Trait(0)
    if last_question > max(map(text.rfind, ".!。！")):
        asks |= Trait.ENDS_ASKING
    return asks | Trait.DATED if periods(text, at) else asks


def is_question(text: str) -> bool:
    """Whether a query asks for an answer. Keywords, statements and pasted pages only look for memories."""
    return len(text) <= _LONGEST_QUESTION and bool(_ASKS.search(text))


def asks_when(question: str) -> bool:
    return bool(_ASKS_WHEN.match(question))


def asks_to_remember(text: str) -> bool:
    return any(
        not found["rest"].endswith("?") or re.match(r"\w+ you|please", found[0], re.I)
        for found in _ASKS_TO_REMEMBER.finditer(text)
    )


def only_asks_to_remember(text: str) -> bool:
    """Good, remember that. It points at what was said before."""
    return not _POLITE.sub("", _ASKS_TO_REMEMBER.sub(r" \g<rest>", text))
