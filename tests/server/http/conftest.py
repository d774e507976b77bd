import pytest

from launchers.http import served


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Shared by a file's tests, each of which has a user of its own."""
    with served(tmp_path_factory.mktemp("served") / "memory.db") as running:
        yield running


@pytest.fixture
def user(request) -> str:
    return request.node.name


@pytest.fixture
def client(server, user):
    with server.client(user) as opened:
        yield opened
