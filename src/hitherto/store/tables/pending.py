"""Idempotency keys, and the queue of jobs that wait for a model."""

import hashlib
import json
from collections.abc import Collection
from datetime import datetime
from heapq import nsmallest
from typing import Any

from hitherto.store import rows
from hitherto.store.transaction import Table


class WriteKeys(Table):
    def add(self, key: str, node: str) -> None:
        self._sql.insert("write_keys", "digest, node", (_digest(key), node))

    def node(self, key: str) -> str | None:
        """The node first written under this key, which may since have been forgotten."""
        found = self._sql.run("SELECT node FROM write_keys WHERE user_id = ? AND digest = ?", _digest(key))
        return found[0][0] if found else None


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


class Pending(Table):
    def add(self, node: str, work: dict[str, Any], due: datetime) -> None:
        row = (node, json.dumps(work, ensure_ascii=False), rows.micros(due))
        self._sql.insert("pending", "node, work, due", row)

    def take(self, node: str) -> bool:
        """Remove a node's work. False if someone else has done it, or the node was forgotten."""
        if waiting := self._sql.run("SELECT 1 FROM pending WHERE user_id = ? AND node = ?", node):
            self._sql.run("DELETE FROM pending WHERE user_id = ? AND node = ?", node)
        return bool(waiting)

    def hasten(self, nodes: Collection[str]) -> None:
        """Make these nodes' work due now, where they have any."""
        sql = "SELECT node FROM pending WHERE user_id = ? AND node IN ({})"
        for (node,) in list(self._sql.run_in(sql, nodes)):
            self._sql.update("pending", {"due": rows.micros(self._sql.at)}, "node = ?", node)

    def of(self, node: str) -> dict[str, Any]:
        """A node's work, due or not. Empty if there is none."""
        found = self._sql.run("SELECT work FROM pending WHERE user_id = ? AND node = ?", node)
        return rows.load(found[0][0] if found else None)

    def due(self, limit: int) -> dict[str, dict[str, Any]]:
        """The work that is due, by node, in the order of arrival."""
        # A join might start from all the user's nodes, and a subquery can't be sent to a shard.
        due = self._sql.run(
            "SELECT node FROM pending WHERE user_id = ? AND due <= ?", rows.micros(self._sql.at)
        )
        sql = "SELECT seq, id FROM nodes WHERE user_id = ? AND id IN ({})"
        first = [id for _, id in nsmallest(limit, self._sql.run_in(sql, [node for (node,) in due]))]
        work = dict(
            self._sql.run_in("SELECT node, work FROM pending WHERE user_id = ? AND node IN ({})", first)
        )
        return {node: json.loads(work[node]) for node in first}

    def count(self) -> int:
        return int(self._sql.run("SELECT count(*) FROM pending WHERE user_id = ?")[0][0])
