"""The arguments of `remember`, checked and turned into notes."""

import math
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

from hitherto.memory.arguments import checks
from hitherto.model.errors import InputError
from hitherto.model.graph import Literal
from hitherto.model.literals import literal
from hitherto.model.notes import GivenFact, Note
from hitherto.model.results.sessions import DOCUMENT
from hitherto.model.time import moment, optional_zoned

ROLES = ("user", "assistant", "system", "tool", DOCUMENT)
MOST_FACTS = 10_000

_NOTE_KEYS = ("text", "facts", "speaker", "role", "session", "at", "metadata", "learn", "key")
_ENDS = ("subject", "relation", "object")
_FACT_KEYS = (
    *_ENDS,
    "negated",
    "confidence",
    "valid_from",
    "valid_until",
    "properties",
    "replace",
    "corrects",
)
# Results name a fact's parts in this way, so a fact that was read can be written again.
_SYNONYMS = {"src": "subject", "rel": "relation", "dst": "object"}


def notes(items: object) -> list[Note]:
    return checks.each(checks.several(items, "items", "a list of dicts"), "items", note)


def note(item: object, *, blank: bool = False) -> Note:
    if not isinstance(item, Mapping):
        raise InputError(f'An item must be a dict such as {{"text": "…"}}, not {type(item).__name__}.')
    checks.known_keys(item, _NOTE_KEYS)
    given = {key: value for key, value in item.items() if value is not None}
    text = checks.string(given.get("text", ""), "text", checks.LONGEST_TEXT)
    facts = given_facts(given.get("facts", ()))
    if not (text.strip() or facts or blank):
        raise InputError("`text` is empty, and there are no `facts`: there is nothing to remember.")
    role = checks.choice(given.get("role", "user"), "role", ROLES)
    return Note(
        text=text,
        at=optional_zoned(given.get("at"), "at"),
        facts=tuple(facts),
        speaker=checks.optional_name(given.get("speaker"), "speaker"),
        role=role,
        session=checks.optional_name(given.get("session"), "session"),
        metadata=checks.json_object(given.get("metadata"), "metadata"),
        # Only users teach by default, or the memory would learn its own echo from the assistant.
        learn=checks.flag(given.get("learn", role == "user"), "learn"),
        key=checks.optional_name(given.get("key"), "key"),
    )


def given_facts(facts: object) -> list[GivenFact]:
    listed = list(checks.several(facts, "facts", "a list of facts"))
    if len(listed) > MOST_FACTS:
        raise InputError(
            f"`facts` has {len(listed):,} facts, and the limit for one memory is {MOST_FACTS:,}."
        )
    return checks.each(listed, "facts", _fact)


def _fact(fact: object) -> GivenFact:
    parts = _parts(fact)
    if missing := [end for end in _ENDS if end not in parts]:
        raise InputError(f"The fact has no `{missing[0]}`.")
    valid_from, valid_until = checks.interval(
        parts.get("valid_from"), parts.get("valid_until"), ("valid_from", "valid_until")
    )
    return GivenFact(
        subject=checks.name(parts["subject"], "subject").strip(),
        relation=_relation(parts["relation"]),
        object=_object(parts["object"]),
        negated=checks.flag(parts.get("negated", False), "negated"),
        confidence=checks.confidence(parts.get("confidence", 1.0)),
        valid_from=valid_from,
        valid_until=valid_until,
        properties=checks.json_object(parts.get("properties"), "properties"),
        replace=checks.flag(parts.get("replace", False), "replace"),
        corrects=checks.flag(parts.get("corrects", False), "corrects"),
    )


def _parts(fact: object) -> dict[str, Any]:
    if isinstance(fact, Mapping):
        parts = {str(_SYNONYMS.get(key, key)): value for key, value in fact.items() if key != "id"}
        checks.known_keys(parts, _FACT_KEYS)
    elif isinstance(fact, Sequence) and not isinstance(fact, str | bytes) and len(fact) == len(_ENDS):
        parts = dict(zip(_ENDS, fact, strict=True))
    else:
        raise InputError(f"A fact must be (subject, relation, object) or a dict of those, not {fact!r:.60}.")
    return {key: value for key, value in parts.items() if value is not None}


def _relation(value: object) -> str:
    relation = checks.name(value, "relation").strip()
    if not any(character.isalnum() for character in relation):
        raise InputError(f"`relation` must hold a word, such as works_at, not {relation!r:.60}.")
    return relation


def _object(value: object) -> str | Literal:
    match value:
        case Literal():
            checks.string(value.text, "object", checks.LONGEST_JSON)
            return value
        case str():
            return checks.name(value, "object").strip()
        case datetime():
            return literal(moment(value, "object"))
        case Integral() | date():
            return literal(value)
        case Decimal() if value.is_finite():
            return literal(value)
        case Real() if math.isfinite(value):
            return literal(value)
        case list() | tuple():
            return Literal(checks.json_text(value, "object"), "list")
    raise InputError(
        f"`object` must be a name, a number, a truth value, a date or a list, not {value!r:.60}."
    )
