"""Whether a claim is worth keeping. Junk like "I have a lot" or "it makes sense" is worse than nothing."""

from hitherto.language.grammar.nouns import Noun
from hitherto.language.lemmas import is_english
from hitherto.language.likeness import is_abstract
from hitherto.language.phrases import Phrase
from hitherto.language.statements.pronouns import PRONOUNS
from hitherto.language.statements.scene import End, Scene
from hitherto.language.syntax import Word
from hitherto.language.words import words
from hitherto.model.claims import Mention
from hitherto.model.graph import Literal

_LIKING = ("like", "love", "enjoy")


def is_worth_keeping(
    subject: Mention, phrase: Phrase, word: Word, target: End, scene: Scene, *, known: bool, main: bool
) -> bool:
    """`word` is where the sentence names `target`. A `known` phrase is one that the lexicon has."""
    verb = phrase.words[0]
    if not is_english(verb.rpartition("-")[2]) and (subject.common or not scene.terse):
        return False
    if target == scene.speaker:
        return main and not subject.common and (known or verb not in words("light_verbs"))
    if not (scene.terse or main or known or phrase.preposition in ("at", "to", "with", "for", "from")):
        return False
    if isinstance(target, Literal) or not target.common:
        return not subject.common or scene.terse or known or _is_someone(subject)
    if not main and not scene.terse:
        return phrase.preposition == "as" and "job" in target.kinds
    if not main:
        return phrase.preposition == "as" or (
            phrase.preposition in ("on", "about") and not Noun(word).determiner
        )
    if scene.terse:
        return not subject.common or known or _is_someone(subject) or _has_content(phrase)
    return _is_news(subject, verb, word, scene, known=known)


def _has_content(phrase: Phrase) -> bool:
    """True of "be kept in" and "feed"; not of "be in" or "make"."""
    return phrase.words[0] not in words("light_verbs") or len(phrase.words) > 2


def _is_news(subject: Mention, verb: str, word: Word, scene: Scene, *, known: bool) -> bool:
    """In chat, a plain noun is kept when someone does something definite to it: "I ran a charity race"."""
    noun = Noun(word)
    kinds = noun.kinds(scene.lexicon)
    if not _is_someone(subject) or word.lower in PRONOUNS or verb in words("idle_verbs"):
        return False
    if noun.determiner == "the" and not (kinds and (noun.modifiers or verb not in _LIKING)):
        return False  # "I love the colours" is about something that only the speakers can see
    if not kinds and is_abstract(word.lower):
        return False
    is_bare = not (noun.modifiers or noun.determiner or noun.owner)
    if word.dep == "conj" and word.head and Noun(word.head).determiner == "the":
        return False
    if verb in words("light_verbs") and "person" in kinds and verb != "have":
        return False  # "I took my kids" says little without where to
    if known or (kinds and not is_bare):
        return True
    if verb in words("light_verbs"):
        return verb in words("doing") and any(each.is_noun for each in noun.modifiers)
    return not (is_bare and noun.plural)


def _is_someone(subject: Mention) -> bool:
    return not subject.common or bool(subject.role and subject.kinds & {"person", "pet"})
