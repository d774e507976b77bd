"""Find API keys, tokens and passwords in a text, by their shape or by what is said around them.

Scanners for source code report the lines that hold a secret. This must cut out the secret alone, from prose
too, and load in a few milliseconds. Every repeat that could backtrack is bounded, since the text is anyone's.
"""

import re
from collections.abc import Callable

REDACTED = "[redacted]"

_ISSUED = (
    r"[sr]k[-_](?=[\w-]{0,60}[A-Z\d])[\w-]{20,}",  # OpenAI, Anthropic, Stripe
    r"(?:gh[pousr]|github_pat|hf|npm|gsk|r8|whsec|dop_v1|shpat|lsv2|sbp|hitherto)_(?=\w{0,40}[A-Z\d])[\w-]{20,}",
    r"(?:glpat|xox[a-z]|xapp|xai|pplx|tvly|pypi|GOCSPX)-(?=[\w-]{0,40}[A-Z\d])[\w-]{20,}",
    r"A[KS]IA[A-Z\d]{16}\b",  # AWS
    r"AIza[\w-]{30,}|ya29\.[\w-]{20,}",  # Google
    r"SG\.[\w-]{16,}+\.[\w-]{16,}",  # SendGrid
    r"eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*",  # JSON Web Tokens
)
_NAME = r"""(?:pass(?:word|wd|phrase|code)|(?<![a-z])pwd|(?<=_)pass|[_-]?secret|token|credentials?
    |(?:api|access|secret|private|signing|encryption|account|licen[cs]e|master)[ _-]?key|(?<=_)key)"""
_QUOTED = r"""(?P<quote>\\?["'`“‘])(?P<quoted>[^\n]{1,500}?)(?:(?P=quote)|[”’])"""
_BARE = r"""(?P<bare>(?:[^\s"'`]*[^\s"'`.,;)}]))"""
_VALUE = rf"(?:{_QUOTED}|{_BARE})"

_SECRET_NAME = re.compile(rf"(?:{_NAME}|authorization|cookie)$", re.I | re.X)
_PASSWORD = re.compile(r"pass|pwd", re.I)
_SURE_NAME = re.compile(r"pass|pwd|[_-]secret|(?:api|access|secret|private).?key", re.I)
# Code that says where a secret is kept holds none: $TOKEN, <your key>, os.environ["KEY"], self.token, str.
_STAND_IN = re.compile(
    r"\$\{\w+\}?$|(?-i:\$[A-Z_]+$|\$[a-z_]+$)|\$\(|\{\{?[a-z_. ]+\}|<[a-z]|\*+$|\[redacted|[a-z_][\w.]*[(\[]"
    r"|(?:self|os|process|settings|config|env)\.|(?:str|string|bytes|int|none|null|true|false|bearer|basic)$",
    re.I,
)
_SAID_OF_A_PASSWORD = re.compile(
    r"[a-z]+(?:ed|ing|ly)|an?|the|my|y?our|their|not?|in|on|at|for|to|too|very|still|also|now|never|always|just|so"
    r"|what|that|this|being|set|sent|kept|wrong|right|weak|strong|long|short|empty|blank|optional|(?:in)?valid"
    r"|(?:in)?correct|reset|hidden|shown|visible|unknown|fine|ok|safe|secure|different|same|and|or|of|from|with",
    re.I,
)


def _always(name: str, value: str) -> bool:
    return True


def _assigned(name: str, value: str) -> bool:
    """DB_PASSWORD=swordfish holds a secret, and sort_key=name and "next token: comma" don't."""
    if _SURE_NAME.search(name) or name.isupper():
        return not _SAID_OF_A_PASSWORD.fullmatch(value)
    return _looks_random(value)


def _told(name: str, value: str) -> bool:
    """Any word may be a password, but for those that go on with the sentence: "the password is wrong"."""
    return not _SAID_OF_A_PASSWORD.fullmatch(value) if _PASSWORD.search(name) else _looks_random(value)


def _mentioned(name: str, value: str) -> bool:
    return _looks_random(value)


_RULES: tuple[tuple[str, Callable[[str, str], bool]], ...] = (
    (r"(?P<bare>-----BEGIN[A-Z ]{0,30}PRIVATE\ KEY(?s:.*?)(?:-----END[A-Z ]{0,40}-----|\Z))", _always),
    (rf"(?<![\w-])(?P<bare>(?-i:{'|'.join(_ISSUED)}))", _always),
    (r"hooks\.slack\.com/services/(?P<bare>[\w/]+)", _always),
    (r"://[^\s:/@]{0,200}:(?P<bare>[^\s/]{1,500})@", _always),
    (r"\bcurl\b[^\n]{0,300}?\s(?:-u|--user)\ ?[\"']?[^\s:]{1,100}:(?P<bare>[^\s\"']+)", _always),
    (r"\bmysql\w{0,10}\ [^\n]{0,300}?(?<=\ )(?-i:-p)" + _VALUE, _always),
    (r"\bauthorization[\"']?\s?[:=]\s?[\"']?(?:bearer|basic|token)\ (?P<bare>[\w.~+/=-]+)", _always),
    (r"\bbearer\ (?P<bare>[\w.~+/=-]*[\w=])", _mentioned),
    (
        rf"(?P<name>{_NAME})[\\\"'*`]{{0,2}}[ \t]{{0,20}}(?::=|=>|[:=](?!=))(?:\*\*)?[ \t]{{0,20}}{_VALUE}",
        _assigned,
    ),
    (rf"(?<![\w-])--[\w-]{{0,30}}?(?P<name>{_NAME})\ (?!-){_VALUE}", _told),
    (
        rf"(?P<name>{_NAME})(?:\ (?:for|to|of|on|at)(?:\ \S{{1,60}}){{1,5}}?)?"
        rf"\ (?:is\ now|is|was|to):?\ {_VALUE}",
        _told,
    ),
    (rf"(?P<name>{_NAME}|\bkey)\ {_VALUE}", _mentioned),
)
_PATTERNS = [(re.compile(pattern, re.I | re.X), is_secret) for pattern, is_secret in _RULES]


def redacted(text: str) -> str:
    for pattern, is_secret in _PATTERNS:
        text = pattern.sub(lambda found: _without_secret(found, is_secret), text)  # noqa: B023
    return text


def names_a_secret(key: str) -> bool:
    """Whether a field of that name, such as a tool's argument, is one to hold a secret."""
    return bool(_SECRET_NAME.search(key))


def _without_secret(found: re.Match[str], is_secret: Callable[[str, str], bool]) -> str:
    parts = found.groupdict()
    part = "quoted" if parts.get("quoted") else "bare"
    name, value = parts.get("name") or "", parts[part]
    quoted_password = part == "quoted" and _PASSWORD.search(name)
    if _STAND_IN.match(value) or not (quoted_password or is_secret(name, value)):
        return found[0]
    start, end = (place - found.start() for place in found.span(part))
    return found[0][:start] + REDACTED + found[0][end:]


def _looks_random(value: str) -> bool:
    """Letters with digits, or a long run in mixed case. A word, a number and a path are not."""
    if len(value) < 7 or " " in value or value.startswith(("./", "~/", "http")):
        return False
    has = [any(map(test, value)) for test in (str.isdigit, str.islower, str.isupper)]
    return (has[0] and (has[1] or has[2])) or (len(value) >= 20 and has[1] and has[2])
