"""Which clauses state something. Questions, requests, wishes and hypotheticals don't."""

import re

from hitherto.language.lexicon.words import says, words
from hitherto.language.parser.grammar.clauses import SUBJECTS, Clause, Tense, clause
from hitherto.language.parser.syntax import Sentence, Word

_ASKING = frozenset({"who", "what", "whats", "which", "where", "when", "why", "how", "whose", "whom"})
_QUOTING_ONESELF = re.compile(r"(?:sorry,? )?(?:i said|(?:i )?told you) ", re.IGNORECASE)
_FIRM_MODALS = (None, "will", "shall", "can")


def is_supposed(sentence: str) -> bool:
    """Suppose I moved to Oslo, I'd need a coat."""
    opening = sentence.lower().replace("’", "'").split()[:2]
    first = opening[-1] if opening[0] in ("just", "now", "ok", "so") else opening[0]
    return first.strip(",:") in words("supposing")


def takes_back(sentence: str) -> bool:
    """Sorry, I misspoke. I said Baz was a roofer."""
    return says(sentence, "correcting") or bool(_QUOTING_ONESELF.match(sentence))


def is_statement(sentence: Sentence) -> bool:
    opening = [word for word in sentence.words if word.tag not in ("UH", ",", "CC", "``", "RB")]
    if not opening or "?" in sentence.text[-3:]:
        return False
    first, root = opening[0], sentence.root
    if first.lower in _ASKING and not (first.head and first.head.dep in ("advcl", "csubj")):
        return False
    if first.lemma in words("composing") and first.tag in ("VB", "NNP") and first.dep == "ROOT":
        return False  # "Write a limerick where Nigel marries a walrus"
    subject = root.child(*SUBJECTS, "expl")
    inverted = first.dep in ("aux", "auxpass") or (first is root and first.lemma in ("be", "do", "have"))
    return not (inverted and subject and subject.index > first.index)


def is_request(found: Clause) -> bool:
    """Book me a table."""
    return found.subject is None and found.verb.tag == "VB" and found.verb.dep != "xcomp"


def is_asserted(verb: Word) -> bool:
    found = clause(verb)
    if found.modal not in _FIRM_MODALS or found.adverbs & words("hedges") or _is_conditional(found):
        return False
    head = verb.head
    if (
        verb.lemma in ("say", "tell")
        and found.tense is Tense.PAST
        and (not found.subject or found.subject.lower == "i")
    ):
        return False  # "I said Volvo" is about to be taken back
    if head is None and any(not each.child("pcomp") for each in verb.below("mark")):
        return False  # "Since I was 17."
    if head is None:
        return True
    match verb.dep:
        case "conj" | "parataxis" | "dep" if head.is_verb:
            return bool(
                verb.child(*SUBJECTS) and head.head is None and not _is_conditional(clause(head))
            ) or is_asserted(head)
        case "ccomp":
            return _is_run_on(verb, head) or _is_vouched_for(verb, head)
        case "advcl":
            marks = {word.lower for word in verb.below("mark", "advmod")}
            if verb.lemma == "be" and verb.tag == "VBD" and marks & {"since", "when", "while"}:
                return False  # "when I was a kid" only says when
            finite = bool(verb.child(*SUBJECTS)) and verb.tag != "VB"
            joined = marks <= {
                "because",
                "since",
                "so",
                "as",
                "while",
                "although",
                "though",
                "whereas",
                "now",
            }
            return (
                finite
                and (joined or found.verb.tag == "VBD")
                and _is_real(head)
                and "whatever" not in _lowers(verb)
            )
        case "csubj" if verb.tag == "VBG":  # "Losing my job was hard"
            is_told = clause(head).tense in (Tense.PAST, Tense.PERFECT)
            return is_told and not verb.child(*SUBJECTS) and is_asserted(head)
        case "relcl" if head.tag == "NNP" and any(
            each.lower in ("who", "which", "whose") for each in verb.children
        ):
            return True  # "Ask Anouk, who's our accountant"
        case "relcl" | "acl" | "conj" | "appos" | "parataxis" | "dep":
            return (verb.tag != "VB" or any(each.tag != "TO" for each in found.auxiliaries)) and _is_real(
                head
            )
    return False


def _is_real(word: Word) -> bool:
    """Whether the clause around a word speaks of things as they are."""
    verb = next((each for each in (word, *word.ancestors()) if each.is_verb and each.dep != "xcomp"), None)
    return verb is None or is_asserted(verb)


def _is_conditional(found: Clause) -> bool:
    if any(word.lower in words("conditions") for word in found.verb.below("mark")):
        return True
    conditions = [
        verb
        for verb in found.verb.below("advcl")
        if any(word.lower in words("conditions") for word in verb.below("mark"))
    ]
    # "I use Postgres, if that helps" stands whether it helps or not.
    return any(found.modal or verb.index < found.verb.index for verb in conditions)


def _is_run_on(verb: Word, head: Word) -> bool:
    """I'm the CEO, we make software. The parser hangs the first clause on the second."""
    return (
        verb.index < head.index
        and not verb.child("mark")
        and (head.lemma not in ("think", "guess", "suppose", "hope") or head.tag == "VBD")
    )


def _is_vouched_for(verb: Word, head: Word) -> bool:
    """Remember that I drive a Civic."""
    if head.lower in words("glad"):
        return _is_real(head)
    if not head.is_verb or not verb.child(*SUBJECTS) or (verb.tag == "VB" and not verb.child("aux")):
        return False
    asks = any(word.lower in _ASKING for word in verb.subtree()[:1])
    vouches = head.lemma in words("vouching") and (not clause(head).negated or head.lemma == "forget")
    return vouches and not asks and _is_real(head)


def _lowers(verb: Word) -> set[str]:
    return {child.lower for child in verb.children}
