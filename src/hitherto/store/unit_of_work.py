"""One user's tables, within one transaction."""

from hitherto.store.tables.consistency import Consistency
from hitherto.store.tables.erasure import Erasure, ErasureSearch
from hitherto.store.tables.facts import Facts
from hitherto.store.tables.names import Names
from hitherto.store.tables.neighbourhood import Neighbourhood
from hitherto.store.tables.nodes import Mentions, Nodes
from hitherto.store.tables.passages import Passages
from hitherto.store.tables.pending import Pending, WriteKeys
from hitherto.store.tables.scans import Scans
from hitherto.store.tables.settings import Settings
from hitherto.store.tables.snapshot import Snapshot
from hitherto.store.tables.sources import Sources
from hitherto.store.tables.tokens import Tokens
from hitherto.store.transaction import Transaction


class Tables:
    def __init__(self, transaction: Transaction) -> None:
        self.transaction = transaction
        self.nodes = Nodes(transaction)
        self.facts = Facts(transaction)
        self.sources = Sources(transaction)
        self.names = Names(transaction)
        self.mentions = Mentions(transaction)
        self.passages = Passages(transaction)
        self.keys = WriteKeys(transaction)
        self.pending = Pending(transaction)
        self.settings = Settings(transaction)
        self.tokens = Tokens(transaction)
        self.scans = Scans(transaction)
        self.neighbourhood = Neighbourhood(transaction)
        self.erasure_search = ErasureSearch(transaction)
        self.erasure = Erasure(transaction)
        self.consistency = Consistency(transaction)
        self.snapshot = Snapshot(transaction)
