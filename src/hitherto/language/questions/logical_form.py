"""A question's logical form: the thing asked for, and the conditions that relate it to others."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from hitherto.language.lexicon.frames import Frame
from hitherto.model.time import Period


class Era(Enum):
    """Which of a relation's facts are meant."""

    PRESENT = "present"
    PAST = "past"
    """Told in the past tense: an event, or a state that is over if there is one."""
    FORMER = "former"
    """Only what no longer holds."""
    FUTURE = "future"


@dataclass(frozen=True, slots=True)
class Party:
    role: str
    thing: Thing


@dataclass(frozen=True, slots=True)
class Condition:
    """The thing has `role` in something that `parties` also take part in: it is what Dana reports *to*."""

    head: str
    role: str
    parties: tuple[Party, ...]
    rest: tuple[str, ...] = ()
    era: Era = Era.PRESENT
    negated: bool = False
    period: Period | None = None
    before: Thing | None = None
    after: Thing | None = None

    def frame(self, known: Party) -> Frame:
        return Frame(self.head, known.role, self.role, self.rest)


@dataclass(frozen=True, slots=True)
class Thing:
    name: str = ""
    """What it may be stored under: "Dana", or "sprint review"."""
    proper: bool = False
    noun: str = ""
    kinds: frozenset[str] = frozenset()
    plural: bool = False
    owner: Thing | None = None
    roles: tuple[Condition, ...] = ()
    """Readings of the noun as a role, likeliest first: "Dana's manager"."""
    conditions: tuple[Condition, ...] = ()
    """Its clauses, which must all hold: "the team that owns Gatehouse"."""
    words: tuple[str, ...] = ()
    """Every content word of the phrase."""

    def within(self) -> Iterator[Thing]:
        """This thing, and all that its description speaks of."""
        yield self
        clauses = (*self.roles, *self.conditions)
        parties = [party.thing for each in clauses for party in each.parties]
        for inner in (self.owner, *parties, *(each.before or each.after for each in clauses)):
            yield from inner.within() if inner else ()


ME = Thing("I", proper=True)


class Wants(Enum):
    THINGS = "things"
    COUNT = "count"
    YES_OR_NO = "yes or no"
    DATE = "date"
    PROFILE = "profile"


@dataclass(frozen=True, slots=True)
class Query:
    wants: Wants
    thing: Thing
    candidate: Thing | None = None
    """For a yes or no, or a date: what is asked to be that thing."""
    said: tuple[str, ...] = ()
    """The question's nouns, verbs and adjectives, in their plain forms, but for its dates."""

    @property
    def words(self) -> str:
        """All that it has kept of the question."""
        things = [each for top in filter(None, (self.thing, self.candidate)) for each in top.within()]
        clauses = [clause for each in things for clause in (*each.roles, *each.conditions)]
        named = [word for each in things for word in (each.name, *each.words)]
        return " ".join([*named, *(word for each in clauses for word in (each.head, *each.rest))])
