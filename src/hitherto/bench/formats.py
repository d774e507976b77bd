"""Tell a benchmark's format from what its file or folder holds."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from hitherto.bench import published, questions
from hitherto.bench.files import read_json, read_text
from hitherto.bench.suite import Suite
from hitherto.model.errors import InputError

BUILT_IN = Path(__file__).with_name("scenarios")

_BY_FILE: dict[str, Callable[[Path], Suite]] = {
    "corpus.json": published.two_wiki,
    "kb.txt": published.metaqa,
    "facts.txt": published.fact_consolidation,
}


def built_in() -> Suite:
    """The packaged scenarios: those in plain sentences, and those written as people really type."""
    tidy, messy = (
        questions.scenarios({file.stem: read_json(file) for file in sorted(folder.glob("*.json"))}, part)
        for part, folder in (("tidy", BUILT_IN), ("messy", BUILT_IN / "messy"))
    )
    return replace(tidy, worlds=[*tidy.worlds, *messy.worlds])


def read(path: Path) -> Suite:
    try:
        suite = _folder(path) if path.is_dir() else _file(path)
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"{path} can't be read as a benchmark: {error} is missing.") from None
    except (AttributeError, TypeError, ValueError) as error:
        raise InputError(f"{path} can't be read as a benchmark: {error}.") from None
    if not len(suite):
        raise InputError(f"{path} holds no questions.")
    return suite


def _folder(folder: Path) -> Suite:
    for name, reader in _BY_FILE.items():
        if (folder / name).exists():
            return reader(folder)
    files = sorted(folder.glob("*.json")) or sorted(folder.rglob("*.json"))
    if len(files) == 1:
        return _file(files[0])
    found = {file.relative_to(folder).with_suffix("").as_posix(): read_json(file) for file in files}
    if others := [
        name for name, each in found.items() if not (isinstance(each, dict) and "memories" in each)
    ]:
        raise InputError(f"{folder / others[0]}.json is not a scenario. Give the path of one file.")
    return questions.scenarios(found)


def _file(path: Path) -> Suite:
    if path.suffix.lower() not in (".json", ".jsonl") and not read_text(path).lstrip().startswith(("[", "{")):
        return questions.own(path.name, questions.tabled(path))
    match content := read_json(path):
        case {"memories": _}:
            return questions.scenarios({path.stem: content})
        case [{"conversation": _}, *_]:
            return published.locomo(content)
        case [{"haystack_sessions": _}, *_]:
            return published.longmemeval(content)
        case [{"turns": _}, *_]:
            return published.longmemeval_evidence(content)
        case {"turns": _}:
            return published.longmemeval_evidence([content])
        case [{"gold_titles": _}, *_] | {"single_hop": _} | {"multi_hop": _}:
            raise InputError(f"{path} is part of a data set. Give the path of its folder.")
        case {"questions": list(items)} | list(items):
            return questions.own(path.name, questions.listed(items, str(path)))
    return questions.own(path.name, questions.listed([content], str(path)))
