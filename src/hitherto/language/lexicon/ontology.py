"""The built-in lexicon, extended by an ontology."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from hitherto.language.lexicon.phrases import phrases_in, spaced
from hitherto.language.lexicon.relations import Effect, Lexicon, data, default_lexicon
from hitherto.language.text.lemmas import lemma
from hitherto.model.ontology import PHRASINGS, Ontology, RelationType


@lru_cache(maxsize=32)
def extended(ontology: Ontology) -> Lexicon:
    if not (ontology.relations or ontology.types):
        return default_lexicon()
    own = {name: _entry(name, relation, ontology) for name, relation in ontology.relations.items()}
    # Of two senses that fit equally, the lexicon takes the first.
    rest = {name: entry for name, entry in data("relations").items() if name not in own}
    return Lexicon(own | rest, _kinds(ontology))


def type_nouns(ontology: Ontology, type: str) -> list[str]:
    """The nouns that name a type, in the singular: "blood test" for BloodTest."""
    said = [type, *(ontology.types[type].words if type in ontology.types else ())]
    return [_singular(spaced(noun)) for noun in said]


def _entry(name: str, relation: RelationType, ontology: Ontology) -> dict[str, Any]:
    subjects, objects = ({ontology.base(ends[side]) for ends in relation.between} for side in (0, 1))
    entry = dict(data("relations").get(name) or _namesake(name, objects))
    listed = defaultdict(list, {field: list(entry.get(field, ())) for field in PHRASINGS})
    for field, phrase in _phrasings(name, relation):
        if phrase not in listed[field]:
            listed[field].append(phrase)
    entry |= listed
    if relation.between:
        entry["subject"], entry["object"] = (
            each.pop() if len(each) == 1 else None for each in (subjects, objects)
        )
    if relation.one:
        entry["one"] = relation.one
    if relation.one == "neither":
        del entry["one"]
    if relation.symmetric:
        entry["symmetric"] = True
    # What is named in the past tense is told in it too, and is not over for that.
    first = spaced(name).split()[0]
    entry.setdefault("lasting", name not in data("relations") and _is_past(first))
    return entry


def _namesake(name: str, objects: set[str | None]) -> dict[str, Any]:
    """WORKS_FOR, to an organization, is the built-in WORKS_AT by another name, and is said as that is."""
    sense = default_lexicon().given(name)
    same = (
        not sense.converse
        and sense.effect is Effect.SAYS
        and objects - {None} == {sense.relation.object_type}
    )
    return data("relations")[sense.relation.name] if same else {}


def _phrasings(name: str, relation: RelationType) -> Iterator[tuple[str, str]]:
    """Each field of the lexicon's entry with a phrase for it, in the plain form that the lexicon keeps."""
    for field, texts in relation.phrasings.items():
        for text in texts:
            if field.endswith("nouns"):
                yield field, _singular(spaced(text))
            elif field in ("says", "converse"):
                yield from _readings(text, converse=field == "converse")
            else:
                yield from (
                    (field, phrase.text) for phrase, turned in phrases_in(text) if not (turned or phrase.noun)
                )
    yield from _readings(name, converse=False)


def _readings(text: str, *, converse: bool) -> Iterator[tuple[str, str]]:
    """ "Is directed by" is also "direct" turned around, and "has genre" is the noun "genre"."""
    for phrase, turned in phrases_in(text):
        fields = ("nouns", "converse_nouns") if phrase.noun else ("says", "converse")
        yield fields[turned != converse], phrase.text


def _kinds(ontology: Ontology) -> dict[str, dict[str, str]]:
    """A type's nouns come to name the built-in kind that it belongs to, unless they do already."""
    built_in = default_lexicon()
    moved = {
        noun: base
        for type in ontology.types
        if (base := ontology.base(type))
        for noun in type_nouns(ontology, type)
        if " " not in noun and built_in.type_of(built_in.kinds(noun)) != base
    }
    kinds = {}
    for kind, entry in data("kinds").items():
        kept = [word for word in entry["words"].split() if word not in moved]
        gained = [noun for noun, base in moved.items() if base == entry.get("type")]
        kinds[kind] = {**entry, "words": " ".join(kept + gained)}
    return kinds


def _singular(noun: str) -> str:
    *first, last = noun.split()
    return " ".join([*first, lemma(last, "NNS")])


def _is_past(word: str) -> bool:
    return not word.endswith(("s", "ing")) and lemma(word, "VBD") != word
