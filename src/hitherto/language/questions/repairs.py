"""Mend the parse of a question, whose word order misleads the parser in ways of its own."""

from hitherto.language.lexicon.words import words
from hitherto.language.parser.grammar.fix_attachments import hang, promote
from hitherto.language.parser.syntax import Sentence, Word
from hitherto.language.text.lemmas import is_base_verb, lemma


def mended(sentence: Sentence) -> Sentence:
    _adjective_for_a_participle(sentence)
    _subject_of_an_adjective(sentence)
    _subject_in_another_clause(sentence)
    _activity_at_the_end(sentence)
    _verb_at_the_end(sentence)
    _participle_at_the_end(sentence)
    _preposition_at_the_end(sentence)
    return sentence


def _adjective_for_a_participle(sentence: Sentence) -> None:
    """What's Jasper scared of?"""
    root = sentence.root
    if root.tag == "JJ" and root.lower.endswith("ed") and root.child("auxpass"):
        root.tag, root.lemma = "VBN", lemma(root.text, "VBN")


def _subject_of_an_adjective(sentence: Sentence) -> None:
    """Is Ida married to Per?"""
    root = sentence.root
    adjective = root.child("acomp")
    if adjective and (subject := adjective.child("nsubj", "nsubjpass")):
        hang(subject, root, "nsubj")


def _subject_in_another_clause(sentence: Sentence) -> None:
    """Which firm makes the tool we track cases in? The last word is the tool's, and not the firm's."""
    root, last = sentence.root, sentence.words[-2]
    asking = last.child("pobj")
    is_inner = any(each.dep == "relcl" for each in last.ancestors())
    if asking and is_inner and asking.index < root.index and not root.child("nsubj", "nsubjpass"):
        hang(asking, root, "nsubj")


def _activity_at_the_end(sentence: Sentence) -> None:
    """Which night is training? A night does nothing."""
    root, asking = sentence.root, sentence.words[:2]
    is_when = asking[0].lower in ("when", "where") or asking[-1].lower in ("day", "night", "evening", "time")
    auxiliary = root.child("aux")
    if is_when and root.tag == "VBG" and auxiliary and auxiliary.index == root.index - 1:
        promote(auxiliary, "attr")


def _verb_at_the_end(sentence: Sentence) -> None:
    """Where did Maren's understudy train? With "did" for its only verb, the last noun is the verb."""
    root, last = sentence.root, sentence.words[-2]
    is_inverted = root.lemma == "do" and root.index and sentence.words[0].lower != "who"
    if not (
        is_inverted and last.tag == "NN" and is_base_verb(last.lower) and (before := last.below("compound"))
    ):
        return
    subject, holder, dep = before[-1], last.head, last.dep
    if holder is None or (holder is root and dep != "nsubj" and sentence.words[0].lower != "where"):
        return
    for child in list(last.children):
        if child is not subject:
            hang(child, subject, child.dep)
    hang(subject, holder, "nsubj" if holder is root else dep)
    holder.children.remove(last)
    root.lemma, root.tag = last.lower, "VBD" if root.lower == "did" else "VB"


def _participle_at_the_end(sentence: Sentence) -> None:
    """Who is the painter of the mural married to? The preposition has no noun, so its word is the verb's."""
    root, last = sentence.root, sentence.words[-2]
    word = last.head
    is_stranded = last.tag in ("IN", "TO") and not last.children and word and word.index == last.index - 1
    if (
        root.lemma == "be"
        and is_stranded
        and word
        and word.dep in ("acl", "amod")
        and not word.child("nsubj")
    ):
        hang(word, root, "acomp")


def _preposition_at_the_end(sentence: Sentence) -> None:
    """What firm is the man who services the Massey with? A clause with "who" has no gap for it to fill."""
    root, last = sentence.root, sentence.words[-2]
    verb = next((each for each in last.ancestors() if each.is_verb), None)
    before = sentence.words[-3] if len(sentence.words) > 2 else last
    if before.head and f"{before.head.lemma} {before.lower} {last.lower}" in words("idioms"):
        before.dep = "prt"
    if last.tag in ("IN", "TO") and verb and verb is not root and _lacks_nothing(verb):
        hang(last, root, "prep")


def _lacks_nothing(verb: Word) -> bool:
    subject = verb.child("nsubj", "nsubjpass")
    return verb.dep in ("relcl", "acl") and (subject is None or subject.tag in ("WP", "WDT"))
