"""Whether a claim is worth keeping. Junk like "I have a lot" or "it makes sense" is worse than nothing."""

from hitherto.language.grammar.nouns import Noun
from hitherto.language.lemmas import is_english
from hitherto.language.phrases import Phrase
from hitherto.language.statements.pronouns import PRONOUNS
from hitherto.language.statements.scene import End, Scene
from hitherto.language.syntax import Word
from hitherto.language.words import words
from hitherto.model.claims import Mention
from hitherto.model.graph import Literal


def is_worth_keeping(
    subject: Mention, phrase: Phrase, word: Word, target: End, scene: Scene, *, known: bool, main: bool
) -> bool:
    """`word` is where the sentence names `target`. A `known` phrase is one that the lexicon has."""
    verb = phrase.words[0]
    if not is_english(verb.rpartition("-")[2]):
        return False
    if target == scene.speaker:
        return main and not subject.common and (known or verb not in words("light_verbs"))
    if isinstance(target, Literal) or not target.common:
        return not subject.common or scene.terse or known or _is_someone(subject)
    if not main:
        return (known and not target.common) or phrase.preposition == "as"
    if scene.terse:
        return not subject.common or known or _is_someone(subject) or verb not in words("light_verbs")
    return _is_news(subject, verb, word, scene, known=known)


def _is_news(subject: Mention, verb: str, word: Word, scene: Scene, *, known: bool) -> bool:
    """In chat, a plain noun is kept when someone does something definite to it: "I ran a charity race"."""
    noun = Noun(word)
    if not _is_someone(subject) or word.lower in PRONOUNS:
        return False
    if noun.determiner == "the" and not noun.modifiers:
        return False  # "I love the colours" is about something that only the speakers can see
    return known or verb not in words("light_verbs") or bool(noun.kinds(scene.lexicon))


def _is_someone(subject: Mention) -> bool:
    return not subject.common or bool(subject.role and subject.kinds & {"person", "pet"})
