"""The IRIs that the memory's own things go by, and the names that other people's IRIs get in the memory."""

import re
from functools import cache
from urllib.parse import quote, unquote

from hitherto.language.lexicon.phrases import upper_name
from hitherto.language.lexicon.relations import data
from hitherto.model.graph import ALIAS, NAME, SAME_AS, SELF, Kind

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
XSD = "http://www.w3.org/2001/XMLSchema#"
OWL = "http://www.w3.org/2002/07/owl#"
PROV = "http://www.w3.org/ns/prov#"
SCHEMA = "http://schema.org/"
HI = "urn:hitherto:"
NODE, FACT, SESSION, REL, CLASS = (f"{HI}{part}:" for part in ("node", "fact", "session", "rel", "label"))
ME, HISTORY = f"{HI}me", f"{HI}history"

PREFIXES = {
    "rdf": RDF,
    "rdfs": RDFS,
    "xsd": XSD,
    "owl": OWL,
    "prov": PROV,
    "schema": SCHEMA,
    "hi": HI,
    "node": NODE,
    "fact": FACT,
    "session": SESSION,
    "rel": REL,
    "label": CLASS,
}
"""Every query may use these without declaring them."""

KINDS: dict[Kind, str] = {
    **{kind: HI + kind.title().replace("_", "") for kind in Kind if kind is not Kind.ENTITY},
    Kind.MESSAGE: f"{SCHEMA}Message",
    Kind.SESSION: f"{SCHEMA}Conversation",
}

AS_WRITTEN = "rdf"
"""The origin of a fact that came as a bare triple, and must come back as just that."""
ANNOTATED = "rdf/annotated"
IMPLIED = "@implied"
"""A name's property: it was read off the node's IRI, so no triple states it."""

_CLASSES = {"Person": "Person", "Organization": "Organization", "Location": "Place", "Event": "Event"}
_LABELS = {term: label for label, term in _CLASSES.items()}
_NAMING = {
    **dict.fromkeys(("name", "label", "prefLabel"), NAME),
    **dict.fromkeys(("alternateName", "altLabel", "nick"), ALIAS),
}
_UNRESERVED = re.compile("[A-Za-z0-9_-]*")
_LONGEST_LOCAL_NAME = 200


def minted(namespace: str, name: str) -> str:
    return namespace + (name if _UNRESERVED.fullmatch(name) else quote(name, safe=""))


def name_in(namespace: str, iri: str) -> str | None:
    """The name that `minted` made this IRI from, if it did."""
    name = unquote(iri[len(namespace) :]) if iri.startswith(namespace) else ""
    return name if name and "\0" not in name and minted(namespace, name) == iri else None


def node_iri(id: str) -> str:
    return ME if id == SELF else minted(NODE, id)


def node_id(iri: str) -> str | None:
    id = SELF if iri == ME else name_in(NODE, iri)
    return id if id and node_iri(id) == iri else None


def local_name(iri: str) -> str:
    last = re.split("[/#:]", iri.rstrip("/#:"))[-1]
    return unquote(last).replace("\0", "").strip().lstrip("@")[:_LONGEST_LOCAL_NAME] or "_"


def predicate_of(relation: str) -> str:
    return _predicates().get(relation) or minted(REL, relation)


def relation_of(predicate: str, *, edge: bool) -> str:
    """`ex:mentors` is the edge MENTORS and `ex:age` the property age, as a Cypher user would name them."""
    local = local_name(predicate)
    if predicate.startswith(REL):
        return upper_name(local) if edge and local == NAME else local
    if not edge and local in _NAMING:
        return _NAMING[local]
    if (known := _relations().get(local)) and (edge or predicate.partition("//")[2] == f"schema.org/{local}"):
        return known
    return (upper_name(local) or local) if edge else local


def class_of(label: str) -> str:
    return SCHEMA + _CLASSES[label] if label in _CLASSES else minted(CLASS, label)


def label_of(class_iri: str) -> str:
    local = local_name(class_iri)
    return local if class_iri.startswith(CLASS) else _LABELS.get(local, local)


@cache
def _relations() -> dict[str, str]:
    return {entry["schema"]: name for name, entry in data("relations").items() if "schema" in entry}


@cache
def _predicates() -> dict[str, str]:
    terms = {"name": NAME, "alternateName": ALIAS, "description": "description", **_relations()}
    return {SAME_AS: f"{OWL}sameAs", **{relation: SCHEMA + term for term, relation in terms.items()}}
