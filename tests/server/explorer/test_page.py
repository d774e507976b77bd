"""The page, in Chromium. Any error in its console, such as a breach of its policy, fails the test."""

import re

import pytest
from playwright.sync_api import expect

from jottings import LOCK, MARKINGS, QUOTED, REPAIR, WORKED_OUT, unmarked
from launchers.http import PATIENCE

pytestmark = pytest.mark.servers

expect.set_options(timeout=PATIENCE * 1000 / 5)

HOSTILE = "<img src=x onerror=alert(1)></script><b>&amp;"
PIXELS = """(colour) => {
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Uint32Array(data.buffer).filter((pixel) => pixel === colour).length;
}"""


@pytest.fixture
def page(chromium, server):
    page, troubles = chromium.new_page(viewport={"width": 1280, "height": 800}), []
    page.set_default_timeout(PATIENCE * 1000 / 5)
    page.on("pageerror", troubles.append)
    page.on("dialog", troubles.append)
    page.on("request", lambda sent: sent.url.startswith(server.url) or troubles.append(sent.url))
    page.on("console", lambda line: line.type == "error" and troubles.append(line.text))
    yield page
    page.close()
    # A refused request is logged as an error too, and the page shows those itself.
    assert [each for each in troubles if "status of 4" not in str(each)] == []


@pytest.fixture
def tell(client):
    return lambda text, *facts, **more: client.call("remember", text=text, facts=facts, learn=False, **more)


@pytest.fixture
def story(tell):
    tell("Orla lives in Porto.", ("Orla", "lives in", "Porto"), at="2020-01-05", session="first")
    tell("Dana reports to Orla.", ("Dana", "reports to", "Orla"), at="2020-02-03", session="first")
    tell("Orla moved to Graz.", ("Orla", "lives in", "Graz"), at="2020-06-16", session="second")


def visit(page, client):
    page.goto(f"{client.base_url}/ui#token={client.secret}")
    expect(page.locator("#panel h2")).to_be_visible()


def click(within, name):
    within.get_by_role("button", name=name, exact=True).first.click()


def ask(page, question):
    page.get_by_label("Question").fill(question)
    page.keyboard.press("Enter")


def open_entity(page, name):
    click(page, "Entities")
    page.get_by_label("Find an entity").fill(name)
    expect(page.get_by_text("Closest names")).to_be_visible()
    click(page, name)
    expect(page.get_by_role("heading", name=name, exact=True)).to_be_visible()


def tab_to(page, name):
    focused = "() => document.activeElement.ariaLabel ?? document.activeElement.textContent"
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.evaluate(focused).startswith(name):
            return
    pytest.fail(f"The Tab key doesn't reach {name}.")


def wait_for_paint(page, name, present=True):
    """Until the canvas has, or lacks, an area in one of the theme's colours."""
    colour = page.evaluate("name => getComputedStyle(document.body).getPropertyValue(name)", f"--{name}")
    pixel = int.from_bytes(bytes.fromhex(f"{colour[1:]}ff"), "little")
    for _ in range(PATIENCE):
        if (page.evaluate(PIXELS, pixel) > 100) == present:
            return
        page.wait_for_timeout(200)
    pytest.fail(f"The canvas {'lacks' if present else 'still has'} the colour {name}.")


def test_an_empty_memory_says_how_to_begin_and_takes_a_first_sentence(page, client):
    visit(page, client)
    expect(page.get_by_role("heading", name="Nothing is remembered yet")).to_be_visible()
    assert client.secret not in page.url
    for view in ("Entities", "Sessions", "Rules", "Traces"):
        click(page, view)
        expect(page.locator("#panel")).to_contain_text(f"There are no {view.lower()} yet")

    click(page, "Overview")
    page.get_by_label("Something to remember").fill("I live in Porto.")
    click(page, "Remember")

    expect(page.locator("#panel .fact")).to_have_text("user lives in Porto")
    wait_for_paint(page, "location")


def test_an_answer_lights_its_path_beside_its_sentences_and_follows_the_slider(page, client, story):
    visit(page, client)
    wait_for_paint(page, "person")
    wait_for_paint(page, "lit", present=False)

    ask(page, "Where does Dana's manager live?")
    expect(page.locator(".answer")).to_have_text("Graz")
    expect(page.locator(".proof blockquote bdi")).to_have_text(
        ["Dana reports to Orla.", "Orla moved to Graz."]
    )
    expect(page.get_by_role("region", name="Vector search")).to_contain_text("Orla")
    wait_for_paint(page, "lit")

    track = page.get_by_role("slider").bounding_box()
    page.mouse.move(track["x"] + track["width"] - 8, track["y"] + 10)
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] / 3, track["y"] + 10, steps=4)
    page.mouse.up()
    expect(page.locator(".answer")).to_have_text("Porto")
    expect(page.locator("#caption")).to_contain_text("1 yet to begin")

    page.get_by_label("As of").fill("2019-01-01")
    expect(page.locator(".answer")).to_have_text("Unknown")
    wait_for_paint(page, "lit", present=False)


def test_an_answer_that_was_read_is_marked_in_its_sentence_with_any_working(page, client, story):
    client.call("remember_many", items=[LOCK, REPAIR])
    visit(page, client)

    ask(page, QUOTED)
    expect(page.locator(".proof mark")).to_have_text(["4821"])
    expect(page.locator(".proof blockquote")).to_have_text(f"{LOCK['text']}20 Jun 2025")
    expect(page.locator("#panel").get_by_role("status")).to_contain_text(re.compile(r"Confidence [01]\.\d\d"))
    expect(page.get_by_role("region", name="Graph", exact=True)).to_contain_text("Unknown")
    expect(page.get_by_role("region", name="Reader")).to_contain_text("4821")
    expect(page.locator(".working")).to_have_count(0)
    wait_for_paint(page, "person")

    ask(page, WORKED_OUT)
    expect(page.locator(".answer")).to_have_text("2025-07-01")
    expect(page.locator(".proof mark")).to_have_text(["yesterday"])
    expect(page.locator(".working").first).to_contain_text("said on 2025-07-02")


def test_the_page_marks_the_same_words_as_the_terminal_and_as_text(page, client):
    script = """async ([values, working, support]) => {
        const { marked, quotes } = await import("/ui/quotes.js");
        const shown = (node) => (node.nodeName === "MARK" ? `«${node.textContent}»` : node.data);
        const sentences = marked(support, quotes(values, working));
        return sentences.map((each) => [...each.childNodes].map(shown).join(""));
    }"""
    visit(page, client)

    for values, working, marked in [*MARKINGS, ([HOSTILE], [], [f"<i> «{HOSTILE}» <b>"])]:
        assert page.evaluate(script, [values, working, unmarked(marked)]) == marked


def test_the_keyboard_alone_asks_travels_opens_and_corrects(page, client, story):
    visit(page, client)
    page.keyboard.press("/")
    page.keyboard.type("Where does Orla live?\n")
    expect(page.locator(".answer")).to_have_text("Graz")

    tab_to(page, "Time")
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", re.compile("Ended: .* Porto"))
    page.keyboard.press("End")
    tab_to(page, "Graph. Arrow keys")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#caption")).to_contain_text("Orla · Person")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Orla")).to_be_visible()

    tab_to(page, "Correct Orla lives in Graz")
    page.keyboard.press("Enter")
    page.keyboard.type("Linz\n")
    expect(page.get_by_role("tabpanel")).to_contain_text("Orla lives in Linz")
    assert client.call("recall", query="Where does Orla live?")["answers"] == ["Linz"]

    tab_to(page, "Facts")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("tabpanel")).to_contain_text("retracted")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("tabpanel")).to_contain_text("Dana reports to Orla.")
    page.go_back()
    expect(page.locator(".answer")).to_have_text("Linz")


def test_a_merge_can_be_undone_and_forgetting_shows_first_what_will_go(page, client, story, tell):
    tell("Zed owns a kiln.", ("Zed", "owns", "Kiln"))
    visit(page, client)
    open_entity(page, "Zed")

    click(page, "Merge Zed")
    page.get_by_role("radio", name="Dana").check()
    click(page.get_by_role("dialog"), "Merge")
    expect(page.get_by_role("tabpanel")).to_contain_text("Dana owns Kiln")
    click(page, "Unmerge Zed")
    expect(page.get_by_role("tabpanel")).not_to_contain_text("Kiln")

    click(page, "Forget Dana")
    expect(page.get_by_role("dialog")).to_contain_text("Dana reports to Orla.")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert client.call("entities", filter="Dana")["count"] == 1

    click(page, "Forget Dana")
    click(page, "Forget for good")
    expect(page.get_by_role("heading", name="This memory")).to_be_visible()
    expect(page.locator("body")).not_to_contain_text("Dana")
    assert client.call("entities", filter="Dana")["count"] == 0


def test_cypher_and_sparql_run_at_the_sliders_time_and_write_only_if_allowed(page, client, story):
    def run(query):
        page.get_by_role("textbox", name="Query").fill(query)
        page.keyboard.press("Control+Enter")

    visit(page, client)
    click(page, "Query")
    click(page, "Run")
    expect(page.locator("#caption")).to_have_text("The query's result · 2 facts hold")
    run("MATCH (n) DETACH DELETE n")
    expect(page.get_by_role("alert")).to_contain_text("write")

    page.get_by_label("Language").select_option("SPARQL")
    click(page, "Run")
    expect(page.get_by_role("table")).to_contain_text("Orla")
    page.get_by_label("As of").fill("2020-03-01")
    run("SELECT ?home { ?who schema:homeLocation ?home }")
    expect(page.get_by_role("cell")).to_have_text(["Porto"])

    click(page, "Now")
    page.get_by_label("Allow changes").check()
    run('INSERT DATA { <urn:x:ines> a schema:Person ; schema:name "Ines" }')
    expect(page.locator("#panel pre")).to_contain_text(re.compile("added", re.IGNORECASE))
    assert client.call("entities", filter="Ines")["count"] == 1


def test_stored_text_is_text_in_every_view(page, client, tell):
    said = tell(f"Orla owns {HOSTILE}", ("Orla", "owns", HOSTILE), session=HOSTILE, speaker=HOSTILE)
    tell("long" * 5000, ("Orla", "writes", "w" * 900), session=HOSTILE)
    client.call("long_term/add_rule", text=HOSTILE)
    trace = client.call("reasoning/start_trace", session_id=HOSTILE, task=HOSTILE)
    step = client.call(
        "reasoning/add_step", trace_id=trace["id"], thought=HOSTILE, facts=[said["learned"][0]["id"]]
    )
    client.call("reasoning/record_tool_call", step_id=step["id"], tool_name=HOSTILE, result=HOSTILE)

    def shows_it_as_text(beside):
        expect(page.locator("main")).to_contain_text(beside)
        expect(page.locator("#panel")).to_contain_text(HOSTILE)
        expect(page.locator("b, img[src=x], body script")).to_have_count(0)
        assert page.locator("#panel").evaluate("panel => panel.scrollWidth === panel.clientWidth")

    visit(page, client)
    shows_it_as_text("This memory")
    ask(page, "What does Orla own?")
    shows_it_as_text("Proof")
    for name, beside in [("Sessions", "2 messages"), (HOSTILE, "Show all"), ("Rules", "Forget")]:
        click(page, name)
        shows_it_as_text(beside)
    for name, beside in [
        ("Traces", "unfinished"),
        (HOSTILE, "used Orla owns"),
        ("Query", None),
        ("Run", "rows"),
    ]:
        click(page, name)
        if beside:
            shows_it_as_text(beside)
    click(page, HOSTILE)
    for tab, beside in [("Facts", "1 fact"), ("History", "learned"), ("Sources", "session")]:
        page.get_by_role("tab", name=tab).click()
        shows_it_as_text(beside)
    click(page, f"Forget {HOSTILE}")
    expect(page.get_by_role("dialog")).to_contain_text(f"Orla owns {HOSTILE}")
    shows_it_as_text("Sources")


def test_an_entity_with_very_many_facts_is_shown_a_part_at_a_time(page, client):
    crowd = """CREATE (f:Entity {name: 'Fenn'})-[:LOCATED_IN]->(:Entity {name: 'Graz'}) WITH f
        UNWIND range(1, 2000) AS n CREATE (:Entity {name: 'Worker ' + toString(n)})-[:WORKS_AT]->(f)"""
    client.call("cypher", query=crowd, write=True)
    visit(page, client)
    expect(page.locator("#caption")).to_contain_text("The latest of 2,001 facts")

    open_entity(page, "Fenn")
    facts = page.get_by_role("tabpanel").locator(".fact")
    expect(page.locator("#caption")).to_contain_text("40 of 2,001 drawn")
    expect(facts.first).to_have_text("Fenn located in Graz")
    click(page, "Show more")
    expect(facts).to_have_count(80)
    page.get_by_label("Relation").select_option("LOCATED_IN")
    expect(facts).to_have_count(1)


def test_the_theme_follows_the_system_until_one_is_chosen(page, client, story):
    visit(page, client)
    expect(page.locator(".side")).to_have_css("background-color", "rgb(255, 255, 255)")
    wait_for_paint(page, "person")

    page.emulate_media(color_scheme="dark")
    expect(page.locator(".side")).to_have_css("background-color", "rgb(26, 29, 35)")
    wait_for_paint(page, "person")

    click(page, "Use the light theme")
    page.reload()
    expect(page.get_by_role("button", name="Use the dark theme")).to_be_visible()
    expect(page.locator(".side")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_without_a_token_it_asks_for_one_and_a_reader_gets_no_way_to_write(page, server, story, request):
    def sign_in(secret):
        page.get_by_label("Token", exact=True).fill(secret)
        page.get_by_label("User").fill(request.node.name)
        click(page, "Open the memory")

    page.goto(f"{server.url}/ui")
    sign_in("wrong é")
    expect(page.get_by_role("alert")).to_contain_text("unknown, expired or revoked")
    sign_in(server.client(None, read_only=True).secret)

    open_entity(page, "Orla")
    expect(page.get_by_role("button", name=re.compile("Forget|Correct|Merge"))).to_have_count(0)
