"""Turn a question of a life into an example: its evidence among decoys, sometimes with a part taken away."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

from decoys import noon
from lives import CHOICES, ONE, QUESTION, SPEAKER, TIMED, Life, Note, Question, Quote

from hitherto.language.reader.inputs import OF_SPEAKER, Excerpt
from hitherto.language.reader.labels import Intent, Role
from hitherto.language.text.dates import find
from hitherto.language.text.passages import token_count
from hitherto.language.text.terms import content_terms

_INTENTS = dict.fromkeys(ONE, Intent.VALUE) | {each.name.lower(): each for each in Intent}
_INTENTS |= {"-": Intent.UNKNOWN, "diff": Intent.DIFFERENCE, "other": Intent.UNSUPPORTED}
_SAME_DAY = re.compile(r"today|tonight|tonite|just( now)?|this (morning|afternoon|evening|am|arvo)", re.I)
_FIRST_PERSON = re.compile(r"\b(?:i|im|ive|my)\b", re.I)
_NAME = re.compile(r"(?<=[a-z] )[A-Z][a-z]{2,}(?: [A-Z][a-z]+)*")
_NAMES = re.findall(
    r"\b[A-Z][a-z]{2,}\b", (Path(__file__).parents[1] / "parser/names.txt").read_text("utf-8").split("\n")[0]
)
_NEEDS_EVERY_NOTE = ("value", "chain", "why", "date", "since", "between", "diff", "first", "last")


@dataclass(frozen=True)
class Target:
    places: list[tuple[int, int, int]]
    """Each place of the quote: an excerpt (-1 is the question) and characters (0 to 0 is its day)."""
    role: Role = Role.NAME
    key: "Target | None" = None


@dataclass(frozen=True)
class Example:
    kind: str
    question: Excerpt
    excerpts: list[Excerpt]
    intent: Intent
    targets: list[Target] = field(default_factory=list)
    evidence: frozenset[int] = frozenset()
    related: frozenset[int] = frozenset()
    """Excerpts that the upper half must see, though they may not be evidence."""
    has_evidence_labels: bool = True


def example(life: Life, question: Question, found: list[int], budget: int, random: Random) -> Example:
    if question.replaced and random.random() < 0.2:
        question = _before_the_change(question, life)
    missing = _one_missing(question, life, random) if random.random() < 0.11 else set()
    needed = question.evidence - missing
    related = {question.replaced.note} if question.replaced else set()
    decoys = [each for each in _decoys(life, question, found, random) if each not in missing]
    numbers = sorted(_within(budget, needed | related, decoys, life))
    place = {QUESTION: -1} | {number: at for at, number in enumerate(numbers)}
    texts = {QUESTION: question.text} | {number: life.notes[number - 1].text for number in numbers}
    notes = [life.notes[number - 1] for number in numbers]
    kind = "-" if missing else question.kind
    if not missing and (altered := _of_someone_else(question, life, random)):
        kind, notes[place[question.quotes[0].note]] = "-", altered
    return Example(
        kind,
        Excerpt(question.text, noon(question.day)),
        [Excerpt(note.text, noon(note.day), note.speaker) for note in notes],
        _INTENTS[kind],
        [_target(quote, question, texts, place) for quote in question.quotes if kind != "-"],
        frozenset(place[each] for each in needed),
        frozenset(place[each] for each in related - needed),
        has_evidence_labels=question.kind != "-",
    )


def retyped(example: Example, random: Random) -> Example:
    """Sometimes in lower case, or without the question mark, so that neither is relied on."""

    def lowered(excerpt: Excerpt) -> Excerpt:
        text = excerpt.text.lower()
        return replace(excerpt, text=text) if len(text) == len(excerpt.text) else excerpt

    question, draw = example.question, random.random()
    if draw < 0.06:
        return replace(example, question=lowered(question), excerpts=list(map(lowered, example.excerpts)))
    if draw < 0.14:
        return replace(example, question=lowered(replace(question, text=question.text.rstrip("?"))))
    if draw < 0.4 and question.text[0].isascii() and question.text[-1].isalnum():
        return replace(
            example, question=replace(question, text=f"{question.text[0].upper()}{question.text[1:]}?")
        )
    return example


def occurrences(words: str, text: str) -> list[tuple[int, int]]:
    """As whole words if it occurs so, and in its own case if it occurs so."""
    whole = rf"(?<![^\W_])(?<!\d[.,:]){re.escape(words)}(?![^\W_]|[.,:]\d)"
    for pattern, flags in ((whole, 0), (whole, re.I), (re.escape(words), re.I)):
        if spans := [each.span() for each in re.finditer(pattern, text, flags)]:
            return spans
    return []


def _before_the_change(question: Question, life: Life) -> Question:
    """The same question, asked just before the note that changed its answer."""
    old, change = question.replaced, question.quotes[0].note
    if old is None or max((old.note, *question.links)) >= change or _names_the_change(question):
        return question
    day = life.notes[change - 2].day
    return replace(question, kind="value", quotes=(old,), replaced=None, seen=change - 1, day=day)


def _names_the_change(question: Question) -> bool:
    return bool(
        re.search(r"\b(new|after|since|end|ended|final\w*|actual\w*|real\w*|instead)\b", question.text)
    )


def _one_missing(question: Question, life: Life, random: Random) -> set[int]:
    """Notes without which the question has no answer: one that is needed, and those that repeat it."""
    if question.kind not in _NEEDS_EVERY_NOTE:
        return set()
    if question.kind == "chain" and random.random() < 0.35:
        return {random.choice(question.links)} - {question.quotes[0].note}
    quote = random.choice(question.quotes)
    repeats = (
        number
        for number, note in enumerate(life.notes, 1)
        if question.kind in ONE and quote.words.lower() in note.text.lower()
    )
    return {(quote.key or quote).note, *repeats} - {QUESTION}


def _of_someone_else(question: Question, life: Life, random: Random) -> Note | None:
    """Sometimes give the only note that answers to another speaker or name, so that nothing answers."""
    if question.kind not in ("value", "date", "why") or question.links or random.random() > 0.14:
        return None
    quote = question.quotes[0]
    note = life.notes[quote.note - 1]
    if question.kind == "value" and sum(quote.words.lower() in each.text.lower() for each in life.notes) != 1:
        return None
    if _FIRST_PERSON.search(question.text) and _FIRST_PERSON.match(note.text) and not note.speaker:
        return replace(note, speaker=random.choice(("assistant", "assistant", "tool", *_NAMES[:5])))
    if (
        note.speaker in question.text.replace("'", " ").split()
        and note.speaker.lower() not in note.text.lower()
    ):
        return replace(note, speaker=random.choice(_NAMES))
    names = [
        each
        for each in _NAME.findall(question.text)
        if occurrences(each, note.text) and not find(f"in {each}", noon(note.day))
    ]
    other = random.choice(_NAMES)
    if len(names) != 1 or other in question.text:
        return None
    text = re.sub(
        rf"(?i)\b{names[0]}(?=s?\b)", lambda was: other if was[0][0].isupper() else other.lower(), note.text
    )
    return replace(note, text=text)


def _decoys(life: Life, question: Question, found: list[int], random: Random) -> list[int]:
    """What search found, and notes that share words with the evidence, as a second search finds."""
    found = [each for each in found if each <= question.seen and random.random() < 0.92]
    terms = [set(content_terms(note.text)) for note in life.notes[: question.seen]]
    seeds = set().union(*(terms[each - 1] for each in question.evidence or found[:2]))
    weights = {term: 1 / sum(term in each for each in terms) for term in seeds}
    shared = {number: sum(weights[term] for term in each & seeds) for number, each in enumerate(terms, 1)}
    linked = [
        each for each in sorted(shared, key=lambda each: -shared[each]) if each not in question.evidence
    ]
    return list(dict.fromkeys([*found[:3], *linked[:1], *found[3:5], *linked[1:2], *found[5:], *linked[2:]]))


def _within(budget: int, needed: set[int], decoys: list[int], life: Life) -> set[int]:
    def size(number: int) -> int:
        return token_count(life.notes[number - 1].text)

    chosen, used = set(needed), sum(map(size, needed))
    for number in decoys:
        if number not in chosen and (not chosen or used + size(number) <= budget):
            chosen.add(number)
            used += size(number)
    return chosen


def _target(quote: Quote, question: Question, texts: dict[int, str], place: dict[int, int]) -> Target:
    kind, words = question.kind, quote.words
    is_key = quote not in question.quotes
    if kind in TIMED or (is_key and kind in ("first", "last")):
        role = Role.FUTURE if quote.mark else Role.PAST
        words = "" if _SAME_DAY.fullmatch(words) else re.sub(r"(?i)^on ", "", words)
    elif quote.mark or is_key or kind in ("sum", "diff", "mean"):
        role = Role.MINUS if quote.mark == "-" and kind != "diff" else Role.PLUS
    else:
        alike = [each for each in question.quotes if each.words.lower() == words.lower()]
        role = Role.OCCASION if kind == "count" and len(alike) > 1 else Role.NAME
    if words == SPEAKER:
        return Target(
            [(place[quote.note], *OF_SPEAKER)], role, quote.key and _target(quote.key, question, texts, place)
        )
    # A value is as right where other evidence repeats it, but a time or an amount belongs to its own note.
    repeated = role is Role.NAME and kind not in CHOICES
    others = [each for each in question.evidence - {quote.note} if repeated and len(words) > 2]
    places = [
        (place[number], *span)
        for number in (quote.note, *others)
        for span in (occurrences(words, texts[number]) if words else [(0, 0)])
    ]
    return Target(places, role, quote.key and _target(quote.key, question, texts, place))
