"""What the rules know of a sentence and its message, such as the entity that each noun phrase means."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from hitherto.language.extraction.rules.coreference import PRONOUNS, Antecedent, Discourse
from hitherto.language.lexicon.phrases import Phrase
from hitherto.language.lexicon.relations import Lexicon, Relation, Sense
from hitherto.language.lexicon.words import words
from hitherto.language.models.encoder import default_encoder
from hitherto.language.parser.grammar.clauses import SUBJECTS, Clause
from hitherto.language.parser.grammar.nouns import (
    FIRST_PERSON,
    Noun,
    equated,
    is_amount,
    is_calendar,
    is_name,
    is_time,
    is_vague,
    listed,
)
from hitherto.language.parser.syntax import Sentence, Word
from hitherto.language.text import names
from hitherto.language.text.lemmas import is_english
from hitherto.model.claims import Mention, Role
from hitherto.model.graph import Entity, Literal

End = Mention | Literal
_OF_THINGS = ("FOUNDED", "OWNS", "LEADS", "MEMBER_OF", "MAINTAINS", "STUDIED_AT", "LIVES_IN")
_WHOSE = ("of", "on", "at", "for")
_POINTING = frozenset({"this", "that", "these", "those", "every", "each", "all", "what", "which", "such"})


@dataclass(frozen=True, slots=True)
class MessageContext:
    """What the sentences of one message share."""

    lexicon: Lexicon
    speaker: Mention
    at: datetime
    known: Mapping[str, Entity]
    """The entities that the message names, by the key of each name."""
    discourse: Discourse
    terse: bool
    """It reads like a note made on purpose, rather than like chat."""


class SentenceContext:
    def __init__(self, sentence: Sentence, setting: MessageContext, corrects: bool) -> None:
        self.sentence, self.corrects = sentence, corrects
        self.lexicon, self.speaker, self.at = setting.lexicon, setting.speaker, setting.at
        self.known, self.discourse, self.terse = setting.known, setting.discourse, setting.terse
        self.identities: dict[Word, list[Word]] = {}
        """For a description that the sentence equates with names, those names."""

    def ends(self, word: Word | None) -> list[End]:
        """All that a phrase and those listed with it mean. Nothing, for one that is too vague to keep."""
        return [end for each in listed(word) for end in self.meaning(each)] if word else []

    def mentions(self, word: Word | None) -> list[Mention]:
        return [end for end in self.ends(word) if isinstance(end, Mention)]

    def mention(self, word: Word | None) -> Mention | None:
        return next(iter(self.mentions(word)), None)

    def subjects(self, found: Clause) -> list[Mention]:
        """With no subject written, it is the speaker, or else whoever the sentence before was about."""
        if found.subject:
            return self.mentions(found.subject)
        verb = found.verb
        if verb.tag == "VBZ" or any(each.tag == "VBZ" for each in found.auxiliaries):
            return list(self.discourse.topic())
        describes = not found.object and (found.passive or verb.lemma in ("train", "study", "base", "bear"))
        return (list(self.discourse.topic()) if describes else []) or [self.speaker]

    def meaning(self, word: Word) -> list[End]:
        if (word.lower in FIRST_PERSON and word.text != "US" and not word.child("det")) or self._is_the_user(
            word
        ):
            return [self.speaker]
        if (word.lower in PRONOUNS and word.text != "IT") or word.lower in ("there", "here"):
            return list(self._antecedents(word))
        if word.lower == "whose":
            noun = next((verb.head for verb in word.ancestors() if verb.dep == "relcl"), None)
            return self.meaning(noun) if noun else []
        if word.tag in ("DT", "WDT", "WP") or names.unquoted(word.lower) in ("that", "this"):
            return []
        if is_time(word):
            return [Literal(word.text.removeprefix("the "))] if is_calendar(word) else []
        if is_amount(word):
            return [Literal(self.whole(word))]
        if named := self.names_for(word):
            return [self._named(name, Noun(word).kinds(self.lexicon)) for name in named]
        if wrapped := self._wrapped(word):
            return list(wrapped)
        if self.is_name(word):
            described = [Noun(other).kinds(self.lexicon) for other in self._descriptions(word)]
            return [self._named(word, next(filter(None, described), frozenset()))]
        return [mention] if (mention := self._common(Noun(word))) else []

    def is_name(self, word: Word) -> bool:
        """As `nouns.is_name`, but "my GP" and "our Treasurer" are roles, for all their capitals."""
        is_someones = bool(word.child("poss", "det"))
        if "person" in self.lexicon.kinds(word.lower) and (is_someones or word.text.isupper()):
            return False
        if word.child("poss") and self.lexicon.senses(Phrase(word.lower, noun=True)):
            return False  # "Tidemark's HQ"
        return is_name(word) and not _is_defined(word)

    def names_for(self, word: Word) -> list[Word]:
        if self.is_name(word):
            return []
        return self.identities.get(word) or [other for other in equated(word) if self.is_name(other)]

    def whole(self, word: Word) -> str:
        """A value with all its words: "$149 a month"."""
        own = [
            each
            for each in word.subtree()
            if all(
                up.dep not in ("prep", "conj", "cc", "punct", "relcl", "appos") for up in _up_to(each, word)
            )
        ]
        return self.sentence.between(own[0], own[-1])

    def role(self, noun: str, owner: Mention, holder: End | None = None) -> Sense:
        """The relation that a role noun names, as in "the owner's NOUN is the holder"."""
        phrase = Phrase(noun, noun=True)
        holder_kinds = holder.kinds if isinstance(holder, Mention) else ()
        sense = self.lexicon.sense(phrase, owner.kinds, holder_kinds)
        # My co-founder didn't found me.
        if sense is None or (owner == self.speaker and sense.converse and sense.relation.name in _OF_THINGS):
            return Sense(Relation(phrase.relation_name()))
        return sense

    def introduce(self) -> None:
        """Offer the sentence's nouns to the pronouns that follow them."""
        offered: list[Antecedent] = []
        self.discourse.sentences.append(offered)
        for word in self.sentence.words:
            is_noun = word.is_noun or word.lower in PRONOUNS
            if not is_noun or word.dep in ("compound", "appos", "nmod", "npadvmod"):
                continue
            main = word.head is None or word.head.dep in ("ROOT", "conj", "ccomp")
            rank = (
                0
                if (word.dep in SUBJECTS and main) or not word.head
                else 1
                if word.dep in ("dobj", "attr")
                else 2
            )
            for each in [self.meaning(word), self.ends(word)] if word.child("conj") else [self.meaning(word)]:
                found = tuple(end for end in each if isinstance(end, Mention) and end != self.speaker)
                if found and len(found) == len(each):
                    plural = word.tag == "NNS" and found[0].common
                    offered.append(
                        Antecedent(
                            found, rank, word.index, plural, Noun(word).indefinite and not found[0].common
                        )
                    )

    def _wrapped(self, word: Word) -> tuple[Mention, ...]:
        """ "The Halvorsen account" is Halvorsen, and "that account" is the one just spoken of."""
        noun = Noun(word)
        if (
            word.lower in words("holders_of_data")
            and noun.modifiers
            and not noun.modifiers[-1].text.isalnum()
        ):
            return (self._named(noun.modifiers[-1], frozenset()),) if noun.modifiers[-1].masked else ()
        if word.lower not in words("wrappers") or word.text[0].isupper():
            return ()
        if noun.determiner in ("that", "this") and not noun.modifiers:
            return self.discourse.resolve("it", word.index)
        name = noun.modifiers[-1] if noun.modifiers else None
        entity = self.known.get(names.key(name.text)) if name and is_name(name) else None
        is_whole = word.lower == "account" or (entity and entity.type != "Person")
        return (self._named(name, frozenset()),) if name and is_name(name) and is_whole else ()

    def _antecedents(self, pronoun: Word) -> tuple[Mention, ...]:
        # "Osric mentors her" is not about Osric twice.
        verb = next((word for word in pronoun.ancestors() if word.is_verb), None)
        subject = (
            verb.child(*SUBJECTS) if verb and pronoun.dep in ("dobj", "pobj", "dative", "advmod") else None
        )
        besides = tuple(self.mentions(subject)) if subject and subject.index < pronoun.index else ()
        # Nor is "its" in "Yusuf is its maintainer" about the noun that it stands before.
        found = self.discourse.resolve(pronoun.lower, pronoun.index, besides=besides)
        if not self.terse and any(each.common and not each.kinds & {"person", "pet"} for each in found):
            return ()  # in chat, "it" is as likely to be a picture or a whole situation
        if (
            not self.terse
            and pronoun.lower in ("they", "them")
            and [each.type for each in found] == ["Person"]
        ):
            return ()
        # "I got Gatehouse's language wrong. It's written in Zig" corrects what was said of Gatehouse.
        if self.corrects and len(found) == 1 and (role := found[0].role) and role.owner.type != "Person":
            return (role.owner,)
        return found

    def _is_the_user(self, word: Word) -> bool:
        """Agents write "The user prefers tabs"."""
        return (
            word.lower == "user"
            and word.dep in (*SUBJECTS, "poss")
            and not word.child("compound", "amod")
            and not Noun(word).indefinite
        )

    def _descriptions(self, name: Word) -> list[Word]:
        equals = [word for word, named in self.identities.items() if name in named]
        return [*equals, *equated(name), *filter(None, [Noun(name).title])]

    def _named(self, word: Word, described: frozenset[str]) -> Mention:
        name = names.unquoted(word.text)
        kinds = Noun(word).kinds(self.lexicon)
        if described and not (kinds > described):
            kinds = described - {"job", "time"}
        elif not described and kinds == {"person"} and " " not in name and self._descriptions(word):
            kinds = (
                frozenset()
            )  # the tagger takes "our GPU box, Bertha" for someone, so it can't be trusted here
        if (entity := self.known.get(names.key(name))) and entity.type and not described:
            kinds = (
                kinds
                if self.lexicon.type_of(kinds) == entity.type
                else self.lexicon.kinds_of_type(entity.type)
            )
        if "kin" in self.lexicon.kinds(word.lower):  # "Mum" is the speaker's
            return self._owned(Noun(word), self.speaker, kinds)
        if names.means_self(name) or names.same(name, self.speaker.name):
            return self.speaker
        may_be_short = " " in name or not default_encoder().knows(name)
        return Mention(name, self.lexicon.type_of(kinds), kinds, may_be_short=may_be_short)

    def _common(self, noun: Noun) -> Mention | None:
        holds_a_name = any(map(is_name, noun.modifiers))
        entity = self.known.get(names.key(noun.text))
        is_noted = self.terse and noun.head.dep in SUBJECTS and noun.head.lemma in words("noted_nouns")
        # In "I bought this cool necklace", "this" is only a livelier "a".
        is_told_of = (
            noun.determiner in ("this", "that", "these")
            and noun.head.dep != "nsubj"
            and bool(noun.modifiers or noun.head.child("relcl"))
        )
        points = noun.determiner in _POINTING and not (is_told_of or noun.owner)
        is_empty = (is_vague(noun) and not is_noted) or points
        if is_empty and not (holds_a_name or entity or is_name(noun.head)):
            return None
        kinds = noun.kinds(self.lexicon) or self.lexicon.kinds(noun.head.lower)
        if entity and not entity.common:
            return Mention(noun.text, entity.type, kinds or self.lexicon.kinds_of_type(entity.type))
        if noun.owner and noun.owner.lemma.split()[-1] not in ("year", "month", "season", "summer", "term"):
            owner = self.mention(noun.owner)
            return self._owned(noun, owner, kinds) if owner else None
        whose = next((word for each, word in noun.prepositions if each in _WHOSE and is_name(word)), None)
        if (
            whose
            and noun.determiner == "the"
            and noun.head.dep in SUBJECTS
            and "person" not in kinds
            and (owner := self.mention(whose))
        ):
            return self._owned(noun, owner, kinds)  # "the mortgage on the Canal Flat"
        if "kin" in kinds and not noun.determiner and not noun.plural:
            return self._owned(noun, self.speaker, kinds)
        # Chat's nouns are too wide to tell much alone, but a note's must meet those of other notes.
        topic = None if self.terse or noun.field else noun.topic
        mention = Mention(
            _as_written(noun) + (f" {topic[0]} {Noun(topic[1]).text}" if topic else ""),
            self.lexicon.type_of(kinds),
            kinds,
            common=not (holds_a_name and "team" in kinds),
        )
        is_definite = noun.determiner == "the" or (
            not noun.determiner and not noun.plural and noun.head.dep in SUBJECTS
        )
        if is_definite and not holds_a_name and self.speaker.id:
            # "The babysitter" is the user's own, if the user has one.
            sense = self.role(noun.role, self.speaker)
            return replace(mention, role=Role(self.speaker, sense.relation.name, sense.converse))
        return mention

    def _owned(self, noun: Noun, owner: Mention, kinds: frozenset[str]) -> Mention:
        sense = self.role(noun.role, owner)
        role = Role(owner, sense.relation.name, sense.converse, plural=noun.plural)
        return Mention(_as_written(noun), self.lexicon.type_of(kinds), kinds, common=True, role=role)


def _as_written(noun: Noun) -> str:
    """Without the capital that only opens the sentence."""
    first = (noun.modifiers or [noun.head])[0]
    text = noun.text + (f" of {noun.field.text}" if noun.field else "")
    return text[0].lower() + text[1:] if first.index == 0 and not is_name(first) else text


def _up_to(word: Word, top: Word) -> list[Word]:
    chain = [word, *word.ancestors()]
    return chain[: chain.index(top)]


def _is_defined(word: Word) -> bool:
    """The POS is Lightspeed. Our Commodore is Geoffrey. Our DBA Henrietta looks after it."""
    other = word.child("appos") or (word.head.child("attr") if word.head and word.dep == "nsubj" else None)
    if other is None or not is_name(other) or other.child("det", "poss"):
        return False
    if word.text.isupper():
        return bool(word.child("poss", "det")) or other.dep == "attr"
    return bool(word.child("poss")) and is_english(word.lower)
