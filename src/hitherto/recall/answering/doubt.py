"""Whether something said later may have changed an answer, in words that taught the graph nothing.

A stale value or a short list is a wrong answer, and the caller gets the later message among the memories.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from hitherto.language import names
from hitherto.language.likeness import mentions
from hitherto.language.questions.query import Era, Query, Thing, Wants
from hitherto.language.words import says, words
from hitherto.model.graph import SELF, Fact, Node, Stance
from hitherto.recall.answering.ground import Ground


def is_in_doubt(query: Query, values: Sequence[str], facts: Sequence[Fact], ground: Ground) -> bool:
    thing = query.thing
    conditions = thing.conditions or thing.roles[:1]
    if query.wants not in (Wants.THINGS, Wants.COUNT) or not conditions:
        return False
    if any(each.era is Era.FORMER or each.before or each.after or each.period for each in conditions):
        return False
    is_list = query.wants is Wants.COUNT or thing.plural or len(values) > 1
    last = [fact for fact in facts if fact.triple.relation == facts[-1].triple.relation]
    ends = ground.directory.get([id for fact in last for id in fact.triple.nodes if id != SELF]).values()
    subjects = [
        each.name
        for each in ends
        if each.name not in values and (not is_list or all(each.id in fact.triple.nodes for fact in last))
    ]
    topic = list(_topic(thing))
    told = [source for sources in ground.sources(facts).values() for source in sources]
    if not told:
        return False
    since = max(source.said_at for sources in ground.sources(last).values() for source in sources or told)
    later = [
        message
        for message in ground.messages([*subjects, *topic])
        if since < message.at <= ground.moment and message.id not in {source.message for source in told}
    ]
    for message in later:
        text = message.text or ""
        is_about = any(_names(text, each) for each in subjects)
        on_topic = any(mentions(text, word) for word in topic)
        if is_list and says(text, "adding") and on_topic and (is_about or not subjects):
            return True
        if (
            not is_list
            and on_topic
            and (is_about or not subjects)
            and _tells_of_change(text)
            and not _is_understood(message, ground)
        ):
            return True
    return False


def _topic(thing: Thing) -> Iterator[str]:
    """The words that say what is asked, apart from whom it is asked of."""
    asked = [thing.noun, *(each.head for each in thing.conditions or thing.roles[:1])]
    return (word for word in asked if word and word not in words("catch_all_verbs") | words("vague_nouns"))


def _names(text: str, name: str) -> bool:
    own = names.words(name)
    return bool(own) and any(names.occurrences(word, text) for word in (own[0], own[-1]))


def _tells_of_change(text: str) -> bool:
    return any(says(text, cue) for cue in ("correcting", "replacing", "moving", "instead"))


def _is_understood(message: Node, ground: Ground) -> bool:
    """Whether it ended or replaced some fact. If so, that was the change that it told of."""
    return any(
        each.stance is not Stance.HOLDS or each.sole for each in ground.graph.sources.within([message.id])
    )
