"""Standing rules. Which of them stand is worked out from all that were laid down, in the order said.

So an old import never overrides a newer rule, and forgetting a rule brings back the one that it replaced.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from hitherto.graph import traces
from hitherto.graph.rules import LIFTS, REPLACED_BY, as_rule
from hitherto.language.extraction.instruction_conflicts import overrules, repeats
from hitherto.language.extraction.instructions import instructions
from hitherto.learn import searchable_nodes
from hitherto.model.graph import Kind, Node, new_id
from hitherto.model.results.knowledge import Rule
from hitherto.model.time import local
from hitherto.store.unit_of_work import Tables

_REPLACES = "replaces"
_MOST_AT_ONCE = 50


def learn(graph: Tables, message: Node) -> list[str]:
    """Keep the rules that a user's own message lays down, and return a remark on each change."""
    if message.kind is not Kind.MESSAGE or message.role != "user":
        return []
    found = list(dict.fromkeys(instructions(message.text or "")))
    if not found or graph.nodes.below([message.id]):  # It is read again if a model was missing.
        return []
    remarks = [f"Only the first {_MOST_AT_ONCE} of its rules were kept."] if found[_MOST_AT_ONCE:] else []
    found = found[:_MOST_AT_ONCE]
    for each in found:
        rule = Node(
            new_id(), Kind.RULE, message.local_at, each.text, speaker=message.speaker, parent=message.id
        )
        graph.nodes.add(replace(rule, metadata={LIFTS: True} if each.lifts else {}))
    laid_down = [f'Learned the rule "{each.text}"' for each in found if not each.lifts]
    fallen = [f'No longer a rule: "{node.text}"' for node in settle(graph, since=message.at)]
    return laid_down + fallen + remarks


def add(graph: Tables, text: str, *, replaces: str | None, at: datetime | None) -> Rule:
    metadata = {_REPLACES: traces.the(graph, Kind.RULE, replaces).id} if replaces else {}
    node = searchable_nodes.add(
        graph, Node(new_id(), Kind.RULE, at or local(graph.transaction.at), text, metadata=metadata)
    )
    settle(graph, since=node.at)
    return as_rule(graph.nodes.get([node.id])[node.id])


def tellings(graph: Tables, rule: Node) -> list[Node]:
    """The rule, and every other time that its speaker laid it down."""
    return [
        each
        for each in graph.nodes.of_kind(Kind.RULE)
        if (each.speaker, LIFTS in each.metadata) == (rule.speaker, LIFTS in rule.metadata)
        and repeats(each.text or "", rule.text or "")
    ]


def settle(graph: Tables, since: datetime | None = None) -> list[Node]:
    """Mark each rule with the one that replaced it. Returns those that stood until now.

    What rules from before `since` did to each other is taken as settled.
    """
    rules = graph.nodes.of_kind(Kind.RULE)
    successors = _successors(rules, since)
    fallen = []
    for rule in rules:
        if (successor := successors.get(rule.id)) != rule.metadata.get(REPLACED_BY):
            metadata = {name: value for name, value in rule.metadata.items() if name != REPLACED_BY}
            graph.erasure.put_node(
                replace(rule, metadata=metadata | ({REPLACED_BY: successor} if successor else {}))
            )
            fallen += [rule] if REPLACED_BY not in rule.metadata else []
    return fallen


def _successors(rules: Sequence[Node], since: datetime | None) -> dict[str, str]:
    settled = {rule.id: rule for rule in rules if since and rule.at < since}
    successors = {id: by for id, rule in settled.items() if (by := rule.metadata.get(REPLACED_BY)) in settled}
    standing = [rule for id, rule in settled.items() if id not in successors and LIFTS not in rule.metadata]
    for rule in rules[len(settled) :]:
        successors.update((old.id, rule.id) for old in standing if _replaces(rule, old))
        standing = [old for old in standing if old.id not in successors]
        if LIFTS not in rule.metadata:
            standing.append(rule)
    return successors


def _replaces(new: Node, old: Node) -> bool:
    if new.metadata.get(_REPLACES) == old.id:
        return True
    together = new.parent is not None and new.parent == old.parent
    return (
        new.speaker == old.speaker
        and not together
        and overrules(new.text or "", old.text or "", lifts=LIFTS in new.metadata)
    )
