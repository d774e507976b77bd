import pytest

from launchers.postgres import sql

pytestmark = pytest.mark.servers


def test_the_server_offers_pgvector_and_postgres_fdw(postgres_url):
    offered = {name for (name,) in sql(postgres_url, "SELECT name FROM pg_available_extensions")}
    assert offered >= {"vector", "postgres_fdw"}
