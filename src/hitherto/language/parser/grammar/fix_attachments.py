"""Correct wrong attachments in a parse, and give equivalent constructions one shape."""

from hitherto.language.lexicon.words import words
from hitherto.language.parser.grammar.fix_tags import ARGUMENTS
from hitherto.language.parser.syntax import Sentence, Word
from hitherto.language.text.lemmas import lemma


def hang(word: Word, head: Word, dep: str) -> None:
    """Move a word, with all below it, unless that would make a circle."""
    if word.head is None or word is head or word in head.ancestors():
        return
    if word in word.head.children:
        word.head.children.remove(word)
    word.head, word.dep = head, dep
    head.children = sorted([*head.children, word], key=lambda child: child.index)


def promote(auxiliary: Word, dep: str) -> None:
    """Make an auxiliary the verb, and its verb a noun below it. The noun keeps what stands between them."""
    noun = auxiliary.head
    if noun is None or noun.head:
        return
    noun.children.remove(auxiliary)
    auxiliary.head, auxiliary.dep, noun.head = None, "ROOT", auxiliary
    for child in [each for each in noun.children if each.index < auxiliary.index or each.dep == "punct"]:
        hang(child, auxiliary, child.dep)
    noun.tag = "NNS" if noun.tag == "VBZ" else "NN"
    noun.lemma = lemma(noun.text, noun.tag)
    hang(noun, auxiliary, dep)


def _object_of_do(word: Word, sentence: Sentence) -> None:
    """Alan does my gas checks."""
    verb = word.head
    if word.lemma == "do" and word.dep == "aux" and verb and verb.child("compound", "poss", "det"):
        subject = verb.child("nsubj")
        if subject and subject.index < word.index:
            promote(word, "dobj")


def _clause_of_a_description(word: Word, sentence: Sentence) -> None:
    """I'm a translator working from Ghent: it is I who work there."""
    noun = word.head
    if word.dep in ("acl", "relcl") and noun and noun.dep == "attr" and noun.head and _is_unnamed(noun):
        subject = noun.head.child("nsubj")
        if subject and subject.lower in ("i", "we", "he", "she", "they") and not noun.head.child("neg"):
            hang(word, subject, word.dep)


def _gerund_in_a_list(word: Word, sentence: Sentence) -> None:
    """I'm trained in welding and plastering."""
    verb = word.head
    if word.tag == "VBG" and word.dep == "conj" and not word.children and verb and verb.tag != "VBG":
        before = sentence.words[max(word.index - 2, 0)]
        if before.is_noun and before.dep in ("pobj", "dobj", "conj"):
            word.tag = "NN"
            hang(word, before, "conj")


def _noun_after_and(word: Word, sentence: Sentence) -> None:
    """I rent Long Meadow and Cae Mawr from Olwen. The second is a list's, wherever it was hung."""
    if (
        not word.is_noun
        or word.dep not in ("dobj", "npadvmod", "dep", "conj")
        or not word.head
        or word.entity == "DATE"
    ):
        return
    start = min(each.index for each in (word, *word.below("det", "poss", "amod", "compound")))
    if (
        start > 1
        and sentence.words[start - 1].lower == "and"
        and word.head.is_verb
        and word.head.index < start
    ):
        before = sentence.words[start - 2]
        if (
            (before.is_noun or before.tag == "VBG")
            and before.dep in ("dobj", "pobj", "attr", "conj")
            and not word.child("nsubj")
        ):
            hang(word, before, "conj")


def _halves_side_by_side(word: Word, sentence: Sentence) -> None:
    """The budget hearing is on Friday. Truck 14 is Lamont's. One phrase has been cut into two."""
    before = sentence.words[word.index - 1]
    if before.dep == "conj" and before.tag == word.tag == "NN" and word.dep == "dobj" and before.head:
        hang(word, before.head, "conj")  # "hypnobirthing and baby massage"
        hang(before, word, "compound")
    if not word.index or word.head is not before.head or before.dep not in ARGUMENTS[:5]:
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


def _adjective_beside_its_noun(word: Word, sentence: Sentence) -> None:
    """Ida is charge nurse."""
    before = sentence.words[word.index - 1]
    if word.dep == "attr" and word.tag == "NN" and before.dep == "acomp" and before.head is word.head:
        hang(before, word, "amod")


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


def _description_after_a_comma(word: Word, sentence: Sentence) -> None:
    """We released Low Tide today, a pilsner."""
    if not (word.head and word.dep in ("dep", "npadvmod") and word.entity != "DATE" and _is_unnamed(word)):
        return
    name, start = word.head.child("dobj"), word.subtree()[0].index
    if name and name.tag == "NNP" and name.index < start and sentence.words[start - 1].text == ",":
        hang(word, name, "appos")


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


def _is_unnamed(noun: Word) -> bool:
    det = noun.child("det")
    return noun.tag in ("NN", "NNS") and bool(
        noun.child("nummod") or (det and det.lower in ("a", "an", "another"))
    )


RULES = (
    _object_of_do,
    _clause_of_a_description,
    _gerund_in_a_list,
    _noun_after_and,
    _halves_side_by_side,
    _adjective_beside_its_noun,
    _particle_with_an_object,
    _idiom,
    _name_after_a_comma,
    _description_after_a_comma,
    _clause_after_a_comma,
    _preposition_of_a_passive,
    _so_does,
    _as_well_as,
    _clause_of_an_apposition,
)
