"""From a query's text to what is run. Parsing costs more than most queries do, so recent ones are kept."""

from collections import OrderedDict
from collections.abc import Mapping
from typing import Any, NamedTuple

from hitherto.model.errors import QueryError
from hitherto.query.cypher.kglite.rewrite import rewritten
from hitherto.query.cypher.kglite.scope import Rewritten
from hitherto.query.cypher.parser import syntax as s
from hitherto.query.cypher.parser.statements import Parser

_MOST_KEPT = 256
_LONGEST_KEPT = 10_000


class Script(NamedTuple):
    queries: list[Rewritten]
    commands: list[s.Statement]
    """Those about constraints and indexes, which the engine never sees."""


class Scripts:
    def __init__(self) -> None:
        self._kept: OrderedDict[str, Script] = OrderedDict()

    def prepare(self, text: str, parameters: Mapping[str, Any]) -> Script:
        queries, commands = self._kept.get(text) or self._read(text, parameters)
        return Script([query.bound(parameters) for query in queries], commands)

    def _read(self, text: str, parameters: Mapping[str, Any]) -> Script:
        parser = Parser(text, parameters)
        try:
            statements = parser.script()
            queries = [rewritten(each) for each in statements if isinstance(each, s.Query)]
        except RecursionError:
            raise QueryError("The query is nested too deeply. Split it with WITH.") from None
        script = Script(queries, [each for each in statements if not isinstance(each, s.Query)])
        if len(text) <= _LONGEST_KEPT and not parser.depends_on_values:
            self._kept[text] = script
            if len(self._kept) > _MOST_KEPT:
                self._kept.popitem(last=False)
        return script
