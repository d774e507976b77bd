"""The relations that have one name however they are said, and the kinds of thing that nouns name."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cache
from pathlib import Path
from typing import Any

from hitherto.language.lexicon.phrases import Phrase, phrases_in, upper_name
from hitherto.language.text.names import singular
from hitherto.model.graph import Sole

_ENTRY = re.compile(r"(?:<(?P<subject>\w+)> )?(?P<text>.+?)(?: <(?P<object>\w+)>)?")


class Effect(Enum):
    SAYS = "says"
    BEGINS = "begins"
    ENDS = "ends"


@dataclass(frozen=True, slots=True)
class Relation:
    name: str
    one: Sole | None = None
    duty: Sole | None = None
    symmetric: bool = False
    lasting: bool = False
    subject_type: str | None = None
    object_type: str | None = None
    kind_of: tuple[tuple[str, bool], ...] = ()
    """Each wider relation, and whether it runs the other way."""


@dataclass(frozen=True, slots=True)
class Sense:
    """One meaning of a phrase. The kinds are those that the phrase's own subject and object must have."""

    relation: Relation
    converse: bool = False
    effect: Effect = Effect.SAYS
    subject_kind: str | None = None
    object_kind: str | None = None


class Lexicon:
    def __init__(
        self, relations: Mapping[str, Mapping[str, Any]], kinds: Mapping[str, Mapping[str, str]]
    ) -> None:
        self.relations = {name: _relation(name, entry) for name, entry in relations.items()}
        self._senses: defaultdict[Phrase, list[Sense]] = defaultdict(list)
        self._nouns: defaultdict[str, list[str]] = defaultdict(list)
        for name, entry in relations.items():
            for phrase, sense in _senses(self.relations[name], entry):
                self._senses[phrase].append(sense)
                if phrase.noun and not sense.converse:
                    self._nouns[name].append(phrase.text)
        self._beginning = {
            phrase.words[0] for phrase, sense in self.entries() if sense.effect is Effect.BEGINS
        } - {"be"}
        self._kinds = kinds
        self._kind_of_word = {word: kind for kind, entry in kinds.items() for word in entry["words"].split()}
        self._kind_of_ending = {
            ending: kind for kind, entry in kinds.items() for ending in entry.get("endings", "").split()
        }

    def entries(self) -> Iterator[tuple[Phrase, Sense]]:
        return ((phrase, sense) for phrase, senses in self._senses.items() for sense in senses)

    def senses(self, phrase: Phrase) -> list[Sense]:
        return self._senses.get(phrase, [])

    def sense(
        self, phrase: Phrase, subject: Collection[str] = (), target: Collection[str] = ()
    ) -> Sense | None:
        """The most exact sense of a phrase between a subject and an object of these kinds."""
        fitting = [
            sense
            for sense in self.senses(phrase)
            if sense.subject_kind in (None, *subject) and sense.object_kind in (None, *target)
        ]
        return max(
            fitting,
            key=lambda sense: (
                2 * len(self.widened(sense.object_kind)) + len(self.widened(sense.subject_kind)) * 3
            ),
            default=None,
        )

    def begins(self, verb: str) -> bool:
        """Whether the verb tells of a relation's start, as "move" and "join" do."""
        return verb in self._beginning

    def given(self, relation: str) -> Sense:
        """The sense of a caller's own relation. One that isn't in the lexicon keeps its name, in capitals."""
        name = upper_name(relation) or relation
        if name in self.relations:
            return Sense(self.relations[name])
        for phrase, turned in phrases_in(relation):
            # A caller's "moved_to" or "company" is most likely said of a person.
            if sense := self.sense(phrase) or self.sense(phrase, ["person"]):
                return Sense(sense.relation, sense.converse != turned, sense.effect)
        return Sense(Relation(name))

    def nouns(self, relation: str) -> list[str]:
        """The nouns for which "the subject's NOUN is the object" means this relation."""
        if relation in self.relations:
            return self._nouns[relation]
        return [
            phrase.text for phrase, _ in phrases_in(relation) if phrase.noun and relation.startswith("HAS_")
        ]

    def relation(self, name: str) -> Relation:
        return self.relations.get(name) or Relation(name)

    def kinds(self, noun: str) -> frozenset[str]:
        """The kind that a noun names, with those that are wider: a nurse is a job and a person."""
        noun = noun.lower()
        kind = self._kind_of_word.get(noun) or self._kind_of_word.get(singular(noun))
        if kind is None and len(noun) > 6:
            kind = next((kind for end, kind in self._kind_of_ending.items() if noun.endswith(end)), None)
        return self.widened(kind)

    def widened(self, kind: str | None) -> frozenset[str]:
        return frozenset({kind}) | self.widened(self._kinds[kind].get("is")) if kind else frozenset()

    def type_of(self, kinds: Collection[str]) -> str | None:
        return next(
            (entry["type"] for kind, entry in self._kinds.items() if kind in kinds and "type" in entry), None
        )

    def kinds_of_type(self, type: str | None) -> frozenset[str]:
        return frozenset(kind for kind, entry in self._kinds.items() if type and entry.get("type") == type)


def _relation(name: str, entry: Mapping[str, Any]) -> Relation:
    return Relation(
        name,
        one=Sole(entry["one"]) if "one" in entry else None,
        duty=Sole(entry["duty"]) if "duty" in entry else None,
        symmetric=entry.get("symmetric", False),
        lasting=entry.get("lasting", False),
        subject_type=entry.get("subject"),
        object_type=entry.get("object"),
        kind_of=tuple((wider.lstrip("~"), wider.startswith("~")) for wider in entry.get("kind_of", ())),
    )


def _senses(relation: Relation, entry: Mapping[str, Any]) -> Iterator[tuple[Phrase, Sense]]:
    for field in ("says", "converse", "nouns", "converse_nouns", "begins", "ends"):
        effect = Effect(field) if field in ("begins", "ends") else Effect.SAYS
        for match in filter(None, map(_ENTRY.fullmatch, entry.get(field, ()))):
            sense = Sense(relation, field.startswith("converse"), effect, match["subject"], match["object"])
            yield Phrase(match["text"], noun=field.endswith("nouns")), sense


@cache
def data(name: str) -> Any:
    """One of the YAML files in the data folder."""
    import yaml

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return yaml.load((Path(__file__).parents[1] / "data" / f"{name}.yaml").read_text("utf-8"), loader)


@cache
def default_lexicon() -> Lexicon:
    return Lexicon(data("relations"), data("kinds"))
