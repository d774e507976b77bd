import pytest

MODEL_LIBRARIES = {"numpy", "onnxruntime", "tokenizers", "huggingface_hub", "lemminflect"}
FRONT_LIBRARIES = {"mcp", "pydantic", "rich"}


def imported_by(spawn, *arguments: str) -> set[str]:
    process = spawn(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"})
    report = process.communicate()[1].decode()
    assert process.returncode == 0, report
    modules = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "typer" in modules
    return modules


@pytest.mark.parametrize("arguments", [["--help"], ["serve", "--help"], ["--version"]], ids=" ".join)
def test_help_imports_neither_a_model_library_nor_the_engine(spawn, arguments):
    assert not imported_by(spawn, *arguments) & {*MODEL_LIBRARIES, *FRONT_LIBRARIES, "hitherto.memory"}


def test_stats_imports_no_model_library(team, spawn):
    assert not imported_by(spawn, "stats") & (MODEL_LIBRARIES | FRONT_LIBRARIES)


def test_a_piped_recall_imports_no_other_front_door_and_no_downloader(team, spawn):
    assert not imported_by(spawn, "recall", "Where does Dana live?") & {*FRONT_LIBRARIES, "huggingface_hub"}
