"""Correct wrong part-of-speech tags. Each rule is named for the mistake."""

from hitherto.language.lexicon.words import words
from hitherto.language.parser.syntax import Sentence, Word
from hitherto.language.text.dates import MONTHS, WEEKDAYS
from hitherto.language.text.lemmas import is_base_verb, is_english, lemma

ARGUMENTS = ("attr", "dobj", "pobj", "nsubj", "nsubjpass", "appos", "conj")


def _noun_as_something_else(word: Word, sentence: Sentence) -> None:
    """He's an optician. Biscuit won't eat kibble. We buy from Dyfed Feeds."""
    if word.tag[:2] not in ("JJ", "VB") or word.tag == "VBG" or word.dep not in (*ARGUMENTS, "acomp"):
        return
    is_object = word.dep in ("dobj", "pobj") and word.lower not in words("passing_adjectives")
    if word.child("det", "poss") or (is_object and (word.dep == "dobj" or word.is_verb)):
        word.tag = "NNP" if word.text[0].isupper() and word.index else "NNS" if word.tag == "VBZ" else "NN"
        word.dep, word.lemma = "attr" if word.dep == "acomp" else word.dep, lemma(word.text, word.tag)


def _activity_as_a_verb(word: Word, sentence: Sentence) -> None:
    """We moved training to Holme Park."""
    verb = word.head
    is_bare = word.tag == "VBG" and word.dep == "xcomp" and not word.child("dobj", "aux")
    if is_bare and verb and verb.lemma in words("switching") and not verb.child("dobj"):
        word.tag, word.dep, word.lemma = "NN", "dobj", word.lower


def _name_as_something_else(word: Word, sentence: Sentence) -> None:
    """Bookings go through Seatly."""
    if (
        word.index
        and word.text[0].isupper()
        and word.text[1:2].islower()
        and word.dep in ("pobj", "dobj")
        and (word.tag in ("RB", "JJ", "VB", "UH") or (word.tag == "CD" and not is_english(word.lower)))
    ):
        word.tag = "NNP"


def _name_as_a_date(word: Word, sentence: Sentence) -> None:
    """April leads the team. We evaluate Almanac."""
    if word.entity != "DATE" or word.tag != "NNP" or word.children or word.lower.rstrip("s") in WEEKDAYS:
        return
    acts = word.dep == "nsubj" and word.head and word.head.child("dobj")
    if acts or (word.dep == "dobj" and word.lower not in MONTHS):
        word.entity = ""


def _amount_as_an_adverb(word: Word, sentence: Sentence) -> None:
    """Rent is €4,200 a month. The hall seats 420."""
    verb = word.head
    if word.dep == "nummod" and verb and verb.tag == "VBZ" and verb.index < word.index:
        word.dep = "attr" if verb.lemma == "be" else "dobj"
    if word.entity == "MONEY" and verb and verb.lemma == "be" and word.dep in ("advmod", "npadvmod", "acomp"):
        word.dep = "attr"


def _second_subject(word: Word, sentence: Sentence) -> None:
    """Head of security is Bruce Lahti."""
    verb = word.head
    if (
        word.dep == "nsubj"
        and verb
        and verb.lemma == "be"
        and word.index > verb.index
        and not verb.child("attr")
    ):
        first = verb.child("nsubj")
        word.dep = "attr" if first and first.index < verb.index and first.tag[0] != "W" else "nsubj"


def _whose_as_a_complement(word: Word, sentence: Sentence) -> None:
    """It belongs to Fenn, whose chair is Ida."""
    verb, owner = word.head, word.child("poss")
    if word.dep == "attr" and owner and owner.lower == "whose" and verb and not verb.child("nsubj"):
        word.dep = "nsubj"


def _using_as_a_verb(word: Word, sentence: Sentence) -> None:
    """We score Almanac using WAPE."""
    means, verb = word.child("dobj"), word.head
    follows = verb and verb.is_verb and verb.index < word.index and word.dep in ("xcomp", "advcl")
    if word.lower == "using" and means and verb and follows and verb.child("dobj", "nsubjpass"):
        word.tag, word.dep, word.text, means.dep = "IN", "prep", "with", "pobj"


def _verb_as_a_noun(word: Word, sentence: Sentence) -> None:
    """Ilya and Femi train at Ironworks. Kestrel subcontracts to Binns."""
    if (
        word.head
        or word.tag not in ("NN", "NNS")
        or not word.index
        or not is_base_verb(lemma(word.text, "VBZ"))
    ):
        return
    before = sentence.words[word.index - 1]
    is_headline = word.tag == "NNS" and before.dep == "compound" and before.tag == "NNP"
    if is_headline and word.child("prep") and not word.child("det", "poss", "amod"):
        before.dep = "nsubj"
    if word.child("nsubj"):
        word.tag = "VBZ" if word.tag == "NNS" else "VBP"
        word.lemma = lemma(word.text, word.tag)


def _name_as_a_plain_word(word: Word, sentence: Sentence) -> None:
    """Manifest is our invoicing service. It's on a VM called barnacle. I have two VMs, kraken and orca."""
    head = word.head
    if word.tag not in ("NN", "JJ") or not head or word.child("det", "poss", "amod", "compound"):
        return
    other = head.child("attr") if head.lemma == "be" and word.index == 0 and word.text.istitle() else None
    is_described = (
        other and other.tag == "NN" and other.child("det", "poss") and other.child("compound", "poss")
    )
    is_called = sentence.words[word.index - 1].lower in ("called", "named") and word.dep in ("oprd", "dobj")
    first = head if word.dep == "conj" and head.dep == "appos" else word
    is_counted = (
        first.dep == "appos" and first.head and first.head.tag == "NNS" and first.head.child("nummod")
    )
    if is_described or is_called or is_counted:
        word.tag, word.masked = "NNP", True


def _subject_as_a_modifier(word: Word, sentence: Sentence) -> None:
    """Olive chairs the society."""
    verb = word.head
    if verb is None or verb.tag not in ("VBZ", "VBD") or verb.child("nsubj", "nsubjpass"):
        return
    if word.index == verb.index - 1 and word.dep in ("amod", "compound"):
        word.tag, word.dep = "NNP" if word.text[0].isupper() else "NN", "nsubj"


def _role_as_a_name(word: Word, sentence: Sentence) -> None:
    """Foreman is Cruz Ibarra. The capital only opens the sentence."""
    verb = word.head
    if word.index or word.tag != "NNP" or word.masked or not verb or verb.lemma != "be":
        return
    other = verb.child("attr")
    if (
        other
        and other.text[0].isupper()
        and other.tag == "NNP"
        and not other.child("det", "poss")
        and is_english(word.lower)
    ):
        word.tag, word.entity = "NN", ""


def _plain_word_as_a_name(word: Word, sentence: Sentence) -> None:
    """I prefer Neovim for editing code. Someone who gives some names capitals would have given one here."""
    if not word.tag.startswith("NNP") or not word.text.islower() or word.masked:
        return
    narrows = word.dep == "compound" and word.head and word.head.tag in ("NN", "NNS") and word.text.isalpha()
    is_one_of_many = any(each.lower in ("a", "an", "another") for each in word.below("det"))
    if not (is_english(word.lower) or narrows or is_one_of_many):
        return
    has_capitals = any(each.text[0].isupper() and each.lower != "i" for each in sentence.words)
    if has_capitals and not any(each.text[0].isupper() and each.index for each in word.below("compound")):
        word.lemma = lemma(word.text, "NNS")
        word.tag, word.entity = "NN" if word.lemma == word.lower else "NNS", ""


def _term_as_a_place(word: Word, sentence: Sentence) -> None:
    """Ada works in the field of marine biology. The type of a masked word is only that of its stand-in."""
    if (
        word.masked
        and word.text.islower()
        and word.entity == "GPE"
        and all(map(is_english, word.text.split()))
    ):
        word.entity = ""


def _opening_word_as_a_name(word: Word, sentence: Sentence) -> None:
    """Definitely gives me hope. Breakdowns go to Hatcher. Press night is on Friday."""
    if word.index or not word.tag.startswith("NNP") or word.masked or not word.text.istitle():
        return
    following = sentence.words[1] if len(sentence.words) > 1 else word
    if word.lower in words("openers"):
        word.tag, word.dep, word.entity = "RB", "advmod" if word.head else word.dep, ""
    elif word.lower in words("vague_nouns") and word.entity != "PERSON" and not following.text[0].isupper():
        word.tag, word.entity = "NN", ""
    elif is_english(word.lower) and following.text.islower():
        plain = lemma(word.text, "NNS")
        is_plural = plain != word.lower and following.tag == "VBP"
        is_plain = word.lower.endswith("ing") and word.entity != "PERSON"
        if is_plural or is_plain or (word.dep == "compound" and word.entity in ("", "ORG", "EVENT")):
            word.tag, word.lemma, word.entity = "NNS" if is_plural else "NN", plain, ""


RULES = (
    _noun_as_something_else,
    _activity_as_a_verb,
    _name_as_something_else,
    _name_as_a_date,
    _amount_as_an_adverb,
    _second_subject,
    _whose_as_a_complement,
    _using_as_a_verb,
    _verb_as_a_noun,
    _name_as_a_plain_word,
    _subject_as_a_modifier,
    _role_as_a_name,
    _plain_word_as_a_name,
    _term_as_a_place,
    _opening_word_as_a_name,
)
