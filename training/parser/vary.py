"""Rewrite a labelled sentence in ways that keep its tree: other names, masks, careless typing."""

from dataclasses import replace
from pathlib import Path
from random import Random

from corpus import Row

NAMES = {
    kind: names.split()
    for line in (Path(__file__).parent / "names.txt").read_text("utf-8").splitlines()
    for kind, _, names in [line.partition(":")]
}
NAMED = {"PERSON", "ORG", "GPE", "LOC", "FAC", "PRODUCT", "WORK_OF_ART", "EVENT"}
ONSETS = "b ch d f g h j k kr l m n p qu r s sh t th tr v w y z".split()  # noqa: SIM905
VOWELS = "a a e e i i o o u ai ou".split()  # noqa: SIM905
ENDINGS = ["", "", "", "n", "r", "l", "x", "s", "k", "th", "nt", "ra", "ly"]


def varied(rows: list[Row], random: Random) -> list[Row]:
    rows = with_masked_names(with_other_names(rows, random), random)
    if random.random() < 0.3:
        rows = without(rows, [row for row in rows[-1:] if row.tag == "."])
    if random.random() < 0.15:
        rows = without(rows, [row for row in rows if row.word == ","])
    if random.random() < 0.35:
        apostrophe = random.choice(["", "’"])
        rows = [replace(row, word=retyped(row, apostrophe)) for row in rows]
    return rows


def retyped(row: Row, apostrophe: str) -> str:
    if apostrophe or row.word.lower() in ("n't", "'m", "'ve", "'re") or (row.word, row.tag) == ("'s", "VBZ"):
        return row.word.replace("'", apostrophe)
    return row.word


def with_other_names(rows: list[Row], random: Random) -> list[Row]:
    rows = list(rows)
    for span in entities(rows):
        kind = span[0].entity[2:]
        if kind not in NAMES or random.random() < 0.4 or (kind != "PERSON" and len(span) > 1):
            continue
        for row in span:
            if row.tag == "NNP" and row.word.isalpha():
                pool = NAMES["SURNAME" if row is not span[0] else kind]
                rows[row.index] = replace(
                    row, word=invented(random) if random.random() < 0.3 else random.choice(pool)
                )
    return rows


def invented(random: Random) -> str:
    syllables = (random.choice(ONSETS) + random.choice(VOWELS) for _ in range(random.choice([1, 2, 2, 2, 3])))
    return ("".join(syllables) + random.choice(ENDINGS)).capitalize()


def with_masked_names(rows: list[Row], random: Random) -> list[Row]:
    """Fold some names into one masked word each, as the parser does with names that the memory knows."""
    for span in entities(rows):
        inside = {row.index for row in span}
        tops = [row for row in span if row.head not in inside or row.head == row.index]
        kind = span[0].entity[2:]
        if kind not in NAMED or len(tops) > 1 or span[-1].tag == "POS" or random.random() > 0.25:
            continue
        mask = "identifier" if kind in ("ORG", "PRODUCT") and random.random() < 0.4 else "name"
        top = replace(tops[0], gap=span[0].gap, entity=f"B-{kind}", mask=mask)
        rows = [
            top if row.index == top.index else replace(row, head=top.index) if row.head in inside else row
            for row in rows
            if row.index not in inside or row.index == top.index
        ]
    return rows


def without(rows: list[Row], unwanted: list[Row]) -> list[Row]:
    gone = {row.index for row in unwanted} - {row.head for row in rows}
    return [row for row in rows if row.index not in gone]


def entities(rows: list[Row]) -> list[list[Row]]:
    spans: list[list[Row]] = []
    for row in rows:
        if row.entity.startswith("B"):
            spans.append([row])
        elif row.entity.startswith("I") and spans:
            spans[-1].append(row)
    return spans
