"""Look up entities by id or name, following merges."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from itertools import islice

from hitherto.language.text import names
from hitherto.language.text.lemmas import is_english
from hitherto.language.text.spelling import Spelling, is_whole, spelling, widened
from hitherto.model.errors import InputError, NotFoundError
from hitherto.model.graph import ALIAS, NAME, SELF, WRITTEN_AS, Entity, Fact, Literal
from hitherto.model.results.core import Statement
from hitherto.store.unit_of_work import Tables

_MOST_LISTED = 8
_BARE_S = re.compile(r"\b([^\W\d]{3,})s(?= [a-z])")
_OPENING = re.compile(
    r"(?:^|[.!?] )([a-z]{3,})(?='s | [a-z]+(?:s|ed) | (?:is|was|has|had|wrote|got|does|did)\b)"
)
_MOST_OPENINGS = 4
_MOST_NAMESAKES = 40
"""A word that more entities share than this is short for none of them."""

_asker: ContextVar[str | None] = ContextVar("asker", default=None)


@contextmanager
def asked_by(speaker: str | None) -> Iterator[None]:
    """In a shared memory, "I" in a question is whichever teammate asks it."""
    before = _asker.set(None if speaker and names.means_self(speaker) else speaker)
    try:
        yield
    finally:
        _asker.reset(before)


@dataclass(frozen=True, slots=True)
class Spotted:
    start: int
    end: int
    entities: list[Entity]


class EntityLookup:
    """Looks entities up within one transaction. Every entity that it gives is the survivor of any merges."""

    def __init__(self, graph: Tables, known_at: datetime | None = None) -> None:
        self._graph = graph
        self._redirects = graph.facts.redirects(known_at)
        self._merged: defaultdict[str, list[str]] = defaultdict(list)
        for duplicate in self._redirects:
            self._merged[self.survivor(duplicate)].append(duplicate)

    def survivor(self, id: str) -> str:
        while id in self._redirects:
            id = self._redirects[id]
        return id

    def with_duplicates(self, ids: Iterable[str]) -> list[str]:
        """The entities and all that were merged into them: facts stay on the id that they were told of."""
        survivors = dict.fromkeys(map(self.survivor, ids))
        return [each for id in survivors for each in (id, *self._merged.get(id, ()))]

    def get(self, ids: Collection[str]) -> dict[str, Entity]:
        found = self._graph.names.entities({self.survivor(id) for id in ids})
        return {id: found[survivor] for id in ids if (survivor := self.survivor(id)) in found}

    def find(self, name: str) -> list[Entity]:
        """The entities that a name may mean: those that go by it, or else those that it is short for."""
        if names.means_self(name):
            return self.find(asker) if (asker := _asker.get()) else self._distinct([SELF])
        found = self.called(name) or self.shortened_to(name)
        if not found and names.same(name, self._graph.transaction.user):
            return self._distinct([SELF])
        return found

    def called(self, name: str) -> list[Entity]:
        """The entities with this whole name or alias. A common noun is found in either number."""
        key = names.key(name)
        found = self._graph.names.called({key, names.singular(key)})
        entities = self.get({id for ids in found.values() for id in ids})
        return _still_there(self._spelled(name, key, found, entities))

    def _spelled(
        self, name: str, key: str, called: Mapping[str, list[str]], entities: Mapping[str, Entity]
    ) -> list[Entity]:
        """Of those with the name's key, the ones that are spelled just so, or else those that it fits."""
        asked = spelling(name)
        for form in dict.fromkeys((key, names.singular(key))):
            ids = [
                id for id in called.get(form, ()) if id in entities and (form == key or entities[id].common)
            ]
            spellings = {id: self._spellings(id, entities[id], form, asked) for id in ids}
            # With "Lê Hùng" known, "Lê Hưng" is someone else, even if there is also a plain "Le Hung".
            is_taken = asked.accents and any(each.accents for own in spellings.values() for each in own)
            found = [id for id in ids if asked in spellings[id]] or [
                id for id in ids if not is_taken and any(map(asked.fits, spellings[id]))
            ]
            if found:
                return list(dict.fromkeys(entities[id] for id in found))
        return []

    def _spellings(self, id: str, survivor: Entity, key: str, asked: Spelling) -> set[Spelling]:
        """Of the entity's names and aliases with this key. Most often its name spares a query."""
        if names.key(survivor.name) == key and spelling(survivor.name) == asked:
            return {asked}
        values = (fact.triple.object for fact in self._graph.facts.leaving([id], (NAME, ALIAS)))
        texts = (value.text for value in values if isinstance(value, Literal))
        return {spelling(text) for text in texts if names.key(text) == key}

    def shortened_to(self, name: str) -> list[Entity]:
        return [
            entity
            for entity in self.sharing_a_word(names.words(name)[-1:])
            if not entity.common and names.is_short_for(name, entity.name, person=entity.type == "Person")
        ]

    def sharing_a_word(self, words: Iterable[str]) -> list[Entity]:
        found = (self._graph.names.containing(word, _MOST_NAMESAKES + 1) for word in words)
        return self._distinct(id for ids in found if len(ids) <= _MOST_NAMESAKES for id in ids)

    def spot(self, text: str, longest: int = 6) -> list[Spotted]:
        """The known entities whose whole name is in the text, in order. Of two that overlap, the longer."""
        phrases = list(names.phrases(text, longest))
        singular = {key: names.singular(key) for _, key in phrases}
        called = self._graph.names.called({*singular, *singular.values()})
        entities = self.get({id for ids in called.values() for id in ids})
        spotted: list[Spotted] = []
        taken: set[int] = set()
        hits = [(span, key) for span, key in phrases if key in called or singular[key] in called]
        spelled = cache(lambda name, key: self._spelled(name, key, called, entities))
        for span, key in sorted(hits, key=lambda hit: hit[0][0] - hit[0][1]):
            if taken.isdisjoint(range(*span)) and is_whole(text, span):
                start, end = widened(text, span)
                if found := spelled(text[start:end], key):
                    taken.update(range(*span))
                    spotted.append(Spotted(start, end, found))
        return sorted(spotted, key=lambda each: each.start)

    def first_names(self, text: str) -> list[Spotted]:
        """The people whose first name opens a sentence in lower case, where it may look like a plain word."""
        opening = list(islice(_OPENING.finditer(text), _MOST_OPENINGS))
        people = {
            match.span(1): [
                each
                for each in self.sharing_a_word([match[1]])
                if each.type == "Person" and not each.common and names.words(each.name)[0] == match[1]
            ]
            for match in opening
        }
        return [Spotted(*span, found) for span, found in people.items() if len(found) == 1]

    def owners(self, text: str) -> list[Spotted]:
        """The names that are in the text with an "s" that lacks its apostrophe: "petras boss"."""
        bare = {
            match.span(1): match[1] for match in _BARE_S.finditer(text) if not is_english(match[0].lower())
        }
        found = {
            span: [each for each in self.find(word) if not each.common]
            for span, word in list(bare.items())[:_MOST_NAMESAKES]
            if not self.find(f"{word}s")
        }
        return [Spotted(*span, entities) for span, entities in found.items() if len(entities) == 1]

    def _distinct(self, ids: Iterable[str]) -> list[Entity]:
        return _still_there(list(dict.fromkeys(self.get(list(ids)).values())))

    def statements(self, facts: Collection[Fact]) -> list[Statement]:
        ends = {end for fact in facts for end in (fact.triple.subject, fact.triple.object)}
        entities = self.get([end for end in ends if isinstance(end, str)])

        def name(end: str | Literal) -> str:
            if isinstance(end, Literal):
                return end.text
            return entities[end].name if end in entities else end

        return [
            Statement(
                id=fact.id,
                src=name(fact.triple.subject),
                rel=fact.triple.relation,
                dst=name(fact.triple.object),
                negated=fact.negated,
                valid_from=fact.valid_from,
                valid_until=fact.valid_until,
                confidence=fact.confidence,
                properties={key: value for key, value in fact.properties.items() if key != WRITTEN_AS},
            )
            for fact in facts
        ]


def _still_there(found: list[Entity]) -> list[Entity]:
    """A deleted entity gives way to a namesake that is still there."""
    return [entity for entity in found if not entity.closed] or found


def is_ambiguous(name: str, found: Iterable[Entity]) -> bool:
    """Whether the name lacks the very accents that tell these entities apart."""
    return len({spelling(each.name) for each in found if names.adds_accents(each.name, name)}) > 1


def meant_by(lookup: EntityLookup, name_or_id: str) -> list[Entity]:
    """Ids are accepted too, since only they can tell namesakes apart."""
    return list(lookup.get([name_or_id.strip()]).values()) or lookup.find(name_or_id)


def the_one(name: str, found: Sequence[Entity]) -> Entity:
    if len(found) != 1:
        raise (InputError if found else NotFoundError)(why_not_one(name, found))
    return found[0]


def why_not_one(name: str, found: Sequence[Entity]) -> str:
    if not found:
        return f"No entity is called {name!r:.80}."
    listed = ", ".join(f"{entity.name} ({entity.id})" for entity in found[:_MOST_LISTED])
    more = f" and {len(found) - _MOST_LISTED} more" if len(found) > _MOST_LISTED else ""
    return f"{name!r:.80} could mean {listed}{more}. Give the full name or the id."
