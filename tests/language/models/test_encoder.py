import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from hitherto.language.models.download import models_folder
from hitherto.language.models.encoder import Encoder, default_encoder
from hitherto.model.errors import ModelError

EMBED = "from hitherto.language.models.encoder import default_encoder; default_encoder().embed(['hello'])"


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, timeout=300)


@pytest.fixture
def copied_model(tmp_path, monkeypatch):
    default_encoder().embed(["hello"])
    folder = shutil.copytree(models_folder() / Encoder.name, tmp_path / Encoder.name)
    monkeypatch.setenv("HITHERTO_MODELS", str(tmp_path))
    return folder


def test_texts_of_like_meaning_lie_closer_together():
    dog, puppy, tax = default_encoder().embed(["I have a dog.", "We adopted a puppy.", "The tax is due."])

    assert dog @ puppy > dog @ tax + 0.2


def test_any_text_gives_a_vector_of_unit_length():
    vectors = default_encoder().embed(["hello", "", "\x00\ud800", "我住在北京", "word " * 200_000])

    assert (vectors.shape, vectors.dtype) == ((5, 384), np.float32)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)


def test_no_texts_give_no_vectors():
    assert default_encoder().embed([]).shape == (0, 384)


def test_a_vector_depends_on_neither_its_batch_nor_its_thread():
    texts = [f"Room {number} is free." for number in range(16)]
    encoder = Encoder()

    with ThreadPoolExecutor(8) as pool:
        alone = list(pool.map(lambda text: encoder.embed([text])[0], texts))

    assert np.array_equal(alone, default_encoder().embed(texts))


def test_nothing_heavy_is_imported_before_first_use():
    code = "import sys, hitherto.language.parser.parse as p; p.default_encoder(); print(*sys.modules)"

    assert not {"numpy", "onnxruntime", "tokenizers", "lemminflect"} & set(python(code).stdout.split())


def test_a_model_on_disk_is_used_without_the_hub(copied_model):
    run = python(f"{EMBED}; import sys; assert 'huggingface_hub' not in sys.modules")

    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")


def test_being_offline_without_the_model_names_the_way_out(tmp_path):
    run = python(EMBED, HF_HUB_OFFLINE="1", HITHERTO_MODELS=str(tmp_path))

    last = run.stderr.splitlines()[-1]
    assert "ModelError" in last and "HF_HUB_OFFLINE" in last and str(tmp_path) in last
    assert run.stdout == ""


@pytest.mark.parametrize("name", ["tokenizer.json", "onnx/model_quantized.onnx"])
def test_a_damaged_file_names_the_way_out(copied_model, name, capfd):
    os.truncate(copied_model / name, 1000)

    with pytest.raises(ModelError, match="Delete that folder"):
        Encoder().embed(["hello"])
    assert capfd.readouterr() == ("", "")


def test_a_failure_stands_for_a_minute(copied_model, monkeypatch):
    tokenizer = copied_model / "tokenizer.json"
    whole = tokenizer.read_bytes()
    tokenizer.write_bytes(b"")
    encoder = Encoder()
    with pytest.raises(ModelError):
        encoder.embed(["hello"])
    tokenizer.write_bytes(whole)

    with pytest.raises(ModelError):
        encoder.embed(["hello"])
    later = time.monotonic() + 61
    monkeypatch.setattr(time, "monotonic", lambda: later)
    assert encoder.embed(["hello"]).shape == (1, 384)


@pytest.mark.skipif(bool(os.environ.get("HF_HUB_OFFLINE")), reason="downloads a file")
def test_two_processes_can_finish_a_download_that_was_cut_off(copied_model):
    whole = sorted(copied_model.iterdir())
    (copied_model / "tokenizer.json").unlink()

    with ThreadPoolExecutor(2) as pool:
        runs = list(pool.map(python, [EMBED, EMBED]))

    assert [(run.returncode, run.stdout) for run in runs] == [(0, ""), (0, "")]
    assert any("Downloading" in run.stderr for run in runs)
    assert sorted(copied_model.iterdir()) == whole
