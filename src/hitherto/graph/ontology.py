"""The ontology that a user's memory keeps. Each transaction reads it, so all processes go by the same."""

from functools import lru_cache

from hitherto.language.lexicon.ontology import extended
from hitherto.language.lexicon.relations import Lexicon
from hitherto.model.ontology import Ontology
from hitherto.store.unit_of_work import Tables

SETTING = "ontology"


def ontology_of(graph: Tables) -> Ontology:
    return _loaded(graph.settings.get(SETTING))


def lexicon_of(graph: Tables) -> Lexicon:
    return extended(ontology_of(graph))


@lru_cache(maxsize=32)
def _loaded(text: str | None) -> Ontology:
    return Ontology.load(text) if text else Ontology()
