"""Normalise text for the parser: expand shorthand, and split run-on sentences.

A fact's source is its whole sentence, so nothing here needs to keep offsets.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator

from hitherto.language.extraction.prefilter import may_have_a_verb
from hitherto.language.lexicon.words import words
from hitherto.language.parser.grammar.clauses import SUBJECTS
from hitherto.language.parser.syntax import Sentence, Word

_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"^(?:(?:btw|fyi|ok|okay|oh|so|well|right|and|also|guess what|heads up|ps)[,:!]? +)+(?=\w)", ""),
        (
            r"^(?:(?:sorry|oops|whoops|wait|no|my (?:mistake|bad)|(?:\w+ )?correction|scratch that"
            r"|(?:hang|hold) on|careful|by the way|for the record|(?:just )?so you know)[,:] +)+",
            "",
        ),
        (
            r"^(?:please )?(?:(?:keep|bear) in mind|I should (?:mention|add|say)),? (?:that )?",
            "",
        ),
        (r",? +(?:btw|atm|lol|haha|tbh|personally|apparently|unfortunately|obviously)\b(?=\W*$|,)", ""),
        (
            r"^((?:from|as of|as from|starting) (?:\w+day|tomorrow|now on|(?:next|this) \w+)) (?!to |until )",
            r"\1, ",
        ),
        (r", so (?!(?:that|far|much|many|long|do|does|did|is|are|am|has|have)\b)", "; "),
        (r" *[:;]-?[()]+(?=\s|$) *", "; "),
        (r"(?<=\w)['’]s (?=(?:got|been|come|gone|had|taken|broken|left|moved|joined|become|quit) )", " has "),
        (r"(?<=\w)['’]s (?=(?:an?|not|now|being|also|still|actually|our|my|his|her|their) )", " is "),
        (
            r"^(\w+)['’]s (?=(?:the|from|with|in|at|on|off|\w+ing (?:at|to|for|with|in|on|the|our|my|a)) )",
            r"\1 is ",
        ),
        (r",? I (?:hear|gather|learn|believe)\b(?=\W*$)", ""),
        (r" \((?-i:[a-z][^()A-Z\d]*)\)(?= [a-z])", ""),
        (r"(\d\w* \w+|\w+ \d\w*) not (?=the \d|\d)", r"\1, not "),
        (r"^it (?:is|was) ((?-i:[A-Z][\w'’-]* )+)who ", r"\1"),
        (r"(?<=\w)['’]s (?=(?:allergic|married|based|moving|going|leaving|studying|working) )", " is "),
        (r" (?:sort|kind) of (?=\w+(?:ed|ing)\b|made |got |went )", " "),
        (
            r"\b(there is (?:also )?)an? (?=(?-i:[A-Z][a-z]+ [A-Z][\w-]+(?: [A-Z][\w-]+)?(?:,| too| who)))",
            r"\1",
        ),
        (r", in place of\b", " instead of"),
        (r"\bnot (?:so |that |too |very )?long ago\b", "recently"),
        (r"\bgetting married to\b", "engaged to"),
        (r"\b(?:is|was) an? (?:present|gift) from\b", "was given by"),
        (r"\b(is|are) on loan (?:to us |to me )?from\b", r"\1 lent by"),
        (r"(?<=[a-z]) n (?=[a-z])", " and "),
        (r"\bw/ ?(?=\w)", "with "),
    )
]
_BREAK = re.compile(r"\s*;\s+|\s+[-–—]+\s+|\s*—\s*|\.\.\.+\s*|!{2,}\s+")
_ALIAS = re.compile(
    r"(?P<name>[A-Z][\w'’-]+(?: [A-Z][\w'’-]+)*) "
    r"\((?:that['’]s|that is|aka|a\.k\.a\.|also known as|short for|goes by|known as) "
    r"(?P<other>[A-Z][^()]{1,40})\)"
)
_BARE_S = re.compile(r"\b(\w{3,}?)s(?= (?!are |were |have |and |is |was |in |of |on |at |to )\w)")
_LABEL = re.compile(r"(?P<label>[^:=]{1,120}?)(?::| =) (?P<rest>.+)", re.DOTALL)
_NAMES = re.compile(r"(?:(?:[A-Z][\w'’&-]*,?|and|the)(?: |\.?$))+")
_GAPPED = re.compile(
    r"(?P<first>.+ (?P<preposition>from|in|at|on|to|with|by|for) [^,]+?)(?:,| and|, and) "
    r"(?P<other>(?:[\w'’-]+ ){0,2}[\w'’-]+) (?P<rest>(?P=preposition) [^,]+)"
)
_ASIDE = re.compile(r"(?P<subject>[^,]+), (?:who|whose|which)\b[^,]*$")
_FINITE = ("VBZ", "VBP", "VBD", "MD")
_MOST_COMMAS = 4


def tidied(text: str) -> str:
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text


def with_apostrophes(text: str, owners: Collection[str]) -> str:
    """Turn "dads best friend" into "dad's best friend". `owners` are known names, in lower case."""

    def mended(match: re.Match[str]) -> str:
        before = text[: match.start()].lower().split()[-1:]
        is_owner = match[1].lower() in owners or match[1].lower() in words("one_of_a_kin")
        following = text[match.end() :].split()[0].lower()
        is_kin = match[1].lower() in words("kin") and following in words("kin")
        if not (is_owner or is_kin) or before in (["the"], ["two"], ["both"]):
            return match[0]
        return f"{match[1]} is" if following in words("predicative") else f"{match[1]}'s"

    return _BARE_S.sub(mended, text)


def aliases(sentence: str) -> tuple[str, list[tuple[str, str]]]:
    """The sentence without its "(that's Agnieszka)", and each pair of names for the same thing."""
    return _ALIAS.sub(r"\g<name>", sentence), _ALIAS.findall(sentence)


def stretches(sentence: str) -> list[str]:
    """Semicolons and dashes mislead the parser, so it gets what lies between them."""
    parts = [part for part in map(str.strip, _BREAK.split(sentence)) if part]
    if len(parts) == 2 and _NAMES.fullmatch(parts[1]):  # "Signed a publisher - Paper Comet"
        return [f"{parts[0]}: {parts[1]}"]
    return parts


def unlabelled(text: str, parsed: Callable[[str], Sentence]) -> list[str]:
    """What stands around a colon, as whole sentences."""
    labelled = _LABEL.fullmatch(text)
    if labelled is None:
        return [text]
    label, rest = parsed(labelled["label"]), parsed(labelled["rest"])
    if rest.root.is_verb and rest.root.tag != "VBG":
        return [label.text, rest.text]
    listed = next((word for word in label.words if _is_to_be_listed(word)), None)
    if listed and listed.dep in (
        "dobj",
        "pobj",
    ):  # "Josiah had three children that I know of: Al, Wilf and Ada"
        return [f"{label.text[: listed.end]}, {rest.text}"]
    if listed and not listed.child("prep"):  # "Brokers we work with: Keystone and BlueLine"
        return [f"{label.text[: listed.end]} {'are' if listed.tag != 'NN' else 'is'} {rest.text}"]
    if label.root.is_verb or len(label.words) > 6:
        return [f"{label.text}, {rest.text}"]
    is_named = any(word.tag == "NNP" for word in label.words[label.root.index + 1 :])
    noun = label.text if is_named else label.text[: label.root.end]
    return [f"{noun} {'are' if label.root.tag in ('NNS', 'NNPS') else 'is'} {rest.text}"]


def _is_to_be_listed(word: Word) -> bool:
    return (
        word.tag in ("NNS", "NNPS")
        and (word.dep in ("dobj", "ROOT", "nsubj") or bool(word.child("nummod")))
        and word.entity != "DATE"
    )


def ungapped(text: str, parsed: Callable[[str], Sentence]) -> list[str]:
    """ "We get fish from Gannet and bread from Griffin" is two sentences with one verb."""
    gapped = _GAPPED.fullmatch(text)
    if gapped is None:
        return [text]
    first = parsed(gapped["first"])
    verb, last = first.root, first.words[-1]
    varied = verb.child("dobj") or verb.child(*SUBJECTS)
    if (
        not (verb.is_verb and varied and last.is_noun)
        or parsed(f"{gapped['other']} {gapped['rest']}").root.is_verb
    ):
        return [text]
    start = varied.subtree()[0].start
    between = first.text[varied.end : gapped.start("preposition")]
    return [first.text, f"{first.text[:start]}{gapped['other']}{between}{gapped['rest']}"]


def spliced(text: str, parsed: Callable[[str], Sentence]) -> Iterator[Sentence]:
    """The parse of each clause that stands alone: "I'm the CEO, we make software" has two."""
    for comma in list(re.finditer(r", (?=\w)", text))[:_MOST_COMMAS]:
        left, right = text[: comma.start()], text[comma.end() :]
        if " " not in left or " " not in right or not (_may_stand_alone(right) and may_have_a_verb(left)):
            continue
        if (aside := _ASIDE.match(left)) and not parsed(aside["subject"]).root.is_verb:
            continue
        first = parsed(left)
        if _is_whole(first, opens=True) and (right.endswith("?") or _is_whole(parsed(right), opens=False)):
            yield first
            yield from spliced(right, parsed)
            return
    yield parsed(text)


def _may_stand_alone(text: str) -> bool:
    return text.endswith("?") or text.split()[0].lower() not in words("dependent")


def _is_whole(part: Sentence, *, opens: bool) -> bool:
    root, first = part.root, part.words[0]
    is_inverted = first.dep in ("aux", "auxpass") or first.tag.startswith("W")
    if not root.is_verb or is_inverted or first.lower in words("dependent") - {"so", "but", "and"}:
        return False
    is_finite = root.tag in _FINITE or any(each.tag in _FINITE for each in root.below("aux", "auxpass"))
    if any(word.text == "," for word in part.words[: root.index]) and not opens:
        return False  # "Italian, Spanish and Catalan, which helps"
    if root.child(*SUBJECTS, "expl"):
        return is_finite or root.tag == "VB"
    # A note may leave out its "I". What follows a comma with no subject shares the one before it.
    return root.tag in ("VBD", "VBN") if opens else root.tag == "VBZ"
