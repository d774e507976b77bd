"""One user's tables, within one transaction."""

from hitherto.store.consistency import Consistency
from hitherto.store.contents import Contents
from hitherto.store.erasure import Erasure, Traces
from hitherto.store.facts import Facts
from hitherto.store.intake import Pending, WriteKeys
from hitherto.store.names import Names
from hitherto.store.nodes import Mentions, Nodes
from hitherto.store.passages import Passages
from hitherto.store.settings import Settings
from hitherto.store.sources import Sources
from hitherto.store.survey import Survey
from hitherto.store.tokens import Tokens
from hitherto.store.transaction import Transaction
from hitherto.store.vicinity import Vicinity
from hitherto.store.whole import Whole


class Graph:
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
        self.survey = Survey(transaction)
        self.vicinity = Vicinity(transaction)
        self.contents = Contents(transaction)
        self.traces = Traces(transaction)
        self.erasure = Erasure(transaction)
        self.consistency = Consistency(transaction)
        self.whole = Whole(transaction)
