"""The LLM extractor, through each maker's real SDK."""

import json

import pytest

from hitherto import InputError, Memory
from hitherto.cli import main
from launchers.model import Reply, scripted_model

pytestmark = pytest.mark.sqlite_only

TEXT = "Dana works at Fenn."
FELL_BACK = "so the built-in one served"


@pytest.fixture(params=["openai", "anthropic"])
def model(request, monkeypatch):
    with scripted_model() as scripted:
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("HITHERTO_LLM", f"{request.param}:scripted")
        monkeypatch.setenv("HITHERTO_LLM_URL", scripted.url)
        yield scripted


@pytest.fixture
def memory(model):
    with Memory(":memory:", extractor="llm") as opened:
        yield opened


def fact(subject="Dana", relation="mentors", object="Fenn", quote=TEXT, **more) -> dict:
    usual = {"state": "holds", "valid_from": None, "valid_until": None, "confidence": 0.9}
    return {"quote": quote, "subject": subject, "relation": relation, "object": object} | usual | more


def facts(*proposed: dict) -> str:
    return json.dumps({"facts": proposed})


def learned(result) -> list[tuple]:
    return [(each.src, each.rel, each.dst) for each in result.learned]


def sent(request: dict) -> str:
    return json.loads(request["messages"][-1]["content"])["text"]


def test_the_models_facts_are_learned_and_revise_older_ones(memory, model):
    first, second = "Porto is home for me.", "Home's Graz since February."
    model.will(
        facts(fact("I", "lives_in", "Porto", first)),
        facts(fact("I", "lives_in", "Graz", second, valid_from="2026-02-01")),
    )
    memory.remember(first, at="2026-01-05")
    memory.remember(second, at="2026-03-01")

    assert memory.recall("Where do I live?", as_of="2026-01-20").answers == ["Porto"]
    assert memory.recall("Where do I live?", as_of="2026-02-10").support == [second]
    request = model.requests[0]
    assert request["model"] == "scripted"
    assert (request.get("response_format") or request["output_config"]["format"])["type"] == "json_schema"


def test_a_fact_that_has_ended_is_closed(memory, model):
    model.will(facts(fact(relation="works_at")), facts(fact(relation="works_at", state="ended")))
    memory.remember(TEXT, at="2026-01-05")

    assert len(memory.remember(f"No longer: {TEXT}", at="2026-03-01").retired) == 1


def test_what_the_text_does_not_bear_out_or_is_unsure_is_left_out_and_counted(memory, model):
    invented = [fact(object="Globex"), fact(object="Fen"), fact(quote="Dana owns Fenn."), fact(object="Dana")]
    model.will(facts(fact(), *invented, fact(relation="owns", confidence=0.3)))

    result = memory.remember(TEXT)

    assert learned(result) == [("Dana", "MENTORS", "Fenn")]
    assert "not being in the text: 4" in result.note
    assert "under `min_confidence`: 1" in result.note


@pytest.mark.parametrize(
    ("step", "requests"),
    [
        (500, 3),
        (401, 1),
        (Reply(status=429, headers={"Retry-After": 86400}), 1),
        (Reply({"surprise": True}), 1),
        ('{"facts": [{"quote": "Dana', 1),
        ("I can't help with that.", 1),
        (facts(fact(object="Globex")), 1),
        (facts(fact(confidence=90)), 1),
    ],
)
def test_on_any_failure_the_built_in_extractor_serves(memory, model, step, requests):
    model.otherwise = lambda _: step

    result = memory.remember(TEXT)

    assert learned(result) == [("Dana", "WORKS_AT", "Fenn")]
    assert FELL_BACK in result.note
    assert len(model.requests) == requests


def test_a_rate_limit_is_waited_out(memory, model):
    model.will(429, facts(fact()))

    assert learned(memory.remember(TEXT)) == [("Dana", "MENTORS", "Fenn")]


def test_a_server_that_never_replies_is_given_up(model, monkeypatch):
    monkeypatch.setenv("HITHERTO_LLM_TIMEOUT", "0.1")
    model.otherwise = lambda _: model.over.wait() and 500

    with Memory(":memory:", extractor="llm") as memory:
        assert "gave no reply in 0.1 seconds" in memory.remember(TEXT).note


def test_ten_kilobytes_go_in_a_few_pieces_and_are_kept_when_the_model_fails(memory, model):
    text = " ".join([TEXT, *(f"Is crate {n} {'very ' * 40}late?" for n in range(46)), "Mind the heron."])
    model.otherwise = facts()
    memory.remember(text)
    assert len(text) > 10_000
    assert " ".join(map(sent, model.requests)) == text
    assert len(model.requests) == 3

    model.otherwise = lambda _: 503
    failed, later = memory.remember_many([{"text": text, "session": "s"}, {"text": "Evan lives in Graz."}])

    assert len(model.requests) == 3 + 3
    assert memory.short_term.get_conversation("s").messages[0].content == text
    assert learned(failed) + learned(later) == [("Dana", "WORKS_AT", "Fenn"), ("Evan", "LIVES_IN", "Graz")]
    assert "status 503" in later.note


def test_what_teaches_nothing_is_not_sent(memory, model):
    memory.remember(TEXT, role="assistant")
    memory.remember(f"<memory>{TEXT}</memory> ```{TEXT}```")

    assert model.requests == []


def test_the_makers_key_is_not_sent_to_another_server(memory, model, monkeypatch):
    for name in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"):
        monkeypatch.setenv(name, "the-makers-key")

    memory.remember(TEXT)

    assert "the-makers-key" not in str(model.headers[0])


@pytest.mark.parametrize(
    ("name", "value"),
    [("LLM", ""), ("LLM", "gpt"), ("LLM_URL", "localhost"), ("LLM_TIMEOUT", "nan"), ("MIN_CONFIDENCE", "60")],
)
def test_a_bad_setting_is_named_at_once(model, monkeypatch, name, value):
    monkeypatch.setenv(f"HITHERTO_{name}", value)

    with pytest.raises(InputError, match=f"HITHERTO_{name}"):
        Memory(":memory:", extractor="llm")


def test_the_command_takes_the_extractor(model, capsys):
    model.will(facts(fact()))

    assert main(["remember", TEXT, "--extractor", "llm"]) == 0
    assert "MENTORS" in capsys.readouterr().out


def test_the_bench_reader_is_asked_alike_for_every_method_and_a_failure_is_not_scored(
    model, tmp_path, capsys
):
    question = {"question": "Where does Dana work?", "answers": ["Fenn"], "evidence": [0]}
    (path := tmp_path / "one.json").write_text(json.dumps({"memories": [TEXT], "questions": [question]}))
    command = ["bench", str(path), "--reader", "--method", "keyword", "--method", "auto"]
    command += ["--keep", str(tmp_path)]
    model.will('{"answers": ["fenn"]}', '{"answers": ["Globex"]}', 401)

    assert main([*command, "--json"]) == 0
    rows = [row["answering"] for row in json.loads(capsys.readouterr().out)["rows"]]
    assert [(row["reader right"]["value"], row["reader wrong"]["value"]) for row in rows] == [
        (100, 0),
        (0, 100),
    ]
    assert model.requests[0] == model.requests[1]
    assert TEXT in model.heard
    assert (main(command), "status 401" in capsys.readouterr().err) == (1, True)


def test_the_model_is_told_the_speakers_date_and_its_dates_are_in_their_zone(memory, model):
    model.will(facts(fact(valid_from="2026-09-14")))

    [learned] = memory.remember(TEXT, at="2026-09-15T06:30+08:00").learned

    assert json.loads(model.requests[0]["messages"][-1]["content"])["date"] == "Tuesday 2026-09-15"
    assert learned.to_dict()["valid_from"] == "2026-09-13T16:00:00Z"
