"""A parsed sentence: words joined in a dependency tree, under spaCy's English labels."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field


@dataclass(eq=False, slots=True)
class Word:
    """One word of a parsed sentence. `start` and `end` are offsets into the sentence's text."""

    index: int
    text: str
    start: int
    end: int
    lemma: str
    tag: str
    """The Penn Treebank part of speech, such as NNP or VBD."""
    dep: str
    """How the word hangs on its head, such as nsubj or pobj. The top word's is ROOT."""
    entity: str = ""
    """The OntoNotes type of the name, date or amount that the word is part of, such as PERSON."""
    opens_entity: bool = False
    masked: bool = False
    """A file name, address or known name, which the parser saw as one stand-in word."""
    head: Word | None = field(default=None, repr=False)
    children: list[Word] = field(default_factory=list, repr=False)

    @property
    def lower(self) -> str:
        return self.text.lower().replace("’", "'")

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("VB")

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")

    def below(self, *deps: str) -> list[Word]:
        """The children that hang on this word by any of `deps`, left to right."""
        return [child for child in self.children if child.dep in deps]

    def child(self, *deps: str) -> Word | None:
        return next((child for child in self.children if child.dep in deps), None)

    def ancestors(self) -> Iterator[Word]:
        word = self.head
        while word:
            yield word
            word = word.head

    def subtree(self) -> list[Word]:
        """This word and all below it, left to right."""
        words = [self]
        for word in words:
            words.extend(word.children)
        return sorted(words, key=lambda word: word.index)


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    words: list[Word]

    @property
    def root(self) -> Word:
        return next(word for word in self.words if word.head is None)

    def between(self, first: Word, last: Word) -> str:
        """The text from `first` to `last`, as it was written."""
        return self.text[first.start : last.end]
