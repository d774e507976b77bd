"""Cut text into sentences, and sentences into words, as offsets into the text."""

from __future__ import annotations

import re
from collections.abc import Iterator

Span = tuple[int, int]

_LEADING = "mr|mrs|ms|mx|dr|prof|capt|lt|sgt|sen|gov|mt|vs|cf|approx|incl|esp|e\\.g|i\\.e"
_TRAILING = "inc|ltd|corp|co|bros|jr|sr|etc|ave|blvd|rd|dept|univ|(?<=et.)al|a\\.m|p\\.m"
_EITHER = "st|ft|ph\\.d|[bm]\\.sc|(?:[a-z]\\.){1,5}[a-z]"
_BEFORE_NUMBER = "no|vol|fig|ch|pp?|ext|est|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec"

# `\w` leaves out combining marks, which would cut up accented, Hebrew, Arabic and Indic words.
_LETTERS = r"[\w\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0eff]++"
_WORD = re.compile(
    rf"""
      (?:[a-z][a-z0-9+]{{1,15}}://|www\.) [^\s<>"“”`]* [\w/=]         # https://example.com/a?b=c
    | (?i:{_LEADING}|{_TRAILING}|{_EITHER}) \.(?![\w.])               # Dr.  Inc.  U.S.
    | (?i:{_BEFORE_NUMBER}) \.(?=\ \d)                                # Jan. 5
    | [A-HJ-Z] \.(?=\ \w)                                             # J. Smith
    | (?: (?<![\w.!?)/-])
          (?: [@\#$€£¥₹] | --?(?=[a-z]) | (?:~|\.\.?)?/\.? | \.(?=[A-Za-z]) )
      )?                                                              # @ana  $5  --force  ~/src  .NET
      {_LETTERS}
      (?: (?: /\.\.?/ | /\.? | :\\ | :: | [-.@'’&+\\] | (?<=\d)[,:](?=\d) | :(?=\d) ) {_LETTERS} )*+
      (?: (?:\+\+\d*|(?<=[A-Za-z])\#|\(\)|/)(?!\w) )?                 # C++  C#  run()  docs/
    | \.{{2,}} | [-=]{{1,2}}> | -{{2,}} | ={{2,}} | [!?]+ | [:;]-?[()DP](?!\w)
    | \S[\ufe0f\U0001f3fb-\U0001f3ff]?
    """,
    re.VERBOSE,
)
_CLITIC = re.compile(r"(?<=\w)(?:n['’]t|['’](?:s|m|d|re|ve|ll))$", re.IGNORECASE)
# Leaves out its, were, well, ill, id and lets, which are words in their own right.
_FUSED = re.compile(
    r"""
      (?:do|does|did|ca|wo|ai|is|are|was|were|has|have|had|could|would|should|must)(?=nt$)
    | i(?=(?:m|ve)$) | (?:you|they)(?=(?:re|ve|ll|d)$) | (?:we|could|would|should)(?=ve$)
    | (?:he|she|that|there|what|where|when|who|how)(?=s$)
    | can(?=not$) | gon(?=na$) | got(?=ta$)
    """,
    re.IGNORECASE | re.VERBOSE,
)

_STOP = re.compile(
    r"""
      (?<![.!?…]) (?P<mark>[.!?…]++) (?P<closer>["'”’)\]*]*+) (?=[^\S\n\r]++(?P<next>\S{1,20}))
    | [。！？।]+[」』”）]*
    | [\n\r\v\f\x85\u2028\u2029]
    """,
    re.VERBOSE,
)
_ABBREVIATION = re.compile(
    rf"""(?<![\w.'’/-]) (?:
        (?P<leading>{_LEADING}) | (?P<trailing>{_TRAILING}) | (?P<counting>{_BEFORE_NUMBER})
      | {_EITHER} | [a-z]
    )$""",
    re.IGNORECASE | re.VERBOSE,
)
_OPENER = re.compile(
    r"(?:[Ii]|[Ww]e|[Hh]e|[Ss]he|[Tt]hey|[Mm]y|Its?|You|Our|His|Her|Their|The|This|That|These|There|An?"
    r"|But|And|So|Then|Now|If|In|What|When|Where|Who|Why|How|Please)\b(?!\.)"
)
_NAME = re.compile(r"(?!(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|Eastern|Pacific|Central)[A-Z][a-z]")
_LIST_NUMBER = re.compile(r"\s{0,12}\d{1,3}")


def sentences(text: str) -> list[Span]:
    """The start and end of each sentence, without the space around it. A line break always ends one."""
    spans = []
    start = 0
    for stop in _STOP.finditer(text):
        if _ends_sentence(text, start, stop):
            spans.append(_trimmed(text, start, stop.end()))
            start = stop.end()
    spans.append(_trimmed(text, start, len(text)))
    return [(start, end) for start, end in spans if start < end]


def words(text: str) -> list[Span]:
    """The start and end of each word and punctuation mark. Only white space is left out."""
    return [span for word in _WORD.finditer(text) for span in _without_clitics(word.group(), word.start())]


def _ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    mark, following = stop["mark"], stop["next"]
    if mark is None:
        return True
    if mark != ".":
        trails_off = mark[-1] in ".…" or bool(stop["closer"])
        return not (trails_off and following[0].islower())
    if _LIST_NUMBER.fullmatch(text, start, stop.start()):
        return False
    abbreviation = _ABBREVIATION.search(text, max(start, stop.start() - 12), stop.start())
    return abbreviation is None or _ends_after(abbreviation, following)


def _ends_after(abbreviation: re.Match[str], following: str) -> bool:
    """Whether an abbreviation's full stop is also the sentence's."""
    if abbreviation["leading"]:
        # "It took 40 ms." is no title.
        return abbreviation.group() == "ms" and bool(_OPENER.match(following) or _NAME.match(following))
    if abbreviation["counting"]:
        return not following[0].isdigit()
    if abbreviation["trailing"] and _NAME.match(following):
        return True
    return bool(_OPENER.match(following))


def _trimmed(text: str, start: int, end: int) -> Span:
    piece = text[start:end]
    return end - len(piece.lstrip()), start + len(piece.rstrip())


def _without_clitics(word: str, start: int) -> Iterator[Span]:
    cuts = [len(word)]
    if "'" in word or "’" in word:
        while clitic := _CLITIC.search(word, max(cuts[-1] - 3, 0), cuts[-1]):
            cuts.append(clitic.start())
    elif word != "IM" and (host := _FUSED.match(word)):
        cuts.append(host.end())
    left = 0
    for right in reversed(cuts):
        yield start + left, start + right
        left = right
