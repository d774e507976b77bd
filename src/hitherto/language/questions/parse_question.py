"""Parse a question to logical forms. An ambiguous one gives several, likeliest first."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from hitherto.language.extraction.normalise import with_apostrophes
from hitherto.language.lexicon.relations import Lexicon
from hitherto.language.lexicon.similarity import mentions
from hitherto.language.lexicon.words import words
from hitherto.language.parser.grammar.clauses import clause
from hitherto.language.parser.grammar.nouns import is_time
from hitherto.language.parser.grammar.pipeline import tree
from hitherto.language.parser.syntax import Word
from hitherto.language.questions.logical_form import Query, Wants
from hitherto.language.questions.noun_phrases import Reader
from hitherto.language.questions.repairs import mended
from hitherto.language.questions.rewrites import plainly
from hitherto.language.questions.shapes import things_meant
from hitherto.language.questions.wh_word import Asked, head_of, question_word
from hitherto.language.questions.yes_no import yes_or_no
from hitherto.language.text.names import occurrences

LONGEST_QUESTION = 300

_PROFILE = re.compile(
    r"(?:what (?:else )?(?:do|did|have|can) (?:you|we|i) (?:\w+ ){1,2}about"
    r"|(?:tell me|everything|all) (?:\w+ )?about|describe|summari[sz]e) (?P<name>.+)|who am (?P<me>i)",
    re.IGNORECASE,
)
_POLITENESS = re.compile(
    r"(?:(?:hey|hi|ok|okay|so|and|please|btw|quick question)[,:]? )*"
    r"(?:(?:can|could) you (?:please )?)?"
    r"(?:(?:tell|remind) me,? |do you (?:know|remember|recall) |i forgot )?",
    re.IGNORECASE,
)
_LISTING = re.compile(r"(?:list|name|show(?: me)?|give me) (?:all (?:of )?)?(?=\w)", re.IGNORECASE)


def queries(question: str, known: Sequence[str], lexicon: Lexicon, at: datetime) -> list[Query]:
    """`known` are the names of entities that the question holds, as it writes them."""
    text = _POLITENESS.sub("", " ".join(question.split()).rstrip("?.! "), count=1)
    if not text or len(text) > LONGEST_QUESTION or text.lower().startswith("why "):
        return []
    if profile := _PROFILE.fullmatch(text):
        text = f"Who is {profile['name'] or 'me'}"
    elif listing := _LISTING.match(text):
        text = f"What are {text[listing.end() :]}"
    text = plainly(with_apostrophes(text, {name.lower() for name in known})) + "?"
    sentence = mended(tree(text, [span for name in known for span in occurrences(name, text)], lexicon))
    verb = next((word for word in (sentence.root, *sentence.words) if word.is_verb), None)
    if verb is None:
        return []
    wh = question_word(sentence)
    reader = Reader(sentence, lexicon, at, head_of(wh) if wh else None)
    found = reader.unwrapped(clause(verb))
    if profile:
        return [Query(Wants.PROFILE, reader.thing(word)) for word in reader.noun_phrases(found)[:1]]
    needed = [word for word in sentence.words if _is_needed(word, reader)]
    said = tuple(part for word in sentence.words if _has_content(word) for part in word.lemma.split())
    read = _open(Asked(wh, found, reader)) if wh else yes_or_no(found, reader)
    return [replace(query, said=said) for query in read if all(_is_kept(word, query) for word in needed)]


def _open(asked: Asked) -> Iterator[Query]:
    found, reader = asked.clause, asked.reader
    wants = Wants.COUNT if asked.measure == "many" else Wants.THINGS
    yield from (Query(wants, thing) for thing in things_meant(asked))
    if "time" in asked.sought.kinds:  # "When did I move to Delhi?" asks for the date of a fact
        yield from (replace(query, wants=Wants.DATE) for query in yes_or_no(found, reader))
    is_bare = (
        asked.verb == "be"
        and asked.head.lower in ("who", "what")
        and not found.verb.child("prep", "acomp", "agent")
    )
    if is_bare and len(asked.others) == 1 and reader.is_name(asked.others[0]):
        yield Query(Wants.PROFILE, reader.thing(asked.others[0]))


def _has_content(word: Word) -> bool:
    return word.tag[:2] in ("NN", "VB", "JJ") and not is_time(word) and word.dep != "aux"


def _is_needed(word: Word, reader: Reader) -> bool:
    """A reading that has lost a name or a verb asks something else."""
    if reader.is_name(word):
        return bool(word.index) and word.text[0].isupper() and not (word.head and word.dep == "appos")
    is_predicate = word.dep in ("acl", "relcl") and not word.child("aux")
    return is_predicate and word.lemma not in words("light_verbs") | words("naming")


def _is_kept(word: Word, query: Query) -> bool:
    return word.lower in query.words.lower() or mentions(query.words, word.lemma)
