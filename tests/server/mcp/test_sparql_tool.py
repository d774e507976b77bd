import pytest

pytestmark = pytest.mark.anyio

UPDATE = "INSERT DATA { <x:Orla> schema:homeLocation <x:Graz> }"


async def test_the_tool_writes_only_on_a_server_that_was_told_to_let_it(connect):
    async with connect("--write") as agent:
        assert "writing is off" in await agent.failure("sparql", query=UPDATE)
        await agent.call("sparql", query=UPDATE, write=True)
        tools = {tool.name: tool for tool in (await agent.client.list_tools()).tools}
        assert not tools["sparql"].annotations.read_only_hint

    async with connect() as agent:
        assert "serve --write" in await agent.failure("sparql", query="CLEAR ALL", write=True)
        assert (await agent.call("sparql"))["rows"] == [["predicate", "schema:homeLocation", 1, "<x:Graz>"]]
        assert (await agent.call("sparql", query="SELECT ?o { ?s ?p ?o }"))["rows"] == [["x:Graz"]]
