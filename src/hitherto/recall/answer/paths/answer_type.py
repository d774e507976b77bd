"""Check a candidate against the type that a question asks for. One of unknown type passes."""

from __future__ import annotations

import re
from collections.abc import Sequence

from hitherto.language.lexicon.similarity import likeness, mentions
from hitherto.language.lexicon.words import words
from hitherto.language.questions.logical_form import Thing
from hitherto.language.text import names
from hitherto.model.graph import OF_KIND, SELF, SO, Entity, Literal
from hitherto.recall.answer.paths.graph_view import Candidate, GraphView

_FEW = 30
"""Among more candidates than this, a list is wanted, and weighing each against the noun would be slow."""
_CLEAR_LEAD = 0.08
_OUTLIER = 0.22
_DATE = re.compile(
    r"day|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|\b\d{4}\b|\d(:\d\d| ?[ap]m|st|nd|rd|th)|week", re.I
)


def may_be(found: Candidate, thing: Thing, ground: GraphView) -> bool:
    end, kinds = found.end, thing.kinds
    is_date = bool(_DATE.search(found.name)) and (isinstance(end, Literal) or end.type is None)
    if end == SO:
        return False
    if "time" in kinds:
        return is_date
    if isinstance(end, Literal):
        # An exact write may give a home or an employer as a plain value.
        is_named = ground.lexicon.relation(found.fact.triple.relation).object_type if found.proof else None
        return bool(is_named) or not kinds & {"someone", "somewhere", "person", "organization", "location"}
    if end.id == SELF:
        return bool(kinds & {"someone", "person"})
    if "amount" in kinds:
        return any(character.isdigit() for character in end.name)
    if "someone" in kinds:
        return True
    own = own_kinds(end, ground)
    if kinds & {"somewhere", "location"}:
        if end.common and thing.noun in words("settlements") | words("regions"):
            return False
        if end.common and found.proof and "_" not in found.fact.triple.relation:
            return bool(own & {"location", "organization"})  # a plain object is seldom a place
        return "person" not in own or not _is_surely_typed(end)
    if "person" in kinds:
        return not own & {"location", "team", "school"} and not (end.common and own and "person" not in own)
    if kinds & {"thing", "event"}:
        return not own & {"team", "school", "kin", "job"}
    return not (kinds and end.common and "person" in own)


def is_likely(found: Candidate, thing: Thing, ground: GraphView) -> bool:
    """As `may_be`, where the relation is too loose to vouch for the answer."""
    end, kinds = found.end, thing.kinds
    if not may_be(found, thing, ground):
        return False
    if isinstance(end, Literal):
        return bool(kinds & {"time", "amount"} or (thing.noun and not kinds))
    own = own_kinds(end, ground)
    if kinds & {"someone", "person", "organization"}:
        if end.name.islower() and not end.name.replace(" ", "").isalpha():
            return False  # a host or a file
        is_place = "location" in own and found.fact.triple.relation.endswith("_IN")
        return not (
            end.common
            or is_place
            or ("organization" in kinds and end.type == "Person" and _is_surely_typed(end))
        )
    if kinds <= {"thing"} and end.type == "Person" and _is_surely_typed(end):
        return False
    return not kinds & {"somewhere", "location"} or not end.common or bool(own & {"location", "organization"})


def is_surely(found: Candidate, thing: Thing, ground: GraphView) -> bool:
    """Whether its name, its type or a fact about it shows that it is what the noun names."""
    if is_called(found, thing.noun, ground):
        return True
    own = own_kinds(found.end, ground) if isinstance(found.end, Entity) else frozenset()
    wanted = thing.kinds - {"thing", "job"}
    return bool(wanted) and wanted - {"team", "school", "venue", "country"} <= own and "person" not in wanted


def own_kinds(entity: Entity, ground: GraphView) -> frozenset[str]:
    by_word = (
        ground.lexicon.kinds(entity.name.split()[-1]) if entity.common or " " in entity.name else frozenset()
    )
    typed = ground.lexicon.kinds_of_type(entity.type)
    return by_word if by_word and (entity.common or entity.type != "Person") else typed


def _is_surely_typed(entity: Entity) -> bool:
    """The tagger often takes a lone invented word for a person's name."""
    return entity.common or " " in entity.name


def narrowed(found: Sequence[Candidate], thing: Thing, ground: GraphView) -> list[Candidate]:
    """Of several candidates, those that the noun fits: the editor, out of all that someone uses."""
    if len({each.end for each in found}) < 2 or len(found) > _FEW:
        return list(found)
    if thing.kinds & {"someone", "person"}:
        found = [
            each
            for each in found
            if not (isinstance(each.end, Entity) and each.end.common and each.end.type != "Person")
        ] or found
    if "somewhere" in thing.kinds:
        found = [each for each in found if not each.is_common] or found
    for kind in ("street", "school", "team", "location", "person", "organization"):
        if kind in thing.kinds or (kind == "location" and "somewhere" in thing.kinds):
            sure = [
                each for each in found if isinstance(each.end, Entity) and kind in own_kinds(each.end, ground)
            ]
            if sure and (not thing.plural or kind in ("street", "school", "team")):
                found = sure
                break
    if not thing.noun or len(found) < 2:
        return list(found)
    fits = {each.end: likeness(thing.noun, each.name) for each in found}
    best, said = max(fits.values()), ground.said([each.fact for each in found])
    if thing.plural:
        kept = [each for each in found if fits[each.end] > best - _OUTLIER or not _is_familiar(each)]
        together = {said[each.fact.id] for each in kept}
        return [each for each in found if each in kept or said[each.fact.id] in together]
    if called := [each for each in found if is_called(each, thing.noun, ground)]:
        return called
    if told := [each for each in found if mentions(said[each.fact.id], thing.noun)]:
        return told
    return [each for each in found if fits[each.end] > best - _CLEAR_LEAD]


def is_called(found: Candidate, noun: str, ground: GraphView) -> bool:
    """Whether its name, or a fact about it, says that it is one."""
    if mentions(found.name, noun) or (noun == "file" and names.is_file(found.name)):
        return True
    kinds = ground.step([Candidate(found.end)], OF_KIND, outgoing=True)
    return any(mentions(kind.name, noun) and ground.holds(kind.fact) for kind in kinds)


def _is_familiar(found: Candidate) -> bool:
    return found.is_common and len(names.words(found.name)) == 1
