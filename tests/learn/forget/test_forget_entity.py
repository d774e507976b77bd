def texts(memory, query):
    return sorted(each.text for each in memory.recall(query, method="keyword").memories)


def test_an_entity_goes_with_its_facts_and_every_sentence_that_names_it(memory, tell, on_disk):
    tell("It rained all day. Orla works at Fenn. The bus was late.", ("Orla", "works at", "Fenn"))
    tell("Shall I write to ORLA? The rain has stopped.", role="assistant")
    tell("saw órla's bike", session="chat")

    result = memory.forget("orla")

    assert (result.removed_entity, result.edges_removed, result.memories_removed) == ("Orla", 1, 1)
    assert sorted(result.sentences) == ["Orla works at Fenn.", "Shall I write to ORLA?", "saw órla's bike"]
    assert texts(memory, "rain") == ["It rained all day. The bus was late.", "The rain has stopped."]
    assert memory.recall("The bus was late", method="vector").memories[0].text.endswith("late.")
    assert not on_disk("Orla")
    assert not on_disk("Fenn")


def test_other_entities_facts_stay_without_the_sentence(memory, tell):
    facts = ("Orla", "works at", "Fenn"), ("Ben", "works at", "Fenn")
    tell("Orla and Ben work at Fenn.", *facts, session="work")

    memory.forget("Orla")

    assert [(str(each.fact), each.support) for each in memory.history().events] == [
        ("Ben --WORKS_AT--> Fenn", None)
    ]
    assert memory.forget(session="work").facts_removed == 1


def test_the_sentences_that_stay_still_prove_their_facts(memory, tell):
    facts = ("Orla Byrne", "lives in", "Porto"), ("Ben", "works at", "Fenn")
    tell("Orla Byrne lives in Porto. Ben works at Fenn.", *facts)
    memory.forget("Orla Byrne")

    assert [each.support for each in memory.history("Ben").events] == ["Ben works at Fenn."]


def test_a_sentence_that_states_its_fact_by_a_pronoun_goes_too(memory, tell, on_disk):
    tell("She is allergic to kumquats.", ("Orla", "allergic to", "kumquats"))
    memory.forget("Orla")

    assert not on_disk("kumquat")


def test_its_name_leaves_speakers_metadata_values_and_properties(memory, tell, on_disk):
    tell("The boiler is fixed.", ("I", "likes", "Chess"), speaker="Orla")
    tell("Lunch is at noon.", speaker="Orla", metadata={"cc": ["orla@example.com", "ben"], "room": 4})
    tell("Ben went away.", {"src": "Ben", "rel": "visited", "dst": "Graz", "properties": {"with": "Orla"}})
    tell("Ben has friends.", ("Ben", "friends", ["Orla", "Dana"]))

    memory.forget("Orla")

    assert not on_disk("Orla")
    assert [(fact.dst, fact.properties) for fact in memory.neighbors("Ben").outgoing] == [("Graz", {})]
    assert [each.speaker for each in memory.recall("lunch", method="keyword").memories] == [None]


def test_merged_duplicates_go_too(memory, tell, on_disk):
    tell("Bobbin works at Fenn.", ("Bobbin", "works at", "Fenn"))
    tell("Robert Hale likes Chess.", ("Robert Hale", "likes", "Chess"))
    memory.merge("Bobbin", "Robert Hale")

    assert memory.forget("Bobbin").removed_entity == "Robert Hale"
    assert not on_disk("Bobbin")
    assert not on_disk("Robert")


def test_a_short_form_goes_where_the_entity_is_mentioned_and_is_offered_elsewhere(memory, tell):
    tell("Orla Byrne joined. Orla is quick. Dr Byrne agrees. Tea is ready.", ("Orla Byrne", "knows", "Ben"))
    unsure = tell("The ship Orla sailed.", role="tool")

    result = memory.forget("Orla Byrne")

    assert texts(memory, "tea") == ["Tea is ready."]
    assert [each.id for each in result.candidates] == [unsure.id]


def test_the_short_form_that_the_caller_used_goes_everywhere(memory, tell, on_disk):
    tell("Orla Byrne knows Ben.", ("Orla Byrne", "knows", "Ben"))
    tell("Shall I write to Orla?", role="assistant")

    assert memory.forget("Orla").removed_entity == "Orla Byrne"
    assert not on_disk("Orla")


def test_an_ambiguous_name_removes_nothing_and_returns_the_entities(memory, tell):
    tell("Orla Byrne knows Ben. Orla Quinn knows Ben.", ("Orla Byrne", "knows", "Ben"))
    tell("Orla Quinn likes Chess.", ("Orla Quinn", "likes", "Chess"))

    result = memory.forget("Orla")
    assert (result.removed_entity, result.sentences) == (None, [])
    ids = {each.text: each.id for each in result.candidates}
    assert ids.keys() == {"Orla Byrne", "Orla Quinn"}

    memory.forget(id=ids["Orla Byrne"])
    assert texts(memory, "Orla") == ["Orla Quinn knows Ben.", "Orla Quinn likes Chess."]


def test_a_name_that_is_an_everyday_word_spares_that_word(memory, tell):
    tell("Will works at Fenn. I will ask.", ("Will", "works at", "Fenn"))
    tell("The rain will stop.")

    assert memory.forget("Will").sentences == ["Will works at Fenn."]


def test_a_longer_name_is_another_entity_but_a_possessive_is_not(memory, tell, on_disk):
    tell("Ben lives in Graz.", ("Ben", "lives in", "Graz"))
    tell("Ben works at Graz University.", ("Ben", "works at", "Graz University"))
    tell("Ben knows Orla.", ("Ben", "knows", "Orla"))
    tell("Ben borrowed it.", ("Ben", "borrowed", "Orla's bike"))

    memory.forget("Graz")
    memory.forget("Orla")

    assert [fact.dst for fact in memory.neighbors("Ben").outgoing] == ["Graz University"]
    assert texts(memory, "Ben") == ["Ben works at Graz University."]
    assert not on_disk("Orla")


def test_the_user_can_be_forgotten_and_can_start_again(memory, tell, on_disk):
    tell("I live in Porto.", ("I", "lives in", "Porto"))
    tell("The default user port is 80.")

    assert memory.forget("me").sentences == ["I live in Porto."]
    assert not on_disk("Porto")

    tell("I live in Graz.", ("I", "lives in", "Graz"))
    assert [fact.dst for fact in memory.neighbors("me").outgoing] == ["Graz"]
