"""What a caller says of a session as a whole. The node's text is its summary."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from hitherto.graph.entities import EntityLookup, meant_by, the_one
from hitherto.learn import searchable_nodes
from hitherto.learn.pending import PendingJob
from hitherto.model.graph import Node
from hitherto.model.time import local
from hitherto.store.unit_of_work import Tables


def update_session(
    graph: Tables,
    name: str,
    *,
    summary: str | None = None,
    title: str | None = None,
    archived: bool | None = None,
    metadata: Mapping[str, Any] | None = None,
    mentions: Collection[str] = (),
    at: datetime | None = None,
    learn: bool = False,
) -> None:
    """What is left out stays as it was, and `metadata` is laid over what is there."""
    node = searchable_nodes.session(graph, name, at or local(graph.transaction.at))
    merged = {**node.metadata.get("metadata", {}), **metadata} if metadata else None
    given = {"title": title, "archived": archived, "metadata": merged}
    fields = {**node.metadata, **{key: value for key, value in given.items() if value is not None}}
    text = node.text if summary is None else summary.strip() or None
    if text != node.text:
        _drop_summary(graph, node)
    searchable_nodes.put(graph, replace(node, text=text, metadata=fields))
    if learn and summary and text:
        graph.pending.take(node.id)
        graph.pending.add(node.id, PendingJob(read=True).dump(), graph.transaction.at)
    lookup = EntityLookup(graph)
    graph.mentions.add(node.id, [the_one(each, meant_by(lookup, each)).id for each in mentions])


def _drop_summary(graph: Tables, node: Node) -> None:
    """The facts that it taught stay, without their source text."""
    graph.pending.take(node.id)
    if node.text:
        for entity in graph.mentions.of(node.id):
            graph.erasure.mention(node.id, entity)
    for source in graph.sources.within([node.id]):
        graph.erasure.put_source(replace(source, span=None))
