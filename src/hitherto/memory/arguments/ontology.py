"""The `ontology` argument, read and checked: a dict, or YAML in our layout or create-context-graph's."""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

from hitherto.language.lexicon.phrases import upper_name
from hitherto.memory.arguments import checks
from hitherto.memory.arguments.yaml_files import read_yaml
from hitherto.model.errors import InputError
from hitherto.model.graph import ENTITY_TYPES
from hitherto.model.ontology import PHRASINGS, Ends, EntityType, Ontology, RelationType

OntologyLike = str | os.PathLike[str] | Mapping[str, Any]

_KEYS = ("types", "relations", "strict", "latest_wins", "inherits", "description")
_RELATION_KEYS = ("subject", "object", *PHRASINGS, "one", "symmetric", "description")
# These mark a file of create-context-graph's, which holds much else that is no business of ours.
_DOMAIN_KEYS = ("entity_types", "relationships", "base_entity_types", "base_relationships")
_ANY = (None,)
_WORDS = re.compile(r"[^\W_][\w '’-]{0,99}")


def read_ontology(given: OntologyLike) -> Ontology:
    if not isinstance(given, str | os.PathLike | Mapping):
        raise checks.wrong_type(given, "ontology", "a YAML file's path, or a dict")
    try:
        if isinstance(given, Mapping):
            return _checked(_read(given, Path(), ()))
        return _checked(_file(Path(os.path.expanduser(given)), ()))  # noqa: PTH111
    except InputError as error:
        which = "The ontology" if isinstance(given, Mapping) else f"The ontology {os.fsdecode(given):.200}"
        raise InputError(f"{which} can't be used. {error}") from None


def _file(path: Path, heirs: tuple[Path, ...]) -> Ontology:
    document = read_yaml(path)
    if path.resolve() in heirs:
        raise InputError(f"{path.name} inherits from itself.")
    if not document:
        raise InputError(f"{path.name} is empty.")
    return _read(_mapping(document, path.name), path.parent, (*heirs, path.resolve()))


def _read(document: Mapping[str, Any], folder: Path, heirs: tuple[Path, ...]) -> Ontology:
    if not any(key in document for key in _DOMAIN_KEYS):
        _only(document, _KEYS, "the top level")
    parent = _inherited(document.get("inherits"), folder, heirs)
    types, relations = dict(parent.types), dict(parent.relations)
    properties = dict(parent.properties)
    for name, entry in _domain_types(document):
        types[name] = EntityType(_name(entry.get("pole_type", "Object"), f"{name}.pole_type").capitalize())
        for key, allowed in _properties(name, entry):
            # One name may serve several types, and a value is checked against them all.
            before = properties.get(key, allowed)
            properties[key] = list(dict.fromkeys(before + allowed)) if before and allowed else []
    for name, ends in _domain_relations(document):
        relation = relations.get(name, RelationType())
        relations[name] = replace(relation, between=[*relation.between, ends])
    for name, entry in _entries(document.get("types"), "types"):
        types[name] = _type(entry, f"types.{name}", types.get(name, EntityType()))
    for name, entry in _entries(document.get("relations"), "relations"):
        key = upper_name(name)
        relations[key] = _relation(entry, f"relations.{name}", relations.get(key, RelationType()))
    flags = {
        key: checks.flag(document.get(key, getattr(parent, key)), key) for key in ("strict", "latest_wins")
    }
    return Ontology(types, relations, properties, **flags)


def _inherited(name: object, folder: Path, heirs: tuple[Path, ...]) -> Ontology:
    if name is None:
        return Ontology()
    if not isinstance(name, str | os.PathLike):
        raise checks.wrong_type(name, "inherits", "a file's path")
    paths = [folder / f"{os.fsdecode(name)}{ending}" for ending in ("", ".yaml", ".yml")]
    path = next(filter(os.path.isfile, paths), None)
    # A domain file is often copied without its base, whose five types are built in.
    return Ontology() if path is None and name == "_base" else _file(path or paths[0], heirs)


def _type(entry: Mapping[str, Any], where: str, inherited: EntityType) -> EntityType:
    _only(entry, ("is", "words", "description"), where)
    parent = _name(entry["is"], f"{where}.is") if "is" in entry else inherited.parent
    return EntityType(parent, inherited.words + _names(entry.get("words"), f"{where}.words"))


def _relation(entry: Mapping[str, Any], where: str, inherited: RelationType) -> RelationType:
    _only(entry, _RELATION_KEYS, where)
    subjects, objects = (_names(entry.get(end), f"{where}.{end}") for end in ("subject", "object"))
    between: list[Ends] = list(product(subjects or _ANY, objects or _ANY))
    phrasings = {
        field: inherited.phrasings.get(field, []) + _names(entry.get(field), f"{where}.{field}")
        for field in PHRASINGS
    }
    one = entry.get("one", inherited.one)
    return RelationType(
        between if subjects or objects else inherited.between,
        {field: phrases for field, phrases in phrasings.items() if phrases},
        None if one is None else checks.choice(one, f"{where}.one", ("object", "subject", "neither")),
        checks.flag(entry.get("symmetric", inherited.symmetric), f"{where}.symmetric"),
    )


def _domain_types(document: Mapping[str, Any]) -> Iterator[tuple[str, Mapping[str, Any]]]:
    yield from _entries(document.get("base_entity_types"), "base_entity_types")
    yield from _records(document.get("entity_types"), "entity_types", "label")


def _domain_relations(document: Mapping[str, Any]) -> Iterator[tuple[str, Ends]]:
    for name, entry in (
        *_entries(document.get("base_relationships"), "base_relationships"),
        *_records(document.get("relationships"), "relationships", "type"),
    ):
        source, target = (_name(entry.get(end), f"{name}.{end}") for end in ("source", "target"))
        yield upper_name(name), (source, target)


def _properties(type: str, entry: Mapping[str, Any]) -> Iterator[tuple[str, list[str]]]:
    listed = entry.get("properties", entry.get("base_properties"))
    for name, each in _records(listed, f"{type}.properties", "name"):
        allowed = _list(each.get("enum"), f"{type}.{name}.enum")
        yield upper_name(name), [str(value) for value in allowed if not isinstance(value, list | dict)]


def _checked(read: Ontology) -> Ontology:
    types = {
        name: replace(each, parent=None) if each.parent == name and name in ENTITY_TYPES else each
        for name, each in read.types.items()
    }
    used = [(each.parent, f"The type {name}") for name, each in types.items()]
    used += [
        (type, f"The relation {name}")
        for name, each in read.relations.items()
        for ends in each.between
        for type in ends
    ]
    for type, user in used:
        if type and type not in types and type not in ENTITY_TYPES:
            known = ", ".join([*ENTITY_TYPES, *types][:20])
            raise InputError(f"{user} names the type {type}. Add it to `types`, or use one of {known}.")
    for name, each in types.items():
        if name not in ENTITY_TYPES and name in read.lineage(each.parent):
            raise InputError(f"The type {name} is a kind of itself.")
    return replace(read, types=types)


def _entries(value: object, where: str) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """Names with their entries. Where there is nothing to say of any, a list of names will do."""
    named = dict.fromkeys(_names(value, where)) if isinstance(value, list) else _mapping(value, where)
    return ((_name(name, where), _mapping(entry, f"{where}.{name}")) for name, entry in named.items())


def _records(value: object, where: str, key: str) -> Iterator[tuple[str, Mapping[str, Any]]]:
    for place, item in enumerate(_list(value, where)):
        record = _mapping(item, f"{where}[{place}]")
        yield _name(record.get(key), f"{where}[{place}].{key}"), record


def _only(entry: Mapping[str, Any], keys: Collection[str], where: str) -> None:
    if unknown := [key for key in entry if key not in keys]:
        raise InputError(f"In {where}, {unknown[0]!r:.60} is not one of: {', '.join(keys)}.")


def _mapping(value: object, where: str) -> Mapping[str, Any]:
    if value is not None and not isinstance(value, Mapping):
        raise checks.wrong_type(value, where, "a mapping, with a `key: value` on each line")
    return value or {}


def _list(value: object, where: str) -> list[object]:
    if value is not None and not isinstance(value, list | tuple):
        raise checks.wrong_type(value, where, "a list")
    return list(value or ())


def _names(value: object, where: str) -> list[str]:
    listed = list(filter(str.strip, value.split(","))) if isinstance(value, str) else _list(value, where)
    return [_name(each, where) for each in listed]


def _name(value: object, where: str) -> str:
    if not isinstance(value, str):
        raise checks.wrong_type(value, where, "a name or a few words")
    if not _WORDS.fullmatch(value.strip()):
        raise InputError(f"`{where}` must be a name or a few words, not {value!r:.60}.")
    return value.strip()
