"""Extract a message's claims with the built-in rules."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import filterfalse

from hitherto.language.extraction import normalise
from hitherto.language.extraction.given import speaking
from hitherto.language.extraction.prefilter import is_small_talk, only_asks
from hitherto.language.extraction.rules import factuality
from hitherto.language.extraction.rules.claims import assertions
from hitherto.language.extraction.rules.coreference import Antecedent, Discourse
from hitherto.language.extraction.rules.sentence_context import MessageContext, SentenceContext
from hitherto.language.extraction.rules.updates import updates
from hitherto.language.lexicon.relations import Lexicon
from hitherto.language.lexicon.words import says, words
from hitherto.language.parser.grammar.pipeline import tree
from hitherto.language.parser.grammar.templates import restated
from hitherto.language.parser.syntax import Sentence
from hitherto.language.text import names
from hitherto.language.text.lemmas import is_english
from hitherto.language.text.markup import PASTED_CONTEXT, as_stated, command_words
from hitherto.language.text.segments import sentences
from hitherto.model.claims import Assertion, Claim, Mention, Naming, Parting, Said, Span, Succession, Update
from hitherto.model.graph import SELF, Entity, Literal, Node

ORIGIN = "builtin/1"
IN_CHAT = f"{ORIGIN}/chat"
"""The origin of what is picked out of chat or long prose. It is a sample of what was said, not the whole."""
LONGEST_READ = 50_000
"""Characters of one message that are read for facts. The rest is still stored and found."""

_LONGEST_SENTENCE = 500
_LONGEST_NOTE = 240
# The memory's own context, echoed back, must teach it nothing; nor does code.
_UNREAD = re.compile(rf"{PASTED_CONTEXT}|```.*?(?:```|\Z)", re.DOTALL)
_POINTER = re.compile(r"\b(?:its?|there)\b", re.IGNORECASE)
_ADDRESSEE = re.compile(r"\b(?P<before>[a-z]+), (?P<name>[A-Z][a-z]+)[.!]*$")
_BULLET = re.compile(r"(?:[-*•>]|\d+[.)])\s+")


@dataclass(frozen=True, slots=True)
class Read:
    assertions: list[Said]
    remarks: list[str]
    origin: str


def extract(
    message: Node,
    known: Sequence[tuple[Span, Entity]],
    recent: Sequence[Entity],
    lexicon: Lexicon,
    skip: Collection[Span | None] = (),
    checkpoint: Callable[[], None] = lambda: None,
) -> Read:
    """`known` are the entities that the text names, and `recent` those of the turn before.

    `checkpoint` is called before each sentence, and may raise to stop the reading.
    """
    text, remarks = to_be_read(message)
    written = {text[start:end]: entity for (start, end), entity in known}
    setting = MessageContext(
        lexicon,
        speaking(message.speaker),
        message.local_at,
        {names.key(name): entity for name, entity in written.items()},
        Discourse([[_antecedent(entity, rank, lexicon) for rank, entity in enumerate(recent)]]),
        _is_terse(text, in_company=message.speaker is not None),
    )
    found: list[Said] = []
    scenes: list[tuple[SentenceContext, Span]] = []
    corrects = False
    last_pointer = max((match.end() for match in _POINTER.finditer(text)), default=0)
    for span in sentences(text):
        checkpoint()
        sentence = text[slice(*span)]
        # "I got that wrong." may be a sentence of its own, and the correction the next.
        corrects = factuality.takes_back(sentence) or (corrects and not _tells_of_a_name(found))
        if span in skip or not _is_readable(sentence) or factuality.is_supposed(sentence):
            continue
        sentence, pairs = normalise.aliases(sentence)
        found += [Said(Naming(Mention(other), name, alias=True), span) for name, other in pairs]
        points_back = span[0] < last_pointer
        for part in filter(
            factuality.is_statement, _parts(sentence, written, setting, points_back=points_back)
        ):
            scenes.append((scene := SentenceContext(part, setting, corrects), span))
            found += [Said(each, span) for each in assertions(scene)]
    found += updates(scenes)
    kept = [each for said in found if (each := _with_real_names(said, text))]
    return Read(kept, remarks, ORIGIN if setting.terse else IN_CHAT)


def to_be_read(message: Node) -> tuple[str, list[str]]:
    """Its text with blanks for what must teach nothing, and a remark if it was cut short."""
    text = _UNREAD.sub(lambda match: " " * len(match[0]), (message.text or "")[:LONGEST_READ])
    remarks = [f"Only the first {LONGEST_READ:,} characters were read for facts."]
    return as_stated(text), remarks if len(message.text or "") > LONGEST_READ else []


def _with_real_names(said: Said, text: str) -> Said | None:
    """The parser may take a lone backtick for a name, or one word of a command."""
    unreal = {"", *command_words(text[slice(*said.span)] if said.span else "")}
    if isinstance(update := said.assertion, Update):
        values = {each: span for each, span in update.values.items() if _name(each) not in unreal}
        return replace(said, assertion=replace(update, values=values))
    return said if unreal.isdisjoint(_names_in(said.assertion)) else None


def _names_in(assertion: Assertion) -> list[str | None]:
    match assertion:
        case Claim(subject=subject, object=other) | Parting(subject, other):
            return [_name(subject), _name(other)]
        case Succession(new, old, pivot):
            return [_name(new), _name(old), _name(pivot)]
        case Naming(entity, name):
            return [entity.name, name]
    return []


def _name(end: Mention | Literal | None) -> str | None:
    return end.name.strip() if isinstance(end, Mention) else None


def _tells_of_a_name(found: Sequence[Said]) -> bool:
    last = found[-1].assertion if found else None
    return isinstance(last, Claim) and not (isinstance(last.object, Mention) and last.object.common)


def _parts(
    sentence: str, known: Mapping[str, Entity], setting: MessageContext, *, points_back: bool
) -> Iterator[Sentence]:
    """The stretches of a sentence that stand alone and may state something, parsed.

    If it or a later sentence `points_back` with "it", even small talk may settle which thing is meant.
    """
    lexicon, discourse = setting.lexicon, setting.discourse
    masks = [name for name, entity in known.items() if _needs_a_mask(name, entity)]
    owners = {name.lower() for name, entity in known.items() if not entity.common}

    @cache
    def parsed(text: str) -> Sentence:
        text, whole = restated(text, lexicon)
        masked = [span for name in masks if name in text for span in names.occurrences(name, text)]
        return tree(text, whole + masked, lexicon)

    bullet = _BULLET.match(sentence)
    text = normalise.tidied(normalise.with_apostrophes(sentence[bullet.end() if bullet else 0 :], owners))
    text = _unaddressed(text, known, lexicon) if setting.speaker.id != SELF else text
    for stretch in filterfalse(only_asks, normalise.stretches(text)):
        may_matter = setting.terse or (points_back and discourse.has_a_named_thing())
        if not may_matter and is_small_talk(stretch, masks, lexicon):
            discourse.sentences.append([])  # it still stands between a pronoun and what came before
            continue
        for each in [
            one for part in normalise.unlabelled(stretch, parsed) for one in normalise.ungapped(part, parsed)
        ]:
            yield from normalise.spliced(each, parsed)
            parsed.cache_clear()  # the rules change a tree as they read it


def _unaddressed(text: str, known: Mapping[str, Entity], lexicon: Lexicon) -> str:
    """Without the "Jon" of "I love my shop, Jon!", which "I met her brother, Jon" needs."""
    ending = _ADDRESSEE.search(text)
    is_someone = ending and (entity := known.get(ending["name"])) and entity.type == "Person"
    if not (ending and is_someone) or lexicon.kinds(ending["before"].lower()) & {"person", "pet"}:
        return text
    return text[: ending.end("before")] + text[ending.end("name") :]


def _is_terse(text: str, *, in_company: bool) -> bool:
    """Whether it reads like a note made on purpose. In chat, much more is said than is worth keeping."""
    if in_company:
        is_plain = len(sentences(text)) <= 2 and not ({"!", "?"} & set(text) or says(text, "chatty"))
        return len(text) <= _LONGEST_NOTE and is_plain
    return len(text) <= _LONGEST_NOTE * 2 and len(re.findall("[!?]+", text)) <= 1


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
    is_first_name = entity.type == "Person" and " " in entity.name
    return not entity.common and (
        " " in written or (written.islower() and (is_first_name or not is_english(written)))
    )


def _antecedent(entity: Entity, rank: int, lexicon: Lexicon) -> Antecedent:
    mention = Mention(
        entity.name, entity.type, lexicon.kinds_of_type(entity.type), entity.common, id=entity.id
    )
    return Antecedent((mention,), min(rank, 2))
