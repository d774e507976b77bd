"""The extraction route's arguments, checked."""

from hitherto.memory.arguments import checks
from hitherto.model.errors import InputError
from hitherto.model.graph import NAME
from hitherto.model.literals import literal
from hitherto.model.notes import Provenance


def provenance(label: str, node: object, edge: object, min_confidence: float) -> Provenance:
    if not 0 <= min_confidence <= 1:
        raise InputError(f"`min_confidence` must be a number from 0 to 1, not {min_confidence}.")
    properties = checks.json_object(node, "node_provenance")
    # The text is kept before these are written, so nothing may be left to fail then.
    for name, value in properties.items():
        if checks.name(name, "node_provenance") == NAME or name.startswith("@"):
            raise InputError(f"`node_provenance` can't set {name!r:.60}.")
        if value is not None:
            literal(value)
    label = checks.name(label, "default_node_label")
    return Provenance(label, properties, checks.json_object(edge, "edge_provenance"), min_confidence)
