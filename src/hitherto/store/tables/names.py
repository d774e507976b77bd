"""Entities by name, and names by entity."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from hitherto.model.graph import CLOSED, ENTITY_TYPES, LABEL, NAME, Entity
from hitherto.store import rows
from hitherto.store.transaction import Table


class Names(Table):
    def add(self, entity: str, whole: str, words: Iterable[str]) -> None:
        """Index one name or alias under its whole key and under the key of each of its words."""
        for key, is_whole in ((whole, 1), *((word, 0) for word in words)):
            self._sql.insert("names", "key, whole, entity", (key, is_whole, entity))

    def remove(self, entity: str, whole: str) -> None:
        self._sql.run(
            "DELETE FROM names WHERE user_id = ? AND key = ? AND whole = 1 AND entity = ?", whole, entity
        )

    def called(self, keys: Collection[str]) -> dict[str, list[str]]:
        """For each key that is a whole name or alias, the entities that go by it."""
        found = defaultdict(list)
        sql = "SELECT key, entity FROM names WHERE user_id = ? AND key IN ({}) AND whole = 1"
        for key, entity in self._sql.run_in(sql, keys):
            found[key].append(entity)
        return dict(found)

    def containing(self, word: str, limit: int) -> list[str]:
        """Entities with this word in a name or alias."""
        sql = "SELECT entity FROM names WHERE user_id = ? AND key = ? AND whole = 0 LIMIT ?"
        return [entity for (entity,) in self._sql.run(sql, word, limit)]

    def entities(self, ids: Collection[str]) -> dict[str, Entity]:
        sql = (
            "SELECT subject, relation, object, properties FROM facts WHERE user_id = ? AND subject IN ({})"
            " AND relation IN (?, ?, ?) AND retracted_at IS NULL AND valid_until IS NULL"
        )
        found = list(self._sql.run_in(sql, ids, NAME, LABEL, CLOSED))
        closed = {id for id, relation, _, _ in found if relation == CLOSED}
        types = {id: label for id, relation, label, _ in found if relation == LABEL and label in ENTITY_TYPES}
        return {
            id: Entity(id, name, types.get(id), bool(rows.load(properties).get("common")), id in closed)
            for id, relation, name, properties in found
            if relation == NAME
        }
