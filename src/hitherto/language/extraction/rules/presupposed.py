"""What a sentence takes for granted by saying "my": that the thing is there, and whose it is."""

from __future__ import annotations

from collections.abc import Iterator

from hitherto.language.extraction.rules.sentence_context import SentenceContext
from hitherto.language.lexicon.similarity import is_abstract
from hitherto.language.lexicon.words import words
from hitherto.language.parser.grammar.nouns import Noun, listed, prepositions
from hitherto.language.parser.syntax import Word
from hitherto.model.claims import Claim
from hitherto.model.graph import Sole


def presupposed(scene: SentenceContext) -> Iterator[Claim]:
    for word in scene.sentence.words:
        noun = Noun(word)
        if word.is_noun and noun.owner and not noun.adjectives & (words("former") | words("unreal")):
            yield from _passion(word, scene)
            yield from _belonging(word, scene)
            yield from _premises(word, scene)


def _passion(word: Word, scene: SentenceContext) -> Iterator[Claim]:
    """My love of jazz began early."""
    noun = Noun(word)
    if word.lemma not in ("love", "passion", "fondness", "enthusiasm"):
        return
    loved = [
        each for preposition, top in noun.prepositions if preposition in ("for", "of") for each in listed(top)
    ]
    for someone in scene.mentions(noun.owner):
        for each in loved:
            if (
                (each.is_noun or each.tag == "VBG")
                and not Noun(each).determiner
                and not is_abstract(each.lower)
            ):
                yield from (Claim(someone, "LIKES", thing) for thing in scene.mentions(each)[:1])


def _premises(word: Word, scene: SentenceContext) -> Iterator[Claim]:
    """Cascadia ships from its warehouse in Salem. Fenn has its yard in York."""
    if word.lemma not in words("premises"):
        return
    noun, verb = Noun(word), word.head
    after = noun.prepositions + (prepositions(verb) if verb and verb.lemma == "have" else [])
    place, premises = scene.mention(dict(after).get("in")), scene.mention(word)
    if premises and place and not place.common:
        yield Claim(premises, "LOCATED_IN", place, sole=Sole.OBJECT)


def _belonging(word: Word, scene: SentenceContext) -> Iterator[Claim]:
    """Things are looking up for my dance studio. A note that mentions a thing has more to say of it."""
    noun = Noun(word)
    if scene.terse or scene.is_name(word) or scene.names_for(word):
        return
    kinds = noun.kinds(scene.lexicon)
    is_kept = kinds & {"pet", "thing", "kin"} or (
        "organization" in kinds and ("team" not in kinds or noun.modifiers)
    )
    thing = scene.mention(word)
    if (
        is_kept
        and noun.head.lemma not in words("everyones") | words("too_wide")
        and thing
        and thing.role
        and thing.role.owner == scene.speaker
        and not is_abstract(word.lower)  # last, since it runs the encoder
    ):
        yield Claim(scene.speaker, "HAS", thing)
