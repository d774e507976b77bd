"""Check that the packaged networks of the read path load and run. Neither needs a store or the embedder."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from hitherto.language.models.runtime import open_network
from hitherto.language.reader import network
from hitherto.language.reader.inputs import Excerpt
from hitherto.model.results.checkup import Finding, Status
from hitherto.model.time import now
from hitherto.recall.answer.decision import calibration
from hitherto.recall.search import reranker

_PASSAGES = 2


def check_networks() -> list[Finding]:
    return [
        _finding("reader", _run_reader, network.FOLDER),
        _finding("reranker", _run_reranker, reranker.FILE),
    ]


def _finding(part: str, run: Callable[[Path], None], path: Path) -> Finding:
    try:
        run(path)
    except ImportError as error:
        return Finding(part, Status.FAULT, f"It can't be loaded: {error}. Reinstall hitherto.")
    except Exception:  # onnxruntime and tokenizers raise direct subclasses of Exception.
        return Finding(part, Status.FAULT, f"{path} is missing or damaged. Reinstall hitherto.")
    return Finding(part, Status.OK, "It loads and runs.")


def _run_reader(folder: Path) -> None:
    reader = network.Network(folder)
    reader.read(reader.skim(Excerpt("Does it work?", now()), [Excerpt("It works.", now())]), [0])
    calibration()


def _run_reranker(file: Path) -> None:
    session = open_network(file)
    feed = {
        each.name: np.zeros([size if isinstance(size, int) else _PASSAGES for size in each.shape], np.float32)
        for each in session.get_inputs()
    }
    session.run(None, feed)
