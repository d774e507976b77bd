"""Merge each name, date and amount of several words into one token, so that the rules see it whole."""

from collections.abc import Iterator

from hitherto.language.lexicon.relations import Lexicon
from hitherto.language.parser.syntax import Sentence, Word
from hitherto.language.text.lemmas import is_english

NAME_TYPES = {
    "PERSON": "Person",
    "ORG": "Organization",
    "GPE": "Location",
    "LOC": "Location",
    "FAC": "Location",
    "EVENT": "Event",
    "PRODUCT": "Object",
    "WORK_OF_ART": "Object",
    "LANGUAGE": "Object",
    "LAW": "Object",
}
TIMES = ("DATE", "TIME")
AMOUNTS = ("MONEY", "PERCENT", "QUANTITY")

_HONORIFICS = frozenset({"dr", "doctor", "professor"})
_INSIDE_A_NAME = frozenset({"compound", "nmod", "nummod", "amod"})


def fused(sentence: Sentence, lexicon: Lexicon) -> Sentence:
    for run in list(_entities(sentence.words)):
        sentence = _fuse(sentence, _without_title(run, lexicon))
    for run in list(_proper_runs(sentence.words)):
        sentence = _fuse(sentence, _without_title(run, lexicon))
    for run in list(_long_names(sentence.words, lexicon)):
        sentence = _fuse(sentence, run)
    return sentence


def _long_names(words: list[Word], lexicon: Lexicon) -> Iterator[list[Word]]:
    """Names with a small word inside: "St Bride's Hall", "Driver of the Quarter"."""
    for word in words:
        if not (_is_proper(word) and word.text[0].isupper() and word.head):
            continue
        last = word.lower.split()[-1]
        owner, of = word.child("poss"), word.child("prep")
        if (
            word.dep == "pobj"
            and (case := word.child("case"))
            and word.lower.startswith(("st ", "st. ", "saint "))
        ):
            yield [word, case]  # "He's at St Bede's"
        elif owner and owner.tag == "NNP" and owner.index == word.index - 2:
            if lexicon.kinds(last) & {"organization", "location"} and "team" not in lexicon.kinds(last):
                yield words[owner.index : word.index + 1]
        elif of and of.lower == "of" and of.index == word.index + 1 and (end := of.child("pobj")):
            is_title = "person" in lexicon.kinds(last) and not end.child("det")
            if end.text[0].isupper() and end.index <= of.index + 2 and is_english(last) and not is_title:
                yield words[word.index : end.index + 1] if word.entity != "PERSON" else []


def _entities(words: list[Word]) -> Iterator[list[Word]]:
    runs: list[list[Word]] = []
    for word in words:
        if word.entity in (*NAME_TYPES, *TIMES, *AMOUNTS):
            joins = runs and not word.opens_entity and runs[-1][-1].index == word.index - 1
            if joins:
                runs[-1].append(word)
            else:
                runs.append([word])
    for run in runs:
        if run[0].entity in NAME_TYPES:
            while run and run[0].tag in ("DT", "PRP$", "IN"):
                run[0].entity, run = "", run[1:]
            while run and run[-1].tag in ("POS", ".", ",", "IN", "CC"):
                run[-1].entity, run = "", run[:-1]
            # A finite verb or a plain "and" means that the tagger has run two things together.
            if any(word.tag in ("VBZ", "VBD", "VBP", ",") and not word.text.istitle() for word in run):
                continue
            if any(word.lower == "and" for word in run) and run[0].entity != "WORK_OF_ART":
                continue
        while run and run[0].entity in TIMES and run[0].lower == "now" and len(run) > 1:
            run[0].entity, run = "", run[1:]
        while run and run[0].entity in TIMES and run[-1].tag == "IN":
            run[-1].entity, run = "", run[:-1]
        yield run


def _proper_runs(words: list[Word]) -> Iterator[list[Word]]:
    """Proper nouns side by side that hang together, with a number that follows: "Corvid X14", "Room 4"."""
    run: list[Word] = []
    for word in words:
        joins = bool(run) and (
            (_is_proper(word) and run[-1].dep in _INSIDE_A_NAME and word in run[-1].ancestors())
            or (_is_proper(word) and run[-1].dep in _INSIDE_A_NAME and word.head is run[-1].head)
            or (
                word.text[0].isdigit()
                and word.head in run
                and word.dep in ("nummod", "appos")
                and word.entity not in (*TIMES, "MONEY")
            )
            or (word.text == "&" or (run[-1].text == "&" and _is_proper(word)))
        )
        if not joins:
            yield run
            run = []
        if joins or _is_proper(word):
            run.append(word)
    yield run


def _is_proper(word: Word) -> bool:
    capital = (
        word.text[0].isupper() and word.index > 0 and (word.tag[:2] in ("NN", "JJ") or word.dep == "compound")
    )
    numbered = word.text.istitle() and any(
        each.index == word.index + 1 and each.text.isdigit() for each in word.children
    )
    head = word.head
    # "Kitchen Skills is…", where the first capital may only open the sentence.
    capital |= bool(
        head
        and word.index == 0
        and head.index == 1
        and word.dep == "compound"
        and word.text.istitle()
        and head.text.istitle()
        and head.entity != "PERSON"
    )
    return (word.tag.startswith("NNP") or capital or (numbered and word.is_noun)) and word.entity not in TIMES


def _without_title(run: list[Word], lexicon: Lexicon) -> list[Word]:
    """Leave out the "CFO" of "CFO Devon Park", which says what he is rather than what he is called."""
    for place, word in enumerate(run[:-1]):
        rest = run[place + 1 :]
        is_title = "person" in lexicon.kinds(word.lower) and word.lower not in _HONORIFICS
        certain = (
            word.text.isupper()
            or word.text.islower()
            or bool("kin" in lexicon.kinds(word.lower) and run[-1].child("poss"))
        )
        if is_title and certain and not any(lexicon.kinds(each.lower) - {"person", "job"} for each in rest):
            for each in run:
                each.entity = "PERSON" if each in rest else ""
            word.tag = "NN"
            return rest
    return run


def _fuse(sentence: Sentence, run: list[Word]) -> Sentence:
    if len(run) < 2:
        return sentence
    top = min(reversed(run), key=lambda word: sum(1 for _ in word.ancestors()))
    for word in run:
        if word is not top and word.head and word.head not in run:
            word.head.children.remove(word)
    top.children = sorted(
        (child for word in run for child in word.children if child not in run), key=lambda child: child.index
    )
    for child in top.children:
        child.head = top
    top.entity = run[-1].entity or run[0].entity
    if top.entity not in (*TIMES, *AMOUNTS):
        top.tag = "NNP"
    top.text, top.start, top.end = sentence.between(run[0], run[-1]), run[0].start, run[-1].end
    top.lemma, top.masked = top.lower, False
    words = [word for word in sentence.words if word is top or word not in run]
    for index, word in enumerate(words):
        word.index = index
    return Sentence(sentence.text, words)
