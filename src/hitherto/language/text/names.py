"""When two spellings are the same name, and where a name stands in a text."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from hitherto.language.text.spelling import is_whole, spelling, widened

Span = tuple[int, int]

# Each Han, kana or Hangul character is a word of its own, since those scripts put no space after a name.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_WORD = re.compile(rf"[{_UNSPACED}]|(?:[^\W_{_UNSPACED}]|[\u0300-\u036f])+[+#]*|&")
_FILE = re.compile(r"\S*(?:[/\\@]\S+|\w\.[a-z]\w{0,4})")
_TITLE = re.compile(r"""["“][A-Z0-9][^"“”]{1,60}["”]|(?<!\S)['‘][A-Z][^'‘’]{1,60}['’](?!\w)""")
_CAPITALISED = r"[A-ZÀ-Þ][a-zß-ÿ]+(?: [A-ZÀ-Þ][a-zß-ÿ]+)*"
_FOREIGN = re.compile(rf"\b{_CAPITALISED} (?:d[aeiou]s?|del|della|van|von|van der|de la) {_CAPITALISED}")
_COMPANY = re.compile(
    r"\b[A-Z][\w&-]+(?: [A-Z][\w&-]+)*"
    r"(?:, (?:Inc|Ltd|LLC|LLP|PLC|GmbH)\b\.?| and (?:Sons?|Daughters|Co|Partners|Associates)\b)"
)
_AMOUNT = re.compile(r"(?P<sign>[^\w\s]*) ?\d[\d.,]*+(?!\w+ [A-Z][a-z]) ?(?P<unit>.+)")
_ACCENT = re.compile("[\u0300-\u036f]")
_STROKED = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "&": "and"})

_COMPANY_SUFFIXES = frozenset(
    {"inc", "incorporated", "corp", "corporation", "co", "ltd", "limited", "llc", "llp", "plc", "gmbh", "ag"}
)
_HONORIFICS = frozenset(
    {"mr", "mrs", "ms", "miss", "mx", "dr", "doctor", "prof", "professor", "sir", "dame", "rev", "revd"}
    | {"aunt", "auntie", "uncle", "cousin", "grandma", "grandpa"}
)
_SELF = frozenset({"i", "me", "myself", "we", "us", "user", "the user"})


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_STROKED)


def words(name: str) -> list[str]:
    """The folded words that tell a name from others: all but a leading article and a company suffix."""
    return _trimmed([fold(word) for word in _WORD.findall(name)])


def _trimmed(folded: list[str]) -> list[str]:
    if len(folded) > 1 and folded[0] == "the":
        folded = folded[1:]
    while len(folded) > 1 and folded[-1] in _COMPANY_SUFFIXES:
        folded = folded[:-1]
    return folded


@lru_cache(maxsize=8192)
def key(name: str) -> str:
    """Equal for "Acme" and "ACME, Inc.", or "Salt Marsh" and "Saltmarsh"; not for "v1.10" and "v11.0".

    Stores are indexed by it, so it can't change. It is equal for "$5" and "€5" too: ask `same`.
    """
    name = name.strip()
    return fold(name) if _FILE.fullmatch(name) else _joined(words(name)) or fold(name)


def same(name: str, other: str) -> bool:
    """True of "Lê Hùng" and "Le Hung"; not of "Lê Hùng" and "Lê Hưng", or of "-5 °C" and "5 °C"."""
    return key(name) == key(other) and spelling(name).fits(spelling(other))


def adds_accents(name: str, bare: str) -> bool:
    return same(name, bare) and spelling(name) != spelling(bare) and not spelling(bare).accents


def _joined(folded: list[str]) -> str:
    if (joined := "".join(folded)).isalpha():
        return joined
    joined = ""
    for word in folded:
        joined += f"-{word}" if joined[-1:].isdigit() and word[:1].isdigit() else word
    return joined


def singular(noun: str) -> str:
    """A common noun or its key without its plural ending, near enough for the two forms to meet."""
    if not noun.endswith("s"):
        return noun
    if noun.endswith("ies") and len(noun) > 4:
        return noun[:-3] + "y"
    if noun.endswith(("sses", "shes", "ches", "xes")):
        return noun[:-2]
    return noun if noun.endswith(("ss", "us", "is")) else noun[:-1]


def means_self(name: str) -> bool:
    # In capitals, these are a country and an illness.
    return name.strip().lower() in _SELF and name.strip() not in ("US", "ME")


def has_honorific(name: str) -> bool:
    folded = words(name)
    return len(folded) > 1 and folded[0] in _HONORIFICS


def is_file(name: str) -> bool:
    return bool(_FILE.fullmatch(name))


def is_short_for(short: str, full: str, *, person: bool) -> bool:
    """Whether `short` is how `full` begins or, for a person, a surname: "Dr Okafor" for "Ada Okafor"."""
    if is_file(short) or is_file(full):
        return full.endswith(f"/{short}")
    return (
        _is_part(short, full, person=person)
        and not _is_amount(full)
        and not any(is_mistaken_in(part, full) for part in {short, *short.split()})
    )


def _is_amount(name: str) -> bool:
    """ "5 mg" or "$5 million", of which no part stands for the whole. "12 Elm Street" is a name."""
    amount = _AMOUNT.fullmatch(name)
    return bool(amount and (amount["sign"] or not amount["unit"].istitle() or amount["unit"].isalpha()))


def _is_part(short: str, full: str, *, person: bool) -> bool:
    brief, whole = words(short), words(full)
    if person:
        titles = [each[0] for each in (brief, whole) if len(each) > 1 and each[0] in _HONORIFICS]
        if len(set(titles)) > 1:
            return False
        brief, whole = ([word for word in each if word not in titles] for each in (brief, whole))
        ends = (whole[: len(brief)], whole[-len(brief) :], [whole[0], whole[-1]]) if whole else ()
        return brief in ends
    if whole[:1] in (["project"], ["operation"]) and whole[1:] == brief:
        return not brief[0].isdigit()
    rest = whole[len(brief) :]
    # A number is what tells "Permit 14" from "Permit 15", so a name without it means neither.
    return bool(brief and rest) and whole[: len(brief)] == brief and not any(word.isdigit() for word in rest)


def occurrences(name: str, text: str) -> list[Span]:
    """Where the name stands in the text as whole words, in any case or spacing, with or without accents."""
    return [span for span in lookalikes(name, text) if _is_spelled(name, text, span)]


def is_mistaken_in(name: str, text: str) -> bool:
    """Whether the text has the name's letters, but only with other signs or marks."""
    found = lookalikes(name, text)
    return bool(found) and not any(_is_spelled(name, text, span) for span in found)


def _is_spelled(name: str, text: str, span: Span) -> bool:
    if not words(name):
        return True
    return is_whole(text, span) and spelling(name).fits(spelling(text[slice(*widened(text, span))]))


def lookalikes(name: str, text: str) -> list[Span]:
    """Where the name's letters and digits stand in the text, whatever signs and marks they have there."""
    wanted = _joined(words(name))
    if not wanted:
        return [match.span() for match in re.finditer(re.escape(name), text)] if name.strip() else []
    found = list(_WORD.finditer(text))
    folded = [fold(match[0]) for match in found]
    spans = []
    for first, word in enumerate(folded):
        last = first
        while wanted.startswith(word) and word != wanted and last + 1 < len(folded):
            last += 1
            word = _joined(folded[first : last + 1])
        if word == wanted:
            spans.append((found[first].start(), found[last].end()))
    return spans


def unquoted(name: str) -> str:
    bare = name.strip("\"'“”‘’`*")
    return bare.rstrip(".,") if bare != name else name


def evident(text: str) -> list[Span]:
    """The names that show by their form alone: a title in quotation marks, or "Quinta do Corvo"."""
    titles = [match for match in _TITLE.finditer(text) if not match[0][1:].split()[-1].islower()]
    return [
        match.span()
        for match in (*titles, *_FOREIGN.finditer(text), *_COMPANY.finditer(text))
        if not match[0].startswith(("Wh", "How"))
    ]


def phrases(text: str, longest: int) -> Iterator[tuple[Span, str]]:
    """Every run of up to `longest` words, with the key that it would have as a name."""
    found = list(_WORD.finditer(text))
    folded = [fold(match[0]) for match in found]
    for first, start in enumerate(found):
        for last in range(first, min(first + longest, len(found))):
            if folded[last] == "co" and text.startswith("-", found[last].end()):
                continue  # "Ada co-wrote" does not name Ada & Co
            yield (start.start(), found[last].end()), _joined(_trimmed(folded[first : last + 1]))
    for match in re.finditer(r"[\w~./\\@-]{3,200}(?<![.])", text):
        if is_file(match[0]):
            yield match.span(), fold(match[0])
