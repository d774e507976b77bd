"""Measure how well the packaged parser agrees with the teacher on held-out sentences, and how fast it is."""

import time
from collections import Counter
from collections.abc import Iterable

from corpus import Row, load, text_of

from hitherto.language.models.encoder import default_encoder
from hitherto.language.parser.parse import parse


def spans(labels: Iterable[str]) -> set[tuple[int, int, str]]:
    found: list[tuple[int, int, str]] = []
    for index, label in enumerate(labels):
        if label.startswith("B"):
            found.append((index, index, label[2:]))
        elif label.startswith("I") and found:
            found[-1] = (found[-1][0], index, found[-1][2])
    return set(found)


def agreement(sentences: list[list[Row]], *, lower: bool) -> Counter[str]:
    """Arcs leave out punctuation. Tags and entities leave out masked words, which are set by rule."""
    counts: Counter[str] = Counter()
    for rows in sentences:
        words = parse(text_of(rows).lower() if lower else text_of(rows)).words
        if len(words) != len(rows):
            continue
        counts["sentences"] += 1
        for word, row in zip(words, rows, strict=True):
            attached = (word.head or word).index == row.head
            if not word.masked:
                counts.update(words=1, tags=int(word.tag == row.tag))
            if row.dep != "punct":
                counts.update(arcs=1, heads=int(attached), deps=int(attached and word.dep == row.dep))
        ours = spans(f"{'IB'[word.opens_entity]}-{word.entity}" if word.entity else "O" for word in words)
        theirs = spans(row.entity for row in rows)
        ours, theirs = ({span for span in side if not words[span[0]].masked} for side in (ours, theirs))
        counts.update(entities=len(ours) + len(theirs), shared=2 * len(ours & theirs))
    return counts


def milliseconds(texts: list[str]) -> tuple[float, float]:
    """CPU time for each sentence: to embed it, then to parse it with the encoder's states still cached."""
    embedding = parsing = 0.0
    for text in texts:
        start = time.process_time()
        default_encoder().embed([text])
        middle = time.process_time()
        parse(text)
        embedding, parsing = embedding + middle - start, parsing + time.process_time() - middle
    return 1000 * embedding / len(texts), 1000 * parsing / len(texts)


def main() -> None:
    kinds = load(held_out=True)
    print("| Text | Sentences | Tags | Heads | Labelled arcs | Entity F1 |\n|---|---|---|---|---|---|")
    for kind, sentences in kinds.items():
        for lower in (False, True):
            counts = agreement(sentences, lower=lower)
            ratios = [("tags", "words"), ("heads", "arcs"), ("deps", "arcs"), ("shared", "entities")]
            cells = " | ".join(f"{counts[part] / max(counts[whole], 1):.2f}" for part, whole in ratios)
            print(f"| {kind}{', lower-cased' if lower else ''} | {counts['sentences']} | {cells} |")
    texts = [text_of(rows) for sentences in kinds.values() for rows in sentences]
    unmasked = [text for text in texts if not any(word.masked for word in parse(text).words)]
    print("\nEncoder {:.2f} ms a sentence, the rest of a parse {:.2f} ms".format(*milliseconds(unmasked)))


if __name__ == "__main__":
    main()
