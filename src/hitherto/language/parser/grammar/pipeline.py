"""From a stretch of text to the tree that the rules read."""

import re
from collections.abc import Sequence

from hitherto.language.lexicon.relations import Lexicon
from hitherto.language.parser.grammar import fix_attachments, fix_tags
from hitherto.language.parser.grammar.merge_spans import fused
from hitherto.language.parser.parse import parse
from hitherto.language.parser.syntax import Sentence
from hitherto.language.text import names
from hitherto.language.text.dates import MONTHS, WEEKDAYS
from hitherto.model.claims import Span

_WORD = r"[A-Z][a-z][\w-]*"
_RUN = re.compile(
    rf"(?<=[a-z,] ){_WORD}(?: {_WORD})+\b|^(?!The |My |Our ){_WORD}(?: {_WORD})+(?= (?:is|was|has) )"
)


def tree(text: str, known: Sequence[Span], lexicon: Lexicon) -> Sentence:
    """`known` are the spans of names. A run of capitals that the parser pulls apart is made one too."""
    spans = [*names.evident(text), *known]
    sentence = fused(_repaired(parse(text, spans)), lexicon)
    broken = [run.span() for run in _RUN.finditer(text) if _is_broken(run, sentence)]
    return fused(_repaired(parse(text, [*spans, *broken])), lexicon) if broken else sentence


def _repaired(sentence: Sentence) -> Sentence:
    for rule in (*fix_tags.RULES, *fix_attachments.RULES):
        for word in sentence.words:
            rule(word, sentence)
    return sentence


def _is_broken(run: re.Match[str], sentence: Sentence) -> bool:
    """Two names may stand side by side, as in "gave Ida Fenn's address". But then the parser says so."""
    words = [word for word in sentence.words if run.start() < word.end and word.start < run.end()]
    if len(words) < 2 or not {*MONTHS, *WEEKDAYS}.isdisjoint(run[0].lower().split()):
        return False
    is_titled = words[0].dep in ("compound", "nmod") or words[-1].dep == "appos"
    is_apart = any(word.dep == "dative" or word.masked for word in words) or words[-1].dep in ("poss", "oprd")
    opens_a_clause = words[-1].dep in ("nsubj", "nsubjpass") and words[0].dep != words[-1].dep
    return not ((is_titled and words[0].tag == "NN") or is_apart or (opens_a_clause and words[0].tag != "CD"))
