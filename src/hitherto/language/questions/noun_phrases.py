"""Noun phrases and their clauses, as things with conditions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from hitherto.language.extraction.rules.coreference import PRONOUNS
from hitherto.language.lexicon.frames import AGENT, HOLDER, OWNER, PATIENT, WHERE, frame
from hitherto.language.lexicon.phrases import PREPOSITIONS, Phrase
from hitherto.language.lexicon.relations import Lexicon
from hitherto.language.lexicon.words import words
from hitherto.language.parser.grammar.clauses import Clause, Tense, clause
from hitherto.language.parser.grammar.nouns import (
    FIRST_PERSON,
    Noun,
    equated,
    is_name,
    is_owner_like,
    is_time,
    is_vague,
    prepositions,
)
from hitherto.language.parser.syntax import Sentence, Word
from hitherto.language.questions.logical_form import ME, Condition, Era, Party, Thing
from hitherto.language.text import dates
from hitherto.model.time import Period

_OF_A_ROLE = ("of", "for", "at", "on", "in", "to", "with", "from")
_LOOKS_BACK = frozenset({"previously", "formerly", "before", "originally", "once", "earlier"})


@dataclass(frozen=True, slots=True)
class Reader:
    sentence: Sentence
    lexicon: Lexicon
    at: datetime
    asking: Word | None = None
    """The head of the phrase that asks, which is no party to anything else."""

    def thing(
        self, word: Word, *, era: Era = Era.PRESENT, around: tuple[tuple[str, Word], ...] = ()
    ) -> Thing:
        noun = Noun(word)
        if word.lower in FIRST_PERSON or (word.lower == "user" and not noun.modifiers):
            return ME
        if word.lower in PRONOUNS:
            return ME  # It points back into the question, whose other parties are checked anyway.
        if word.lemma == "name" and (named := noun.owner or dict(noun.prepositions).get("of")):
            return self.thing(named, era=era)
        if word.lower in ("one", "any") and (group := dict(noun.prepositions).get("of")):
            return self.thing(group, era=era)
        if named := next((other for other in equated(word) if self.is_name(other)), None):
            return self.thing(named)  # "the film Casanova"
        if self.is_name(word):
            return Thing(word.text, proper=True, kinds=noun.kinds(self.lexicon), words=(word.text,))
        after = [each for each in (*noun.prepositions, *around) if each[1] is not self.asking]
        era = Era.FORMER if noun.adjectives & (words("former") - {"first", "last"}) else era
        return Thing(
            noun.text + (f" of {noun.field.text}" if noun.field else ""),
            noun=noun.role.split(" of ")[0].split()[-1],
            kinds=noun.kinds(self.lexicon) or self.lexicon.kinds(word.lower),
            plural=noun.plural,
            owner=self.thing(noun.owner) if noun.owner else None,
            roles=tuple(self._roles(noun, after, era)),
            conditions=tuple(self._clauses(word, after)),
            words=tuple(each.text for each in (*noun.modifiers, word)),
        )

    def is_name(self, word: Word) -> bool:
        kinds = self.lexicon.kinds(word.lower)
        is_plain = word.text.islower() and not word.masked and self.sentence.text[0].isupper()
        is_role = (
            "kin" in kinds
            or ("person" in kinds and (word.child("poss", "det") or word.text.isupper()))
            or is_plain
        )
        return is_name(word) and not is_role

    def noun_phrases(self, found: Clause) -> list[Word]:
        beside = found.verb.below("nsubj", "nsubjpass", "attr", "dobj", "oprd", "npadvmod")
        return [
            word
            for word in beside
            if word is not self.asking and (word.is_noun or word.tag == "PRP") and not is_time(word)
        ]

    def _roles(self, noun: Noun, after: list[tuple[str, Word]], era: Era) -> Iterator[Condition]:
        """Whose manager, lead or supplier it is: the possessor's, or that of a phrase before or after it."""
        field = noun.field
        beside = [word for preposition, word in after if preposition in _OF_A_ROLE and word is not field]
        beside += [word for _, word in Noun(field).prepositions] if field else []
        beside = [
            word
            for word in beside
            if not is_time(word) and (is_name(word) or not is_vague(Noun(word)) or word.children)
        ]
        named = [word for word in noun.head.below("compound", "nmod") if is_owner_like(word)]
        others = [self.thing(word) for word in (*beside, *named)]
        owners = [self.thing(noun.owner)] if noun.owner else [] if others else [ME]
        role = frame(Phrase(noun.role, noun=True))
        yield Condition(
            role.head, HOLDER, tuple(Party(OWNER, each) for each in (*owners, *others)), role.rest, era
        )
        if role.rest and not others and owners == [ME]:  # "our lumber supplier" supplies lumber
            topic = Thing(" ".join(role.rest), noun=role.rest[-1], words=role.rest)
            yield Condition(role.head, HOLDER, (Party(OWNER, topic),), era=era)

    def _clauses(self, word: Word, after: list[tuple[str, Word]]) -> Iterator[Condition]:
        for verb in word.below("relcl", "acl"):
            if verb.is_verb and (condition := self.condition(self.unwrapped(clause(verb)), word)):
                yield condition
        if word.lemma in ("person", "one", "people", "company") or not Noun(word).owner:
            for preposition, other in after:
                if preposition not in _OF_A_ROLE or word.lemma in ("person", "people"):
                    head, role = ("have", PATIENT) if preposition == "with" else ("be", preposition)
                    if preposition not in ("before", "after"):
                        yield Condition(head, AGENT, (Party(role, self.thing(other)),))

    def unwrapped(self, found: Clause) -> Clause:
        """The verb that matters in "used to live" or "is due to finish"."""
        holder = (
            found.complement
            if found.complement and found.complement.lower in words("planned")
            else found.verb
        )
        inner = holder.child("xcomp")
        passes = holder is not found.verb or found.verb.lemma in words("carrying_on") | {
            "go",
            "like",
            "schedule",
            "plan",
        }
        used = (
            found.verb.lemma == "use"
            and inner is not None
            and inner.index == found.verb.index + 2
            and found.tense is Tense.PAST
        )
        if inner is None or not inner.is_verb or not (passes or used) or inner.child("auxpass"):
            return found
        own = clause(inner)
        return replace(
            own,
            subject=found.subject,
            object=own.object or found.object,
            adverbs=own.adverbs | found.adverbs | ({"formerly"} if used else set()),
            prepositions=own.prepositions + found.prepositions,
            told=Tense.FUTURE if found.verb.lemma == "go" else found.tense,
        )

    def parts(self, found: Clause) -> tuple[list[str], list[tuple[str, Word]]]:
        """A clause's head words, and each of its noun phrases with its role."""
        head = found.action.split()
        after = list(found.prepositions)
        adjective = found.complement
        if found.verb.lemma == "be" and adjective and not adjective.is_noun and adjective.tag[0] != "W":
            plain = frame(Phrase(f"be {adjective.lower}"))  # "married" is read as a stored relation's is
            head, after = [plain.head], prepositions(adjective) + after
            found = replace(found, passive=found.passive or plain.near == PATIENT)
        if found.object:
            after += [
                each
                for each in Noun(found.object).prepositions
                if each[0] != "of" and self._is_loose(found.object, each)
            ]
        for place, (preposition, word) in enumerate(after):
            if word.lemma == "charge" and (inner := Noun(word).prepositions):
                head, after[place] = [preposition, word.lemma], inner[0]
        roles = [(PATIENT if found.passive else AGENT, found.subject)]
        roles += [(PATIENT, found.object), ("to", found.recipient)]
        roles += [
            (AGENT if preposition == "by" and found.passive else preposition, word)
            for preposition, word in after
        ]
        if (
            len(head) > 1 and head[-1] in PREPOSITIONS and found.object
        ):  # "take over" is stored as "look after" is
            roles = [(head[-1] if word is found.object else role, word) for role, word in roles]
            head = head[:-1]
        return head, [(role, word) for role, word in roles if word]

    def _is_loose(self, noun: Word, after: tuple[str, Word]) -> bool:
        """Whether a preposition below an object may belong to the verb."""
        return (
            noun is self.asking or after[1] is self.asking or after[0] in ("before", "after") or is_name(noun)
        )

    def condition(self, found: Clause, wanted: Word, role: str | None = None) -> Condition | None:
        """What the clause says of `wanted`, which has `role` in it if the parse doesn't show one."""
        head, parts = self.parts(found)
        is_where = "where" in found.adverbs or (wanted.lemma == "place" and found.object is wanted)
        role = role or (WHERE if is_where else next((role for role, word in parts if word is wanted), None))
        others = [(each, word) for each, word in parts if word is not wanted and not is_time(word)]
        ordering = {
            each: self.thing(word) for each, word in others if each in ("before", "after", "prior to")
        }
        parties = [
            Party(each, self.thing(word))
            for each, word in others
            if each not in ordering and self._counts(word)
        ]
        parties += [Party("during", self.thing(word)) for word in self._named_in_asides(found)]
        if role is None:
            return None
        if not parties and any(
            word.is_noun and word is not wanted and not is_time(word) and word.dep != "compound"
            for word in found.verb.subtree()
        ):
            return None
        parties = parties or [Party("for" if role == AGENT else AGENT, ME)]  # "Who is mediating?"
        return Condition(
            head[0],
            role,
            tuple(parties),
            tuple(head[1:]),
            self.era(found),
            found.negated,
            self.period(),
            before=ordering.get("before") or ordering.get("prior to") or self.in_a_clause(found, "before"),
            after=ordering.get("after") or self.in_a_clause(found, "after"),
        )

    def _counts(self, word: Word) -> bool:
        return (
            word.lower in FIRST_PERSON
            or is_name(word)
            or word.tag == "VBG"
            or (word.is_noun and bool(word.child("relcl", "acl", "poss", "prep") or not is_vague(Noun(word))))
        )

    def _named_in_asides(self, found: Clause) -> list[Word]:
        """The "Halvorsen" of "when visiting Halvorsen"."""
        asides = [
            verb
            for verb in found.verb.below("advcl", "xcomp")
            if not any(word.lower in ("before", "after") for word in verb.children)
        ]
        return [word for verb in asides for word in verb.subtree() if is_name(word)]

    def in_a_clause(self, found: Clause, mark: str) -> Thing | None:
        """The "Graz" of "before I moved to Graz"."""
        for word in found.verb.below("advcl", "prep"):
            if any(each.lower == mark for each in (word, *word.below("mark"))):
                return next((self.thing(each) for each in reversed(word.subtree()) if is_name(each)), None)
        return None

    def era(self, found: Clause) -> Era:
        dangling = any(
            word.lower == "before" and not word.child("pcomp") and not any(map(is_name, word.subtree()))
            for word in found.verb.below("prep")
        )
        if found.adverbs & _LOOKS_BACK or dangling:
            return Era.FORMER
        if found.tense is Tense.FUTURE or (
            found.progressive and found.tense is Tense.PRESENT and found.verb.lemma in words("switching")
        ):
            return Era.FUTURE
        return Era.PAST if found.tense in (Tense.PAST, Tense.PERFECT) else Era.PRESENT

    def period(self) -> Period | None:
        found = clause(self.sentence.root)
        ahead = found.tense in (Tense.PRESENT, Tense.FUTURE)
        masked = [word for word in self.sentence.words if is_name(word)]
        named = [
            date
            for date in dates.find(self.sentence.text, self.at, future=ahead)
            if not any(word.start < date.span[1] and date.span[0] < word.end for word in masked)
        ]
        return named[0].period if named and (not ahead or found.progressive or found.modal) else None
