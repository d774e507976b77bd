"""The characters that no store can hold."""

import re

# PostgreSQL can't hold NUL, and UTF-8 can't hold half of a surrogate pair.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def mended(text: str) -> str:
    """For text that should be kept all the same, such as one that was cut in the middle of an emoji."""
    return UNSTORABLE.sub("\ufffd", text)
