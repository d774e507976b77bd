"""Another program's settings file, in JSON or TOML: read it, and write it back in the style that it had."""

import codecs
import json
import os
import re
import shutil
import tempfile
from collections.abc import MutableMapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomlkit

from hitherto.model.errors import InputError

Settings = MutableMapping[str, Any]


@dataclass(frozen=True, slots=True)
class Document:
    path: Path
    text: str = ""
    """With plain newlines. Empty if there is no such file."""
    encoding: str = "utf-8"
    newline: str = "\n"

    def settings(self) -> Settings:
        try:
            parsed = tomlkit.parse(self.text) if self._is_toml else json.loads(self.text.strip() or "{}")
        except (ValueError, RecursionError, tomlkit.exceptions.TOMLKitError) as error:
            kind = "TOML" if self._is_toml else "plain JSON, without comments or trailing commas"
            raise self.unusable(f"is not {kind} ({error})") from None
        if not isinstance(parsed, MutableMapping):
            raise self.unusable("does not hold a JSON object")
        return parsed

    def rendered(self, settings: Settings) -> str:
        if self._is_toml:
            return tomlkit.dumps(settings)
        indent = re.search(r'^[ \t]+(?=")', self.text, re.MULTILINE)
        text = json.dumps(settings, indent=indent[0] if indent else 2, ensure_ascii=False)
        # Half of a surrogate pair, which JavaScript may have written, can only go back as an escape.
        text = text.encode(errors="backslashreplace").decode()
        return text + "\n" if self.text.endswith("\n") or not self.text else text

    def write(self, text: str, *, private: bool) -> None:
        """All at once, and through a symbolic link, since settings are often kept in a repository."""
        target = self.path.resolve()
        try:
            if target.exists() and not os.access(target, os.W_OK):
                raise PermissionError(0, "it is read-only")
            target.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=target.parent) as folder:
                staged = Path(folder, target.name)
                staged.write_text(text, self.encoding, newline=self.newline)
                if private or not target.exists():
                    staged.chmod(0o600)
                else:
                    shutil.copymode(target, staged)
                staged.replace(target)
        except OSError as error:
            raise InputError(f"Can't write {self.path}: {error.strerror}.") from None

    def unusable(self, reason: str) -> InputError:
        return InputError(f"{self.path} {reason}. Put that right and try again. Nothing was changed.")

    @property
    def _is_toml(self) -> bool:
        return self.path.suffix == ".toml"


def read(path: Path) -> Document:
    try:
        data = path.read_bytes()
        # Windows PowerShell and Notepad leave these marks.
        wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        encoding = "utf-16" if wide else "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
        text = data.decode(encoding)
    except FileNotFoundError:
        return Document(path)
    except OSError as error:
        raise Document(path).unusable(f"can't be read ({error.strerror})") from None
    except UnicodeError:
        raise Document(path).unusable("is not UTF-8 text") from None
    return Document(path, text.replace("\r\n", "\n"), encoding, "\r\n" if "\r\n" in text else "\n")
