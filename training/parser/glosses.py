"""Show the teacher a plainer sentence than the parser will see, where it would misread the real one.

The teacher reads "Bo farms«works»" as "Bo works", and "«I»Retained Ana" as "I retained Ana".
"""

import re

from hitherto.language.text.segments import words

GLOSS = re.compile(r"«(\w+)»")


def written(line: str) -> str:
    return GLOSS.sub("", line)


def plain(line: str) -> str:
    """The sentence for the teacher: word for word the written one, but for a word put in front."""
    text = written(line)
    glosses = {len(written(line[: gloss.start()])): gloss[1] for gloss in GLOSS.finditer(line)}
    for start, end in reversed(list(words(text))):
        if end in glosses:
            text = f"{text[:start].rstrip()} {glosses[end]}{text[end:]}".lstrip()
    return f"{glosses[0]} {text[0].lower()}{text[1:]}" if 0 in glosses else text


def carried_over(record: dict, line: str) -> dict:
    """The plain sentence's labels on the written one's words."""
    text = written(line)
    if text == line:
        return record
    added = 1 if GLOSS.match(line) else 0
    return {
        "text": text,
        "line": line,
        "words": [text[start:end] for start, end in words(text)],
        "heads": [max(head - added, 0) for head in record["heads"][added:]],
        **{column: record[column][added:] for column in ("tags", "deps", "entities")},
    }
