"""Read a question. One that can be taken in several ways gives several queries, likeliest first."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from hitherto.language.frames import AGENT, ANY, HOLDER, HOW, OWNER, PATIENT, WHEN, WHERE, frame
from hitherto.language.grammar.clauses import Clause, clause
from hitherto.language.grammar.nouns import Noun, is_name, is_time
from hitherto.language.grammar.reading import tree
from hitherto.language.lexicon import Lexicon
from hitherto.language.likeness import mentions
from hitherto.language.names import occurrences
from hitherto.language.phrases import Phrase
from hitherto.language.questions.query import ME, Condition, Era, Party, Query, Thing, Wants
from hitherto.language.questions.repairs import mended
from hitherto.language.questions.things import Reader
from hitherto.language.questions.wording import plainly
from hitherto.language.syntax import Word
from hitherto.language.tidying import with_apostrophes
from hitherto.language.words import words

LONGEST_QUESTION = 300

_PROFILE = re.compile(
    r"(?:what (?:else )?(?:do|did|have|can) (?:you|we|i) (?:\w+ ){1,2}about"
    r"|(?:tell me|everything|all) (?:\w+ )?about|describe|summari[sz]e) (?P<name>.+)|who am (?P<me>i)",
    re.IGNORECASE,
)
_POLITENESS = re.compile(
    r"(?:(?:hey|hi|ok|okay|so|and|please|btw|quick question)[,:]? )*"
    r"(?:(?:can|could) you (?:please )?)?"
    r"(?:(?:tell|remind) me,? |do you (?:know|remember|recall) |i forgot )?",
    re.IGNORECASE,
)
_LISTING = re.compile(r"(?:list|name|show(?: me)?|give me) (?:all (?:of )?)?(?=\w)", re.IGNORECASE)
_ADVERBS = {"where": WHERE, "when": WHEN, "how": HOW}
_KINDS = {"who": {"someone"}, "whom": {"someone"}, "where": {"somewhere"}, "when": {"time"}}
_SOMEONE = Thing(kinds=frozenset({"someone"}))
_LIGHT = frozenset({"be", "have", "get", "use", "go", "do", "take", "belong", "fall", "come"})


def queries(question: str, known: Sequence[str], lexicon: Lexicon, at: datetime) -> list[Query]:
    """`known` are the names of entities that the question holds, as it writes them."""
    text = " ".join(question.split()).rstrip("?.! ")
    text = text[match.end() :] if (match := _POLITENESS.match(text)) else text
    if not text or len(text) > LONGEST_QUESTION or text.lower().startswith("why "):
        return []
    if profile := _PROFILE.fullmatch(text):
        text = f"Who is {profile['name'] or 'me'}"
    elif listing := _LISTING.match(text):
        text = f"What are {text[listing.end() :]}"
    text = plainly(with_apostrophes(text, {name.lower() for name in known})) + "?"
    named = [span for name in known for span in occurrences(name, text)]
    sentence = mended(tree(text, named, lexicon))
    verb = (
        sentence.root
        if sentence.root.is_verb
        else next((word for word in sentence.words if word.is_verb), None)
    )
    if verb is None:
        return []
    wh = next((word for word in sentence.words if word.tag[0] == "W" and not _is_relative(word)), None)
    reader = Reader(sentence, lexicon, at, _asking(wh) if wh else None)
    found = reader.unwrapped(clause(verb))
    if profile:
        return [Query(Wants.PROFILE, reader.thing(word)) for word in _noun_phrases(found, reader)[:1]]
    read = _wh_question(wh, found, reader) if wh else _yes_or_no(found, reader)
    needed = [word for word in sentence.words if _is_needed(word, reader)]
    said = tuple(
        part
        for word in sentence.words
        if word.tag[:2] in ("NN", "VB", "JJ") and not is_time(word) and word.dep != "aux"
        for part in word.lemma.split()
    )
    return [replace(query, said=said) for query in read if all(_is_kept(word, query) for word in needed)]


def _is_needed(word: Word, reader: Reader) -> bool:
    """A reading that has lost a name or a verb asks something else."""
    if reader.is_name(word):
        return bool(word.index) and word.text[0].isupper() and not (word.head and word.dep == "appos")
    is_predicate = word.dep in ("acl", "relcl") and not word.child("aux")
    return is_predicate and word.lemma not in words("light_verbs") | words("naming")


def _is_kept(word: Word, query: Query) -> bool:
    return word.lower in query.words.lower() or mentions(query.words, word.lemma)


def _is_relative(wh: Word) -> bool:
    return wh.lower == "that" or (
        wh.index > 1 and any(each.dep in ("relcl", "advcl") for each in wh.ancestors())
    )


def _asking(wh: Word) -> Word:
    """The head of the phrase that asks: the "services" of "how many services"."""
    word = wh
    while word.head and word.dep in ("det", "amod", "advmod", "poss") and not word.head.is_verb:
        word = word.head
    return word


def _noun_phrases(found: Clause, reader: Reader) -> list[Word]:
    beside = found.verb.below("nsubj", "nsubjpass", "attr", "dobj", "oprd", "npadvmod")
    return [
        word
        for word in beside
        if word is not reader.asking and (word.is_noun or word.tag == "PRP") and not is_time(word)
    ]


def _wh_question(wh: Word, found: Clause, reader: Reader) -> Iterator[Query]:
    asking = reader.asking or wh
    following = reader.sentence.words[wh.index + 1].lower if wh.index + 1 < len(reader.sentence.words) else ""
    measure = (
        following if wh.lower == "how" and following in ("many", "much", "old", "long", "often") else None
    )
    wants = Wants.COUNT if measure == "many" else Wants.THINGS
    sought = _sought(wh, asking, measure, reader)
    if wh.lower == "whose":
        yield from _whose(found, asking, reader)
        return
    for thing in _readings(wh, found, sought, measure, reader):
        yield Query(wants, thing)
    if (quality := _quality(wh, found, reader)) and wh.lower == "who":
        yield Query(wants, replace(sought, conditions=(Condition("kind", OWNER, (Party(HOLDER, quality),)),)))
    if "time" in sought.kinds:
        yield from (replace(query, wants=Wants.DATE) for query in _yes_or_no(found, reader))
    others = _noun_phrases(found, reader)
    is_bare = (
        wh is asking and found.verb.lemma == "be" and len(found.verb.below("prep", "acomp", "agent")) == 0
    )
    if is_bare and wh.lower in ("who", "what") and len(others) == 1 and reader.is_name(others[0]):
        yield Query(Wants.PROFILE, reader.thing(others[0]))


def _quality(wh: Word, found: Clause, reader: Reader) -> Thing | None:
    """Who is vegetarian?"""
    last = reader.sentence.words[-2]
    is_bare = found.verb.lemma == "be" and last.index == found.verb.index + 1 == wh.index + 2
    return Thing(last.lower, words=(last.lower,)) if is_bare and last.text.islower() else None


def _sought(wh: Word, asking: Word, measure: str | None, reader: Reader) -> Thing:
    """What sort of thing the answer is, before anything that the clause says of it."""
    group = dict(Noun(asking).prepositions).get("of")
    if group and (asking is wh or asking.lemma in ("kind", "type", "sort", "one", "many")):
        asking = group  # "which of the kids"
    if asking.is_noun:
        noun = Noun(asking)
        kinds = reader.lexicon.kinds(asking.lower)
        plain = tuple(word.lower for word in (*noun.modifiers, asking) if word.lower not in ("many", "much"))
        return Thing(noun=asking.lemma, kinds=kinds, plural=noun.plural and not group, words=plain)
    return Thing(kinds=frozenset({"amount"} if measure else _KINDS.get(wh.lower, ())))


def _readings(wh: Word, found: Clause, sought: Thing, measure: str | None, reader: Reader) -> Iterator[Thing]:
    asking = reader.asking or wh
    others = _noun_phrases(found, reader)
    role = _role(wh, found, measure, reader)
    era = reader.era(found)
    is_naming = found.verb.lemma in words("naming") and found.passive
    adjective = found.complement and not found.complement.is_noun and found.complement is not asking
    is_bare_be = found.verb.lemma == "be" and not adjective and not found.passive

    def as_role(noun: str, owner: Word) -> Thing:
        role = frame(Phrase(noun, noun=True))
        condition = Condition(role.head, HOLDER, (Party(OWNER, reader.thing(owner)),), role.rest, era)
        return replace(sought, conditions=(_timed(condition, found, reader),))

    if others and (
        measure == "old"
        or (found.verb.lemma == "do" and wh.lower == "what" and asking is wh and len(others) == 1)
    ):
        yield as_role("age" if measure else "job", others[0])
        return
    if others and sought.noun and found.verb.lemma in ("have", "get", "use", "own"):
        yield as_role(" ".join((*sought.words[:-1], sought.noun)), others[0])
    if (
        found.verb.lemma == "prefer"
        and others
        and (sort := found.noun_after("for") or (asking if sought.noun else None))
    ):
        yield as_role(f"favourite {Noun(sort).role}", others[0])
    if (
        found.verb.lemma == "use"
        and others
        and (purpose := found.noun_after("for"))
        and purpose is not asking
    ):
        yield as_role(Noun(purpose).role, others[0])
    if is_bare_be and len(others) == 1 and role == "of" and (post := _trailing_role(others[0], reader)):
        yield from _owner_of(post, others[0], sought, reader)
    if is_bare_be and len(others) == 2 and role not in (AGENT, PATIENT):
        yield from _owner_of(others[1], others[0], sought, reader)  # "Which job is Maureen the client on?"
    is_identity = others and (is_naming or (is_bare_be and role in (AGENT, PATIENT, WHERE, WHEN)))
    if is_identity:
        around = tuple(found.prepositions)
        same = reader.thing(others[-1], era=era, around=around)
        if not same.proper:
            roles = tuple(_timed(each, found, reader, others[-1]) for each in same.roles)
            kinds = sought.kinds if role in (WHERE, WHEN) else same.kinds or sought.kinds
            # Asked where something is, its own name is no answer.
            yield replace(same, roles=roles, kinds=kinds, name="" if role in (WHERE, WHEN) else same.name)
        if (is_bare_be and role in (AGENT, PATIENT) and (sought.noun or not same.proper)) or is_naming:
            if sought.noun:
                yield as_role(sought.noun, others[-1])
            if sought.noun or is_naming:
                loose = WHEN if "time" in sought.kinds else WHERE
                yield replace(sought, conditions=(Condition("be", loose, (Party(AGENT, same),), era=era),))
        if role in (AGENT, PATIENT):
            return
    if condition := reader.condition(_without_copy(found, asking, others), asking, role):
        if "time" in sought.kinds and role == PATIENT:
            condition = replace(condition, role=WHEN)
        yield replace(sought, conditions=(condition,))
    if others and sought.noun and found.verb.lemma in _LIGHT:
        yield as_role(sought.noun, others[0])


def _trailing_role(holder: Word, reader: Reader) -> Word | None:
    """Which company is the valuer of Larch House a director of?"""
    post = reader.sentence.words[-3]
    if post is holder or not post.is_noun or not post.child("det") or not post.head:
        return None
    post.head.children.remove(post)
    return post


def _without_copy(found: Clause, asking: Word, others: list[Word]) -> Clause:
    """The parser may call both ends the subject. The one that doesn't ask is."""
    if others and (found.subject is None or (found.subject is asking and _is_inverted(found, others[0]))):
        return replace(found, subject=others[0], object=None if found.object is others[0] else found.object)
    return found


def _is_inverted(found: Clause, subject: Word) -> bool:
    return subject.index < found.verb.index or (found.verb.lemma == "be" and subject.dep != "dobj")


def _role(wh: Word, found: Clause, measure: str | None, reader: Reader) -> str:
    """The part that the answer plays in the clause."""
    asking = reader.asking or wh
    last = reader.sentence.words[-2]
    others = _noun_phrases(found, reader)
    is_subject = asking.dep in ("nsubj", "nsubjpass") and not any(
        word.index < found.verb.index for word in others
    )
    preposition = asking.head if asking.dep == "pobj" else None
    if preposition is None and not (is_subject and found.verb.lemma != "be") and last.tag in ("IN", "TO"):
        in_a_clause = (
            any(each.dep in ("relcl", "acl") for each in last.ancestors()) and found.verb.lemma == "be"
        )
        preposition = None if in_a_clause or last.lower == "before" else last
    if preposition:
        before = reader.sentence.words[preposition.index - 1].lower
        word = "out of" if (before, preposition.lower) == ("out", "of") else preposition.lower
        return AGENT if word == "by" and found.passive else word
    if wh.lower in _ADVERBS and not (measure and asking.is_noun):
        return ANY if measure else _ADVERBS[wh.lower]
    if is_subject:
        return PATIENT if found.passive else AGENT
    return ANY if found.passive and found.subject is not asking else PATIENT


def _timed(condition: Condition, found: Clause, reader: Reader, noun: Word | None = None) -> Condition:
    after = dict(found.prepositions + (Noun(noun).prepositions if noun else []))
    after |= {each: other for word in list(after.values()) for each, other in Noun(word).prepositions}
    before, later = (
        reader.thing(after[each]) if each in after and is_name(after[each]) else None
        for each in ("before", "after")
    )
    return replace(condition, before=before, after=later, period=reader.period())


def _owner_of(role: Word, holder: Word, sought: Thing, reader: Reader) -> Iterator[Thing]:
    if reader.is_name(role):
        role, holder = holder, role
    noun = frame(Phrase(Noun(role).role, noun=True))
    yield replace(
        sought, conditions=(Condition(noun.head, OWNER, (Party(HOLDER, reader.thing(holder)),), noun.rest),)
    )


def _whose(found: Clause, asking: Word, reader: Reader) -> Iterator[Query]:
    """Whose dog is Monty?"""
    if found.verb.lemma != "be":
        return
    for holder in _noun_phrases(found, reader)[:1]:
        yield from (Query(Wants.THINGS, thing) for thing in _owner_of(asking, holder, _SOMEONE, reader))
        having = Condition("have", AGENT, (Party(PATIENT, reader.thing(holder)),))
        yield Query(Wants.THINGS, replace(_SOMEONE, conditions=(having,)))


def _yes_or_no(found: Clause, reader: Reader) -> Iterator[Query]:
    """Is what the subject stands to in this way the thing that is named?"""
    first = reader.sentence.words[0]
    if not (reader.asking or first.is_verb or first.tag == "MD"):
        return
    others = _noun_phrases(found, reader)
    if found.verb.lemma == "be" and not found.passive and found.complement and others:
        subject, other = others[0], others[-1] if len(others) > 1 else found.complement
        if other.is_noun or other.tag == "CD" or other.lower in words("lasting_adjectives"):
            one, two = (
                reader.thing(subject),
                reader.thing(other, era=reader.era(found), around=tuple(found.prepositions)),
            )
            post, holder = (one, two) if two.proper else (two, one)
            if not post.proper and not (
                Noun(other).indefinite and post.roles[0].parties == (Party(OWNER, ME),) and not post.owner
            ):
                yield Query(Wants.YES_OR_NO, post, holder)
            for noun in ("job", "kind"):
                is_a = Condition(noun, HOLDER, (Party(OWNER, one),), era=reader.era(found))
                yield Query(Wants.YES_OR_NO, Thing(conditions=(is_a,)), replace(two, roles=()))
            return
    head, parts = reader.parts(found)
    if len(parts) == 1 and not reader.asking:  # "Does Dad drive?"
        doing = Condition(head[0], PATIENT, (Party(parts[0][0], reader.thing(parts[0][1])),), tuple(head[1:]))
        yield Query(Wants.YES_OR_NO, Thing(conditions=(doing,)))
    for role, word in parts[1:]:
        if word is not reader.asking and (condition := reader.condition(found, word, role)):
            condition = replace(
                condition, negated=False, era=Era.PAST if "ever" in found.adverbs else condition.era
            )
            yield Query(Wants.YES_OR_NO, Thing(conditions=(condition,)), reader.thing(word))
            if found.verb.lemma == "have" and role == PATIENT and not reader.is_name(word):
                owned = Condition(word.lemma, HOLDER, (Party(OWNER, condition.parties[0].thing),))
                yield Query(Wants.YES_OR_NO, Thing(conditions=(owned,)))
            return
