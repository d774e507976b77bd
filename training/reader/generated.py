"""Tiny lives in plain sentences, generated with exact labels.

Writers seldom ask the dull questions on which a reader goes wrong: a relation the other way round, an ending
with no successor, a denial, a namesake. The wordings are in relations.yaml.
"""

import re
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path
from random import Random
from typing import Any

import yaml
from lives import Life, Note, Question, Quote
from tallies import ledger, roster

Relation = dict[str, Any]

_HERE = Path(__file__).parent
_RELATIONS: list[Relation] = yaml.safe_load((_HERE / "relations.yaml").read_text("utf-8"))
_LINES = (line.split(": ") for line in (_HERE.parent / "parser/names.txt").read_text("utf-8").splitlines())
_NAMES = {kind: [each for each in names.split() if each.isalpha()] for kind, names in _LINES}
_WORDS = {
    "job": "nurse welder teacher plumber chemist lawyer baker pilot designer translator vet florist",
    "food": "walnuts shellfish mango celery gluten soy mustard lentils figs mushrooms anchovies rhubarb",
    "language": "Polish Swahili Dutch Tamil Korean Welsh Greek Turkish Finnish Arabic",
    "project": "Beacon Lantern Harbor Quill Falcon Juniper Orbit Saffron Tundra Willow Pylon Cobalt Nimbus",
    "ROLE": "doctor landlord accountant trainer lawyer teacher therapist agent assistant deputy editor",
    "VERB": "mentor train assist audit shadow sponsor interview represent treat follow support consult help",
}
_POOLS = {"place": _NAMES["GPE"], "organisation": _NAMES["ORG"], "product": _NAMES["PRODUCT"]}
_POOLS |= {kind: words.split() for kind, words in _WORDS.items()}
_KEPT = {"value": 0.35, "-": 0.55, "yes": 0.4, "list": 0.6}
"""The easy kinds would crowd out the rest."""
_KIN = "sister brother cousin neighbour friend aunt colleague nephew flatmate niece"
_ROSTERS, _LEDGERS = 0.22, 0.07
ME = "I"


@dataclass
class Fact:
    relation: Relation
    subject: str
    object: str
    note: int
    ended: int = 0
    """The note that ended it. A denial is ended by its own note."""


@dataclass
class World:
    random: Random
    life: Life
    relations: list[Relation]
    things: dict[str, list[str]]
    facts: list[Fact] = field(default_factory=list)
    introduced: dict[str, tuple[str, int]] = field(default_factory=dict)
    """What the speaker called a person beside their name, and in which note."""

    def current(self, relation: Relation, end: str, name: str) -> list[Fact]:
        return [each for each in self.about(relation, end, name) if not each.ended]

    def about(self, relation: Relation, end: str, name: str) -> list[Fact]:
        return [each for each in self.facts if each.relation is relation and getattr(each, end) == name]

    def worded(self, relation: Relation, use: str, subject: str = "", object: str = "", old: str = "") -> str:
        text = self.random.choice(relation[use])
        for brackets, name in ((r"\[(.*?)/(.*?)\]", subject), ("<(.*?)/(.*?)>", object)):
            text = re.sub(brackets, r"\2" if name == ME else r"\1", text)

        def filled(slot: re.Match[str]) -> str:
            name = {"S": subject, "O": object, "X": old}[slot[1]]
            is_doer = not slot.start() or re.search(
                r"(?i)\b(?:do|am|did|was|where|that) $", text[: slot.start()]
            )
            return name + (slot[2] or "") if name != ME else "my" if slot[2] else ME if is_doer else "me"

        return re.sub(r"\b([SOX])\b('s)?", filled, text)

    def tell(self) -> None:
        relation = self.random.choice(self.relations)
        subject, object = (self.random.choice(self.things[relation[end]]) for end in ("subject", "object"))
        if self.facts and self.random.random() < 0.25:
            relation, subject = (earlier := self.random.choice(self.facts)).relation, earlier.subject
            object = self.random.choice(self.things[relation["object"]])
        held, number, draw = (
            self.current(relation, "subject", subject),
            len(self.life.notes) + 1,
            self.random.random(),
        )
        if subject == object or any(
            each.object == object for each in self.about(relation, "subject", subject)
        ):
            return None
        if held and draw < 0.35 and "end" in relation:
            held[0].ended = number
            return self._note(self.worded(relation, "end", subject, held[0].object))
        if held and relation.get("sole") and "change" not in relation:
            return None
        self.facts.append(Fact(relation, subject, object, number))
        if not held and draw < 0.2 and number > 1 and "no" not in self.life.notes[-1].text:
            self.facts[-1].note, before = number - 1, self.life.notes.pop()
            return self._note(self.worded(relation, "say", subject, object), f"{before.text} ")
        if draw > 0.88 and "deny" in relation:
            self.facts[-1].ended = number
            return self._note(self.worded(relation, "deny", subject, object))
        if not (held and relation.get("sole")):
            return self._note(self.worded(relation, "say", subject, object))
        held[0].ended = number
        use = "change" if draw < 0.7 else "say"
        return self._note(self.worded(relation, use, subject, object, held[0].object))

    def _note(self, text: str, before: str = "") -> None:
        name, kin = self.random.choice(self.things["person"][:3]), f"my {self.random.choice(_KIN.split())}"
        is_new = not any(name in each.text or kin in each.text.lower() for each in self.life.notes)
        if is_new and not before and text.startswith(f"{name} "):
            self.introduced[name], text = (kin, len(self.life.notes) + 1), f"{kin} {text}"
        day = date(2026, 1, 1) + timedelta(len(self.life.notes) * (self.life.year % 9))
        self.life.notes.append(Note(day, None, f"{before}{text[0].upper()}{text[1:]}."))

    def ask(self) -> Question | None:
        """Of a fact that was told, or of its near miss: the two ends swapped, or another relation."""
        fact = self.random.choices(self.facts, [2 if each.ended else 1 for each in self.facts])[0]
        draw = self.random.random()
        relation, subject, object = fact.relation, fact.subject, fact.object
        if draw < 0.3 and relation["subject"] == relation["object"]:
            subject, object = object, subject
        elif draw < 0.3:
            others = [each for each in _RELATIONS[:-2] if each["subject"] == relation["subject"]]
            alike = [4 if each["ask"][0][:4] == relation["ask"][0][:4] else 1 for each in others]
            relation = self.random.choices(others, alike)[0]
            object = (
                object
                if relation["object"] == fact.relation["object"]
                else self.things[relation["object"]][0]
            )
        elif draw > 0.88:
            subject = self.random.choice(self.things[relation["subject"]])
        use = self.random.choice(
            [
                each
                for each in ("ask", "ask", "ask", "back", "back", "check", "past", "count")
                if each in relation
            ]
        )
        name, links = self._described(subject) if use == "ask" else (subject, ())
        text = self.worded(relation, use, name, object)
        if subject == object:
            return None
        if use == "check":
            return self._checked(text, relation, subject, object)
        is_back = use == "back" or (use == "count" and (object if object != ME else "to me") in text)
        told = self.about(relation, *(("object", object) if is_back else ("subject", subject)))
        found = [each for each in told if not each.ended]
        if use == "past":
            found = [each for each in told if each.ended > each.note]
            return self._question(text, "was", found, "object", [found[0].ended]) if len(found) == 1 else None
        if name in [kin for kin, _ in self.introduced.values()]:
            links = tuple(set(links) - {each.note for each in found})
        if any(each.note in links for each in found):
            return None
        kind = "count" if use == "count" else "list" if len(found) > 1 else "chain" if links else "value"
        endings = [
            each.ended
            for each in told
            if each.ended > each.note and not (relation.get("sole") and not is_back)
        ]
        return self._question(
            text, kind if found else "-", found, "subject" if is_back else "object", [*links, *endings]
        )

    def _described(self, name: str, depth: int = 3) -> tuple[str, tuple[int, ...]]:
        """The name, or a description that leads to it through other facts, with their notes."""
        if name in self.introduced and self.random.random() < 0.6:
            return self.introduced[name][0], self.introduced[name][1:]
        ways = [
            (fact, use, other)
            for fact in self.facts
            for use, end, other in (("noun", "object", "subject"), ("owner", "subject", "object"))
            if use in fact.relation and getattr(fact, end) == name
            and self.current(fact.relation, other, getattr(fact, other)) == [fact]
        ]  # fmt: skip
        if name == ME or not ways or not depth or self.random.random() < 0.15:
            return name, ()
        fact, use, other = self.random.choice(ways)
        inner, links = self._described(getattr(fact, other), depth - 1)
        if fact.note in links:
            return name, ()
        return self.worded(fact.relation, use, **{other: inner}), (fact.note, *links)

    def _checked(self, text: str, relation: Relation, subject: str, object: str) -> Question:
        told = self.about(relation, "subject", subject)
        same = [each for each in told if each.object == object]
        rivals = [each for each in told if not each.ended and relation.get("sole")]
        if not same and not rivals:
            return self._question(text, "-", [], "", [])
        fact = (same or rivals)[0]
        return self._question(
            text, "yes" if same and not fact.ended else "no", [], "", [fact.note, fact.ended or fact.note]
        )

    def _question(self, text: str, kind: str, found: list[Fact], end: str, links: list[int]) -> Question:
        quotes = []
        for fact in found:
            note, name = self.life.notes[fact.note - 1].text, getattr(fact, end)
            quotes.append(Quote(fact.note, re.search(r"\b(?:I|[Mm]y|me)\b", note)[0] if name == ME else name))
        linked = () if kind == "-" else tuple(links)
        return Question(
            f"{text}?", self.life.notes[-1].day, len(self.life.notes), kind, tuple(quotes), linked
        )


def generated(random: Random) -> tuple[Life, Question, list[int]]:
    """A life, a question, and all the notes as search's results."""
    if (draw := random.random()) < _ROSTERS + _LEDGERS:
        life, asked = (roster if draw < _ROSTERS else ledger)(random, _POOLS | {"person": _NAMES["PERSON"]})
        return life, asked, random.sample(range(1, asked.seen + 1), asked.seen)
    while True:
        relations = [
            _with_words(each, random)
            for each in random.sample([*_RELATIONS, *_RELATIONS[1:3], *_RELATIONS[-2:]], random.randint(1, 4))
        ]
        things = {kind: random.sample(pool, 3) for kind, pool in _POOLS.items()} | {"person": _people(random)}
        world = World(random, Life("generated", random.randrange(9)), relations, things)
        for _ in range(random.choice((2, 3, 4, 6, 8, 11, 14))):
            world.tell()
        if world.facts and (question := world.ask()) and random.random() < _KEPT.get(question.kind, 1):
            return world.life, question, random.sample(range(1, question.seen + 1), question.seen)


def _with_words(relation: Relation, random: Random) -> Relation:
    words = {slot: random.choice(_POOLS[slot]) for slot in ("ROLE", "VERB")}
    if not any(slot in relation["say"][0] for slot in words):
        return relation
    fill = lambda text: re.sub("ROLE|VERB", lambda slot: words[slot[0]], text)  # noqa: E731
    return {use: list(map(fill, each)) if isinstance(each, list) else each for use, each in relation.items()}


def _people(random: Random) -> list[str]:
    """Sometimes two of them share a first name or a surname."""
    firsts, lasts = random.sample(_NAMES["PERSON"], 4), random.sample(_NAMES["SURNAME"], 4)
    if (draw := random.random()) < 0.5:
        return [*firsts[:3], random.choice((ME, firsts[3]))]
    firsts[1], lasts[1] = (
        (firsts[0], lasts[1])
        if draw < 0.62
        else (firsts[1], lasts[0])
        if draw < 0.7
        else (firsts[1], lasts[1])
    )
    return [*map(" ".join, zip(firsts[:3], lasts, strict=False)), random.choice((ME, firsts[3]))]
