"""What `Memory` and its three parts share."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TypeVar

from hitherto.learn.forget.forgetter import Forgetter
from hitherto.learn.remember import Learner
from hitherto.learn.write_log import logged
from hitherto.memory.arguments import checks
from hitherto.model.results.core import Recollection, Result
from hitherto.recall.recall import Recaller
from hitherto.recall.search.scope import Scope
from hitherto.store import Store
from hitherto.store.unit_of_work import Tables

R = TypeVar("R", bound=Result)


@dataclass(frozen=True, slots=True)
class Core:
    store: Store
    user: str
    learner: Learner
    recaller: Recaller
    forgetter: Forgetter

    def read(self) -> AbstractContextManager[Tables]:
        return self.store.read(self.user)

    def write(self) -> AbstractContextManager[Tables]:
        return self.store.write(self.user)

    def logged(self, write: str, result: R) -> R:
        return logged(write, self.user, result)

    def search(self, query: str, scope: Scope, limit: int) -> list[Recollection]:
        query, limit = checks.query(query), checks.positive(limit, "limit")
        self.learner.catch_up()
        return self.recaller.search(query, scope, limit)
