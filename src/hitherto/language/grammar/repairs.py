"""Mend the mistakes that the parser often makes, and put sentences that say the same into one shape."""

from collections.abc import Callable

from hitherto.language.lemmas import is_base_verb, is_english, lemma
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


def _noun_as_something_else(word: Word, sentence: Sentence) -> None:
    """He's an optician. Biscuit won't eat kibble. We buy from Dyfed Feeds."""
    if word.tag[:2] not in ("JJ", "VB") or word.tag == "VBG" or word.dep not in (*_ARGUMENTS, "acomp"):
        return
    is_object = word.dep in ("dobj", "pobj") and word.lower not in words("passing_adjectives")
    if word.child("det", "poss") or (is_object and (word.dep == "dobj" or word.is_verb)):
        word.tag = "NNP" if word.text[0].isupper() and word.index else "NNS" if word.tag == "VBZ" else "NN"
        word.dep, word.lemma = "attr" if word.dep == "acomp" else word.dep, lemma(word.text, word.tag)


def _name_as_something_else(word: Word, sentence: Sentence) -> None:
    """Bookings go through Seatly."""
    if (
        word.index
        and word.text.istitle()
        and word.dep in ("pobj", "dobj")
        and word.tag in ("RB", "JJ", "VB", "UH")
    ):
        word.tag = "NNP"


def _amount_as_an_adverb(word: Word, sentence: Sentence) -> None:
    """Rent is €4,200 a month."""
    verb = word.head
    if word.entity == "MONEY" and verb and verb.lemma == "be" and word.dep in ("advmod", "npadvmod", "acomp"):
        word.dep = "attr"


def _gerund_in_a_list(word: Word, sentence: Sentence) -> None:
    """I'm trained in welding and plastering."""
    verb = word.head
    if word.tag == "VBG" and word.dep == "conj" and not word.children and verb and verb.tag != "VBG":
        before = sentence.words[max(word.index - 2, 0)]
        if before.is_noun and before.dep in ("pobj", "dobj", "conj"):
            word.tag = "NN"
            hang(word, before, "conj")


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
    """Manifest is our invoicing service. It's on a VM called barnacle. We have two clusters, kraken and orca."""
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
    if not word.tag.startswith("NNP") or not word.text.islower() or word.masked or not is_english(word.lower):
        return
    has_capitals = any(each.text[0].isupper() and each.lower != "i" for each in sentence.words)
    if has_capitals and not any(each.text[0].isupper() for each in word.below("compound")):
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
    elif is_english(word.lower) and following.text.islower():
        plain = lemma(word.text, "NNS")
        is_plural = plain != word.lower and following.tag == "VBP"
        is_plain = word.lower.endswith("ing") and word.entity != "PERSON"
        if is_plural or is_plain or (word.dep == "compound" and word.entity in ("", "ORG", "EVENT")):
            word.tag, word.lemma, word.entity = "NNS" if is_plural else "NN", plain, ""


def _halves_side_by_side(word: Word, sentence: Sentence) -> None:
    """The budget hearing is on Friday. Truck 14 is Lamont's. One phrase has been cut into two."""
    before = sentence.words[word.index - 1]
    if before.dep == "conj" and before.tag == word.tag == "NN" and word.dep == "dobj" and before.head:
        hang(word, before.head, "conj")  # "hypnobirthing and baby massage"
        hang(before, word, "compound")
    if not word.index or word.head is not before.head or before.dep not in _ARGUMENTS[:5]:
        return
    if before.tag == "CD" and word.tag in ("NNS", "NNPS") and word.entity != "DATE":
        word.dep, before.entity = before.dep, ""
        hang(before, word, "nummod")
    elif word.dep == before.dep and before.is_noun and word.tag == "CD" and word.entity in ("", "CARDINAL"):
        hang(word, before, "nummod")
    elif word.dep == before.dep and before.is_noun and word.is_noun and word.entity not in ("DATE", "MONEY"):
        for child in before.below("det", "poss", "amod"):
            hang(child, word, child.dep)
        hang(before, word, "compound")


def _particle_with_an_object(word: Word, sentence: Sentence) -> None:
    """Nico put in the grab bars. I bought him off Idris."""
    noun, verb = word.child("pobj"), word.head
    if (
        word.dep in ("prt", "prep")
        and word.lower == "off"
        and noun
        and verb
        and verb.lemma in words("obtaining")
    ):
        word.dep, word.text = "prep", "from"
    elif word.dep == "prt" and noun and verb:
        if verb.child("dobj"):
            word.dep = "prep"
        else:
            hang(noun, verb, "dobj")


def _idiom(word: Word, sentence: Sentence) -> None:
    """Tabitha takes care of the permits: "care" is part of the verb."""
    verb, after = word.head, sentence.words[word.index + 1 : word.index + 2]
    if (
        verb
        and after
        and word.dep == "dobj"
        and f"{verb.lemma} {word.lower} {after[0].lower}" in words("idioms")
    ):
        hang(after[0], verb, "prep")
        word.dep, word.tag = "prt", "RP"


def _name_after_a_comma(word: Word, sentence: Sentence) -> None:
    """Picked up a new pup today, Juno."""
    if (
        word.tag != "NNP"
        or word.entity == "DATE"
        or not word.head
        or word.dep in ("compound", "nmod", "poss")
    ):
        return
    start = min(each.index for each in word.subtree())
    is_loose = word.dep in ("npadvmod", "dep", "appos", "conj", "nsubj") and (
        not word.head.is_noun or word.head.dep == "npadvmod"
    )
    if is_loose and start > max(word.head.index, 1) and sentence.words[start - 1].text == ",":
        vague = [
            each
            for each in sentence.words[:start]
            if each.dep in ("dobj", "nsubj", "pobj") and _is_unnamed(each)
        ]
        if vague:
            hang(word, vague[-1], "appos")


def _is_unnamed(noun: Word) -> bool:
    det = noun.child("det")
    return noun.tag in ("NN", "NNS") and bool(
        noun.child("nummod") or (det and det.lower in ("a", "an", "another"))
    )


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
    _noun_as_something_else,
    _name_as_something_else,
    _amount_as_an_adverb,
    _gerund_in_a_list,
    _second_subject,
    _verb_as_a_noun,
    _name_as_a_plain_word,
    _subject_as_a_modifier,
    _role_as_a_name,
    _plain_word_as_a_name,
    _term_as_a_place,
    _opening_word_as_a_name,
    _halves_side_by_side,
    _particle_with_an_object,
    _idiom,
    _name_after_a_comma,
    _clause_after_a_comma,
    _preposition_of_a_passive,
    _so_does,
    _as_well_as,
    _clause_of_an_apposition,
)
