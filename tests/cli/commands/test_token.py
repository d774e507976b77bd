def test_a_token_is_shown_once_and_only_its_digest_is_kept(run, on_disk):
    made = run("token", "create", "--user", "team", "--speaker", "Dana", "--read-only", "--name", "laptop")
    [secret] = made.out.split()

    listed = run("token", "list").out
    assert "read-only, for the user team, speaking as Dana" in listed and "laptop" in listed
    assert secret[-20:] not in listed + run("token", "list", "--json").out
    assert not on_disk(secret[-20:])


def test_a_revoked_token_leaves_the_list(run):
    first, second = (run("token", "create", "--application", "--json").json for _ in range(2))

    assert run("token", "revoke", first["id"], "--json").json["user"] is None
    assert [token["id"] for token in run("token", "list", "--json").json["tokens"]] == [second["id"]]
    assert "No token has that id" in run("token", "revoke", first["id"]).failure


def test_forgetting_everything_leaves_the_users_tokens(run):
    run("token", "create")
    run("forget", "--everything", "--yes")

    assert len(run("token", "list", "--json").json["tokens"]) == 1


def test_a_token_that_makes_no_sense_is_not_made(run):
    assert "leave out --user" in run("token", "create", "--application", "--user", "alex").failure
    assert "has already passed" in run("token", "create", "--expires-at", "2001-01-01").failure
    assert "`user` is empty" in run("token", "create", "--user", "").failure
    assert run("token", "list", "--json").json["tokens"] == []


def test_an_option_of_the_http_server_is_not_ignored_without_it(run):
    assert "need --http" in run("serve", "--port", "9000").failure
