from hitherto.language.models.encoder import default_encoder
from hitherto.learn.maintenance.doctor import check_store
from hitherto.memory.components import store_location


def test_lost_indexes_are_derived_again(memory, tell, db):
    def statuses():
        return {each.status for each in check_store(store_location(db), None, default_encoder(), mend=True)}

    said = tell("Orla lives in Graz.", ("Orla", "lives_in", "Graz"))
    with memory._store.write(memory.user) as graph:
        graph.passages.remove([said.id])
        graph.erasure.names(graph.mentions.of(said.id))
        graph.mentions.add(said.id, ["nobody"])

    assert statuses() == {"ok", "repaired"}
    assert statuses() == {"ok"}
    assert memory.recall("Orla in Graz", method="vector").memories[0].id == said.id
    assert memory.neighbors("Orla").outgoing == said.learned
