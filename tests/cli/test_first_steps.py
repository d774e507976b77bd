"""The first commands that a user of agent-memory-mcp knows, under the name `hitherto`."""

import pytest

CHAIN = "Who does Dana's manager report to?"
SENTENCES = ["Dana is managed by Evan.", "Evan is managed by Farah."]
PATH = ["Dana --MANAGED_BY--> Evan", "Evan --MANAGED_BY--> Farah"]
TEAM = "Dana is on the Search Team, which owns the Index Service. Atlas uses the Index Service."


@pytest.fixture
def taught(run):
    assert run("remember", " ".join(SENTENCES)).status == 0
    assert run("remember", TEAM).status == 0
    return run


def test_compare_shows_the_graph_following_two_hops(run):
    run("remember", " ".join(SENTENCES))

    compared = run("compare", CHAIN, "--json").json

    assert compared["graph"] == {"answer": "Farah", "support": SENTENCES, "path": PATH}
    assert compared["vector"]["answer"] == "Dana is managed by Evan."
    assert compared["agree"] is False
    assert run("compare", CHAIN).out.split()[:2] == ["graph", "Farah"]


def test_one_hop_is_answered_from_a_relative_clause(taught):
    assert taught("recall", "What does the Search Team own?").out.splitlines()[0] == "Index Service"


def test_the_graph_shows_its_path(taught):
    out = taught("recall", CHAIN, "--method", "graph", "--show-path").out

    assert out.splitlines()[0] == "Farah"
    assert all(step in out for step in PATH)


def test_a_chain_that_was_never_told_is_unknown(run):
    run("remember", TEAM)

    assert run("recall", CHAIN, "--method", "graph", "--show-path").out.splitlines()[0] == "Unknown."


def test_compare_finds_a_project_through_a_service(taught):
    graph = taught("compare", "Which project uses a service owned by the Search Team?", "--json").json[
        "graph"
    ]

    assert graph["answer"] == "Atlas"
    assert set(graph["path"]) == {"Search Team --OWNS--> Index Service", "Atlas --USES--> Index Service"}


def test_entities_are_filtered_by_name(taught):
    listed = taught("entities", "--filter", "service", "--json").json

    assert ([each["name"] for each in listed["entities"]], listed["count"]) == (["Index Service"], 1)


def test_stats_count_what_was_taught(taught):
    stats = taught("stats", "--json").json

    assert [stats[name] for name in ("entities", "edges", "facts", "relations")] == [6, 5, 5, 4]


def test_a_question_to_an_empty_store_says_that_it_is_empty(run):
    assert "Check --db and --user" in run("recall", "Where do I live?").err

    run("remember", "I live in Graz.")

    assert run("recall", "Where does Evan live?").err == ""
