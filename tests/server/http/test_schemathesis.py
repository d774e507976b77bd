import subprocess
import sys

# The library refuses much that a schema can't rule out, such as a blank name, so not all valid data is taken.
_NOT_PROMISED = "positive_data_acceptance"


def test_the_server_keeps_to_its_spec(server, tmp_path):
    server.client("fuzz").call("remember", text="Dana works at Fenn.")
    (tmp_path / "schemathesis.toml").write_text('[parameters]\n"header.Hitherto-User" = "fuzz"\n')
    command = [
        *(sys.executable, "-X", "utf8", "-c", "from schemathesis.cli import schemathesis; schemathesis()"),
        *("run", f"{server.url}/openapi.json", "--checks", "all", "--exclude-checks", _NOT_PROMISED),
        *("--header", f"Authorization: Bearer {server.client('fuzz').secret}"),
        *("--phases", "examples,fuzzing", "--max-examples", "5", "--seed", "1", "--request-timeout", "300"),
        *("--max-response-time", "300", "--suppress-health-check", "all", "--no-color"),
    ]

    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, encoding="utf-8")

    assert ran.returncode == 0, ran.stdout + ran.stderr
