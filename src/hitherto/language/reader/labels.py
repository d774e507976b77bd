"""The classes that the reader's network tells apart. Their numbers are fixed by its weights."""

from enum import IntEnum


class Intent(IntEnum):
    """What to do with the quoted words to get the answer."""

    UNKNOWN = 0
    VALUE = 1
    LIST = 2
    YES = 3
    NO = 4
    COUNT = 5
    SUM = 6
    DIFFERENCE = 7
    MEAN = 8
    DATE = 9
    BETWEEN = 10
    SINCE = 11
    FIRST = 12
    LAST = 13
    MOST = 14
    LEAST = 15
    UNSUPPORTED = 16
    """Arithmetic that no code here does, such as a percentage."""


class Role(IntEnum):
    """The part that one quote plays in that."""

    NAME = 0
    """A value, or a member that counts once however often it is named."""
    OCCASION = 1
    """It counts once each time."""
    PLUS = 2
    MINUS = 3
    PAST = 4
    FUTURE = 5


ONE_QUOTE = frozenset({Intent.VALUE, Intent.DATE, Intent.SINCE})
CHOICES = frozenset({Intent.FIRST, Intent.LAST, Intent.MOST, Intent.LEAST})
LONGEST_QUOTE = 24
"""In tokens."""
