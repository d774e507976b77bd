"""A user's own types and relations, as the store keeps them."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field

from hitherto.model.graph import ENTITY_TYPES

Ends = tuple[str | None, str | None]
"""The types of a subject and an object. None admits anything."""

PHRASINGS = ("says", "converse", "nouns", "converse_nouns", "begins", "ends")


@dataclass(frozen=True, slots=True)
class EntityType:
    parent: str | None = None
    words: list[str] = field(default_factory=list)
    """The nouns for it, beside its name."""


@dataclass(frozen=True, slots=True)
class RelationType:
    between: list[Ends] = field(default_factory=list)
    phrasings: dict[str, list[str]] = field(default_factory=dict)
    one: str | None = None
    """"object", "subject" or "neither", if the ontology says."""
    symmetric: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Ontology:
    types: Mapping[str, EntityType] = field(default_factory=dict)
    relations: Mapping[str, RelationType] = field(default_factory=dict)
    properties: Mapping[str, list[str]] = field(default_factory=dict)
    """The values that each property may take. An empty list admits any."""
    strict: bool = False
    latest_wins: bool = False

    def lineage(self, type: str | None) -> list[str]:
        """A type and each that is wider: Nurse, Provider, Person."""
        found: list[str] = []
        while type and type not in found:
            found.append(type)
            type = self.types[type].parent if type in self.types else None
        return found

    def base(self, type: str | None) -> str | None:
        """The built-in type that this one is a kind of."""
        return next((each for each in self.lineage(type) if each in ENTITY_TYPES), None)

    def dump(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def load(cls, text: str) -> Ontology:
        parts = json.loads(text)
        parts["types"] = {name: EntityType(**each) for name, each in parts["types"].items()}
        parts["relations"] = {
            name: RelationType(**{**each, "between": list(map(tuple, each["between"]))})
            for name, each in parts["relations"].items()
        }
        return cls(**parts)
