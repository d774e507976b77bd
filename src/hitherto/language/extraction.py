"""Read a message for what it asserts."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from hitherto.language import names
from hitherto.language.given import speaking
from hitherto.language.grammar.fusing import fused
from hitherto.language.grammar.records import restated
from hitherto.language.lemmas import is_english
from hitherto.language.lexicon import Lexicon
from hitherto.language.parser import parse
from hitherto.language.segments import sentences
from hitherto.language.statements import mood
from hitherto.language.statements.pronouns import Antecedent, Discourse
from hitherto.language.statements.reading import assertions
from hitherto.language.statements.scene import Scene
from hitherto.language.syntax import Sentence
from hitherto.language.words import says, words
from hitherto.model.claims import Mention, Said, Span
from hitherto.model.graph import Entity, Node

ORIGIN = "builtin/1"
LONGEST_READ = 50_000
"""Characters of one message that are read for facts. The rest is still stored and found."""

_LONGEST_SENTENCE = 500
_LONGEST_NOTE = 240
# The memory's own context, echoed back, must teach it nothing; nor does code.
_UNREAD = re.compile(r"<memory\b.*?(?:</memory>|\Z)|```.*?(?:```|\Z)", re.DOTALL)
_BREAK = re.compile(r"\s*;\s+|\s+[-–—]+\s+|\s*—\s*|\.\.\.+\s*")
_BULLET = re.compile(r"(?:[-*•>]|\d+[.)])\s+")
_LABEL = re.compile(r"(?P<label>[^:=]{1,60}?)(?::| =) (?P<rest>.+)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Read:
    assertions: list[Said]
    remarks: list[str]


def extract(
    message: Node,
    known: Sequence[tuple[Span, Entity]],
    recent: Sequence[Entity],
    lexicon: Lexicon,
    skip: Collection[Span | None] = (),
) -> Read:
    """`known` are the entities that the text names, and `recent` those of the turn before."""
    text = _UNREAD.sub(lambda match: " " * len(match[0]), (message.text or "")[:LONGEST_READ])
    by_key = {names.key(text[start:end]): entity for (start, end), entity in known}
    masks = [text[start:end] for (start, end), entity in known if _needs_a_mask(text[start:end], entity)]
    discourse = Discourse([[_antecedent(entity, rank, lexicon) for rank, entity in enumerate(recent)]])
    terse = _is_terse(text, in_company=message.speaker is not None)
    found: list[Said] = []
    corrects = False
    for start, end in sentences(text):
        sentence = text[start:end]
        corrects = says(sentence, "correcting") or (corrects and not (found and found[-1].span))
        if (start, end) in skip or not _is_readable(sentence):
            continue
        for part in _parts(sentence, masks, lexicon):
            scene = Scene(
                part, lexicon, speaking(message.speaker), message.at, by_key, discourse, corrects, terse
            )
            if mood.is_statement(part):
                found += [Said(each, (start, end)) for each in assertions(scene)]
    remarks = [f"Only the first {LONGEST_READ:,} characters were read for facts."]
    return Read(found, remarks if len(message.text or "") > LONGEST_READ else [])


def _parts(sentence: str, masks: Sequence[str], lexicon: Lexicon) -> Iterator[Sentence]:
    """The stretches of a sentence that stand alone, parsed: semicolons and dashes mislead the parser."""

    def parsed(text: str) -> Sentence:
        text, whole = restated(text, lexicon)
        known = [span for name in masks if name in text for span in names.occurrences(name, text)]
        return fused(parse(text, whole + known + names.titles(text)), lexicon)

    bullet = _BULLET.match(sentence)
    for part in filter(None, map(str.strip, _BREAK.split(sentence[bullet.end() if bullet else 0 :]))):
        labelled = _LABEL.fullmatch(part)
        if labelled is None or len(labelled["label"].split()) > 6:
            yield parsed(part)
            continue
        label, rest = parsed(labelled["label"]), parsed(labelled["rest"])
        if rest.root.is_verb:
            yield from (label, rest)
        elif label.root.is_verb:
            yield parsed(part)
        else:  # "Investors: Tallgrass and Mika" is short for "Investors are Tallgrass and Mika"
            noun = label.between(label.words[0], label.root)
            yield parsed(f"{noun} {'are' if label.root.tag == 'NNS' else 'is'} {labelled['rest']}")


def _is_terse(text: str, *, in_company: bool) -> bool:
    """Whether it reads like a note made on purpose. In chat, much more is said than is worth keeping."""
    if in_company:
        return len(text) <= _LONGEST_NOTE and not ({"!", "?"} & set(text) or says(text, "chatty"))
    return len(text) <= _LONGEST_NOTE * 2 and text.count("!") + text.count("?") <= 1


def _is_readable(sentence: str) -> bool:
    spoken = [word for word in re.findall(r"[^\W\d_]+", sentence) if not word[0].isupper()]
    foreign = sum(word in words("foreign") for word in (sentence[:1].lower() + sentence[1:]).split())
    english = sum(map(is_english, spoken))
    return (
        len(sentence) <= _LONGEST_SENTENCE
        and " " in sentence
        and not (foreign and english * 3 < len(spoken) * 2)
    )


def _needs_a_mask(written: str, entity: Entity) -> bool:
    """The parser does well on one capitalised word, and "go" in lower case is seldom the language."""
    return not entity.common and (" " in written or (written.islower() and not is_english(written)))


def _antecedent(entity: Entity, rank: int, lexicon: Lexicon) -> Antecedent:
    mention = Mention(
        entity.name, entity.type, lexicon.kinds_of_type(entity.type), entity.common, id=entity.id
    )
    return Antecedent((mention,), min(rank, 2))
