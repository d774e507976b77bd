"""What is said when memory fails and the agent goes on without it."""

from hitherto.model.errors import HithertoError


def warning(error: BaseException) -> str:
    """One line."""
    return " ".join(f"Going on without memory. {cause(error)}".split())


def cause(error: BaseException) -> str:
    """An unforeseen error is only named, since its message may quote what a user said."""
    if isinstance(error, HithertoError):
        return str(error)
    if isinstance(error, TimeoutError):
        return "It took too long."
    if isinstance(error, OSError):
        return f"{error.strerror}: {error.filename}."
    return f"It failed with {type(error).__name__}."
