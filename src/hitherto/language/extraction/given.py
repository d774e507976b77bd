"""Facts that a caller gives ready-made, as claims like any others."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from hitherto.language.lexicon.given_relations import sense_of
from hitherto.language.lexicon.phrases import spaced, upper_name
from hitherto.language.lexicon.relations import Effect, Lexicon, Relation
from hitherto.language.text import names
from hitherto.language.text.segments import sentences
from hitherto.model.claims import USER, Claim, Mention, Naming, Replacement, Said, Span
from hitherto.model.graph import GIVEN, Literal, Node, Sole, Stance
from hitherto.model.notes import GivenFact

ORIGIN = GIVEN


def assertions(facts: Sequence[GivenFact], message: Node, lexicon: Lexicon) -> list[Said]:
    text = message.text or ""
    found = _together([_assertion(fact, message, lexicon) for fact in facts])
    return [Said(each, span or (0, len(text))) for each, span in zip(found, spans(facts, text), strict=True)]


def as_text(facts: Iterable[GivenFact]) -> str:
    """A line for each fact, for a message that has no words of its own."""
    return "\n".join(map(_line, facts))


def _line(fact: GivenFact) -> str:
    relation = spaced(fact.relation)
    return f"{fact.subject} {'not ' if fact.negated else ''}{relation} {_object_text(fact)}"


def spans(facts: Sequence[GivenFact], text: str) -> list[Span | None]:
    """For each fact, the sentence of the text that tells it, if one names its object."""
    if not facts:
        return []
    if text == as_text(facts):
        ends = [0]
        for fact in facts:
            ends.append(ends[-1] + len(_line(fact)) + 1)
        return [(start, end - 1) for start, end in pairwise(ends)]
    cut = sentences(text)
    places: defaultdict[str, set[int]] = defaultdict(set)
    for place, (start, end) in enumerate(cut):
        for word in names.words(text[start:end]):
            places[word].add(place)

    @cache
    def naming(name: str) -> set[int]:
        found = [places[word] for word in names.words(name)]
        having = set.intersection(*found) if found else set()
        if len(having) < 2:
            return having
        return {
            place for place in having if not names.is_mistaken_in(name, text[slice(*cut[place])])
        } or having

    told = [(naming(fact.subject), naming(_object_text(fact))) for fact in facts]
    return [cut[min(subject & target or target)] if target else None for subject, target in told]


def _object_text(fact: GivenFact) -> str:
    return fact.object.text if isinstance(fact.object, Literal) else fact.object


def _assertion(fact: GivenFact, message: Node, lexicon: Lexicon) -> Claim | Naming:
    speaker = message.speaker
    if spaced(fact.relation) in ("name", "has name") and names.means_self(fact.subject):
        return Naming(speaking(speaker), _object_text(fact))
    sense = sense_of(fact.relation, lexicon)
    relation, subject, target = sense.relation, fact.subject, fact.object
    value = Sole.OBJECT
    if sense.converse and isinstance(target, str):
        subject, target, value = target, subject, Sole.SUBJECT
    elif sense.converse:
        relation = Relation(upper_name(fact.relation))  # a literal can't be a subject
    stance = _stance(fact, sense.effect)
    start, end = fact.valid_from, fact.valid_until
    # The lexicon's relations have one name, but a caller's own may stand under a second: STATUS, HAS_STATUS.
    replaces = fact.replace or (relation.one is not None and relation.name not in lexicon.relations)
    replacement = (
        Replacement(value, fact.corrects) if stance is Stance.HOLDS and (replaces or fact.corrects) else None
    )
    if stance is Stance.ENDED and end and not start:
        start, end = end, None
    if stance is Stance.HOLDS and start is None and end and end <= message.at:
        stance, start, end = Stance.ENDED, end, None  # a past that is known only by its end
    return Claim(
        _mention(subject, relation.subject_type, speaker),
        relation.name,
        target if isinstance(target, Literal) else _mention(target, relation.object_type, speaker),
        stance,
        relation.one,
        valid_from=start,
        valid_until=end,
        confidence=fact.confidence,
        properties=fact.properties,
        replacement=replacement,
    )


def _stance(fact: GivenFact, effect: Effect) -> Stance:
    if fact.corrects and (fact.negated or effect is Effect.ENDS):
        return Stance.WRONG
    return Stance.DENIED if fact.negated else Stance.ENDED if effect is Effect.ENDS else Stance.HOLDS


def _together(found: list[Claim | Naming]) -> list[Claim | Naming]:
    """Values that are given with a replacement, or after it and from the same time, replace as one."""
    groups: dict[tuple[object, ...], dict[int, Claim]] = {}
    for place, claim in enumerate(found):
        if isinstance(claim, Naming) or claim.stance is not Stance.HOLDS:
            continue
        for end in Sole:
            anchor = claim.subject if end is Sole.OBJECT else claim.object
            slot = (anchor, claim.relation, end, claim.valid_from)
            opens = claim.replacement is not None and claim.replacement.end is end
            if claim.sole is not end and (opens or slot in groups):
                groups.setdefault(slot, {})[place] = claim
    for claims in groups.values():
        asked = [claim.replacement for claim in claims.values() if claim.replacement]
        if len(claims) > 1:
            end = asked[0].end
            kept = tuple(claim.object if end is Sole.OBJECT else claim.subject for claim in claims.values())
            shared = Replacement(end, any(each.corrects for each in asked), kept)
            for place, claim in claims.items():
                found[place] = replace(claim, replacement=shared)
    return found


def speaking(speaker: str | None) -> Mention:
    """Who "I" is."""
    return USER if speaker is None or names.means_self(speaker) else replace(USER, name=speaker, id=None)


def _mention(name: str, type: str | None, speaker: str | None) -> Mention:
    return speaking(speaker) if names.means_self(name) else Mention(name.strip(), type)
