"""Choose what the reader reads: the best passages, as excerpts that fit a budget of tokens."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from hitherto.graph.entities import EntityLookup
from hitherto.language.reader.inputs import Excerpt
from hitherto.language.text import names
from hitherto.language.text.markup import void_spans
from hitherto.language.text.segments import Span, sentences
from hitherto.model.graph import Kind, Node
from hitherto.model.passages import Passage
from hitherto.model.time import View
from hitherto.recall.search.long_passages import by_match
from hitherto.recall.search.recency import overruled, overtaken
from hitherto.store.unit_of_work import Tables

_READ_WHOLE = 2
"""So many of the best passages are not shortened."""
_SHORTENED_TO = 90
_LEAST_ROOM = 8
_MOST_PASSED_OVER = 3
_OTHER_VOICES = ("assistant", "tool", "system")
_FIRST_PERSON, _SECOND_PERSON = re.compile(r"\b(?:I|my)\b", re.I), re.compile(r"\byour?\b", re.I)


@dataclass(frozen=True, slots=True)
class Evidence:
    """Some sentences of one passage."""

    passage: Passage
    node: Node
    spans: tuple[Span, ...]
    speaker: str | None
    is_outdated: bool
    """A fact that it asserts has since ended."""

    @property
    def sentences(self) -> list[str]:
        return [(self.node.text or "")[slice(*span)] for span in self.spans]

    @property
    def excerpt(self) -> Excerpt:
        """A line break stands between lines, and for sentences that were left out."""
        text, parts = self.node.text or "", []
        for (_, end), (start, _) in zip(self.spans, self.spans[1:], strict=False):
            parts.append(" " if text[end:start].strip(" \t") == "" else "\n")
        joined = "".join(each + gap for each, gap in zip(self.sentences, [*parts, ""], strict=True))
        return Excerpt(joined, self.node.local_at, self.speaker)

    def sentences_at(self, span: Span) -> list[str]:
        """Those that a span of the excerpt touches."""
        found, start = [], 0
        for sentence in self.sentences:
            if start < span[1] and span[0] <= start + len(sentence):
                found.append(sentence)
            start += len(sentence) + 1
        return found


def evidence_in(
    graph: Tables, seqs: Sequence[int], question: str, view: View, proving: Sequence[Passage] = ()
) -> list[Evidence]:
    """The passages that prove a path, and then those with these seqs, less what a person has overruled."""
    by_seq = {each.seq: each for each in graph.passages.get(seqs)}
    passages = list(dict.fromkeys([*proving, *(by_seq[seq] for seq in seqs if seq in by_seq)]))
    nodes = graph.nodes.get({each.node for each in passages})
    disowned = {id for id, confidence in graph.facts.ratings(view.known_at).items() if not confidence}
    stale = overtaken(graph, set(passages).difference(proving), view)
    withdrawn = overruled(graph, stale, view)
    speaker_of = _speakers(graph, question, nodes.values())
    found = []
    for passage in passages:
        node = nodes[passage.node]
        void = [*withdrawn.get(node.id, ()), *void_spans(node.text or "")]
        spans = tuple(span for span in _sentences(node, passage, question) if not _overlaps(span, void))
        if spans and (passage in proving or node.id not in disowned):
            found.append(Evidence(passage, node, spans, speaker_of[node.id], passage in stale))
    return found


def packed(
    ranked: Sequence[Evidence], budget: int, weights: dict[int, float], length: Callable[[str], int]
) -> list[Evidence]:
    """The best that fit, in their order. A long passage gives up its sentences that match least."""
    chosen: list[Evidence] = []
    passed_over = 0
    for evidence in ranked:
        if budget < _LEAST_ROOM or passed_over > _MOST_PASSED_OVER:
            break
        fitted = _shortened(evidence, budget if len(chosen) < _READ_WHOLE else _SHORTENED_TO, weights, length)
        if fitted.spans and (size := length(fitted.excerpt.text) + 1) <= budget:
            chosen.append(fitted)
            budget -= size
        else:
            passed_over += 1
    return chosen


def _shortened(
    evidence: Evidence, room: int, weights: dict[int, float], length: Callable[[str], int]
) -> Evidence:
    if length(evidence.excerpt.text) < room:
        return evidence
    kept = []
    for span in by_match(evidence.node.text or "", evidence.spans, weights):
        if (size := length((evidence.node.text or "")[slice(*span)]) + 1) < room:
            kept.append(span)
            room -= size
    return replace(evidence, spans=tuple(sorted(kept)))


def _sentences(node: Node, passage: Passage, question: str) -> Iterator[Span]:
    """What an assistant says of itself is left out if the user asks about themselves."""
    text = (node.text or "")[passage.start : passage.end]
    is_anothers = node.role in _OTHER_VOICES and _is_of_oneself(question)
    for start, end in sentences(text):
        if not (is_anothers and _is_of_oneself(text[start:end])):
            yield passage.start + start, passage.start + end


def _is_of_oneself(text: str) -> bool:
    return bool(_FIRST_PERSON.search(text)) and not _SECOND_PERSON.search(text)


def _overlaps(span: Span, others: Iterable[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)


def _speakers(graph: Tables, question: str, nodes: Collection[Node]) -> Mapping[str, str | None]:
    """Whoever asks has no name, as in training, unless the question names them or another speaker."""
    lookup = EntityLookup(graph)
    asker = lookup.find("me")
    called = [question[each.start : each.end] for each in lookup.spot(question) if each.entities == asker]
    asked = names.words(question)
    called += [word for word in (*(names.words(each.name)[0] for each in asker), "user") if word in asked]
    speakers = {word for node in nodes for word in names.words(node.speaker or "")[:1]}
    if speakers.intersection(asked) and not _FIRST_PERSON.search(question):
        called += [each.name for each in asker]

    def speaker(node: Node) -> str | None:
        if node.role in _OTHER_VOICES:
            return node.speaker or node.role
        if node.kind is not Kind.MESSAGE or (node.speaker and lookup.find(node.speaker) != asker):
            return node.speaker
        return next(iter(called), None)

    return {node.id: speaker(node) for node in nodes}
