"""News that is plainer in its cue than in its grammar: "Venue is changed to Riverstone", "Adding PS5 too".

Which known fact such a message bears on is for the memory to work out, from the names and words in it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from hitherto.language.extraction.rules import factuality
from hitherto.language.extraction.rules.sentence_context import End, SentenceContext
from hitherto.language.lexicon.words import says, words
from hitherto.language.parser.grammar.clauses import clause
from hitherto.language.parser.grammar.nouns import is_amount, is_calendar
from hitherto.language.parser.syntax import Word
from hitherto.language.text import names
from hitherto.model.claims import Mention, Said, Span, Update


def updates(scenes: Sequence[tuple[SentenceContext, Span]]) -> list[Said]:
    if not scenes or not scenes[0][0].terse:
        return []
    text = " ".join(scene.sentence.text for scene, _ in scenes)
    corrects = any(scene.corrects for scene, _ in scenes)
    replaces = corrects or says(text, "replacing") or says(text, "changing")
    adds = says(text, "adding")
    if not (replaces or adds):
        return []
    spans: dict[End, Span] = {}
    for scene, span in scenes:
        for end in _ends(scene):
            spans.setdefault(end, span)
        for entity in scene.known.values():  # "the car", in "the car insurance"
            is_there = any(isinstance(end, Mention) and end.name == entity.name for end in spans)
            if entity.common and not is_there and names.occurrences(entity.name, scene.sentence.text):
                spans[Mention(entity.name, common=True, id=entity.id)] = span
    told = [
        word.lemma for scene, _ in scenes for word in scene.sentence.words if word.is_noun or word.is_verb
    ]
    update = Update(
        scenes[0][0].speaker,
        spans,
        frozenset(each for word in told for each in word.split()) - words("light_verbs"),
        adds=adds and not (corrects or says(text, "instead") or says(text, "moving")),
        corrects=corrects,
        moves=says(text, "moving"),
    )
    return [Said(update, None)]


def _ends(scene: SentenceContext) -> Iterator[End]:
    """All that the sentence names outside what it only wishes or supposes."""
    for word in scene.sentence.words:
        if (word.is_noun or word.tag == "CD") and word.dep != "compound" and _is_told(word):
            is_value = is_calendar(word) or is_amount(word)
            if not (is_value and word.head and word.head.lower in ("from", "since", "of")):
                yield from (end for end in scene.meaning(word) if is_value or isinstance(end, Mention))
        elif word.dep == "compound" and scene.is_name(word):
            yield from scene.meaning(word)


def _is_told(word: Word) -> bool:
    verbs = [
        each for each in word.ancestors() if each.is_verb and each.dep not in ("xcomp", "pcomp", "ccomp")
    ]
    if not verbs:
        return True
    is_wish = verbs[0].lemma in words("wishing")
    return (
        not is_wish
        and (verbs[0].lemma == "add" or not factuality.is_request(clause(verbs[0])))
        and (factuality.is_asserted(verbs[0]) or verbs[0].tag == "VBG")
    )
