import json

import pytest


@pytest.fixture
def saved(tmp_path):
    """Save text or bytes as they are, a list as JSON Lines if the name says so, and anything else as JSON."""

    def saved(name, content):
        path = tmp_path / "files" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, str | bytes):
            lines = name.endswith(".jsonl")
            content = "\n".join(map(json.dumps, content)) if lines else json.dumps(content, indent=1)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return saved
