"""Write typed entities and preferences that a caller gives as values, not as text."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from hitherto.graph.entities import EntityLookup, is_ambiguous
from hitherto.graph.profiles import profiles
from hitherto.graph.rules import as_preference, preferences
from hitherto.language.text import names
from hitherto.language.text.terms import folded
from hitherto.learn import searchable_nodes
from hitherto.learn.exact import ExactWriter
from hitherto.learn.revision.revise import state
from hitherto.model.errors import InputError
from hitherto.model.graph import (
    ALIAS,
    ENTITY_LABEL,
    ENTITY_TYPES,
    LABEL,
    NAME,
    Entity,
    Kind,
    Literal,
    Node,
    Sole,
    Source,
    Stance,
    Triple,
    new_id,
)
from hitherto.model.results.knowledge import DESCRIPTION, GIVEN, Preference, Profile
from hitherto.model.time import local
from hitherto.store.unit_of_work import Tables


def add_entity(
    graph: Tables,
    name: str,
    entity_type: str,
    *,
    subtype: str | None = None,
    aliases: Collection[str] = (),
    values: Mapping[str, Literal],
    at: datetime | None = None,
) -> Profile:
    """Match an entity by name and type, or else add it. Each of `values` replaces the one that it had."""
    writer, lookup = ExactWriter(graph, GIVEN, at), EntityLookup(graph)
    label = next((each for each in ENTITY_TYPES if each.lower() == entity_type.lower()), entity_type)
    namesakes = lookup.find(name) if names.means_self(name) else lookup.called(name)
    if is_ambiguous(name, namesakes):
        namesakes = []
    known = _of_type(graph, [each for each in namesakes if not each.closed], label)
    id = known.id if known else writer.add_node([ENTITY_LABEL, label], {NAME: name})
    for each in filter(None, (label, subtype)):
        if folded(each) not in _labels(graph, id):
            writer.add_label(id, each)
    accented = Triple(id, ALIAS, Literal(name))
    if known and names.adds_accents(name, known.name) and not graph.facts.stating(accented):
        writer.add_fact(accented)  # or any other accents would fit it too
    for alias in dict.fromkeys(aliases):
        if all(entity.id != id for entity in lookup.called(alias)):
            writer.add_fact(Triple(id, ALIAS, Literal(alias)))
    _describe(graph, id, known.name if known else name, values, at or local(graph.transaction.at))
    return replace(profiles(graph, [id])[0], added=known is None)


def _of_type(graph: Tables, namesakes: Sequence[Entity], label: str) -> Entity | None:
    """The namesake of this type, or else one whose type is open."""
    labels = {entity: _labels(graph, entity.id) for entity in namesakes}

    def is_open(entity: Entity) -> bool:
        # An extractor knows five types, so what it took for an Object may well be an Account.
        return not labels[entity] or (label not in ENTITY_TYPES and GIVEN not in labels[entity].values())

    typed = [entity for entity in namesakes if folded(label) in labels[entity]]
    return next(iter(typed or filter(is_open, namesakes)), None)


def _labels(graph: Tables, id: str) -> dict[str, str]:
    """An entity's types, folded, each with its origin."""
    return {
        folded(label.text): fact.origin
        for fact in graph.facts.leaving(EntityLookup(graph).with_duplicates([id]), [LABEL])
        if isinstance(label := fact.triple.object, Literal)
        and label.text != ENTITY_LABEL
        and fact.valid_until is None
    }


def _describe(graph: Tables, id: str, name: str, values: Mapping[str, Literal], at: datetime) -> None:
    """New values are kept as a text too, which search finds and an answer can cite."""
    if reserved := [key for key in values if not key.strip() or key == NAME or key.startswith("@")]:
        raise InputError(f"An attribute can't be called {reserved[0]!r:.60}. Nothing was changed.")
    held = {fact.triple for fact in graph.facts.leaving([id], list(values)) if fact.valid_until is None}
    lines = {
        triple: f"{name}: {value.text}" if key == DESCRIPTION else f"{name}'s {key}: {value.text}"
        for key, value in values.items()
        if (triple := Triple(id, key, value)) not in held
    }
    if not lines:
        return
    message = searchable_nodes.add(graph, Node(new_id(), Kind.MESSAGE, at, "\n".join(lines.values())))
    graph.mentions.add(message.id, [id])
    start = 0
    for triple, line in lines.items():
        span = (start, start + len(line))
        state(graph, Source(triple, Stance.HOLDS, at, GIVEN, Sole.OBJECT, message=message.id, span=span))
        start = span[1] + 1


def add_preference(
    graph: Tables, category: str, preference: str, *, context: str | None, at: datetime | None
) -> Preference:
    for known in preferences(graph, category):
        if (folded(known.preference), known.context) == (folded(preference), context):
            return known
    metadata = {"category": category} | ({"context": context} if context else {})
    node = Node(new_id(), Kind.PREFERENCE, at or local(graph.transaction.at), preference, metadata=metadata)
    return replace(as_preference(searchable_nodes.add(graph, node)), added=True)
