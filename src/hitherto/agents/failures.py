"""What is said when memory fails and the agent goes on without it."""

from hitherto.model.errors import HithertoError


def warning(error: BaseException) -> str:
    """One line. An unforeseen error is only named, since its message may quote what a user said."""
    if isinstance(error, HithertoError):
        cause = str(error)
    elif isinstance(error, TimeoutError):
        cause = "It took too long."
    elif isinstance(error, OSError):
        cause = f"{error.strerror}: {error.filename}."
    else:
        cause = f"It failed with {type(error).__name__}."
    return " ".join(f"Going on without memory. {cause}".split())
