"""Keep a model's files in the user's cache, fetching them from the Hugging Face hub the first time."""

from __future__ import annotations

import hashlib
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from hitherto.model.errors import ModelError

_CONNECT_SECONDS = 5
_ABANDONED_SECONDS = 24 * 3600
_STAGING = ".download-"


@dataclass(frozen=True, slots=True)
class Pin:
    """The exact files to fetch, whatever the repository or a mirror of it holds by now."""

    revision: str
    sha256: Mapping[str, str]


def models_folder() -> Path:
    if chosen := os.environ.get("HITHERTO_MODELS"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_cache_path("hitherto", appauthor=False) / "models"


def fetched(
    repository: str,
    files: Sequence[str],
    optional: Sequence[str] = (),
    folder: Path | None = None,
    pin: Pin | None = None,
) -> Path:
    """The folder that holds the repository's `files`. When they are all there, the network is left alone."""
    folder = folder or models_folder() / repository.rpartition("/")[2]
    try:
        if missing := [name for name in files if not (folder / name).is_file()]:
            _download(repository, missing, optional, folder, pin)
    except Exception as error:  # The hub's client, its HTTP library and the disk share no base class.
        raise ModelError(
            f"Can't download {repository} ({_cause(error)}). Go online once, or put its "
            f"{' and '.join(files)} in {folder}. HITHERTO_MODELS names another folder."
        ) from error
    return folder


def _download(
    repository: str, files: Sequence[str], optional: Sequence[str], folder: Path, pin: Pin | None
) -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    import huggingface_hub as hub

    revision = pin.revision if pin else None
    # A download retries for a long time when there is no network; this request fails at once.
    hub.get_hf_file_metadata(
        hub.hf_hub_url(repository, files[0], revision=revision), timeout=_CONNECT_SECONDS
    )
    folder.mkdir(parents=True, exist_ok=True)
    _sweep(folder)
    print(f"Downloading {repository} to {folder}. This happens once.", file=sys.stderr)
    # Each process fills a folder of its own and then renames, so no reader ever sees half a file.
    with tempfile.TemporaryDirectory(prefix=_STAGING, dir=folder) as staging:
        # The optional files come first, since they are not looked for again once the others are there.
        for name in (*(each for each in optional if _exists(repository, each, revision)), *files):
            staged = Path(hub.hf_hub_download(repository, name, revision=revision, local_dir=staging))
            if pin and _sha256(staged) != pin.sha256[name]:
                raise ValueError(f"the {name} that came has the wrong SHA-256")
            target = folder / name
            target.parent.mkdir(exist_ok=True)
            if not target.is_file():
                staged.replace(target)


def _sha256(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _exists(repository: str, name: str, revision: str | None) -> bool:
    """By the status alone, since a mirror of the hub may leave out the header that the client goes by."""
    import huggingface_hub as hub
    from huggingface_hub.errors import HfHubHTTPError

    try:
        hub.get_hf_file_metadata(
            hub.hf_hub_url(repository, name, revision=revision), timeout=_CONNECT_SECONDS
        )
    except HfHubHTTPError as error:
        if error.response.status_code == 404:
            return False
        raise
    return True


def _sweep(folder: Path) -> None:
    """Remove what killed downloads left behind."""
    for staging in folder.glob(f"{_STAGING}*"):
        with suppress(OSError):
            if time.time() - staging.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(staging)


def _cause(error: Exception) -> str:
    if type(error).__name__ == "OfflineModeIsEnabled":
        return "HF_HUB_OFFLINE is set"
    return str(error).strip().partition("\n")[0][:120] or type(error).__name__
