"""Link a question's names and descriptions to entities, before any fact is followed."""

from __future__ import annotations

from collections.abc import Sequence

from hitherto.language.lexicon.roots import shares_a_root
from hitherto.language.lexicon.similarity import mentions
from hitherto.language.lexicon.words import words
from hitherto.language.questions.logical_form import ME, Thing
from hitherto.language.text import names
from hitherto.model.graph import OF_KIND, SELF, Entity
from hitherto.recall.answer.paths.graph_view import Candidate, GraphView


def named(thing: Thing, ground: GraphView) -> list[Candidate]:
    """A name means one entity. One that could be short for two means neither."""
    lookup = ground.lookup
    found = lookup.find(thing.name)
    if len(found) > 1 and not lookup.called(thing.name):
        found = [entity for entity in found if entity.type in ("Person", "Organization")]
        found = found if len(found) == 1 else []
    own = thing.name.split()
    if not found and len(own) > 1 and ground.lexicon.kinds(own[-1]) and not lookup.shortened_to(thing.name):
        found = lookup.called(" ".join(own[:-1]))  # "the Atlas Project" for Atlas
    return [Candidate(entity) for entity in found or _with_a_noun(thing.name, ground)]


def _with_a_noun(name: str, ground: GraphView) -> list[Entity]:
    """ "Pigeon" for the one thing known as "the Pigeon service"."""
    own = names.words(name)
    found = [
        entity
        for entity in ground.lookup.sharing_a_word(own[:1])
        if names.words(entity.name)[:-1] == own
        and ground.lexicon.kinds(entity.name.split()[-1]) & {"thing", "organization"}
    ]
    return found if len(found) == 1 else []


def ourselves(thing: Thing, ground: GraphView) -> list[Candidate]:
    """Someone may say "we" at one time and "the firm" at another."""
    if thing == ME:
        called = [entity for noun in sorted(words("our_own")) for entity in ground.lookup.called(noun)]
        return [Candidate(entity) for entity in called if entity.common and entity.name in words("our_own")]
    is_ours = thing.name in words("our_own") and not thing.conditions and thing.owner in (None, ME)
    return [Candidate(entity) for entity in ground.lookup.find("I")] if is_ours else []


def owned(thing: Thing, owners: Sequence[Candidate], ground: GraphView) -> list[Candidate]:
    """The entity that goes by its owner's name and these words: "Neil's studio"."""
    for owner in owners:
        for name in (f"{owner.name}'s {thing.name}", f"{owner.name} {thing.name}"):
            if found := ground.lookup.called(name):
                return [Candidate(entity, owner.proof) for entity in found]
    return []


def described(thing: Thing, owners: Sequence[Candidate], ground: GraphView) -> list[Candidate]:
    """The entity that goes by these words, or by nearly these: "the pitch deck" for "deck"."""
    lookup = ground.lookup
    others = [each for each in owners if isinstance(each.end, Entity) and each.end.id != SELF]
    if its := owned(thing, others, ground):
        return its
    if thing.owner and thing.owner != ME and not owners:
        return []
    exact = lookup.called(thing.name)
    found = exact + [
        each for each in _nearly_called(thing, ground, besides=exact) if not exact or _has_head(each, thing)
    ]
    if others:
        return [
            Candidate(each, owner.proof)
            for each in found
            for owner in others
            if _belongs_to(each, owner, ground)
        ]
    return [Candidate(entity) for entity in found if not (thing.owner and "'s " in entity.name)]


def instances(kinds: Sequence[Candidate], thing: Thing, ground: GraphView) -> list[Candidate]:
    """ "The boiler" is the one thing that is known to be a boiler."""
    kinds = [each for each in kinds if mentions(each.name.split()[-1], thing.noun)]
    found = [each for each in ground.step(kinds, OF_KIND, outgoing=False) if ground.holds(each.fact)]
    is_mine = thing.owner is None or thing.owner == ME
    return found if is_mine and (thing.plural or len({each.end for each in found}) == 1) else []


def _has_head(entity: Entity, thing: Thing) -> bool:
    """The "exhibition catalog" is a catalog, but a "staff nurse" need not be the nurse."""
    own = names.words(entity.name)
    return (
        own[-len(thing.words) :] == names.words(thing.name) and "s" not in own and "person" not in thing.kinds
    )


def _nearly_called(thing: Thing, ground: GraphView, besides: Sequence[Entity]) -> list[Entity]:
    asked = [word for each in thing.words for word in names.words(each)]
    proper = [word for each in thing.words if not each.islower() for word in names.words(each)]
    forms = {form for word in asked for form in (word, names.singular(word), f"{word}s")}
    scored = []
    for entity in ground.lookup.sharing_a_word(forms):
        if entity in besides:
            continue
        own = [word for word in names.words(entity.name) if word != "s"]
        shared = [word for word in own if any(shares_a_root(word, each) for each in asked)]
        same_head = shares_a_root(own[-1], asked[-1]) if own and asked else False
        is_part = len(shared) == len(own) and (same_head or _is_about_it(thing, ground))
        is_whole = len(shared) >= len(asked) and (entity.common or same_head or len(asked) > 1)
        if (is_part or is_whole) and all(word in own for word in proper[:1]):
            scored.append((len(shared), same_head, entity))
    best = max((each[:2] for each in scored), default=None)
    found = [entity for *score, entity in scored if tuple(score) == best]
    return found if len(found) == 1 else []


def _is_about_it(thing: Thing, ground: GraphView) -> bool:
    """Whether the head only says what the rest is: "the cello lesson" is cello; "the cello teacher" isn't."""
    return bool(thing.kinds & {"event", "thing", "organization", "time"}) or thing.noun in _WRAPPERS


_WRAPPERS = frozenset(
    {"account", "job", "policy", "document", "contract", "site", "building", "deal", "order"}
)


def _belongs_to(entity: Entity, owner: Candidate, ground: GraphView) -> bool:
    nearby = [
        *ground.step([Candidate(entity)], None, outgoing=True),
        *ground.step([Candidate(entity)], None, outgoing=False),
    ]
    return any(each.end == owner.end for each in nearby) or bool(names.occurrences(owner.name, entity.name))
