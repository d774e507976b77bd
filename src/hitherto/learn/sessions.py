"""What a caller says of a session as a whole. The node's text is its summary."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from hitherto.learn import texts
from hitherto.learn.work import Work
from hitherto.model.graph import Node
from hitherto.recall.entities import Directory
from hitherto.recall.lookup import meant_by, the_one
from hitherto.store.graph import Graph


def update_session(
    graph: Graph,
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
    node = texts.session(graph, name, at or graph.transaction.at)
    merged = {**node.metadata.get("metadata", {}), **metadata} if metadata else None
    given = {"title": title, "archived": archived, "metadata": merged}
    fields = {**node.metadata, **{key: value for key, value in given.items() if value is not None}}
    text = node.text if summary is None else summary.strip() or None
    if text != node.text:
        _drop_summary(graph, node)
    texts.put(graph, replace(node, text=text, metadata=fields))
    if learn and summary and text:
        graph.pending.take(node.id)
        graph.pending.add(node.id, Work(read=True).dump(), graph.transaction.at)
    directory = Directory(graph)
    graph.mentions.add(node.id, [the_one(each, meant_by(directory, each)).id for each in mentions])


def _drop_summary(graph: Graph, node: Node) -> None:
    """The facts that it taught stay, without their source text."""
    graph.pending.take(node.id)
    if node.text:
        for entity in graph.mentions.of(node.id):
            graph.erasure.mention(node.id, entity)
    for source in graph.sources.within([node.id]):
        graph.erasure.put_source(replace(source, span=None))
