"""What the wording of a caller's own relation says: that it has ended, or that it has one value."""

import re
from dataclasses import replace
from functools import lru_cache

from hitherto.language.lexicon.phrases import PREPOSITIONS, Phrase, spaced, upper_name
from hitherto.language.lexicon.relations import Effect, Lexicon, Sense
from hitherto.language.lexicon.words import words
from hitherto.language.text.lemmas import lemma
from hitherto.model.graph import Sole

_NO_LONGER = re.compile(r"(?P<be>(?:is|are|am) )?no longer (?P<rest>.+)")
_STOPPED = re.compile(
    r"(?:has |have )?(?:stop(?:ped|s)?|quits?|ceased) (?P<verb>\w+ing)(?P<rest>.*)"
    r"|(?:does not|do not|doesn t|don t) (?P<plain>\w+)(?P<middle>.*) any ?(?:more|longer)"
)


def sense_of(relation: str, lexicon: Lexicon) -> Sense:
    """As `Lexicon.given`, but "no longer uses" ends USES, and "status" has one value."""
    ended = None if upper_name(relation) in lexicon.relations else _ended(relation)
    sense = lexicon.given(ended or relation)
    if sense.relation.name not in lexicon.relations and _has_one_value(sense.relation.name):
        sense = replace(sense, relation=replace(sense.relation, one=Sole.OBJECT))
    return replace(sense, effect=Effect.ENDS) if ended else sense


@lru_cache(maxsize=4096)
def _ended(relation: str) -> str | None:
    """The relation whose end this one tells of."""
    said = spaced(relation)
    if match := _NO_LONGER.fullmatch(said):
        return f"{match['be'] or ''}{match['rest']}"
    if match := _STOPPED.fullmatch(said):
        verb = match["plain"] or lemma(match["verb"], "VBG")
        return Phrase(f"{verb}{match['rest'] or match['middle'] or ''}").relation_name()
    return None


@lru_cache(maxsize=4096)
def _has_one_value(name: str) -> bool:
    """True of STATUS and HAS_UNIT_PRICE, but not of SUPPORTS_VERSION or PREVIOUS_PRICE."""
    said = spaced(name).removeprefix("has ").removeprefix("is ").split()
    return any(
        " ".join(said[cut:]) in words("one_valued") and not any(map(_allows_several, said[:cut]))
        for cut in range(len(said))
    )


def _allows_several(word: str) -> bool:
    is_verb = word.endswith(("s", "ed")) and lemma(word, "VBZ" if word.endswith("s") else "VBD") != word
    return is_verb or word in PREPOSITIONS or word in words("one_of_several")
