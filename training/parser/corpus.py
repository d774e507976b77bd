"""The teacher's labelled sentences, split into those to train on and those held out."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

BUILD = Path(__file__).parent / "build"
WEIGHTS = Path(__file__).parents[2] / "src" / "hitherto" / "language" / "data" / "parser.onnx"


@dataclass(frozen=True)
class Row:
    """One word. `head` is the `index` of another row, or of this one for the root."""

    index: int
    gap: str
    word: str
    tag: str
    head: int
    dep: str
    entity: str
    mask: str = ""


def text_of(rows: list[Row]) -> str:
    return "".join(row.gap + row.word for row in rows)


def load(*, held_out: bool) -> dict[str, list[list[Row]]]:
    """Sentences by the first word of their source's name. One in twelve is held out, whatever its case."""
    kinds: dict[str, list[list[Row]]] = {}
    for path in sorted((BUILD / "labels").glob("*.jsonl")):
        records = [json.loads(line) for line in path.read_text("utf-8").split("\n")[:-1]]
        kind = kinds.setdefault(path.stem.partition("-")[0], [])
        kind += [_rows(record) for record in records if _is_held_out(record["text"]) == held_out]
    return kinds


def _is_held_out(text: str) -> bool:
    return crc32(re.sub(r"\W", "", text.lower()).encode()) % 12 == 0


def _rows(record: dict) -> list[Row]:
    rows, done = [], 0
    columns = (record[key] for key in ("words", "tags", "heads", "deps", "entities"))
    for index, (word, *labels) in enumerate(zip(*columns, strict=True)):
        start = record["text"].index(word, done)
        rows.append(Row(index, record["text"][done:start], word, *labels))
        done = start + len(word)
    return rows
