"""Random reads over the differential test's graph, to meet the engine's optimiser by surprise."""

from random import Random

_LABELS = [""] * 12 + [":Person"] * 5 + [":Company", ":Admin", ":City|Company"]
_PROPERTIES = [""] * 24 + [" {name: 'Ana'}", " {age: 34}", " {id: 'c1'}"]
_TYPES = ["", "", "", ":KNOWS", ":KNOWS", ":WORKS_AT", ":KNOWS|WORKS_AT", ":WORKS_AT|IN"]
_LENGTHS = [""] * 8 + ["*1..2", "*0..1", "*2", "*2..3"]
_TESTS = [
    "{0}.age > 30",
    "{0}.name <> 'Ben'",
    "{0}.name IN ['Ana', 'Acme', null]",
    "{0}.name = 'Ana' OR {0}.name = 'Cai'",
    "{0}.name STARTS WITH 'A'",
    "{0}.score IS NULL",
    "{0}.age = {1}.age",
    "{0}.name < {1}.name",
    "{0} <> {1}",
    "{0}:Person",
    "{0}.active",
    "EXISTS {{ ({0})-[:KNOWS]->() }}",
    "EXISTS {{ ({0})--({1}) }}",
    "COUNT {{ ({0})--() }} > 2",
]
_AGGREGATES = [
    "count(*)",
    "count({0})",
    "count(DISTINCT {0})",
    "max({0}.name)",
    "sum({0}.size)",
    "size(collect({0}))",
]


class _Query:
    def __init__(self, random: Random) -> None:
        self._pick, self._chance = random.choice, lambda odds: random.random() < odds
        self._nodes: list[str] = []
        self._numbers: list[str] = []
        self._count = 0

    def text(self) -> str:
        clauses = [self._match("MATCH")]
        for _ in range(self._pick([0, 1, 1, 2])):
            keyword = self._pick(["MATCH", "OPTIONAL MATCH", "WITH"])
            clauses.append(self._with() if keyword == "WITH" else self._match(keyword))
        return " ".join([*clauses, self._return()])

    def _name(self, letter: str) -> str:
        self._count += 1
        return f"{letter}{self._count}"

    def _node(self, odds_of_known: float) -> str:
        if self._nodes and self._chance(odds_of_known):
            return f"({self._pick(self._nodes)}{self._pick(['', '', '', ':Person'])})"
        name = "" if self._nodes and self._chance(0.2) else self._name("n")
        self._nodes += [name] if name else []
        return f"({name}{self._pick(_LABELS)}{self._pick(_PROPERTIES)})"

    def _match(self, keyword: str) -> str:
        patterns = []
        for _ in range(self._pick([1, 1, 1, 2])):
            pattern = self._node(0.85)
            for _ in range(self._pick([0, 1, 1, 1, 2])):
                line = f"-[{self._pick(_TYPES)}{self._pick(_LENGTHS)}]-"
                pattern += self._pick([f"{line}>", f"<{line}", line]) + self._node(0.1)
            patterns.append(pattern)
        return f"{keyword} {', '.join(patterns)}{self._where()}"

    def _where(self) -> str:
        def test() -> str:
            found = self._pick(_TESTS).format(self._pick(self._nodes), self._pick(self._nodes))
            return f"{self._pick(['', '', 'NOT '])}({found})"

        return self._pick(
            ["", "", f" WHERE {test()}", f" WHERE {test()} {self._pick(['AND', 'OR'])} {test()}"]
        )

    def _with(self) -> str:
        kept = [name for name in self._nodes if self._chance(0.6)] or self._nodes[:1]
        self._numbers = [self._name("x")] if self._chance(0.5) else []
        items = kept + [f"{self._aggregate()} AS {name}" for name in self._numbers]
        self._nodes = kept
        return f"WITH {self._pick(['', 'DISTINCT '])}{', '.join(items)}{self._where()}"

    def _aggregate(self) -> str:
        return self._pick(_AGGREGATES).format(self._pick(self._nodes))

    def _return(self) -> str:
        values = [f"{name}.name" for name in self._nodes if self._chance(0.5)] + self._numbers
        values += [self._aggregate()] if not values or self._chance(0.4) else []
        items = ", ".join(f"{value} AS c{place}" for place, value in enumerate(values))
        # By every column, so that a LIMIT leaves no choice.
        keys = ", ".join(f"c{place}{self._pick(['', ' DESC'])}" for place in reversed(range(len(values))))
        return f"RETURN {self._pick(['', 'DISTINCT '])}{items}{self._pick(['', f' ORDER BY {keys} LIMIT 3'])}"


def random_read(seed: int) -> str:
    return _Query(Random(seed)).text()
