"""Parse a sentence with a small network on top of the encoder. docs/parser.md says how well it does."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from hitherto.language.models.encoder import default_encoder
from hitherto.language.models.runtime import Lazy, open_network
from hitherto.language.parser.features import spelling
from hitherto.language.parser.masks import Token, disguise, tokens
from hitherto.language.parser.syntax import Sentence, Word
from hitherto.language.text.lemmas import lemma
from hitherto.language.text.segments import Span
from hitherto.model.errors import InputError, ModelError

MAX_WORDS = 128
"""Words past this many are left unread: each is tagged XX and hangs on the root as `dep`."""

_WEIGHTS = Path(__file__).parents[1] / "data" / "parser.onnx"


class _Labels(NamedTuple):
    tag: str
    head: int
    dep: str
    entity: str


def parse(text: str, names: Sequence[Span] = ()) -> Sentence:
    """The tree of one sentence. Each of `names`, the spans of names already known, becomes one word."""
    found = tokens(text, names)
    if not found:
        raise InputError("There is nothing to parse: the text is blank.")
    labels = _HEAD.get().label(text, found[:MAX_WORDS])
    root = next(index for index, label in enumerate(labels) if label.head == index)
    labels += [_Labels("XX", root, "dep", "O")] * (len(found) - len(labels))

    words = [_word(index, text, token, labels[index]) for index, token in enumerate(found)]
    for word, label in zip(words, labels, strict=True):
        if word.index != root:
            word.head = words[label.head]
            word.head.children.append(word)
    for word in words:
        if _stands_for_has(word):
            word.lemma = "have"
    return Sentence(text, words)


class _Head:
    def __init__(self) -> None:
        try:
            self._network = open_network(_WEIGHTS)
        except ImportError:
            raise
        except Exception as error:  # onnxruntime raises direct subclasses of Exception.
            raise ModelError(
                f"The parser's weights, {_WEIGHTS}, can't be loaded. Reinstall hitherto."
            ) from error
        names: dict[str, str] = self._network.get_modelmeta().custom_metadata_map
        self._tags = tuple(names["tags"].split())
        self._deps = tuple(names["deps"].split())
        self._entities = tuple(names["entities"].split())
        self._nouns = [self._tags.index(tag) for tag in ("NN", "NNS")]

    def label(self, text: str, found: Sequence[Token]) -> list[_Labels]:
        import numpy as np

        from hitherto.language.parser.decoding import best_entities, best_tree

        shown, spans = disguise(text, found)
        feed = {
            "states": default_encoder().word_states(shown, spans),
            "spellings": np.array([spelling(shown[start:end]) for start, end in spans], np.int64),
        }
        tags, entities, arcs, deps = self._network.run(None, feed)

        heads = best_tree(arcs)
        deps = deps[np.arange(len(heads)), heads]
        deps[:, self._deps.index("ROOT")] = -np.inf
        # An identifier's type would be its stand-in's, so it gets none.
        entities[[token.mask == "identifier" for token in found], self._entities.index("O")] = 1e6
        relations = [
            "ROOT" if heads[index] == index else self._deps[dep] for index, dep in enumerate(deps.argmax(1))
        ]
        # Tags are scored apart from the tree, which is the better judge of "heads" in "Ana heads sales".
        for head, relation in zip(heads, relations, strict=True):
            if relation == "dobj":
                tags[head, self._nouns] = -np.inf
        best_tags = [self._tags[tag] for tag in tags.argmax(1)]
        return list(map(_Labels, best_tags, heads, relations, best_entities(entities, self._entities)))


_HEAD = Lazy(_Head)


def _word(index: int, text: str, token: Token, labels: _Labels) -> Word:
    written = text[token.start : token.end]
    tag = "NNP" if token.mask else labels.tag
    return Word(
        index,
        written,
        token.start,
        token.end,
        written.lower() if token.mask else lemma(written, tag),
        tag,
        labels.dep,
        entity=labels.entity[2:],
        opens_entity=labels.entity.startswith("B"),
        masked=bool(token.mask),
    )


def _stands_for_has(word: Word) -> bool:
    """She's joined Acme. She's been living there. She's got a dog."""
    verb = word.head
    if (
        word.lower not in ("'s", "s")
        or not word.is_verb
        or word.dep not in ("aux", "auxpass")
        or verb is None
    ):
        return False
    if any(other.lower in ("been", "got") for other in [verb, *verb.below("aux", "auxpass")]):
        return True
    return verb.tag in ("VBN", "VBD") and (word.dep == "aux" or verb.child("dobj") is not None)
