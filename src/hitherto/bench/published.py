"""Readers for published data sets, each in the layout in which it is passed around."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from dateutil.parser import parse as parse_date

from hitherto.bench.files import read_json, read_text
from hitherto.bench.suite import Question, Suite, World
from hitherto.model.time import zoned

# Category 5 asks about things that were never said, so it has no evidence to find.
_LOCOMO_CATEGORIES = {1: "multi-hop", 2: "temporal", 3: "open-domain", 4: "single-hop"}
_FACTS_PER_MEMORY = 100


def locomo(samples: Sequence[Any]) -> Suite:
    """One world for each conversation, and one memory for each turn."""
    worlds = [_conversation(sample, number) for number, sample in enumerate(samples, 1)]
    return Suite("LoCoMo", worlds, 10, ("recall", "complete", "answered"))


def _conversation(sample: Any, number: int) -> World:
    conversation = sample["conversation"]
    sessions = sorted(
        (key for key in conversation if re.fullmatch(r"session_\d+", key)), key=lambda key: int(key[8:])
    )
    turns = [(session, turn) for session in sessions for turn in conversation[session] if _shown(turn)]
    dates = {session: _date(conversation[f"{session}_date_time"]) for session in sessions}
    memories = [
        {"text": _shown(turn), "speaker": turn["speaker"], "session": session, "at": dates[session]}
        for session, turn in turns
    ]
    places = {turn["dia_id"]: place for place, (_, turn) in enumerate(turns)}
    questions = []
    for item in sample["qa"]:
        # A few of the labels hold several ids, or none that exists.
        ids = dict.fromkeys(re.findall(r"D\d+:\d+", " ".join(item["evidence"])))
        evidence = tuple(places[id] for id in ids if id in places)
        if evidence and item["category"] in _LOCOMO_CATEGORIES:
            questions.append(Question(item["question"], _LOCOMO_CATEGORIES[item["category"]], None, evidence))
    return World(str(sample.get("sample_id", number)), memories, questions)


def _shown(turn: Any) -> str:
    return f"{turn['text']}\n{turn.get('blip_caption') or ''}".strip()


def longmemeval(instances: Sequence[Any]) -> Suite:
    """One world for each question, scored by turn. Its answers are prose, so only abstaining is graded."""
    return Suite(
        "LongMemEval", list(map(_haystack, instances)), 10, ("recall", "complete", "answered", "wrong")
    )


def _haystack(instance: Any) -> World:
    columns = (instance[f"haystack_{key}"] for key in ("dates", "session_ids", "sessions"))
    sessions = [(_date(date), id, turns) for date, id, turns in zip(*columns, strict=True)]
    memories: list[dict[str, Any]] = []
    evidence = []
    for at, session, turns in sorted(sessions, key=lambda each: each[0]):
        for turn in (turn for turn in turns if turn["content"].strip()):
            if turn.get("has_answer"):
                evidence.append(len(memories))
            memories.append({"text": turn["content"], "role": turn["role"], "session": session, "at": at})
    name = str(instance["question_id"])
    if name.endswith("_abs"):
        return World(name, memories, [Question(instance["question"], "abstention", ())])
    return World(
        name, memories, [Question(instance["question"], instance["question_type"], None, tuple(evidence))]
    )


def longmemeval_evidence(items: Sequence[Any]) -> Suite:
    """One world for each question, with its evidence turns alone. That tests reading, and not search."""
    worlds = [_evidence(item, number) for number, item in enumerate(items, 1)]
    return Suite("LongMemEval's evidence alone", worlds, 10, ("answered", "right", "wrong"))


def _evidence(item: Any, number: int) -> World:
    name = f"question {number}"
    if not item["turns"]:
        raise ValueError(f"{name} has no turns")
    question = Question(
        item["question"].strip(),
        str(item.get("kind") or ""),
        () if item["answer"] is None else ((str(item["answer"]),),),
        as_of=zoned(item["asked"], "asked"),
        is_free_text=True,
    )
    return World(name, [{**turn} for turn in item["turns"]], [question])


def two_wiki(folder: Path) -> Suite:
    """One memory for each passage. The title is only its first line."""
    corpus = read_json(folder / "corpus.json")
    places = {passage["title"]: place for place, passage in enumerate(corpus)}
    memories = [{"text": f"{passage['title']}\n{passage['text']}"} for passage in corpus]
    questions = [
        Question(item["question"], evidence=tuple(places[title] for title in item["gold_titles"]))
        for item in read_json(folder / "questions.json")
    ]
    return Suite("2Wiki", [World(folder.name, memories, questions)], 5, ("recall", "complete", "answered"))


def metaqa(folder: Path) -> Suite:
    """The triples of kb.txt as given facts, and the questions of each file named like 2hop-dev.txt."""
    triples = [tuple(line.split("|")) for line in _lines(folder / "kb.txt")]
    starts = range(0, len(triples), _FACTS_PER_MEMORY)
    memories = [{"facts": triples[start : start + _FACTS_PER_MEMORY]} for start in starts]
    questions = [
        Question(
            re.sub(r"[\[\]]", "", text), f"{path.name[0]}-hop", tuple((each,) for each in gold.split("|"))
        )
        for path in sorted(folder.glob("?hop*.txt"))
        for text, gold in (line.split("\t") for line in _lines(path))
    ]
    return Suite(
        "MetaQA", [World(folder.name, memories, questions)], 10, ("holds", "first", "right", "wrong")
    )


def fact_consolidation(folder: Path) -> Suite:
    """Numbered facts, of which a later one overrides an earlier one."""
    numbered = (re.fullmatch(r"\d+\.\s+(.+)", line) for line in _lines(folder / "facts.txt"))
    memories = [{"text": line[1]} for line in numbered if line]
    questions = [
        Question(item["question"], category, (tuple(item["answers"]),))
        for category, items in read_json(folder / "questions.json").items()
        for item in items
    ]
    return Suite(
        "Fact consolidation", [World(folder.name, memories, questions)], 10, ("holds", "right", "wrong")
    )


def _lines(path: Path) -> Iterator[str]:
    return filter(None, map(str.strip, read_text(path).split("\n")))


def _date(text: str) -> datetime:
    """Such as "1:56 pm on 8 May, 2023" or "2023/05/20 (Sat) 02:21"."""
    return parse_date(text, fuzzy=True).replace(tzinfo=UTC)
