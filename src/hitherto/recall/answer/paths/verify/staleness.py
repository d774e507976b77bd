"""Detect a message that may have changed an answer, but from which no fact was extracted.

A stale value or a short list is a wrong answer. Without one, the caller still gets the message.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cached_property

from hitherto.language.extraction import given
from hitherto.language.lexicon.similarity import mentions
from hitherto.language.lexicon.words import says, words
from hitherto.language.questions.logical_form import Era, Query, Thing, Wants
from hitherto.language.text import names
from hitherto.model.graph import SELF, Node, Source, Stance
from hitherto.recall.answer.paths.graph_view import Candidate, GraphView

_CAPITALISED = re.compile(r"\b(?:(?<=[a-z,:!] )[A-Z]\w{2,}|[A-Z][a-z]+[A-Z]\w+)")
_MOST_DOUBTED = 30
"""A longer list than this was not told in conversation."""


def is_in_doubt(query: Query, found: Sequence[Candidate], ground: GraphView) -> bool:
    thing = query.thing
    conditions = thing.conditions or thing.roles[:1]
    if not (conditions and 0 < len(found) <= _MOST_DOUBTED):
        return False
    if any(each.era is Era.FORMER or each.before or each.after or each.period for each in conditions):
        return False
    doubt = _Doubt(thing, found, ground)
    if query.wants is Wants.COUNT or thing.plural or len(found) > 1:
        return doubt.begins_with_an_addition() or doubt.misses_an_addition()
    return doubt.misses_a_change()


class _Doubt:
    def __init__(self, thing: Thing, found: Sequence[Candidate], ground: GraphView) -> None:
        self._ground, self._values = ground, [each.name for each in found]
        self._last = [each.fact for each in found]
        sources = ground.sources([fact for each in found for fact in each.proof])
        self._read = {source.message for listed in sources.values() for source in listed}
        self._sources = [source for fact in self._last for source in sources[fact.id]]
        shared = set.intersection(*({*fact.triple.nodes} for fact in self._last)) - {SELF}
        self._subjects = [
            each for each in ground.lookup.get(shared).values() if each.name not in self._values
        ]
        asked = [thing.noun, *(each.head for each in thing.conditions or thing.roles[:1])]
        self._topic = [
            word for word in asked if word and word not in words("catch_all_verbs") | words("vague_nouns")
        ]

    def begins_with_an_addition(self) -> bool:
        """A list whose first entry is "a third funder" lacks two."""
        first = min(self._sources, key=lambda source: source.said_at, default=None)
        if first is None or len({source.message for source in self._sources}) > 1:
            return False
        said = self._ground.said(self._last)
        return all(says(sentence, "one_more") for sentence in said.values())

    def misses_an_addition(self) -> bool:
        later = self._since(min)
        if any(
            says(each.text or "", "adding") and self._is_about_it(each) and not self._is_other_news(each)
            for each in later
        ):
            return True
        return any(self._offers_another(each) for each in self._since(None))

    def _offers_another(self, message: Node) -> bool:
        """Whether it has the question's word beside a name that the answer lacks, for no known reason."""
        text = message.text or ""
        topic = [word for word in self._topic if mentions(text, word)]
        taught = self._taught(message)
        ours = {node for fact in self._last for node in fact.triple.nodes} - {SELF}
        if taught and not any(ours & set(each.triple.nodes) for each in taught):
            return False  # it was understood, as news of others
        known = " ".join([*self._values, *(each.name for each in self._subjects)])
        strangers = [word for word in _CAPITALISED.findall(text) if not mentions(known, word)]
        is_named = all(_names(text, each.name) for each in self._subjects) or message in self._since(max)
        is_elsewhere = any(
            each.triple.relation == self._last[0].triple.relation or each.stance is not Stance.HOLDS
            for each in self._taught(message)
        )
        return bool(topic and strangers and is_named and not is_elsewhere) and not any(
            _names(text, each) for each in self._values
        )

    def misses_a_change(self) -> bool:
        return any(
            _tells_of_change(message)
            and (self._is_about_it(message) or self._names_both(message))
            and not any(map(self._replaces, self._taught(message)))
            for message in self._since(max)
        )

    def _since(self, pick: Callable[[list[datetime]], datetime] | None) -> list[Node]:
        """The unread messages with the question's words, since the first or the last that was read.

        One that came with its own facts has been read by its caller.
        """
        if not self._sources:
            return []
        since = pick([source.said_at for source in self._sources]) if pick else None
        return [each for each in self._unread if not since or since < each.at]

    @cached_property
    def _unread(self) -> list[Node]:
        found = self._ground.messages([*(each.name for each in self._subjects), *self._topic])
        read = self._read | self._ground.graph.sources.read_by(given.ORIGIN, [each.id for each in found])
        return [each for each in found if each.at <= self._ground.moment and each.id not in read]

    def _is_about_it(self, message: Node) -> bool:
        text = message.text or ""
        is_named = not self._subjects or any(_names(text, each.name) for each in self._subjects)
        has_topic = any(mentions(text, word) for word in self._topic)
        is_the_topic = any(each.common for each in self._subjects) and all(
            mentions(text, word) for each in self._subjects for word in names.words(each.name)
        )
        return is_named and (has_topic or is_the_topic)

    def _names_both(self, message: Node) -> bool:
        """Whether it has the subject and the value, and says nothing that was understood of the value."""
        text = message.text or ""
        has_subject = any(_names(text, each.name) for each in self._subjects)
        is_named = has_subject or any(mentions(text, word) for word in self._topic)
        ends = set(self._last[-1].triple.nodes)
        is_explained = any(ends == set(each.triple.nodes) for each in self._taught(message))
        return is_named and _names(text, self._values[0]) and not is_explained

    def _is_other_news(self, message: Node) -> bool:
        """Whether it adds to another list: it taught a fact of the same relation, about something else."""
        return any(each.triple.relation == self._last[0].triple.relation for each in self._taught(message))

    def _replaces(self, source: Source) -> bool:
        """If a message ended or replaced some fact, that was the change that it told of."""
        if source.stance is not Stance.HOLDS:
            return True
        return source.sole is not None and bool(self._ground.graph.sources.rivals(source.triple))

    def _taught(self, message: Node) -> list[Source]:
        return self._ground.graph.sources.within([message.id])


def _names(text: str, name: str) -> bool:
    """By its first or its last word, unless that is only the "team" of "Search team"."""
    own = [word for word in name.split() if name.islower() or not word.islower()]
    return any(names.occurrences(word, text) for word in own[:1] + own[-1:])


def _tells_of_change(message: Node) -> bool:
    return any(says(message.text or "", cue) for cue in ("correcting", "replacing", "moving", "instead"))
