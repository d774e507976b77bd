"""Marks of a text's form that bear on what it can answer."""

import re
from datetime import datetime

from hitherto.language.dates import periods
from hitherto.model.passages import Trait

_ASKS_WHEN = re.compile(r"\W*(?:when|how long|(?:\w+ )?wh(?:at|ich) (?:year|month|week|day|date))\b", re.I)


def traits(text: str, at: datetime) -> Trait:
    asks = Trait.ASKS if "?" in text or "？" in text else Trait(0)
    return asks | Trait.DATED if periods(text, at) else asks


def asks_when(question: str) -> bool:
    return bool(_ASKS_WHEN.match(question))
