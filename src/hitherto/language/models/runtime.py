"""Load ONNX networks late, once, and quietly."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from hitherto.model.errors import ModelError

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

T = TypeVar("T")

_RETRY_SECONDS = 60


class Lazy(Generic[T]):
    """A model that the first thread to need it loads. A failure stands for a minute before the next try."""

    def __init__(self, load: Callable[[], T]) -> None:
        self._load = load
        self._lock = threading.Lock()
        self._model: T | None = None
        self._failure = ""
        self._retry_at = float("-inf")

    def get(self) -> T:
        with self._lock:
            if self._model is None:
                if time.monotonic() < self._retry_at:
                    raise ModelError(self._failure)
                try:
                    self._model = self._load()
                except ModelError as error:
                    self._failure, self._retry_at = str(error), time.monotonic() + _RETRY_SECONDS
                    raise
            return self._model


def open_network(path: Path) -> InferenceSession:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = 4
    # The fallback reports a failed load on stdout, which belongs to the MCP transport.
    return onnxruntime.InferenceSession(str(path), options, ["CPUExecutionProvider"], enable_fallback=False)
