"""Sentences that tell of a change without naming the relation: someone left, switched or took over."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from hitherto.language.extraction.rules.sentence_context import SentenceContext
from hitherto.language.lexicon.phrases import Phrase
from hitherto.language.lexicon.words import words
from hitherto.language.parser.grammar.clauses import Clause, Tense
from hitherto.language.parser.grammar.nouns import Noun, is_time, prepositions
from hitherto.language.parser.syntax import Word
from hitherto.model.claims import Claim, Mention, Parting, Succession
from hitherto.model.graph import Sole, Stance

Change = Claim | Parting | Succession


def partings(found: Clause, scene: SentenceContext) -> Iterator[Change]:
    """Tom left Globex. Zainab is off Bluestem. Lorraine retired."""
    is_habit = found.tense is Tense.PRESENT and not (found.progressive or found.passive or found.negated)
    if is_habit and found.verb.lemma != "be":
        return  # "Greenleaf sells oat milk" ends nothing
    verb = found.participle if found.passive else found.action
    if found.verb.lemma == "be" and found.complement:
        verb = f"be {found.complement.lower}"
    after = found.prepositions + (prepositions(found.complement) if found.complement else [])
    reached = [(verb, found.object), *((f"{verb} {preposition}", word) for preposition, word in after)]
    left = next((word for phrase, word in reached if word and phrase in words("leaving")), None)
    for subject in scene.subjects(found):
        for other in scene.mentions(left):
            was_a_job = (
                subject.type == "Person"
                and other.type == "Organization"
                and found.verb.lemma in ("leave", "quit")
            )
            relation = "MEMBER_OF" if "team" in other.kinds else "WORKS_AT"
            yield Parting(
                subject, other, otherwise=Claim(subject, relation, other, Stance.ENDED) if was_a_job else None
            )
            if was_a_job and (
                employer := scene.mention(dict(after + Noun(left).prepositions if left else []).get("for"))
            ):
                yield Claim(subject, "WORKS_AT", employer, sole=Sole.OBJECT, dated=True)
        if subject.type == "Person" and not left and _has_stopped_working(found, verb):
            post = found.noun_after("as")
            yield Parting(subject, post=Noun(post).role if post else "")


def _has_stopped_working(found: Clause, verb: str) -> bool:
    if found.verb.lemma == "work" and "here" in found.adverbs:
        return found.negated
    own_job = found.object is None or found.object.lemma in ("job", "company")
    return (
        verb in words("departing")
        and own_job
        and not found.negated
        and not found.noun_after("for", "to", "at")
    )


def successions(found: Clause, scene: SentenceContext) -> Iterator[Succession]:
    yield from _taking_over(found, scene)
    yield from _handing_over(found, scene)
    yield from _switching(found, scene)


def _taking_over(found: Clause, scene: SentenceContext) -> Iterator[Succession]:
    """Emeka replaces Zainab. Bea took over Kestrel from Hugo. We replaced Jira with Linear."""
    if found.action not in words("succeeding"):
        return
    after = _all_prepositions(found)
    new, thing = (
        (after.get("by") or after.get("with"), found.subject)
        if found.passive
        else (found.subject, found.object)
    )
    if not found.passive and "with" in after:
        new = after["with"]
    if found.action in ("replace", "succeed"):
        old, pivot = scene.mention(thing), None
    else:
        old, pivot = scene.mention(after.get("from") or after.get("for")), scene.mention(thing)
        if not (old or pivot):
            old = _last_to_leave(scene, scene.mention(new))
    topic = Noun(after["as"]).role if "as" in after else pivot.name if pivot and pivot.common else ""
    for newcomer in scene.mentions(new):
        if old or pivot or topic:
            yield Succession(newcomer, old, pivot, topic, duty=newcomer.type == "Person" or bool(pivot))


def _last_to_leave(scene: SentenceContext, newcomer: Mention | None) -> Mention | None:
    """Marisol isn't our babysitter any more. Keiko has taken over."""
    subjects = [each for sentence in scene.discourse.sentences[-2:] for each in sentence if each.rank == 0]
    return next((each.mentions[0] for each in reversed(subjects) if each.mentions[0] != newcomer), None)


def _handing_over(found: Clause, scene: SentenceContext) -> Iterator[Succession]:
    """Ravi handed Tallybook over to Yusuf. The account has passed from Errol to Clive."""
    after = _all_prepositions(found)
    new = scene.mention(after.get("to") or after.get("over to"))
    if found.action not in words("handing") or not new or new.type not in ("Person", "Organization", None):
        return
    if found.action == "sell" and (
        found.tense is Tense.PRESENT or not (found.object and scene.is_name(found.object))
    ):
        return  # to sell calves to someone is a trade, and no handover
    giver = found.subject if found.object and not found.passive else None
    handed = found.object if giver else found.subject
    if handed and handed.lemma in words("charges"):  # "ownership of Sieve"
        handed = after.get("of") or after.get("for")
    if pivot := scene.mention(handed):
        yield Succession(new, scene.mention(after.get("from") or giver), pivot, duty=True)


def _switching(found: Clause, scene: SentenceContext) -> Iterator[Succession]:
    """We switched from Jira to Linear. I moved the car insurance to Larkspur. The deadline slid to June."""
    after = _all_prepositions(found)
    target = after.get("to") or after.get("over to") or after.get("until")
    if (
        found.action not in words("switching")
        or target is None
        or (found.tense is Tense.PRESENT and not (found.progressive or found.passive))
    ):
        return
    old = scene.mention(after.get("from"))
    for new in scene.ends(target)[:1]:
        for owner in scene.mentions(found.object) or scene.subjects(found):
            yield Succession(new, old, owner, topic=found.object.lemma if found.object else "")
            if found.object and not is_time(target):
                for subject in scene.subjects(found):  # "Kuba changed schools to Saltmarsh"
                    yield Succession(new, old, subject, topic=Noun(found.object).role)


def as_role(succession: Succession, found: Clause, scene: SentenceContext) -> tuple[Claim, ...]:
    """With nothing else known, "We changed venue to Riverstone" says that Riverstone is our venue."""
    new, noun = succession.new, found.object or found.subject
    if found.verb.lemma not in ("change", "switch", "swap") or not noun or not isinstance(new, Mention):
        return ()
    if new.common or not noun.is_noun or scene.is_name(noun):
        return ()
    owners = scene.mentions(Noun(noun).owner) or (scene.subjects(found) if found.object else [])
    holder = next(iter(owners), scene.speaker)
    sense = scene.role(Noun(noun).role, holder, new)
    if sense.converse:
        return ()
    has = Claim(holder, sense.relation.name, new, sole=Sole.OBJECT, dated=True)
    had = [replace(has, object=old, stance=Stance.ENDED, sole=None) for old in filter(None, [succession.old])]
    return (*had, has)


def as_usage(succession: Succession, found: Clause, scene: SentenceContext) -> tuple[Claim, ...]:
    """With nothing else known, to switch from one tool to another is to stop using it and use the other."""
    new, user = succession.new, succession.pivot
    if found.verb.lemma not in ("switch", "migrate", "upgrade") or found.object or not user:
        return ()
    if not isinstance(new, Mention) or new.kinds & {"person", "location", "team", "school"}:
        return ()
    uses = Claim(user, Phrase("use").relation_name(), new, dated=True)
    return (uses, replace(uses, object=succession.old, stance=Stance.ENDED)) if succession.old else (uses,)


def _all_prepositions(found: Clause) -> dict[str, Word]:
    """Those of the verb, and those that the parser hung on its nouns instead."""
    after = [*found.prepositions, *(Noun(found.object).prepositions if found.object else [])]
    after += [each for _, word in after for each in Noun(word).prepositions]
    return dict(reversed(after))
