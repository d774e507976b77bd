"""Facts that a caller gives ready-made, as claims like any others."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from hitherto.language.lexicon.phrases import spaced, upper_name
from hitherto.language.lexicon.relations import Effect, Lexicon, Relation
from hitherto.language.text import names
from hitherto.language.text.segments import sentences
from hitherto.model.claims import USER, Claim, Mention, Naming, Said, Span
from hitherto.model.graph import GIVEN, Literal, Node, Stance
from hitherto.model.notes import GivenFact

ORIGIN = GIVEN

_LONGEST_GRADE = 3
"""A plain word that is longer than "BBB" takes no sign, so its letters alone say where it stands."""


def assertions(facts: Sequence[GivenFact], message: Node, lexicon: Lexicon) -> list[Said]:
    text = message.text or ""
    return [
        Said(_assertion(fact, message, lexicon), span or (0, len(text)))
        for fact, span in zip(facts, spans(facts, text), strict=True)
    ]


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
        if name.isascii() and name.replace(" ", "").isalpha() and len(name) > _LONGEST_GRADE:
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
    sense = lexicon.given(fact.relation)
    relation, subject, target = sense.relation, fact.subject, fact.object
    if sense.converse and isinstance(target, str):
        subject, target = target, subject
    elif sense.converse:
        relation = Relation(upper_name(fact.relation))  # a literal can't be a subject
    stance = Stance.DENIED if fact.negated else Stance.ENDED if sense.effect is Effect.ENDS else Stance.HOLDS
    start, end = fact.valid_from, fact.valid_until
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
    )


def speaking(speaker: str | None) -> Mention:
    """Who "I" is."""
    return USER if speaker is None or names.means_self(speaker) else replace(USER, name=speaker, id=None)


def _mention(name: str, type: str | None, speaker: str | None) -> Mention:
    return speaking(speaker) if names.means_self(name) else Mention(name.strip(), type)
