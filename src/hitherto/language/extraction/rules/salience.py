"""Filter out claims that are not worth keeping, such as "I have a lot" or "it makes sense"."""

from hitherto.language.extraction.rules.coreference import PRONOUNS
from hitherto.language.extraction.rules.sentence_context import End, SentenceContext
from hitherto.language.lexicon.phrases import Phrase
from hitherto.language.lexicon.similarity import is_abstract, is_concrete
from hitherto.language.lexicon.words import words
from hitherto.language.parser.grammar.nouns import Noun
from hitherto.language.parser.syntax import Word
from hitherto.language.text.lemmas import is_english
from hitherto.model.claims import Mention
from hitherto.model.graph import Literal

_LIKING = ("like", "love", "enjoy")


def is_worth_keeping(
    subject: Mention,
    phrase: Phrase,
    word: Word,
    target: End,
    scene: SentenceContext,
    *,
    known: bool,
    main: bool,
) -> bool:
    """`word` is where the sentence names `target`. A `known` phrase is one that the lexicon has."""
    verb = phrase.words[0]
    if not is_english(verb.rpartition("-")[2]) and (subject.common or not scene.terse):
        return False
    if target == scene.speaker:
        is_telling = known or (verb not in words("light_verbs") and (scene.terse or subject.type == "Person"))
        return main and not subject.common and is_telling
    judge = _in_a_note if scene.terse else _in_chat
    return judge(subject, phrase, word, target, scene, known=known, main=main)


def _in_a_note(
    subject: Mention,
    phrase: Phrase,
    word: Word,
    target: End,
    scene: SentenceContext,
    *,
    known: bool,
    main: bool,
) -> bool:
    """Whoever makes a note means all of it, so only what is empty goes."""
    if isinstance(target, Literal) or not target.common:
        return True
    if not main:
        return phrase.preposition == "as" or (
            phrase.preposition in ("on", "about") and not Noun(word).determiner
        )
    has_content = phrase.words[0] not in words("light_verbs") or len(phrase.words) > 2
    return phrase.words[0] not in ("want", "wish") and (known or has_content or _is_someone(subject))


def _in_chat(
    subject: Mention,
    phrase: Phrase,
    word: Word,
    target: End,
    scene: SentenceContext,
    *,
    known: bool,
    main: bool,
) -> bool:
    """Chat is kept where someone has to do with a name, or does something definite to a definite thing."""
    verb = phrase.words[0]
    if not _is_someone(subject) or (verb in words("idle_verbs") and not (main and known)):
        return False
    if _is_cut_short(word) or (verb == "have" and _is_a_good_time(word)):
        return False
    if isinstance(target, Literal):
        return main
    if target.common and subject.type not in ("Person", "Organization"):
        return False
    if not target.common:
        is_telling = verb not in words("light_verbs") or verb in ("go", "give")
        return main or known or (is_telling and phrase.preposition in ("at", "to", "with", "for"))
    if not main:
        is_a_place = (
            phrase.preposition in ("to", "at")
            and len(phrase.words) == 2
            and bool(target.kinds & {"organization", "event"})
        )
        return (is_a_place and verb not in ("have", "see", "lose")) or (
            phrase.preposition == "as" and "job" in target.kinds and verb != "look"
        )
    if (
        word.lower in PRONOUNS
        or (word.tag == "VBG" and verb == "have")
        or verb in words("idle_verbs")
        or word.lower == verb + "ing"
    ):
        return False
    # With a particle, a light verb has a meaning of its own: "put together", "take up".
    is_longer = len(phrase.words) > 1 + bool(phrase.preposition)
    if verb == "be":  # "be keen on" and "be accepted for", but not "be swamped with"
        is_longer &= known or any(each.is_noun for each in Noun(word).modifiers)
    is_longer |= phrase.text == "look into"
    return _is_definite(Noun(word), " ".join(phrase.words[: 1 + is_longer]), scene, known=known)


def _is_cut_short(word: Word) -> bool:
    """True of the "exploring" of "reading and exploring caves", which means little without its object."""
    return word.is_verb and bool(word.child("dobj", "prep", "xcomp", "ccomp") or word.tag != "VBG")


def _is_a_good_time(word: Word) -> bool:
    """We had a blast camping."""
    return any(each.lower in ("time", "blast", "fun") for each in (word, *word.children))


def _is_definite(noun: Noun, verb: str, scene: SentenceContext, *, known: bool) -> bool:
    """True of "ran a charity race" and "love sushi"; not of "had a letdown" or "love the colours"."""
    word, kinds = noun.head, noun.kinds(scene.lexicon)
    is_narrowed = any(each.is_noun or each.tag in ("VBG", "JJ") for each in noun.modifiers)
    first = word.head if word.dep == "conj" and word.head else word
    if (not kinds and is_abstract(noun.text)) or (
        word.lemma in words("too_wide") and not (is_narrowed or noun.topic)
    ):
        return False
    if "the" in (noun.determiner, Noun(first).determiner):  # it may be something that only the speakers see
        is_outing = word.dep == "pobj" and verb == "go"
        if verb in _LIKING or (verb in words("light_verbs") and not is_outing):
            return is_narrowed and bool(kinds)
        return is_narrowed or is_outing or known or verb in words("practising")
    if noun.owner and not (kinds or is_narrowed or known):
        return False
    if verb in words("light_verbs"):
        is_exact = (
            any(each.is_noun for each in noun.modifiers)
            or bool(kinds - {"person", "kin", "time"})
            or (verb == "go" and (noun.indefinite or word.lower.endswith("ing")))
            or (verb in ("make", "do", "get") and noun.indefinite and is_concrete(word.lower))
        )
        return is_exact and verb in words("doing") and ("person" not in kinds or verb == "have")
    return known or is_narrowed or bool(kinds) or word.lemma == word.lower or is_concrete(word.lower)


def _is_someone(subject: Mention) -> bool:
    is_anyone = subject.name in ("man", "woman", "person", "girl", "boy")
    is_known = not subject.common or bool(subject.role and subject.kinds & {"person", "pet"})
    return is_known and not is_anyone
