"""Reach a model's server through its maker's SDK, with every wait bounded."""

from __future__ import annotations

import math
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from hitherto.model.errors import InputError, ModelError

if TYPE_CHECKING:
    from httpx2 import Response

_RETRIES = 2
_TIMEOUT = 60
_REST_SECONDS = 60


@dataclass
class Service:
    sdk: str
    """The package, which is also the name of our extra: openai or anthropic."""
    model: str
    timeout: float
    url: str | None
    key: str | None = field(repr=False)
    _failure: str = field(default="", init=False)
    _retry_at: float = field(default=-math.inf, init=False)

    @classmethod
    def named(cls, sdk: str, model: str, prefix: str) -> Service:
        """With the settings PREFIX_URL, PREFIX_KEY and PREFIX_TIMEOUT."""
        if not find_spec(sdk):
            raise InputError(
                f"{sdk}:{model} needs hitherto's `{sdk}` extra, which is not installed. "
                f'In hitherto\'s source folder, run: pip install ".[{sdk}]"'
            )
        url, key = (os.environ.get(f"{prefix}_{name}", "").strip() or None for name in ("URL", "KEY"))
        if url and not url.lower().startswith(("http://", "https://")):
            raise InputError(f"{prefix}_URL must begin with http:// or https://.")
        return cls(sdk, model, number_setting(f"{prefix}_TIMEOUT", _TIMEOUT, 0.1, 3600), url, key)

    @property
    def name(self) -> str:
        return f"{self.sdk}:{self.model}"

    @contextmanager
    def client(self) -> Iterator[Any]:
        """A failure is named without the server's own words, which may quote the text or the key."""
        if time.monotonic() < self._retry_at:
            raise ModelError(self._failure)
        sdk = import_module(self.sdk)
        try:
            yield self._client
        except sdk.APIStatusError as error:
            # These two are about this request alone: it is too long, say.
            failure = ModelError if error.status_code in (400, 413) else self._outage
            raise failure(f"{self.name} answered with status {error.status_code}.") from None
        except sdk.APITimeoutError:
            raise self._outage(f"{self.name} gave no reply in {self.timeout:g} seconds.") from None
        except sdk.APIConnectionError:
            raise self._outage(f"{self.name} can't be reached.") from None
        except ModelError:
            raise
        except Exception as error:  # The SDKs don't check a reply's shape, so a bad one may raise anything.
            raise ModelError(f"{self.name} gave no usable reply ({type(error).__name__}).") from None

    def _outage(self, failure: str) -> ModelError:
        """It stands for a while, or an import would wait out a dead server once for each message."""
        self._failure, self._retry_at = failure, time.monotonic() + _REST_SECONDS
        return ModelError(failure)

    @cached_property
    def _client(self) -> Any:
        sdk, variable = import_module(self.sdk), f"{self.sdk.upper()}_API_KEY"
        # The maker's key is never sent to a server that our own setting names. A local one needs none.
        if not (key := self.key or ("none" if self.url else os.environ.get(variable))):
            raise ModelError(f"{self.name} needs a key. Set {variable}.")
        return (sdk.OpenAI if self.sdk == "openai" else sdk.Anthropic)(
            api_key=key,
            base_url=self.url,
            timeout=self.timeout,
            max_retries=_RETRIES,
            http_client=sdk.DefaultHttpxClient(event_hooks={"response": [self._refuse_a_long_wait]}),
        )

    def _refuse_a_long_wait(self, response: Response) -> None:
        """Anthropic's SDK sleeps for as long as Retry-After says, even for days."""
        if not _number(response.headers.get("retry-after", "0")) <= self.timeout:
            response.headers["x-should-retry"] = "false"


def number_setting(name: str, default: float, least: float, most: float) -> float:
    given = os.environ.get(name, "").strip()
    if not least <= (value := _number(given) if given else default) <= most:
        raise InputError(f"{name} must be a number from {least:g} to {most:g}, not {given!r:.60}.")
    return value


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
