"""Match the names in a text to entities, and make entities for the names that are new."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from hitherto.graph.entities import EntityLookup, is_ambiguous
from hitherto.language.extraction import given
from hitherto.language.lexicon.relations import Lexicon
from hitherto.language.text import names
from hitherto.learn import indexing
from hitherto.model.claims import Mention, Role
from hitherto.model.graph import (
    ALIAS,
    ENTITY_LABEL,
    LABEL,
    NAME,
    OF_KIND,
    SAME_AS,
    SELF,
    Entity,
    Fact,
    Kind,
    Literal,
    Node,
    Triple,
    new_id,
)
from hitherto.store.unit_of_work import Tables


class Resolver:
    """Resolves the mentions of one text, within the transaction that learns from it."""

    def __init__(self, graph: Tables, lexicon: Lexicon, at: datetime, recent: Sequence[str]) -> None:
        self._graph, self._lexicon, self._at, self._recent = graph, lexicon, at, recent
        self.origin = ""
        """The extractor whose mentions are being resolved."""
        self._settled: dict[Mention, str] = {}
        self.lookup = EntityLookup(graph)
        self.added = 0
        self.doubts: list[str] = []

    @property
    def mentioned(self) -> list[str]:
        return list(dict.fromkeys(self._settled.values()))

    def resolve(self, mention: Mention) -> str:
        if mention not in self._settled:
            entity = self.find(mention)
            self._settled[mention] = self._enrich(entity, mention) if entity else self._add(mention)
        return self._settled[mention]

    def find(self, mention: Mention) -> Entity | None:
        if mention.id:
            return self.lookup.get([mention.id]).get(mention.id)
        if len(mention.name) == len(SELF) and (by_id := self.lookup.get([mention.name])):
            return by_id[mention.name]  # Only an id can tell namesakes apart.
        if mention.role and not mention.role.plural and (holder := self._holder(mention.role)):
            return holder
        if same := self.lookup.called(name := self._full_name(mention)):
            if is_ambiguous(name, same):
                self._doubt(name, same)
                return None
            return min(same, key=lambda entity: entity.type != mention.type)
        return (
            self._called_in_full(mention)
            if mention.common
            else self._lengthened(mention) or self._shortened(mention)
        )

    def name(self, id: str, name: str, *, alias: bool = False) -> None:
        """Give an entity a new name or an alias. Another entity that already goes by it is the same one."""
        namesakes = [each for each in self.lookup.called(name) if each.id != id and not each.common]
        if alias:
            self._describe(id, ALIAS, name)
        else:
            self._rename(id, name, keep_alias=id != SELF)
        indexing.add_name(self._graph, id, name)
        if len(namesakes) == 1:
            self._redirect(namesakes[0].id, id)

    def adopt(self, owner: Mention, relation: str, id: str) -> None:
        """When "my sister" turns out to be Maya, what was said of the nameless sister was said of Maya."""
        for noun in self._lexicon.nouns(relation):
            name = self._full_name(Mention(noun, role=Role(owner, relation)))
            for nameless in self.lookup.called(name):
                is_someone = nameless.type == "Person" or "pet" in self._kinds(noun)
                if (
                    nameless.common
                    and is_someone
                    and nameless.id != id
                    and names.same(nameless.name, name)
                    and self._is_only_a_role(nameless)
                ):
                    self._redirect(nameless.id, id)

    def _is_only_a_role(self, entity: Entity) -> bool:
        """The "nurse" that someone works as is a kind of person, and not a person."""
        return not self._graph.facts.reaching([entity.id], OF_KIND)

    def _holder(self, role: Role) -> Entity | None:
        if not (owner := self.find(role.owner)):
            return None
        read = self._graph.facts.reaching if role.converse else self._graph.facts.leaving
        facts = read(self.lookup.with_duplicates([owner.id]), [role.relation])
        ends = [
            fact.triple.subject if role.converse else fact.triple.object
            for fact in facts
            if not fact.negated and not fact.ended_by(self._at)
        ]
        holders = set(self.lookup.get([end for end in ends if isinstance(end, str)]).values())
        return holders.pop() if len(holders) == 1 else None

    def _full_name(self, mention: Mention) -> str:
        """The user's own "guitar" is just that, and anyone else's is "Orla's guitar"."""
        if mention.role is None or mention.role.owner.id == SELF:
            return mention.name
        owner = self.find(mention.role.owner)
        if owner and owner.id == SELF:
            return mention.name
        whose = owner.name if owner else self._full_name(mention.role.owner)
        ending = "'" if whose.endswith("s") and mention.role.owner.common else "'s"
        return f"{whose}{ending} {mention.name}"

    def _called_in_full(self, mention: Mention) -> Entity | None:
        """ "The society" and "my clinic" are the one society and the one clinic that are known."""
        is_own = mention.role is not None and mention.role.owner.id == SELF and not mention.role.plural
        if not is_own or "person" in mention.kinds or not (words := names.words(mention.name)):
            return None
        fitting = [
            entity
            for entity in self.lookup.sharing_a_word(words[-1:])
            if names.words(entity.name)[-len(words) :] == words
            and not names.is_mistaken_in(mention.name, entity.name)
            and "'s " not in entity.name
            and entity.type != "Person"
        ]
        return fitting[0] if len(fitting) == 1 and self._is_only_a_role(fitting[0]) else None

    def _lengthened(self, mention: Mention) -> Entity | None:
        """The one known entity that the mention is short for."""
        if self.origin == given.ORIGIN and mention.type not in ("Person", None):
            return None  # the type is no guess here, and the film "Hunter" is not Holly Hunter
        fitting = [
            entity
            for entity in self.lookup.shortened_to(mention.name)
            if (mention.may_be_short or (entity.type == "Person" and mention.type != "Location"))
            and ("team" in mention.kinds or not self._is_a_team(entity.name))
            and (mention.type != "Location" or entity.type != "Organization" or mention.may_be_short)
        ]
        if len(fitting) > 1:
            # "Tidewater" is the company rather than "Tidewater Expansion"; "Dana" is the one just spoken of.
            fitting = (
                [entity for entity in fitting if entity.id in (*self._settled.values(), *self._recent)]
                or [entity for entity in fitting if entity.type in ("Person", "Organization")]
                or fitting
            )
        if len(fitting) > 1:
            self._doubt(mention.name, fitting)
        return fitting[0] if len(fitting) == 1 else None

    def _doubt(self, name: str, fitting: Sequence[Entity]) -> None:
        listed = " or ".join(sorted(entity.name for entity in fitting)[:3])
        self.doubts.append(f'"{name}" could be {listed}, so it was kept apart.')

    def _shortened(self, mention: Mention) -> Entity | None:
        """The person known so far by a first name, or by a title and surname, whose full name this is."""
        words = names.words(mention.name)
        if len(words) > 2 and self._kinds(mention.name) & {"organization"}:  # "Little Acorns Nursery"
            return next(
                (
                    each
                    for each in self.lookup.called(" ".join(words[:-1]))
                    if not (
                        each.common
                        or "team" in mention.kinds
                        or names.is_mistaken_in(each.name, mention.name)
                    )
                ),
                None,
            )
        if mention.type != "Person" or len(words) < 2:
            return None
        known = [
            entity
            for entity in self.lookup.sharing_a_word({words[0], words[-1]})
            if entity.type == "Person" and not entity.common
        ]
        fitting = [entity for entity in known if names.is_short_for(entity.name, mention.name, person=True)]
        # With Dana Park known too, a plain "Dana" is no more this Dana than that one.
        rivals = [each for each in known if each not in fitting and names.words(each.name)[0] == words[0]]
        return fitting[0] if len(fitting) == 1 and not rivals else None

    def _is_a_team(self, name: str) -> bool:
        """ "Search" is not the Search team, but "Marlin" is the Marlin Group."""
        return "team" in self._kinds(name) and not name.endswith(" Group")

    def _kinds(self, name: str) -> frozenset[str]:
        return self._lexicon.kinds(name.split()[-1])

    def _add(self, mention: Mention) -> str:
        id, name = mention.id or new_id(), self._full_name(mention)
        self._graph.nodes.add(Node(id, Kind.ENTITY, self._at))
        self._describe(id, NAME, name, {"common": True} if mention.common else {})
        for label in filter(None, (ENTITY_LABEL, mention.type)):
            self._describe(id, LABEL, label)
        indexing.add_name(self._graph, id, name)
        self.added += 1
        return id

    def _enrich(self, entity: Entity, mention: Mention) -> str:
        """Take from a mention a type that was unknown, or a fuller or better spelled name."""
        if mention.type and not entity.type:
            self._describe(entity.id, LABEL, mention.type)
        if not (mention.common or mention.id) and _is_better(mention.name, entity):
            self._rename(entity.id, mention.name, keep_alias=False)
            indexing.add_name(self._graph, entity.id, mention.name)
        elif names.adds_accents(mention.name, entity.name) and not self._has_alias(entity, mention.name):
            self._describe(entity.id, ALIAS, mention.name)  # or any other accents would fit it too
        return entity.id

    def _has_alias(self, entity: Entity, name: str) -> bool:
        return bool(self._graph.facts.stating(Triple(entity.id, ALIAS, Literal(name))))

    def _rename(self, id: str, name: str, *, keep_alias: bool) -> None:
        for fact in self._graph.facts.leaving([id], [NAME]):
            if isinstance(old := fact.triple.object, Literal) and fact.valid_until is None:
                if old.text == name:
                    return
                self._graph.facts.retract(fact.id)
                self._graph.facts.add(replace(fact, valid_until=self._at))
                if keep_alias:
                    self._describe(id, ALIAS, old.text)
                else:
                    self._graph.names.remove(id, names.key(old.text))
        self._describe(id, NAME, name)

    def _redirect(self, duplicate: str, into: str) -> None:
        self._graph.facts.add(
            Fact(new_id(), Triple(duplicate, SAME_AS, into), self.origin, valid_from=self._at)
        )
        self.lookup = EntityLookup(self._graph)

    def _describe(
        self, id: str, relation: str, text: str, properties: Mapping[str, Any] | None = None
    ) -> None:
        triple = Triple(id, relation, Literal(text))
        self._graph.facts.add(Fact(new_id(), triple, self.origin, properties=properties or {}))


def _is_better(name: str, entity: Entity) -> bool:
    if names.key(name) == names.key(entity.name):
        if names.adds_accents(name, entity.name):
            return not entity.common and not name.islower() and not name.isupper()
        if not names.same(name, entity.name) or names.adds_accents(entity.name, name):
            return False
        return entity.name.islower() and not entity.common and not name.islower() and not name.isupper()
    return (
        entity.type == "Person"
        and len(names.words(name)) - names.has_honorific(name)
        > len(names.words(entity.name)) - names.has_honorific(entity.name)
        and names.is_short_for(entity.name, name, person=True)
    )
