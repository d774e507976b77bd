import io
import tempfile
import zipfile

import pytest


def test_a_memory_moves_to_another_user_by_export_and_import(server, client, user):
    client.call("remember", text="I live in Łódź.", at="2026-01-05")
    client.call("remember", text="I moved to Graz.", at="2026-03-01")
    other = server.client(f"not {user}")

    exported = server.client(user, read_only=True).post("/v1/export")
    imported = other.post("/v1/import", content=exported.content)

    assert imported.json()["memories"] == 2
    assert other.call("recall", query="Where do I live?", as_of="2026-02-01")["answers"] == ["Łódź"]
    assert '"LIVES_IN","Graz"' in client.post("/v1/export", json={"format": "csv"}).text


def test_no_copy_is_left_on_the_server(client, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    assert client.post("/v1/import?name=notes.md", content=b"Dana works at Fenn.").json()["facts"] == 1
    assert "Fenn" in client.post("/v1/export").text
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["../notes.md", "/notes.md", "a\\b.md", "..", "nul.txt", "x" * 300, ""])
def test_a_name_is_never_a_path(client, name):
    assert client.post("/v1/import", params={"name": name}, content=b"Hello there.").status_code == 422


def test_what_cannot_be_imported_or_exported_is_explained(server, client, user):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("notes.md", "Dana works at Fenn.")

    assert "archive" in client.post("/v1/import", content=packed.getvalue()).json()["detail"]
    assert tempfile.gettempdir() not in client.post("/v1/import", content=b"\0\1\2").json()["detail"]
    assert "jsonl" in client.failure("export", format="../x")[1]
    for rights in ({"speaker": "Dana"}, {"read_only": True}):
        assert server.client(user, **rights).post("/v1/import", content=b"Evan quit.").status_code == 403
    assert client.call("stats")["memories"] == 0
