"""Label text with the teacher, spaCy's en_core_web_trf, cut into words as the parser will see it."""

import argparse
import json
import re
from itertools import pairwise
from pathlib import Path

import spacy
import torch
from glosses import carried_over, plain
from spacy.tokens import Doc

from hitherto.language.parser.masks import mask_for
from hitherto.language.text.segments import sentences, words

LABELS = Path(__file__).parent / "build" / "labels"
COMPOUND = re.compile(r"(?!(?:co|re|ex|e|non|pre|mid)-)\w+(?:-[^\W\d]+)+|[$€£]\d[\w,.]*", re.IGNORECASE)


class HalfLinear(torch.nn.Module):
    """A linear layer in bfloat16: over three times as fast where the CPU has it, for 0.3% of arcs changed."""

    def __init__(self, linear: torch.nn.Linear) -> None:
        super().__init__()
        self.linear = linear.bfloat16()

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        return self.linear(states.bfloat16()).float()


def halve(teacher: spacy.Language) -> None:
    shim = next(shim for node in teacher.get_pipe("transformer").model.walk() for shim in node.shims)
    for parent in list(shim._model.modules()):
        for name, child in list(parent.named_children()):
            if isinstance(child, torch.nn.Linear):
                setattr(parent, name, HalfLinear(child))


def pieces(word: str) -> list[str]:
    """The teacher learnt on split hyphens and currency signs, and mislabels names left whole."""
    if mask_for(word) or not COMPOUND.fullmatch(word):
        return [word]
    return [piece for piece in re.split(r"([-$€£])", word) if piece]


def unlabelled(teacher: spacy.Language, text: str) -> Doc:
    split, spaces = [], []
    for start, end in words(text):
        parts = pieces(text[start:end])
        split += parts
        spaces += [False] * (len(parts) - 1) + [text[end : end + 1].isspace()]
    return Doc(teacher.vocab, split, spaces, sent_starts=[index == 0 for index in range(len(split))])


def record(doc: Doc) -> dict[str, object]:
    """Each word takes the labels of the highest of its pieces."""
    spans = [doc.char_span(start, end) for start, end in words(doc.text)]
    owners = {piece.i: index for index, span in enumerate(spans) for piece in span}
    tops = [span.root for span in spans]
    names = {piece.i: name.start for name in doc.ents for piece in name}
    entities = [
        f"{'I' if before is not None and names.get(before.i) == names[top.i] else 'B'}-{top.ent_type_}"
        if top.ent_type_
        else "O"
        for before, top in pairwise([None, *tops])
    ]
    return {
        "text": doc.text,
        "words": [span.text for span in spans],
        "tags": [top.tag_ for top in tops],
        "heads": [owners[top.head.i] for top in tops],
        "deps": [top.dep_ for top in tops],
        "entities": entities,
    }


def label(teacher: spacy.Language, source: Path) -> None:
    """Add the source's sentences that are not yet labelled to the file of the same name."""
    target = LABELS / f"{source.stem}.jsonl"
    target.touch()
    records = map(json.loads, target.read_text("utf-8").splitlines())
    done = {known.get("line", known["text"]) for known in records}
    text = source.read_text("utf-8")
    waiting = sorted({" ".join(text[start:end].split()) for start, end in sentences(text)} - done, key=len)
    with target.open("a", encoding="utf-8") as file:
        docs = teacher.pipe((unlabelled(teacher, plain(line)) for line in waiting), batch_size=32)
        for line, doc in zip(waiting, docs, strict=True):
            print(json.dumps(carried_over(record(doc), line), ensure_ascii=False), file=file, flush=True)
    print(f"{source.name}: {len(waiting)} sentences labelled", flush=True)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("sources", nargs="+", type=Path, help="text files, one sentence or message a line")
    options.add_argument("--teacher", default="en_core_web_trf", help="the teacher's name or folder")
    options.add_argument("--bfloat16", action="store_true", help="for CPUs with AVX-512 BF16 or AMX")
    arguments = options.parse_args()

    LABELS.mkdir(parents=True, exist_ok=True)
    teacher = spacy.load(arguments.teacher, exclude=["lemmatizer", "attribute_ruler"])
    if arguments.bfloat16:
        halve(teacher)
    for source in arguments.sources:
        label(teacher, source)


if __name__ == "__main__":
    main()
