"""What the readers of JSON records, and of conversations among them, have in common."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from hitherto.exchange.files import File
from hitherto.exchange.records import Memo, Record, Records, key
from hitherto.exchange.times import read_time
from hitherto.model.errors import InputError
from hitherto.model.results.exchange import Skipped
from hitherto.model.text import mended

Json = Mapping[str, Any]

NOT_SPEECH = "A tool call, a tool's output or a model's reasoning."
BOOKKEEPING = "The program's own bookkeeping."
NO_TEXT = "A message with no text."


def each_object(file: File, read: Callable[[str, Json], Records]) -> Iterator[Record]:
    for found in file.objects():
        yield from [found] if isinstance(found, Skipped) else guarded(read, *found)


def guarded(read: Callable[[str, Any], Records], where: str, value: object) -> list[Record]:
    """A reader may take the format's shape for granted. A record of another shape is skipped, and no more."""
    try:
        return list(read(where, value))
    except InputError as error:
        return [Skipped(where, str(error))]
    except KeyError as error:
        return [Skipped(where, f"It has no {error}.")]
    except (TypeError, AttributeError, ValueError) as error:
        return [Skipped(where, f"A field is not of the type that its format gives it ({error}).")]


def blocks_text(content: str | list[Json] | None, keep: Callable[[str], bool] = bool) -> str:
    """The text blocks of a message in the shape of Anthropic's or OpenAI's API."""
    if isinstance(content, str):
        return content if keep(content) else ""
    texts = (block["text"] for block in content or () if block.get("type", "text").endswith("text"))
    return "\n\n".join(filter(keep, texts))


@dataclass(frozen=True, slots=True)
class Chat:
    source: str
    id: object
    title: str | None = None

    def message(self, where: str, id: object, role: str, text: str, at: object) -> Record:
        if not text.strip():
            return Skipped(where, NO_TEXT, routine=True)
        # The title stays out of the session's name, where `forget` could not reach a name in it.
        title = {"title": mended(self.title)} if self.title else {}
        arguments = {"text": mended(text), "role": role, "at": read_time(at), "learn": role == "user"}
        placed = {"session": f"{self.source}:{self.id}", "metadata": {"source": self.source, **title}}
        return Memo(where, key(self.source, id), arguments | placed)
