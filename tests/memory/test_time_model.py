"""A memory driven at random, beside a model of time that is simple enough to be plainly right."""

import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

import hitherto
from hitherto.model.time import View
from hitherto.recall.answer.paths.proof import prove

USERS = st.sampled_from(["ann", "bo"])
PEOPLE = ["Dana", "Omar"]
CITIES = ["Porto", "Graz", "Oslo"]
DAYS = st.integers(0, 40)
LAST_DAY = 50


def day(number):
    return datetime(2025, 1, 1, tzinfo=UTC) + timedelta(days=number)


def home(said, person, when):
    """Where the latest statement up to that day has them. Of two on one day, the later to arrive."""
    homes = [(told, place, city) for place, (who, city, told) in enumerate(said.values()) if who == person]
    return [city for *_, city in sorted(each for each in homes if each[0] <= when)[-1:]]


class Homes(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.memories = {
            user: hitherto.Memory(Path(self.folder.name) / "m.db", user=user) for user in ("ann", "bo")
        }
        self.said = {user: {} for user in self.memories}
        self.beliefs = {user: [] for user in self.memories}

    def teardown(self):
        for memory in self.memories.values():
            memory.close()
        self.folder.cleanup()

    def asked(self, user, person, **when):
        """The path before the reader checks it, which has doubts about someone who moves every few days."""
        with self.memories[user]._store.read(user) as graph:
            return prove(graph, f"Where does {person} live?", View(**when)).answers

    @rule(user=USERS, person=st.sampled_from(PEOPLE), city=st.sampled_from(CITIES), when=DAYS)
    def tell(self, user, person, city, when):
        id = self.memories[user].remember(f"{person} lives in {city}.", at=day(when)).id
        self.said[user][id] = (person, city, when)
        self.beliefs[user].append((datetime.now(UTC), dict(self.said[user])))

    @rule(user=USERS, old=st.sampled_from(CITIES), new=st.sampled_from(CITIES), when=DAYS)
    def correct(self, user, old, new, when):
        """A corrected value never held, though it was once believed."""
        memory = self.memories[user]
        memory.remember(f"Ingrid lives in {old}.", at=day(when))
        believed = datetime.now(UTC)
        memory.remember(f"Sorry, I was wrong. Ingrid lives in {new}.", at=day(when + 2))
        assert self.asked(user, "Ingrid", as_of=day(when + 1)) == [new]
        assert self.asked(user, "Ingrid", known_at=believed) == [old]
        memory.forget("Ingrid")

    @precondition(lambda self: any(self.said.values()))
    @rule(data=st.data())
    def forget(self, data):
        user = data.draw(st.sampled_from([user for user, said in self.said.items() if said]))
        id = list(self.said[user])[data.draw(st.integers(0, len(self.said[user]) - 1))]
        self.memories[user].forget(id=id)
        del self.said[user][id]
        self.beliefs[user].clear()  # What is forgotten was never believed either.

    @precondition(lambda self: {who for who, *_ in self.said["ann"].values()} == set(PEOPLE))
    @rule()
    def merge_and_undo_it(self):
        memory = self.memories["ann"]
        both = {city for person in PEOPLE for city in home(self.said["ann"], person, LAST_DAY)}
        memory.merge("Omar", "Dana")
        assert set(self.asked("ann", "Omar")) == both
        memory.unmerge("Omar")

    @rule(user=USERS, person=st.sampled_from(PEOPLE), when=DAYS)
    def ask_what_was_true(self, user, person, when):
        assert self.asked(user, person, as_of=day(when)) == home(self.said[user], person, when)

    @rule(user=USERS, person=st.sampled_from(PEOPLE))
    def ask_what_was_believed(self, user, person):
        for moment, said in self.beliefs[user][-3:]:
            assert self.asked(user, person, known_at=moment) == home(said, person, LAST_DAY)

    @rule(user=USERS)
    def export_and_import(self, user):
        first, second = (Path(self.folder.name) / name for name in ("first.jsonl", "second.jsonl"))
        self.memories[user].export(first)
        with hitherto.Memory(":memory:", user=user) as copy:
            copy.import_(first)
            copy.export(second)
        assert first.read_bytes() == second.read_bytes()
        first.unlink()
        second.unlink()

    @rule()
    def query_in_both_languages(self):
        memory = self.memories["ann"]
        expected = sorted(
            [person, city] for person in PEOPLE for city in home(self.said["ann"], person, LAST_DAY)
        )
        cypher = "MATCH (p)-[:LIVES_IN]->(c) RETURN p.name, c.name"
        sparql = "SELECT ?p ?c { [ schema:name ?p ; schema:homeLocation [ schema:name ?c ] ] }"
        assert sorted(memory.cypher(cypher).rows) == sorted(memory.sparql(sparql).rows) == expected

    @invariant()
    def each_user_has_their_own_present(self):
        for user, said in self.said.items():
            for person in PEOPLE:
                assert self.asked(user, person) == home(said, person, LAST_DAY)


TestHomes = Homes.TestCase
TestHomes.settings = settings(
    max_examples=12,
    stateful_step_count=25,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
