"""Find the standing instructions in what a user says: "Always run the tests", not "Never been to Paris".

No model is needed, so a rule is in force as soon as it is said.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from hitherto.language.text.lemmas import is_base_verb
from hitherto.language.text.markup import with_plain_spaces
from hitherto.language.text.segments import sentences

_LONGEST_RULE = 500
_LONGEST_READ = 50_000
_OWN_WORDS = 2_000
"""A longer message is mostly pasted matter, and a manual's "Never open the case" is no rule of the user's."""

_CUE = re.compile(
    r"\b(?:always|never|ever|forward|from|henceforth|future|times?|default|rule|instructions?|when(?:ever)?"
    r"|longer|any ?more|stop)\b",
    re.IGNORECASE,
)
_QUOTED = re.compile(
    r"<([a-z][\w-]*)\b[^<>]*>.*?</\1>|<memory\b.*|```.*?(?:```|\Z)|\"\"\".*?(?:\"\"\"|\Z)|^[ \t]*>[^\n]*"
    r"|^[ \t]*(?:from|subject):.*|^-+ ?(?:forwarded|original) message.*"
    # What follows "Summarise this page:" or "Dana wrote:" is someone else's.
    r"|\b(?:(?:summari[sz]e|translate|proofread|rewrite|review|explain|here(?:'s| is)|pasted?)\b"
    r"(?![^:\n]{0,60}\b(?:rules?|instructions?)\b)[^:\n.]{0,60}|wrote|says|said|reads):\s.*",
    re.DOTALL | re.IGNORECASE | re.MULTILINE,
)
_SPEECH = re.compile(r'"[^"\n]*"|“[^”]*”')
_BULLET = re.compile(r"(?:[-*•]|\d+[.)])\s+")
_WHENEVER = re.compile(
    r"(?:whenever|every time|each time|any ?time|when(?= (?:you|i ask|i say|\w+ing)\b))"
    r"(?! you(?:'re| (?:need|want|feel|like|can|get a|have a|have time|are ready))\b)"
)
_SETTING = re.compile(r"(?:when|if|before|after|in|for|on|with|while|unless|during)\b[^,]*,\s*")
_CONDITION = re.compile(r"if\b[^,]*,")
_CONSEQUENCE = re.compile(r"[,;:] so ")
_ALWAYS = re.compile(r"(?:always|never(?:,? ever)?|(?:don't|do not) ever)\b[\s,]*")
_NOT = re.compile(r"(?:don't|do not|only|not)\s+")
_MUST = re.compile(r"(?!i |he |she |they )(?:[\w'-]+ ){1,5}(?:should|must)\b(?! have \w+(?:ed|en)\b)")
_WANTS_ALWAYS = re.compile(r"i (?:always|never|don't ever) (?:want|need|expect) you to ")
_WANT = re.compile(r"i(?: want|'d like| would like| prefer| expect) (?!to )|no (?!one|body)(?:more )?")


@dataclass(frozen=True, slots=True)
class Instruction:
    text: str
    lifts: bool = False
    """It ends a rule, and sets none."""


def instructions(text: str) -> Iterator[Instruction]:
    text = text[:_LONGEST_READ]
    if not _CUE.search(spaced := with_plain_spaces(text)):
        return
    own = _QUOTED.sub(lambda quoted: "\n" * len(quoted[0]), spaced.replace("’", "'"))
    unspoken = _SPEECH.sub(lambda speech: "_" * len(speech[0]), own)
    is_brief = len(own.strip()) <= _OWN_WORDS
    before, heading = None, False
    for start, end in sentences(own):
        if bullet := _BULLET.match(own, start, end):
            start = bullet.end()
        said, plain = text[start:end], unspoken[start:end].lower()
        if len(said) > _LONGEST_RULE:
            before, heading = None, False
        elif _is_bare_marker(plain):
            heading = plain.endswith(":")
            if before and not heading:
                yield Instruction(before)
            before = None
        elif cue("lifting").match(_unled(plain)):
            yield Instruction(said, lifts=True)
        elif (heading and is_command(plain)) or _is_standing(plain, is_brief):
            yield Instruction(said)
            before = None
        else:
            before, heading = said if is_command(plain) or _MUST.match(plain) else None, False


def _is_bare_marker(sentence: str) -> bool:
    """That's a rule."""
    rest = cue("lasting").sub("", cue("declaring").sub("", sentence))
    return rest != sentence and not re.search(r"\w", _unled(rest))


def _is_standing(sentence: str, is_brief: bool) -> bool:
    if sentence.endswith("?") and not re.search(r"\b(?:can|could|would|will) you\b", sentence):
        return False
    if cue("declaring").search(_unled(sentence)):
        return True
    if cue("passing").search(sentence):
        return False
    condition = _CONDITION.match(sentence)
    if cue("lasting").search(sentence, condition.end() if condition else 0):
        rest = _unled(cue("lasting").sub("", sentence))
        if is_command(rest) or _WANT.match(rest) or (is_brief and _MUST.match(rest)):
            return True
    return is_brief and any(_is_habitual(_unled(clause)) for clause in _CONSEQUENCE.split(sentence))


def _is_habitual(clause: str) -> bool:
    """Always run the tests. Whenever you commit, sign it. Commits must never skip the hooks."""
    if _WANTS_ALWAYS.match(clause):
        return True
    if _WHENEVER.match(clause):
        return is_command(clause.partition(",")[2])
    if setting := _SETTING.match(clause):
        clause = _unled(clause[setting.end() :])
    if must := _MUST.match(clause):
        return bool(_ALWAYS.match(clause[must.end() :].lstrip()))
    return bool(_ALWAYS.match(clause)) and is_command(clause)


def is_command(clause: str) -> bool:
    clause = _unled(clause)
    if setting := _SETTING.match(clause):
        clause = _unled(clause[setting.end() :])
    if adverb := _ALWAYS.match(clause) or _NOT.match(clause):
        clause = clause[adverb.end() :]
    words = re.findall(r"[\w'-]+", clause)
    remarks = wording()["remarking"]
    if len(words) < 2 or words[0] in remarks or " ".join(words[:2]) in remarks:
        return False
    # "Work is going to be remote" opens with a noun.
    verb = words[0].rpartition("-")[2]
    return (is_base_verb(verb) or verb in wording()["jargon"]) and words[1] not in (
        "is",
        "are",
        "was",
        "will",
        "has",
    )


def _unled(clause: str) -> str:
    """Without the words that come before the verb: "Oh, and please…"."""
    clause = clause.lstrip(" ,:;-–—*")
    while lead := cue("leading").match(clause):
        clause = clause[lead.end() :].lstrip(" ,:;!-–—*")
    return clause


@cache
def cue(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(wording()[name])})(?![\w'])")


@cache
def wording() -> dict[str, Any]:
    text = files("hitherto.language").joinpath("data/instructions.yaml").read_text("utf-8")
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # either reads "off" as a word
    return dict(yaml.load(text, loader))
