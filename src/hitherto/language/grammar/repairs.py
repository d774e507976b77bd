"""Mend the mistakes that the parser often makes, and put sentences that say the same into one shape."""

from collections.abc import Callable

from hitherto.language.lemmas import is_english, lemma
from hitherto.language.syntax import Sentence, Word
from hitherto.language.words import words

_ARGUMENTS = ("attr", "dobj", "pobj", "nsubj", "nsubjpass", "appos", "conj")


def repaired(sentence: Sentence) -> Sentence:
    for repair in _REPAIRS:
        for word in sentence.words:
            repair(word, sentence)
    return sentence


def hang(word: Word, head: Word, dep: str) -> None:
    """Move a word, with all below it, unless that would make a circle."""
    if word.head is None or word is head or word in head.ancestors():
        return
    if word in word.head.children:
        word.head.children.remove(word)
    word.head, word.dep = head, dep
    head.children = sorted([*head.children, word], key=lambda child: child.index)


def _noun_after_an_article(word: Word, sentence: Sentence) -> None:
    """He's an optician."""
    if word.tag == "JJ" and word.dep in (*_ARGUMENTS, "acomp") and word.child("det", "poss"):
        word.tag, word.dep = "NN", "attr" if word.dep == "acomp" else word.dep


def _plain_word_as_a_name(word: Word, sentence: Sentence) -> None:
    """I prefer Neovim for editing code. Someone who gives some names capitals would have given one here."""
    if not word.tag.startswith("NNP") or not word.text.islower() or word.masked or not is_english(word.lower):
        return
    has_capitals = any(each.text[0].isupper() and each.lower != "i" for each in sentence.words[1:])
    if has_capitals and not any(each.text[0].isupper() for each in word.below("compound")):
        word.lemma = lemma(word.text, "NNS")
        word.tag, word.entity = "NN" if word.lemma == word.lower else "NNS", ""


def _adverb_as_a_name(word: Word, sentence: Sentence) -> None:
    """Definitely gives me hope."""
    if word.index == 0 and word.tag == "NNP" and not word.masked and word.lower in words("openers"):
        word.tag, word.dep, word.entity = "RB", "advmod" if word.head else word.dep, ""


def _objects_side_by_side(word: Word, sentence: Sentence) -> None:
    """Hania goes to little acorns nursery. A preposition has one object."""
    before = sentence.words[word.index - 1]
    if word.dep == before.dep == "pobj" and word.head is before.head and word.is_noun and word.index:
        for child in before.below("det", "poss", "amod"):
            hang(child, word, child.dep)
        hang(before, word, "compound")


def _clause_after_a_comma(word: Word, sentence: Sentence) -> None:
    """We use Tallybook, which Ravi maintains."""
    if word.lower not in ("which", "who") or word.index < 2 or not word.head or not word.head.is_verb:
        return
    comma, noun, verb = sentence.words[word.index - 1], sentence.words[word.index - 2], word.head
    if comma.text in (",", "(") and noun.is_noun and verb.dep != "relcl":
        hang(verb, noun, "relcl")


def _preposition_of_a_passive(word: Word, sentence: Sentence) -> None:
    """FleetLens is looked after by Bao: the "after" is part of the verb."""
    verb = word.head
    if verb and verb.tag == "VBN" and word.index == verb.index + 1 and word.tag in ("IN", "RP"):
        by = next(
            (each for each in sentence.words[word.index + 1 : word.index + 2] if each.lower == "by"), None
        )
        if by and not word.child("pobj"):
            hang(by, verb, "agent")
            word.dep = "prt"


def _so_does(word: Word, sentence: Sentence) -> None:
    """Danielle reviews my work, and so does Sunniva. Ida rows, and Per does too."""
    first = word.head
    if word.lemma not in ("do", "be", "have") or word.dep not in ("conj", "advcl") or not first:
        return
    echoes = any(each.lower in ("so", "too", "as") for each in word.children)
    nouns = word.below("nsubj", "dobj", "attr")
    subject = first.child("nsubj", "nsubjpass")
    if echoes and subject and len(nouns) == 1 and not word.child("prep", "acomp", "xcomp", "neg"):
        hang(nouns[0], subject, "conj")


def _as_well_as(word: Word, sentence: Sentence) -> None:
    """Pia speaks Danish as well as Farsi."""
    three = sentence.words[word.index : word.index + 3]
    if [each.lower for each in three] != ["as", "well", "as"] or not word.index:
        return
    before = next((each for each in reversed(sentence.words[: word.index]) if each.tag != ","), word)
    if before.is_noun and (noun := three[2].child("pobj")):
        hang(noun, before, "conj")


def _clause_of_an_apposition(word: Word, sentence: Sentence) -> None:
    """Wen works at Lumo, a startup based in Leiden: it is Lumo that is based there."""
    noun = word.head
    if word.dep not in ("relcl", "acl") or not noun or noun.dep != "appos" or not noun.head:
        return
    if noun.head.tag.startswith("NNP") and not noun.tag.startswith("NNP"):
        hang(word, noun.head, word.dep)


_REPAIRS: tuple[Callable[[Word, Sentence], None], ...] = (
    _noun_after_an_article,
    _plain_word_as_a_name,
    _adverb_as_a_name,
    _objects_side_by_side,
    _clause_after_a_comma,
    _preposition_of_a_passive,
    _so_does,
    _as_well_as,
    _clause_of_an_apposition,
)
