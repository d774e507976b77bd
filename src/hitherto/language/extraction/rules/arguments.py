"""Find the pairs of arguments that a clause's verb relates, and the phrase that relates them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from hitherto.language.extraction.rules.sentence_context import SentenceContext
from hitherto.language.lexicon.words import words
from hitherto.language.parser.grammar.clauses import Clause
from hitherto.language.parser.grammar.nouns import Noun, is_calendar, is_name, is_time, listed, prepositions
from hitherto.language.parser.syntax import Word
from hitherto.language.text.lemmas import in_the_past, is_english

PLACES = ("in", "on", "at", "into", "under")


@dataclass(frozen=True, slots=True)
class Link:
    """A phrase between two words of the sentence. No subject word means the speaker."""

    subject: Word | None
    phrase: str
    object: Word
    what: Word | None = None
    """The direct object, when the link is to a further one: the "lumber" of "buy lumber from Selkirk"."""
    main: bool = True


def links(found: Clause, scene: SentenceContext) -> Iterator[Link]:
    if found.verb.lemma == "lose" and found.noun_after("as"):
        return  # "I lost my job as a banker" ends a role
    if found.passive:
        yield from _passive(found)
    elif found.verb.lemma == "be":
        yield from _with_be(found)
    elif found.object:
        yield from _transitive(found, found.object, scene)
    else:
        yield from _by_preposition(found.subject, found.action, _with_here(found) + _on_days(found))


def _with_be(found: Clause) -> Iterator[Link]:
    """Kuba is allergic to kiwi. Priya is on the Platform team. Wen is in charge of payroll."""
    if adjective := found.complement:
        if adjective.lower not in words("fleeting_adjectives"):
            after = prepositions(adjective) or found.prepositions
            yield from _by_preposition(found.subject, f"be {adjective.lower}", after[:1])
        return
    if found.verb.lower == "been" and (place := found.noun_after("to")):
        yield Link(found.subject, "visit", place)
        return
    yield from _by_preposition(found.subject, "be", _with_here(found))


def _passive(found: Clause) -> Iterator[Link]:
    """Globex was acquired by Initech. Gatehouse is written in Rust."""
    agent = found.noun_after("by")
    if agent and found.subject and not is_time(agent):
        yield Link(agent, found.action, found.subject)
    if found.object and found.verb.lemma not in words("naming") | words("light_verbs"):
        yield Link(found.subject, found.participle, found.object)  # "Omar is prescribed Metformin"
    rest = found.without("by").prepositions
    for link in _by_preposition(found.subject, found.participle, rest):
        yield replace(link, main=link.main and not agent)


def _transitive(found: Clause, thing: Word, scene: SentenceContext) -> Iterator[Link]:
    """Atlas uses Redis. I teach geography at Holloway. We keep the fixtures in tests/data."""
    after = found.prepositions + [each for word in listed(thing) for each in Noun(word).prepositions]
    after = [each for each in after if each[0] not in words("asides")]
    inner = dict(Noun(thing).prepositions).get("of")
    if inner and not scene.meaning(thing) and thing.lemma in words("quantities"):
        thing = inner  # "a lot of tea"
    owner = Noun(thing).owner
    is_own = bool(owner and scene.mentions(owner) == scene.mentions(found.subject) != [scene.speaker])
    placed = found.verb.lemma in words("placing") and any(
        each in PLACES and is_name(word) for each, word in after
    )
    handled = any(not each.common and each.type != "Person" for each in scene.mentions(thing))
    if handled or not ((placed or is_own) and any(is_name(word) for _, word in after)):
        yield Link(found.subject, found.action, thing)
    if found.recipient:
        yield Link(found.subject, f"{found.action} to", found.recipient, thing, main=False)
    for preposition, word in after:
        if plainer := _plainer(found, thing, preposition, scene) if is_name(word) else None:
            yield Link(found.subject, plainer, word, thing if plainer == "study at" else None)
        elif is_own and thing.lemma in words("premises") and preposition == "in":
            continue  # where it is, is taken for granted
        elif (placed or handled) and not is_own and preposition in (*PLACES, "to") and scene.meaning(thing):
            participle = " ".join([inflected(found.verb, "VBN"), *found.particles])
            yield Link(thing, f"be {participle} {preposition}", word, main=placed)
        else:
            yield Link(found.subject, f"{found.action} {preposition}", word, thing, main=False)


def _plainer(found: Clause, thing: Word, preposition: str, scene: SentenceContext) -> str | None:
    """Paloma heads procurement at Bluestem. Wei did her master's at Tsinghua. Fenn has its HQ in York."""
    verb, noun = found.verb.lemma, Noun(thing)
    if (
        preposition == "to"
        and thing.lemma in words("journeys")
        and verb in ("take", "have", "make", "do", "plan")
    ):
        return "go to"
    if preposition == "at" and (verb, thing.lemma) == ("lose", "job"):
        return "be laid off from"
    if preposition in ("at", "from") and thing.lower in words("degrees"):
        return "study at"
    is_its_seat = noun.owner and thing.lemma in words("seats") and not noun.adjectives
    if (
        preposition == "in"
        and verb == "have"
        and (is_its_seat or noun.role in scene.lexicon.nouns("LOCATED_IN"))
    ):
        return "be based in"
    is_a_duty = verb in words("duties") and not noun.determiner and not is_name(thing)
    is_a_job = thing.lemma in ("job", "position", "post", "role") and verb in words("gaining")
    is_someone = any(each.type == "Person" for each in scene.subjects(found))
    is_there = (preposition == "at" and is_a_duty) or (preposition in ("at", "with") and is_a_job)
    return "work at" if is_someone and is_there else None


def _by_preposition(subject: Word | None, verb: str, after: list[tuple[str, Word]]) -> Iterator[Link]:
    first: Word | None = None
    for preposition, word in after:
        main = first is None
        if preposition in words("asides") - {"of", "after"} or (preposition == "after" and verb != "look"):
            continue
        inner = [each for each in Noun(word).prepositions if each[0] not in words("asides") - {"of"}]
        if word.lemma in words("between_prepositions") and inner:
            phrase = " ".join(
                filter(None, (verb, preposition, Noun(word).determiner, word.lemma, inner[0][0]))
            )
            yield Link(subject, phrase, inner[0][1], main=main)
            continue
        yield Link(subject, f"{verb} {preposition}", word, first, main=main)
        yield from (
            Link(subject, f"{verb} {each}", noun, word, main=False) for each, noun in inner if each != "of"
        )
        first = first or (None if is_time(word) else word)


def _with_here(found: Clause) -> list[tuple[str, Word]]:
    """My aunt lives there."""
    there = [word for word in found.verb.below("advmod") if word.lower == "there"]
    return [*(("at" if found.verb.lemma == "work" else "in", word) for word in there), *found.prepositions]


def _on_days(found: Clause) -> list[tuple[str, Word]]:
    """Walt works weekends."""
    days = found.verb.below("npadvmod", "dobj")
    return [("on", word) for word in days if is_calendar(word) and word.text.endswith("s")]


def inflected(verb: Word, tag: str) -> str:
    is_past = verb.lower.endswith("ed") and verb.lower != verb.lemma
    if verb.tag == tag or is_past or (verb.tag in ("VBD", "VBN") and not is_english(verb.lemma)):
        return verb.lower
    return in_the_past(verb.lemma, tag) or verb.lower
