import pytest

from hitherto.agents.credentials import redacted

# Put together here, so that no scanner takes this file for a leak.
RANDOM = "q7Zk2Lm9Xw4Rt8Bn3Vc6Hj1Fd5Gs0Pa"
KEY_BLOCK = "-----{} RSA PRIVATE " + "KEY-----"


@pytest.mark.parametrize(
    ("form", "secret"),
    [
        ("Use {} for now.", f"sk-proj-{RANDOM}"),
        ("Use {} for now.", f"sk-ant-api03-{RANDOM}"),
        ("Use {} for now.", f"sk_live_{RANDOM}"),
        ("({})", f"ghp_{RANDOM}"),
        ("Try {}", f"github_pat_{RANDOM}"),
        ("Try {}", f"xoxb-1234-{RANDOM}"),
        ("Try {}", f"hitherto_{'0a' * 6}_{'1b' * 24}"),
        ("The id is {}.", "AKIA" + "Q7ZK2LM9XW4RT8BN"),
        ("Maps: {}", f"AIza{RANDOM}abcd"),
        ("Cookie {}", f"eyJ{RANDOM}.eyJ{RANDOM}.{RANDOM}"),
        ("Here:\n{}\nThanks", f"{KEY_BLOCK.format('BEGIN')}\n{RANDOM}\n{KEY_BLOCK.format('END')}"),
        ("Cut short: {}", f"{KEY_BLOCK.format('BEGIN')}\n{RANDOM}"),
        ("postgresql://app:{}@db.example.com/shop", "p@ss:word"),
        ("redis://:{}@cache", "swordfish"),
        ('curl -H "Authorization: Bearer {}" localhost', "abc.def"),
        ("curl -u admin:{} localhost", "swordfish"),
        ("mysql -u root -p{} shop", "swordfish"),
        ("DB_PASSWORD={}\nDEBUG=1", "swordfish"),
        ("export AWS_SECRET_ACCESS_KEY={}", f"{RANDOM}/+x"),
        ('{{"password": "{}", "user": "dana"}}', "correct horse battery"),
        ('{{\\"password\\": \\"{}\\"}}', "swordfish"),
        ("apiKey: '{}'", RANDOM),
        ("client_secret: {}", "swordfish"),
        ("/cb?access_token={}", RANDOM),
        ("login --password {} --user dana", "swordfish"),
        ("My password is {}.", "swordfish"),
        ("My password is {}.", "Tr0ub4dor&3"),
        ("My password is {}.", "hunter2ed"),
        ("My password is {}", "$uperSecret"),
        ("The password for the staging database is {}, I think.", "hunter2"),
        ("I changed the passphrase to “{}”.", "the red door"),
        ("My API key is {}", RANDOM),
        ("Log in with password {} please.", "hunter22"),
        ("**Password:** {}", "swordfish"),
    ],
)
def test_a_secret_is_cut_out_and_the_rest_stays(form, secret):
    assert redacted(form.format(secret)) == form.format("[redacted]")
    assert redacted(form.format("[redacted]")) == form.format("[redacted]")


@pytest.mark.parametrize(
    "text",
    [
        "The password is wrong, and the token was expired.",
        "The password is stored in the vault.",
        "Add a password reset page and a token bucket.",
        "Send the password to the server over TLS.",
        "The secret is good butter.",
        "max_tokens=4096, sort_key=name, next token: comma",
        "def login(password: str, token: str | None = None):",
        "def login(user, password: str) -> None:",
        'api_key = os.environ["OPENAI_API_KEY"]',
        "PASSWORD=$DB_PASSWORD TOKEN=${TOKEN} API_KEY=<your key>",
        "if password == other: pass",
        "See commit 3f2a9c1e5b7d4a6f8c0e2b4d6a8f0c1e3b5d7a9f and task-1234567890-abcdefghijklmnop.",
        "Run sk-learn-compatible-estimator-checks at https://example.com:8080/a@b",
        "The session is 123e4567-e89b-12d3-a456-426614174000.",
    ],
)
def test_talk_of_secrets_and_ordinary_code_are_left_alone(text):
    assert redacted(text) == text
