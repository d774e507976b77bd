"""The shapes of a question with "who", "which" or "where". Each gives the things that may be meant."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from hitherto.language.lexicon.frames import AGENT, HOLDER, OWNER, PATIENT, WHEN, WHERE, frame
from hitherto.language.lexicon.phrases import Phrase
from hitherto.language.lexicon.words import words
from hitherto.language.parser.grammar.clauses import Clause
from hitherto.language.parser.grammar.nouns import Noun, is_name
from hitherto.language.parser.syntax import Word
from hitherto.language.questions.logical_form import Condition, Party, Thing
from hitherto.language.questions.wh_word import Asked

_LIGHT = frozenset({"be", "have", "get", "use", "go", "do", "take", "belong", "fall", "come"})


def things_meant(asked: Asked) -> Iterator[Thing]:
    if asked.wh.lower == "whose":
        yield from _whose(asked)
    elif personal := _age_or_job(asked):
        yield personal
    else:
        for shape in (_as_a_role, _of_a_kind, _owner_of_a_role, _identity, _as_it_stands, _quality):
            yield from shape(asked)


def _whose(asked: Asked) -> Iterator[Thing]:
    """Whose dog is Monty?"""
    for holder in asked.others[:1] if asked.verb == "be" else ():
        yield _owner(asked.head, holder, asked)
        yield _such_that(Condition("have", AGENT, (Party(PATIENT, asked.reader.thing(holder)),)), asked)


def _age_or_job(asked: Asked) -> Thing | None:
    """How old is Kuba? What does Rohan do?"""
    is_a_job = asked.verb == "do" and asked.head.lower == "what" and len(asked.others) == 1
    if asked.others and (asked.measure == "old" or is_a_job):
        return _holder("job" if is_a_job else "age", asked.others[0], asked)
    return None


def _as_a_role(asked: Asked) -> Iterator[Thing]:
    """Which bank do we use? What do we use for paging? Which band do I like best?"""
    if not asked.others:
        return
    owner, sought, purpose = asked.others[0], asked.sought, asked.clause.noun_after("for")
    if sought.noun and asked.verb in ("have", "get", "use", "own"):
        yield _holder(" ".join((*sought.words[:-1], sought.noun)), owner, asked)
    if asked.verb == "use" and purpose and purpose is not asked.head:
        yield _holder(Noun(purpose).role, owner, asked)
    if asked.verb == "prefer" and (purpose or sought.noun):
        yield _holder(f"favourite {Noun(purpose or asked.head).role}", owner, asked)


def _of_a_kind(asked: Asked) -> Iterator[Thing]:
    """Who is a lifeguard?"""
    if not (asked.is_bare_be and asked.wh.lower in ("who", "which") and len(asked.others) == 1):
        return
    noun, reader = Noun(asked.others[0]), asked.reader
    if noun.indefinite and not noun.prepositions:
        kind = Party(HOLDER, replace(reader.thing(noun.head), roles=(), proper=True))
        for role in ("job", "kind"):
            yield _such_that(Condition(role, OWNER, (kind,), era=reader.era(asked.clause)), asked)


def _quality(asked: Asked) -> Iterator[Thing]:
    """Who is vegetarian?"""
    last = asked.reader.sentence.words[-2]
    is_bare = asked.verb == "be" and last.index == asked.clause.verb.index + 1 == asked.wh.index + 2
    if is_bare and asked.wh.lower == "who" and last.text.islower():
        yield _such_that(
            Condition("kind", OWNER, (Party(HOLDER, Thing(last.lower, words=(last.lower,))),)), asked
        )


def _owner_of_a_role(asked: Asked) -> Iterator[Thing]:
    """Which job is Maureen the client on? Which firm is the valuer of Larch House a director of?"""
    others = asked.others
    if not asked.is_bare_be or asked.role in (AGENT, PATIENT):
        return
    if len(others) == 2:
        yield _owner(others[1], others[0], asked)
    elif len(others) == 1 and asked.role == "of":
        post = asked.reader.sentence.words[-3]
        if post is not others[0] and post.is_noun and post.child("det") and post.head:
            post.head.children.remove(post)
            yield _owner(post, others[0], asked)


def _identity(asked: Asked) -> Iterator[Thing]:
    """Who is Dana's boss? What's our dog called? What make is Truck 14?"""
    if not _equates(asked):
        return
    found, reader, sought, word = asked.clause, asked.reader, asked.sought, asked.others[-1]
    era, is_naming, is_placed = reader.era(found), _is_naming(found), asked.role in (WHERE, WHEN)
    same = reader.thing(word, era=era, around=tuple(found.prepositions))
    if not (same.proper or (asked.role == WHERE and same.conditions)):
        same_then = replace(same, roles=tuple(_timed(each, asked, word) for each in same.roles))
        # Asked where something is, its own name is no answer.
        yield (
            replace(same_then, kinds=sought.kinds, name="")
            if is_placed
            else replace(same_then, kinds=same.kinds or sought.kinds)
        )
    if sought.noun and (is_naming or not is_placed):
        yield _holder(sought.noun, word, asked)
    if asked.head.lemma in words("sorts") and Noun(asked.head).prepositions:
        yield from (_holder(noun, word, asked) for noun in ("kind", "job"))
    if is_naming or (sought.noun and not is_placed):
        loosely = WHEN if "time" in sought.kinds else WHERE
        yield _such_that(Condition("be", loosely, (Party(AGENT, same),), era=era), asked)


def _as_it_stands(asked: Asked) -> Iterator[Thing]:
    """Who does Dana report to? Which school does Kuba go to?"""
    if _equates(asked) and asked.role in (AGENT, PATIENT):
        return
    sought = asked.sought
    if condition := asked.reader.condition(_with_its_subject(asked), asked.head, asked.role):
        is_when = "time" in sought.kinds and asked.role == PATIENT
        yield _such_that(replace(condition, role=WHEN) if is_when else condition, asked)
    if asked.others and sought.noun and asked.verb in _LIGHT:
        yield _holder(sought.noun, asked.others[0], asked)


def _equates(asked: Asked) -> bool:
    is_being = asked.is_bare_be and (asked.role in (AGENT, PATIENT, WHERE, WHEN) or asked.measure == "much")
    return bool(asked.others) and (is_being or _is_naming(asked.clause))


def _is_naming(found: Clause) -> bool:
    return found.verb.lemma in words("naming") and found.passive


def _with_its_subject(asked: Asked) -> Clause:
    """The parser may call both ends the subject. The one that doesn't ask is."""
    found = asked.clause
    for other in asked.others[:1]:
        is_inverted = other.index < found.verb.index or (asked.verb == "be" and other.dep != "dobj")
        if found.subject is None or (found.subject is asked.head and is_inverted):
            return replace(found, subject=other, object=None if found.object is other else found.object)
    return found


def _such_that(condition: Condition, asked: Asked) -> Thing:
    return replace(asked.sought, conditions=(condition,))


def _holder(noun: str, owner: Word, asked: Asked) -> Thing:
    """The owner's NOUN."""
    role, reader = frame(Phrase(noun, noun=True)), asked.reader
    condition = Condition(
        role.head, HOLDER, (Party(OWNER, reader.thing(owner)),), role.rest, reader.era(asked.clause)
    )
    return _such_that(_timed(condition, asked), asked)


def _owner(post: Word, holder: Word, asked: Asked) -> Thing:
    """Whose POST the holder is."""
    if asked.reader.is_name(post):
        post, holder = holder, post
    role = frame(Phrase(Noun(post).role, noun=True))
    return _such_that(
        Condition(role.head, OWNER, (Party(HOLDER, asked.reader.thing(holder)),), role.rest), asked
    )


def _timed(condition: Condition, asked: Asked, noun: Word | None = None) -> Condition:
    reader = asked.reader
    after = dict(asked.clause.prepositions + (Noun(noun).prepositions if noun else []))
    after |= {each: other for word in list(after.values()) for each, other in Noun(word).prepositions}
    marks = {
        each: reader.thing(word)
        for each, word in after.items()
        if each in ("before", "after") and is_name(word)
    }
    before, later = (
        marks.get(each) or reader.in_a_clause(asked.clause, each) for each in ("before", "after")
    )
    return replace(condition, before=before, after=later, period=reader.period())
