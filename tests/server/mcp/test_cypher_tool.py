import pytest

pytestmark = pytest.mark.anyio

CREATE = {"query": "CREATE (:City {name: $name})", "params": {"name": "Graz"}}


async def test_the_tool_describes_the_schema_and_writes_only_where_that_was_allowed(connect):
    async with connect("--write") as agent:
        assert "writing is off" in await agent.failure("cypher", **CREATE)
        assert (await agent.call("cypher", **CREATE, write=True))["note"] == "Nodes: 1 created."

    async with connect() as agent:
        assert "serve --write" in await agent.failure("cypher", **CREATE, write=True)
        assert (await agent.call("cypher"))["rows"] == [["(:City)", 1, "name: 'Graz'"]]
        assert (await agent.call("cypher", query="MATCH (c) RETURN c.name, date('2026-01-05')"))["rows"] == [
            ["Graz", "2026-01-05"]
        ]
