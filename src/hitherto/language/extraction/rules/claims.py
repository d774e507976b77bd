"""Run the rules over one sentence, and give each claim its clause's polarity and time."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from hitherto.language.extraction.rules import changes, contrast, copula, factuality
from hitherto.language.extraction.rules.actions import actions
from hitherto.language.extraction.rules.apposition import Description, described, in_passing
from hitherto.language.extraction.rules.presupposed import presupposed
from hitherto.language.extraction.rules.sentence_context import SentenceContext
from hitherto.language.extraction.rules.timing import Timing, timing
from hitherto.language.lexicon.phrases import Phrase
from hitherto.language.lexicon.words import says, words
from hitherto.language.parser.grammar.clauses import Clause, Tense, clause
from hitherto.language.parser.grammar.nouns import Noun, is_name
from hitherto.language.parser.syntax import Word
from hitherto.model.claims import Assertion, Claim, Mention, Naming, Parting, Succession, Update
from hitherto.model.graph import Literal, Sole, Stance

_CONFIDENCE = 0.9
_LIKING = frozenset({"like", "love", "enjoy", "hate", "prefer", "dislike", "adore", "loathe"})


def assertions(scene: SentenceContext) -> list[Assertion]:
    rejected = contrast.detach(scene)
    scene.corrects |= rejected is not None and rejected.stance is Stance.WRONG
    copula.identify(scene)
    scene.introduce()
    verbs = [
        word for word in scene.sentence.words if word.is_verb and word.dep not in ("aux", "auxpass", "amod")
    ]
    asserted = [
        verb for verb in verbs if factuality.is_asserted(verb) and (scene.terse or not _only_depicts(verb))
    ]
    # Even an order or a wish takes "my sister Maya" for granted.
    granted = [*presupposed(scene), *in_passing(scene, owned_only=bool(verbs and not asserted))]
    found: list[Assertion] = [replace(claim, confidence=_CONFIDENCE) for claim in granted]
    for verb in asserted:
        found += _of_clause(clause(verb), scene)
    return _distinct([*found, *contrast.denials(rejected, found, scene)])


def _only_depicts(verb: Word) -> bool:
    """A photo of a man standing on a beach."""
    return verb.tag == "VBG" and not verb.child("aux") and (verb.dep == "acl" or bool(verb.child("nsubj")))


def _of_clause(found: Clause, scene: SentenceContext, *, over: bool = False) -> Iterator[Assertion]:
    if not any(map(str.isalpha, found.verb.text)):
        return  # The parser takes the sign in "I @ Berlin" for a verb, but it names no relation.
    if (factuality.is_request(found) and not found.negated) or not _has_a_subject(found, scene):
        return
    if inner := _inner_clause(found):
        ends = found.verb.lower == "used" or found.verb.lemma in words("stopping")
        yield from _of_clause(inner, scene, over=ends)
        return
    when = timing(found, scene)
    is_loose = found.tense is Tense.FUTURE and not when.date and not _is_arranged(found, scene)
    if is_loose or (found.modal == "can" and not _is_ability(found)):
        return
    for assertion in _said_by(_plainly(found), scene):
        yield _in_time(assertion, found, when, scene, over=over)
    if purpose := _purpose(found):
        yield from _of_clause(purpose, scene)


def _said_by(found: Clause, scene: SentenceContext) -> Iterator[Assertion]:
    if copula.equation(found):
        yield from copula.equated_claims(found, scene)
        return
    if found.verb.lemma in words("naming") and found.verb.dep in ("acl", "relcl") and found.passive:
        return
    plain = [
        *actions(found, scene),
        *copula.quality(found, scene),
        *_roles(found, scene),
        *_pastime(found, scene),
    ]
    if found.object and found.verb.lemma in ("have", "get") and scene.names_for(found.object):
        plain = []  # "I have a dog named Biscuit" says no more than that Biscuit is my dog
    if not found.negated or found.verb.lemma == "work":
        yield from changes.partings(found, scene)
    successions = [] if found.negated else list(changes.successions(found, scene))
    # A move that the lexicon knows, like one to a city, needs no guess at what it replaces.
    if not successions or any(claim.dated and claim.sole for claim in plain):
        yield from plain
        return
    first = successions[0]
    otherwise = changes.as_role(first, found, scene) or changes.as_usage(first, found, scene) or tuple(plain)
    yield replace(successions[0], otherwise=otherwise, failing_that=tuple(successions[1:]))


def _has_a_subject(found: Clause, scene: SentenceContext) -> bool:
    """A note may leave out "I", or the subject of the sentence before: "Bought a Kona", "Lives in Cork"."""
    verb = found.verb
    if found.subject:
        return found.subject.lower not in ("nobody", "none") and Noun(found.subject).determiner != "no"
    opens = all(
        word.dep in ("conj", "ROOT", "ccomp", "advcl", "xcomp", "csubj") for word in (verb, *verb.ancestors())
    )
    if verb.tag == "VB" and found.negated and verb.lemma not in ("have", "like", "eat", "own", "drink"):
        return False  # "Don't use Redis" is an order
    has_form = verb.tag != "VBP" or found.negated
    return (
        opens
        and has_form
        and not verb.child("expl")
        and (verb.lemma != "be" or verb.lower == "been")
        and bool(scene.subjects(found))
    )


def _inner_clause(found: Clause) -> Clause | None:
    """I used to live in Boston. Edwin stopped coaching the juniors. The lodge is due to open in July."""
    verb = found.verb
    holder = found.complement if found.complement and found.complement.lower in words("planned") else verb
    inner = holder.child("xcomp")
    is_plan = holder.lower in words("planned") or (verb.lower in ("going", "gon") and bool(found.auxiliaries))
    carries = (
        (verb.lower == "used" and not found.passive)
        or verb.lower == "had"
        or verb.lemma in words("carrying_on") | words("stopping")
    )
    if inner is None or found.object or not (is_plan or carries) or not inner.is_verb:
        return None
    if verb.lemma in words("stopping") and inner.tag != "VBG":
        return None  # "stopped to rest"
    own = clause(inner)
    tense = Tense.FUTURE if is_plan and holder is verb else Tense.PRESENT
    if verb.lemma in ("finish", "manage", "get", "have") and found.tense is not Tense.PRESENT:
        tense = Tense.PAST
    return replace(
        own,
        subject=found.subject,
        adverbs=own.adverbs | found.adverbs,
        prepositions=own.prepositions + found.prepositions,
        told=tense,
    )


def _purpose(found: Clause) -> Clause | None:
    """Bea has gone to work at Fenn. Whoever has left to do something is now doing it."""
    inner = found.verb.child("xcomp", "advcl")
    has_left = found.verb.lemma in {"go", "move", *words("departing")} and not found.negated
    if not (inner and has_left and found.tense in (Tense.PAST, Tense.PERFECT)):
        return None
    if inner.tag != "VB" or inner.lemma not in words("callings"):
        return None
    return replace(clause(inner), subject=found.subject, told=Tense.PRESENT) if found.subject else None


def _is_arranged(found: Clause, scene: SentenceContext) -> bool:
    """The mediator will be Frances Ainsley. A promise, like "I'll call Ida", arranges nothing."""
    parts = [found.complement, found.object, found.subject, *(noun for _, noun in found.prepositions)]
    is_own = found.subject is None or found.subject.lower in ("i", "we", "you")
    is_settled = not is_own or (found.progressive and found.verb.lemma in words("callings"))
    return scene.terse and is_settled and any(word and scene.is_name(word) for word in parts)


def _is_ability(found: Clause) -> bool:
    return (found.negated and found.verb.lemma not in words("light_verbs")) or found.verb.lemma in (
        "speak",
        "play",
        "do",
        "drive",
        "read",
    )


def _plainly(found: Clause) -> Clause:
    """Here "has got" is "has", and "can't stand" is "does not like"."""
    verb = found.verb
    if verb.lower == "got" and found.object and any(word.lemma == "have" for word in found.auxiliaries):
        verb.lemma = "have"
        return replace(found, told=Tense.PRESENT)
    if verb.lemma in ("stand", "bear") and found.modal == "can" and found.negated:
        verb.lemma = "like"
    return found


def _roles(found: Clause, scene: SentenceContext) -> Iterator[Claim]:
    """We hired Jun as head of growth. Yara serves as treasurer of the Rowing Club."""
    is_promoted = found.verb.lemma == "promote" and found.object
    role = found.noun_after("to" if is_promoted else "as")
    kinds = scene.lexicon.kinds(role.lower) if role else frozenset()
    if role is None or "person" not in kinds or "kin" in kinds:
        return
    holder = (
        found.object
        if found.verb.lemma in ("hire", "appoint", "name", "elect", "promote") and found.object
        else found.subject
    )
    around = tuple(
        (each, word)
        for each, word in found.prepositions
        if each in ("at", "on", "for") and word.index > role.index and is_name(word)
    )
    has_left = found.action in {"lose", *words("departing")}
    for someone in scene.mentions(holder):
        for claim in described(Description(someone, Noun(role), stated=True, around=around), scene):
            yield replace(claim, stance=Stance.ENDED) if has_left else claim


def _pastime(found: Clause, scene: SentenceContext) -> Iterator[Claim]:
    """I enjoy playing chess. We went camping."""
    verb, doing = found.verb, found.verb.child("xcomp", "advcl")
    if doing is None or doing.tag != "VBG" or doing.index != verb.index + 1 or doing.child("prt"):
        return
    thing = scene.mention(doing.child("dobj"))
    if not thing and (
        doing.child("dobj")
        or (doing.child("prep") and not scene.terse and verb.lemma != "go")
        or doing.lemma in words("light_verbs") | words("needing_an_object") | {"play"}
    ):
        return
    pastime = Mention(f"{doing.lower} {thing.name}" if thing else doing.lower, common=True)
    is_over = found.tense in (Tense.PAST, Tense.PERFECT)
    if verb.lemma == "go" and not thing:
        relation = "WENT" if is_over else "GOES"
    elif (
        (sense := scene.lexicon.sense(Phrase(verb.lemma)))
        and verb.lemma in _LIKING
        and doing.lemma != "have"
        and found.tense is not Tense.PAST
    ):
        relation = sense.relation.name
    else:
        return
    yield from (Claim(someone, relation, pastime) for someone in scene.subjects(found))


def _in_time(
    assertion: Assertion, found: Clause, when: Timing, scene: SentenceContext, *, over: bool
) -> Assertion:
    match assertion:
        case Naming() | Update():
            return assertion
        case Parting():
            return replace(assertion, at=when.start)
        case Succession():
            at = None if isinstance(assertion.new, Literal) else when.start
            otherwise = tuple(_placed(claim, found, when, scene, over=over) for claim in assertion.otherwise)
            rest = tuple(replace(each, at=at) for each in assertion.failing_that)
            return replace(assertion, at=at, otherwise=otherwise, failing_that=rest)
    return _placed(assertion, found, when, scene, over=over)


def _placed(claim: Claim, found: Clause, when: Timing, scene: SentenceContext, *, over: bool) -> Claim:
    claim = _with_stance(replace(claim, confidence=_CONFIDENCE), found, scene, over=over)
    if isinstance(claim.object, Literal) and claim.object.datatype == "string":
        return claim  # the date is what the claim says, not when it holds
    is_habit = (
        found.tense is Tense.PRESENT and not found.progressive and not claim.dated and found.told is None
    )
    if is_habit and when.date and not found.noun_after("since", "from", "as of", "starting"):
        return claim
    claim = replace(claim, properties={**claim.properties, **when.properties})
    if claim.past and when.start:
        end = when.end or (
            when.date.period.end if when.date and when.date.period.end < scene.at else scene.at
        )
        return replace(
            claim, stance=Stance.HOLDS, sole=None, past=False, valid_from=when.start, valid_until=end
        )
    if claim.stance is Stance.ENDED:
        return replace(claim, valid_from=when.end or when.start)
    start = when.start or (scene.at if claim.dated else None)
    return replace(claim, valid_from=start, valid_until=when.end, news=not when.ahead)


def _with_stance(claim: Claim, found: Clause, scene: SentenceContext, *, over: bool) -> Claim:
    text = scene.sentence.text
    neither = any(map(_is_neither, filter(None, (found.subject, found.object))))
    no_more = (
        not found.adverbs.isdisjoint({"no longer", "anymore"})
        or "any more" in text
        or ("no longer" in text and found.negated)
    )
    if (over and not found.negated) or (found.negated and no_more):
        return replace(claim, stance=Stance.ENDED, past=False)
    if found.negated or neither:
        return replace(claim, stance=Stance.WRONG if scene.corrects else Stance.DENIED, past=False)
    was = (
        found.tense is Tense.PAST
        and found.verb.lemma == "be"
        and claim.relation != "IS_A"
        and copula.equation(found)
    )
    if (
        was or (found.adverbs & words("formerly") and found.tense is not Tense.PRESENT and claim.sole)
    ) and not scene.lexicon.relation(claim.relation).lasting:
        return replace(claim, stance=Stance.ENDED, past=True)
    if claim.stance is not Stance.HOLDS:
        return claim
    if says(text, "adding"):
        return replace(claim, sole=None)
    replaces = (
        says(text, "replacing")
        or found.verb.lemma == "become"
        or (claim.dated and claim.relation == "WORKS_AS")
    )
    if replaces or scene.corrects:
        is_duty = found.verb.lemma in words("duties") and claim.relation != "MANAGED_BY"
        return replace(claim, corrects=scene.corrects, replaces=Sole.SUBJECT if is_duty else Sole.OBJECT)
    return claim


def _is_neither(word: Word) -> bool:
    return any(child.lower in ("neither", "nor") for child in word.children)


def _distinct(found: list[Assertion]) -> list[Assertion]:
    """Two rules may reach the same claim. The later one, from the verb, knows more about its time."""

    def gist(each: Assertion) -> object:
        if not isinstance(each, Claim):
            return id(each)
        target = each.object.name if isinstance(each.object, Mention) else each.object
        return (each.subject.name, each.relation, target)

    return list({gist(each): each for each in found}.values())
