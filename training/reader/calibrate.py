"""Fit the confidence of an answer to scenarios that the reader was not trained on: calibrate.py FOLDER...

Each folder holds scenarios as `hitherto bench` reads them. It prints right and wrong for each threshold.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from hitherto import Memory
from hitherto.bench.formats import read
from hitherto.bench.grading import is_exactly
from hitherto.language.reader.network import FOLDER
from hitherto.recall.answer import answerer
from hitherto.recall.answer.decision import options

Judged = list[tuple[dict[str, float], bool]]
"""A question's options: the features of each, and whether it is right."""


def judged(folder: Path) -> Iterator[tuple[Judged, bool]]:
    """For each question, its options and whether it has an answer."""
    for world in read(folder).worlds:
        with Memory(":memory:") as memory:
            memory.remember_many(world.memories)
            for question in world.questions:
                with patch.object(answerer, "decide", wraps=answerer.decide) as decide:
                    memory.recall(question.text, as_of=question.as_of)
                found = options(*decide.call_args.args) if decide.called else ()
                yield (
                    [(each.features, is_exactly(each.values, question.answers)) for each in found],
                    bool(question.answers),
                )


def fitted(questions: list[Judged]) -> dict[str, float]:
    features, labels = zip(*(option for each in questions for option in each), strict=True)
    names = DictVectorizer(sparse=False)
    model = LogisticRegression(fit_intercept=False, max_iter=1000).fit(names.fit_transform(features), labels)
    return dict(zip(names.feature_names_, model.coef_[0].round(3).tolist(), strict=True))


def best(found: Judged, weights: dict[str, float]) -> tuple[float, bool]:
    logits = [
        (sum(weights.get(name, 0) * value for name, value in each.items()), right) for each, right in found
    ]
    logit, right = max(logits, default=(-20, False))
    return 1 / (1 + np.exp(-logit)), right


if __name__ == "__main__":
    sets = {name: list(judged(Path(name))) for name in sys.argv[1:]}
    weights = fitted([found for questions in sets.values() for found, _ in questions])
    file = FOLDER / "calibration.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"weights": weights}, indent=2) + "\n")
    for name, questions in sets.items():
        confidence, right = map(np.array, zip(*(best(found, weights) for found, _ in questions), strict=True))
        answerable = sum(each for _, each in questions)
        for threshold in (0.4, 0.5, 0.6, 0.7, 0.8):
            given = confidence >= threshold
            shares = (given & right).sum() / answerable, (given & ~right).mean()
            print(f"{name} at {threshold}: {shares[0]:.1%} right, {shares[1]:.1%} wrong")
