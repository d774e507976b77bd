import pytest

from launchers.http import served


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Shared by a file's tests, each of which has a user of its own."""
    with served(tmp_path_factory.mktemp("explored") / "memory.db") as running:
        yield running


@pytest.fixture
def client(server, request):
    with server.client(request.node.name) as opened:
        yield opened
