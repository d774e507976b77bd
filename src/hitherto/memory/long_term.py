"""`Memory.long_term`: entities, facts, preferences and rules."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from hitherto.graph import algorithms, profiles
from hitherto.graph import rules as standing
from hitherto.graph.entities import EntityLookup, meant_by, the_one
from hitherto.graph.ontology import lexicon_of
from hitherto.language.extraction import given
from hitherto.language.lexicon.phrases import upper_name
from hitherto.learn import rules, structured
from hitherto.memory.arguments import checks, notes
from hitherto.memory.core import Core
from hitherto.model.errors import InputError, NotFoundError
from hitherto.model.graph import BOOKKEEPING, Entity, Kind, Literal
from hitherto.model.literals import literal, to_json
from hitherto.model.results.core import Remembered, Statement
from hitherto.model.results.knowledge import (
    DESCRIPTION,
    Central,
    Duplicate,
    Evidence,
    Preference,
    Profile,
    Rule,
)
from hitherto.model.time import When, optional_zoned
from hitherto.recall.search.scope import Scope
from hitherto.store.unit_of_work import Tables

_LONGEST_RULE = 1_500


class LongTerm:
    def __init__(self, core: Core) -> None:
        self._core = core

    def add_entity(
        self,
        name: str,
        entity_type: str,
        *,
        subtype: str | None = None,
        description: str | None = None,
        aliases: str | Iterable[str] = (),
        attributes: Mapping[str, Any] | None = None,
        at: When | None = None,
    ) -> Profile:
        """Add an entity, or update the one of that name and type. The result's `added` says which."""
        with self._core.write() as graph:
            profile = structured.add_entity(
                graph,
                checks.name(name, "name").strip(),
                checks.name(entity_type, "entity_type").strip(),
                subtype=checks.optional_name(subtype, "subtype"),
                aliases=checks.names(aliases, "aliases"),
                values=_values(attributes, checks.prose(description, "description")),
                at=optional_zoned(at, "at"),
            )
        return self._core.logged("add_entity", profile)

    def add_fact(
        self,
        subject: str,
        predicate: str,
        obj: object,
        *,
        confidence: float = 1.0,
        valid_from: When | None = None,
        valid_until: When | None = None,
        replace: bool = False,
        corrects: bool = False,
    ) -> Remembered:
        """`remember` one given fact. Names that are new become entities."""
        fact = {"subject": subject, "relation": predicate, "object": obj, "confidence": confidence}
        fact |= {"replace": replace, "corrects": corrects}
        return self._learn({**fact, "valid_from": valid_from, "valid_until": valid_until})

    def add_relationship(
        self,
        source: str,
        target: str,
        relationship_type: str,
        *,
        properties: Mapping[str, Any] | None = None,
        confidence: float = 1.0,
        valid_from: When | None = None,
        valid_until: When | None = None,
        replace: bool = False,
        corrects: bool = False,
    ) -> Remembered:
        """As `add_fact`, between two entities that are already there, each given by name or id."""
        with self._core.read() as graph:
            ends = _entity(graph, source, "source").id, _entity(graph, target, "target").id
        if ends[0] == ends[1]:
            raise InputError("`source` and `target` are one entity. Nothing was changed.")
        fact = {
            "subject": ends[0],
            "relation": relationship_type,
            "object": ends[1],
            "confidence": confidence,
            "replace": replace,
            "corrects": corrects,
        }
        return self._learn(
            {**fact, "properties": properties, "valid_from": valid_from, "valid_until": valid_until}
        )

    def _learn(self, parts: Mapping[str, Any]) -> Remembered:
        note = notes.note({"facts": [parts], "learn": False})
        fact = note.facts[0]
        with self._core.read() as graph:
            named = EntityLookup(graph).get(
                [end for end in (fact.subject, fact.object) if isinstance(end, str)]
            )
        names: dict[object, str] = {id: entity.name for id, entity in named.items()}
        told = replace(
            fact, subject=names.get(fact.subject, fact.subject), object=names.get(fact.object, fact.object)
        )
        return self._core.learner.remember([replace(note, text=given.as_text([told]), role=None)])[0]

    def get_entity_by_name(self, name: str) -> Profile | None:
        """By whole name, alias or id. Of namesakes, the first that was added."""
        with self._core.read() as graph:
            lookup = EntityLookup(graph)
            ids = [*lookup.get([checks.name(name, "name")]), *(each.id for each in lookup.called(name))]
            return min(profiles.profiles(graph, ids), key=lambda each: each.created_at, default=None)

    def get_related_entities(
        self, entity: str, *, relationship_type: str | None = None, depth: int = 1
    ) -> list[Profile]:
        """Those within `depth` current edges, in either direction, the nearest first."""
        name = checks.optional_name(relationship_type, "relationship_type")
        with self._core.read() as graph:
            relations = (
                {name, upper_name(name), lexicon_of(graph).given(name).relation.name} if name else None
            )
            return profiles.related(
                graph, _entity(graph, entity, "entity").id, relations, checks.positive(depth, "depth")
            )

    def search_entities(
        self, query: str, *, entity_type: str | None = None, limit: int = 10
    ) -> list[Profile]:
        """By name, type, description and attributes, and then by what has been said of them."""
        wanted = (checks.optional_name(entity_type, "entity_type") or "").casefold()
        memories = [each.id for each in self._core.search(query, Scope(), limit)]
        with self._core.read() as graph:
            found = profiles.matching(graph, query, memories)
        typed = (
            each
            for each in found
            if wanted in ("", *map(str.casefold, filter(None, (each.type, each.subtype))))
        )
        return list(typed)[:limit]

    def get_provenance(self, id: str) -> list[Evidence]:
        """Who said a fact, when and in what words. Given an entity, the same for each of its facts."""
        with self._core.read() as graph:
            if not (facts := graph.scans.versions([checks.name(id, "id")])[-1:]):
                lookup = EntityLookup(graph)
                if not meant_by(lookup, id):
                    raise NotFoundError(f"No fact has the id {id!r:.80}, and no entity goes by it.")
                group = lookup.with_duplicates([_entity(graph, id, "id").id])
                facts = graph.facts.leaving(group) + graph.facts.reaching(group)
            return profiles.evidence(
                graph, [each for each in facts if each.triple.relation not in BOOKKEEPING]
            )

    def add_preference(
        self, category: str, preference: str, *, context: str | None = None, at: When | None = None
    ) -> Preference:
        """The same preference given twice is kept once."""
        with self._core.write() as graph:
            kept = structured.add_preference(
                graph,
                checks.name(category, "category"),
                checks.filled(preference, "preference", checks.LONGEST_JSON),
                context=checks.prose(context, "context") or None,
                at=optional_zoned(at, "at"),
            )
        return self._core.logged("add_preference", kept)

    def search_preferences(
        self, query: str | None = None, *, category: str | None = None, limit: int = 10
    ) -> list[Preference]:
        """The best match first or, with no query, the newest."""
        limit = checks.positive(limit, "limit")
        with self._core.read() as graph:
            known = {
                each.id: each
                for each in standing.preferences(graph, checks.optional_name(category, "category"))
            }
        if query is None:
            return list(known.values())[::-1][:limit]
        found = [
            each.id for each in self._core.search(query, Scope(kind=Kind.PREFERENCE, among=known), limit)
        ]
        return [known[id] for id in dict.fromkeys(found + standing.filed_under(query, known.values()))][
            :limit
        ]

    def add_rule(self, text: str, *, replaces: str | None = None, at: When | None = None) -> Rule:
        """Make `text` a standing rule, whatever its wording. Give it only the user's own instructions."""
        with self._core.write() as graph:
            rule = rules.add(
                graph,
                checks.filled(text, "text", _LONGEST_RULE).strip(),
                replaces=checks.optional_name(replaces, "replaces"),
                at=optional_zoned(at, "at"),
            )
        return self._core.logged("add_rule", rule)

    def list_rules(self, *, replaced: bool = False) -> list[Rule]:
        """The rules that stand, oldest first. With `replaced`, those that once stood as well."""
        with self._core.read() as graph:
            return standing.rules(graph, replaced=checks.flag(replaced, "replaced"))

    def find_duplicates(self, *, limit: int = 100) -> list[Duplicate]:
        """Pairs of entities that may be one, the likeliest first. Nothing is merged."""
        from hitherto.graph.duplicates import duplicates

        with self._core.read() as graph:
            return duplicates(graph)[: checks.positive(limit, "limit")]

    def get_central_entities(self, *, limit: int = 10) -> list[Central]:
        """Those that most shortest paths pass through."""
        with self._core.read() as graph:
            return algorithms.central(graph, checks.positive(limit, "limit"))

    def get_communities(self) -> list[list[str]]:
        """Groups of entities that are closely linked, by name, the largest first."""
        with self._core.read() as graph:
            return algorithms.communities(graph)

    def get_path(self, source: str, target: str) -> list[Statement]:
        """The fewest current facts that link two entities, in either direction. Empty if none do."""
        with self._core.read() as graph:
            return algorithms.path(
                graph, _entity(graph, source, "source").id, _entity(graph, target, "target").id
            )


def _entity(graph: Tables, name: str, argument: str) -> Entity:
    return the_one(name, meant_by(EntityLookup(graph), checks.name(name, argument)))


def _values(attributes: Mapping[str, Any] | None, description: str | None) -> dict[str, Literal]:
    if not isinstance(attributes, Mapping | None):
        raise checks.wrong_type(attributes, "attributes", "a dict")
    values = {**(attributes or {}), **({DESCRIPTION: description} if description else {})}
    try:
        checks.json_text(to_json(values), "attributes")
    except RecursionError:
        raise InputError("`attributes` is nested too deep, or holds itself.") from None
    return {
        checks.name(key, "attributes"): literal(value) for key, value in values.items() if value is not None
    }
