"""Mark the entities that a text brought with where its caller says that it came from."""

from collections.abc import Collection

from hitherto.learn.exact import ExactWriter
from hitherto.model.notes import Provenance
from hitherto.store.unit_of_work import Tables

_ORIGIN = "provenance"


def mark_new_entities(graph: Tables, mentioned: Collection[str], provenance: Provenance) -> None:
    """An entity that was already known came from somewhere else, and is left as it is."""
    if not (provenance.label or provenance.node):
        return
    writer = ExactWriter(graph, _ORIGIN)
    for id, recorded_at in graph.nodes.recorded_at(mentioned).items():
        if recorded_at == graph.transaction.at:
            if provenance.label:
                writer.add_label(id, provenance.label)
            for name, value in provenance.node.items():
                writer.set_property(id, name, value)
